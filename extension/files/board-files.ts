import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
import { CHANGED_MEANWHILE } from "../../agent-core/board/transfer/failure";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { outcomeText, wentWell } from "../../agent-core/model/outcome-text";
import { allowFolder } from "../../agent-core/project/edit";
import { confirmWith } from "../../agent-core/request/attempt";
import { workingCopy, type OpenFile } from "../../agent-core/request/edits";
import type { RequestMachine } from "../../agent-core/request/machine";
import { commandOf, refusalOf, type Proposal } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import { plainLabel } from "../plain-label";

export const BOARD_SCHEME = "boardsay-board";

const OPEN_KEY = "openFiles.v1";
const MOST_REMEMBERED = 100;

const sideOf = (uri: vscode.Uri, fragment: "before" | "after"): vscode.Uri =>
  uri.with({ scheme: `${BOARD_SCHEME}-diff`, fragment });

const refuse = (): never => {
  throw vscode.FileSystemError.NoPermissions(t("Ask in the chat to change the board's files."));
};

/** Files of a board in the editor. Each is read from its copy, and saving takes the one road to the board. */
export class BoardFiles implements vscode.FileSystemProvider {
  private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;
  readonly watch = (): vscode.Disposable => vscode.Disposable.from();
  readonly readDirectory = (): [] => [];
  readonly createDirectory = (): void => undefined;
  readonly delete = refuse;
  readonly rename = refuse;

  /** Whether the save that is under way came from Auto Save. */
  automatic = false;

  /** For a file with unsaved changes, the editor keeps being told what it opened, or it would refuse to save. */
  private readonly toldBefore = new Map<string, vscode.FileStat>();

  constructor(
    private readonly session: Session,
    private readonly state: vscode.Memento,
  ) {}

  /** One file of a board has one tab. If that has unsaved changes, they are shown beside what the board has now. */
  async open(file: OpenFile): Promise<void> {
    const uri = vscode.Uri.from({ scheme: BOARD_SCHEME, path: `/${file.board}${file.path}` });
    const isEdited = vscode.workspace.textDocuments.some((one) => one.isDirty && one.uri.toString() === uri.toString());
    if (isEdited) this.toldBefore.set(uri.toString(), this.stat(uri));
    else this.toldBefore.delete(uri.toString());
    const others = this.opened.filter(({ board, path }) => board !== file.board || path !== file.path);
    await this.state.update(OPEN_KEY, [...others, { ...file, copy: basename(file.copy) }].slice(-MOST_REMEMBERED));
    const changed = isEdited ? sideOf(uri, "before") : uri;
    this.changes.fire([{ type: vscode.FileChangeType.Changed, uri: changed }]);
    const title = t("{0}: on the board ↔ yours", basename(file.path));
    if (isEdited) await vscode.commands.executeCommand("vscode.diff", changed, uri, title);
    else await vscode.commands.executeCommand("vscode.open", uri);
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const { size, mtimeMs } = statSync(this.shownBy(uri));
    const now = { type: vscode.FileType.File, size, ctime: 0, mtime: Math.round(mtimeMs) };
    return this.toldBefore.get(uri.toString()) ?? now;
  }

  readFile(uri: vscode.Uri): Uint8Array {
    return readFileSync(this.shownBy(uri));
  }

