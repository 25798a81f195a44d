import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import { samePath } from "../../agent-core/paths";
import { guardUnsaved } from "../../agent-core/project/edit";
import { isOurFile, SETTINGS_FILE } from "../../agent-core/project/folders";
import { JsonFile, type SourceRange } from "../../agent-core/project/json-file";
import { noLastGood } from "../../agent-core/project/last-good";
import { foldersOf, loadProject, type LayerFiles, type Project } from "../../agent-core/project/project";
import type { Session } from "../../agent-core/request/session";
import { pathOf } from "../workspace/uris";

const TYPING_MS = 300;

export const OUR_FILES: vscode.DocumentSelector = [{ pattern: "**/*.rules.json" }, { pattern: `**/${SETTINGS_FILE}` }];

export function rangeOf({ line, column, endLine, endColumn }: SourceRange): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function isFileOf({ uri }: vscode.TextDocument, path: string): boolean {
  const own = pathOf(uri);
  return own !== undefined && samePath(own, path);
}

function isOurs({ uri }: vscode.TextDocument, project: Project): boolean {
  const path = pathOf(uri);
  if (path === undefined || !isOurFile(basename(path))) return false;
  return foldersOf(project).some((folder) => samePath(folder, dirname(path)));
}

/** Before Boardsay adds to a rule file, what was typed there is saved, so that the file gets both. */
export async function saveOurFiles(session: Session): Promise<void> {
  for (const document of vscode.workspace.textDocuments)
    if (document.isDirty && isOurs(document, session.project)) await document.save();
  await session.refresh();
}

/** The project as it stands in the editor, unsaved changes included. Nothing runs from this one. */
export class OpenFiles {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private timer: NodeJS.Timeout | undefined;
  private last: { saved: Project; versions: string; project: Project } | undefined;

  constructor(
    { subscriptions }: vscode.ExtensionContext,
    private readonly session: Session,
    onSaved: vscode.Event<unknown>,
  ) {
    const changed = (document?: vscode.TextDocument): void => {
      if (document && !this.holds(document)) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.changes.fire(), TYPING_MS);
    };
    subscriptions.push(
      vscode.workspace.onDidChangeTextDocument(({ document }) => changed(document)),
      vscode.workspace.onDidCloseTextDocument(changed),
      onSaved(() => changed()),
      this.changes,
      { dispose: () => clearTimeout(this.timer) },
    );
    guardUnsaved((path) => vscode.workspace.textDocuments.some((one) => one.isDirty && isFileOf(one, path)));
    changed();
  }

  holds(document: vscode.TextDocument): boolean {
    return isOurs(document, this.session.project);
  }

  get project(): Project {
    const saved = this.session.project;
    const unsaved = vscode.workspace.textDocuments.filter((document) => document.isDirty && this.holds(document));
    if (unsaved.length === 0) return saved;
    const versions = unsaved.map(({ uri, version }) => `${uri.path} ${version}`).join();
    if (this.last?.saved !== saved || this.last.versions !== versions) {
      const asTyped = ({ settings, packs }: LayerFiles): JsonFile[] =>
        [...(settings ? [settings] : []), ...packs].map(({ file }) => {
          const document = unsaved.find((one) => isFileOf(one, file.path));
          return document ? new JsonFile(file.path, document.getText()) : file;
        });
      const { user, project: own } = saved.layers;
      const project = loadProject(saved, noLastGood, { user: asTyped(user), project: asTyped(own) });
      this.last = { saved, versions, project };
    }
    return this.last.project;
  }
}
