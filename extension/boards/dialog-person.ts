import { stripVTControlCharacters } from "node:util";
import * as vscode from "vscode";
import { nobody, type HostKeyQuestion, type Person, type SecretQuestion } from "../../agent-core/links/environment";
import { t } from "../../agent-core/locale";
import { plainLabel } from "../plain-label";
import { confirmRisk } from "../confirm-risk";

const SEEN_LINES = 6;

/** Answers a link's questions with dialogs, and keeps the secrets that worked in the editor's secret storage. */
export class DialogPerson implements Person {
  readonly unattended: Person = {
    ...nobody,
    secret: async ({ kind, key, retry }) => (retry || kind === "challenge" ? undefined : this.secrets.get(key)),
  };

  constructor(
    private readonly secrets: vscode.SecretStorage,
    private readonly onDialog = (): void => {},
  ) {}

  async secret({ kind, key, prompt, retry }: SecretQuestion): Promise<string | undefined> {
    if (kind !== "challenge") {
      if (retry) await this.secrets.delete(key);
      const kept = await this.secrets.get(key);
      if (kept !== undefined) return kept;
    }
    this.onDialog();
    const titles = { password: t("Password"), passphrase: t("Passphrase"), challenge: t("The board asks") };
    return vscode.window.showInputBox({
      title: retry ? t("That was not accepted. Try again") : titles[kind],
      prompt: plainLabel(prompt),
      placeHolder: kind === "challenge" ? undefined : t("Kept in the editor's secret storage once it works"),
      password: true,
      ignoreFocusOut: true,
    });
  }

  secretWorked(key: string, secret: string): void {
    void this.secrets.store(key, secret);
  }

  async trustHostKey({ address, fingerprint, previous }: HostKeyQuestion): Promise<boolean> {
    this.onDialog();
    if (previous === undefined) {
      const trust = t("Trust this key");
      const detail = t("Boardsay has not seen this board before. Its key's fingerprint is:\n{0}", fingerprint);
      const question = t("Connect to {0}?", address);
      return (await vscode.window.showInformationMessage(question, { modal: true, detail }, trust)) === trust;
    }
    const detail = [
      t("Reflashing a board changes its key. So does another machine answering at its address."),
      t("Known key:\n{0}", previous),
      t("Key now offered:\n{0}", fingerprint),
    ].join("\n\n");
    const message = t("The host key of {0} has changed.", address);
    return confirmRisk(message, detail, t("Do not connect"), t("I reflashed this board"));
  }

  mayInterrupt({ address, seen }: { address: string; seen: string }): Promise<boolean> {
    this.onDialog();
    const lines = stripVTControlCharacters(seen)
      .trim()
      .split(/[\r\n]+/)
      .slice(-SEEN_LINES)
      .join("\n")
      .slice(-600);
    const detail = [
      t("Boardsay can send it Ctrl-C, which usually ends it."),
      lines && t("It last printed:\n{0}", lines),
    ];
    const message = t("A program holds the console on {0}.", address);
    return confirmRisk(message, detail.filter(Boolean).join("\n\n"), t("Leave it running"), t("Interrupt it"));
  }
}