  /** Throwing leaves the document unsaved, so no edit is lost. */
  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const file = this.fileOf(uri);
    if (readFileSync(file.copy).equals(content)) return;
    // After a failure Auto Save leaves a file alone, so the question is not put at every pause in the typing.
    if (this.automatic) throw boardsayError("editor.auto-save");
    writeFileSync(workingCopy(file), content);
    const machine = this.session.open({ kind: "save", file });
    await this.allowIfRefused(machine, file);
    await confirmWith(machine, async ({ proposal }) => {
      const approved = await confirmed(uri, file, proposal);
      if (approved) showProgress(machine, file);
      return approved;
    });
    const state = await machine.answer({ kind: "stop" });
    if (state.kind === "failed") throw state.error;
    const refusal = refusalOf(state.proposal?.steps[0]);
    if (refusal) throw new Error(plainLabel(refusal.message));
    const outcome = machine.results[0]?.outcome;
    if (!outcome) throw boardsayError("editor.not-sent");
    if (outcome.kind === "exited" && outcome.exitCode === CHANGED_MEANWHILE) {
      const nextStep = t("Nothing was saved. Compare the two, take over what you need, and save again.");
      await this.offerToCompare(file, nextStep);
      throw new Error(nextStep);
    }
    if (!wentWell(outcome, false))
      throw new Error(plainLabel(outcome.output.stderr.toString().trim() || outcomeText(outcome, false)));
    writeFileSync(file.copy, content);
    this.toldBefore.delete(uri.toString());
    vscode.window.setStatusBarMessage(plainLabel(outcome.output.stdout.toString()), 10_000);
  }

  /** The click confirms the read that fetches the board's version. */
  private async offerToCompare({ board, rule, args, path }: OpenFile, detail: string): Promise<void> {
    const message = t("{0} has changed on {1} since you opened it.", basename(path), board);
    if (!(await vscode.window.showWarningMessage(message, { modal: true, detail }, t("Compare")))) return;
    const request = { kind: "rules", text: t("Compare {0}", path), board, calls: [{ rule, args }] } as const;
    const machine = this.session.open(request, {
      upTo: "read",
      fixed: true,
      unattended: () => boardsayError("editor.not-sent"),
    });
    await machine.ended;
    const fetched = machine.results[0]?.opened;
    if (fetched) await this.open(fetched);
  }

  private async allowIfRefused(machine: RequestMachine, { board }: OpenFile): Promise<void> {
    for (let refusal; (refusal = refusalOf((await machine.atRest).proposal?.steps[0]));) {
      const { message, remedy } = refusal;
      if (
        remedy?.kind !== "allow-folder" ||
        !(await vscode.window.showWarningMessage(message, { modal: true }, t("Allow this folder")))
      )
        throw new Error(plainLabel(message));
      await allowFolder(this.session.project, board, remedy.access, remedy.folder);
      await machine.answer({ kind: "check-again" });
    }
  }

  private get opened(): OpenFile[] {
    return this.state.get<OpenFile[]>(OPEN_KEY, []);
  }

  /** A tab that version 0.1.0 left open has all this in its query. Any link can hold one, so it only names a copy here. */
  private fileOf(uri: vscode.Uri): OpenFile {
    const file = uri.query
      ? (JSON.parse(uri.query) as OpenFile)
      : this.opened.find(({ board, path }) => `/${board}${path}` === uri.path);
    if (!file) throw vscode.FileSystemError.FileNotFound(uri);
    const folder = join(this.session.project.userFolder, "edits-v1");
    const copy = join(folder, file.copy);
    return dirname(copy) === folder ? { ...file, copy } : refuse();
  }

  private shownBy(uri: vscode.Uri): string {
    const file = this.fileOf(uri);
    return uri.fragment === "after" ? workingCopy(file) : file.copy;
  }
}

/** The notification stays for as long as the run that is about to begin. */
function showProgress(machine: RequestMachine, { path }: OpenFile): void {
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: plainLabel(t("Save {0}", path)),
    cancellable: true,
  };
  void vscode.window.withProgress(progress, (_, cancellation) => {
    cancellation.onCancellationRequested(() => machine.answer({ kind: "stop" }));
    return machine.ended;
  });
}

async function confirmed(uri: vscode.Uri, { board, path }: OpenFile, { steps }: Proposal): Promise<boolean> {
  const [before, after] = [sideOf(uri, "before"), sideOf(uri, "after")];
  const title = t("{0}: on the board ↔ yours", basename(path));
  await vscode.commands.executeCommand("vscode.diff", before, after, title, { preview: false });
  const detail = [commandOf(steps[0]!), ...steps[0]!.notes, t("The old file is kept beside it as a backup.")].join(
    "\n",
  );
  const choice = await vscode.window.showWarningMessage(
    t("Save these changes on {0}?", board),
    { modal: true, detail },
    t("Save on {0}", board),
  );
  const tabs = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === after.scheme),
  );
  return choice !== undefined;
}
