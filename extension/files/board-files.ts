import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as vscode from "vscode";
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

export function uriOf(file: OpenFile): vscode.Uri {
  return vscode.Uri.from({
    scheme: BOARD_SCHEME,
    path: `/${file.board}${file.path}`,
    query: JSON.stringify({ ...file, copy: basename(file.copy) }),
  });
}

const refuse = (): never => {
  throw vscode.FileSystemError.NoPermissions(t("Ask in the chat to change the board's files."));
};

/** Files of a board in the editor. Each is read from its copy, and saving takes the one road to the board. */
export class BoardFiles implements vscode.FileSystemProvider {
  readonly onDidChangeFile = new vscode.EventEmitter<vscode.FileChangeEvent[]>().event;
  readonly watch = (): vscode.Disposable => vscode.Disposable.from();
  readonly readDirectory = (): [] => [];
  readonly createDirectory = (): void => undefined;
  readonly delete = refuse;
  readonly rename = refuse;

  /** Whether the save that is under way came from Auto Save. */
  automatic = false;

  constructor(private readonly session: Session) {}

  stat(uri: vscode.Uri): vscode.FileStat {
    const { size, mtimeMs } = statSync(this.shownBy(uri));
    return { type: vscode.FileType.File, size, ctime: 0, mtime: Math.round(mtimeMs) };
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
    if (!wentWell(outcome, false))
      throw new Error(plainLabel(outcome.output.stderr.toString().trim() || outcomeText(outcome, false)));
    writeFileSync(file.copy, content);
    vscode.window.setStatusBarMessage(plainLabel(outcome.output.stdout.toString()), 10_000);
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

  /** Any link can hold such an address, so it can only name a copy in Boardsay's own folder. */
  private fileOf({ query }: vscode.Uri): OpenFile {
    const file = JSON.parse(query) as OpenFile;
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
  const side = (name: string): vscode.Uri => uri.with({ scheme: `${BOARD_SCHEME}-diff`, fragment: name });
  const title = t("{0}: on the board ↔ yours", basename(path));
  await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), title, { preview: false });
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
    tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === side("").scheme),
  );
  return choice !== undefined;
}
