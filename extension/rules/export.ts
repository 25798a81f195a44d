import { basename, join, resolve } from "node:path";
import * as vscode from "vscode";
import {
  exportAgent,
  exportFolder,
  holdsExport,
  reportText,
  rulesToExport,
} from "../../agent-core/export/export-agent";
import { mountOf, shownPath } from "../../agent-core/files/mounts";
import { t } from "../../agent-core/locale";
import type { Host } from "../host";
import { askText, picked } from "../prompts";
import { faultOf } from "./teach";

export async function askToExport({ context, session: { project }, openText }: Host): Promise<void> {
  const title = t("Export Agent");
  const packs = [...project.layers.project.packs, ...project.layers.user.packs].map(({ file }) => ({
    label: basename(file.path),
    file: file.path,
  }));
  const all = { label: t("All rules in force"), description: t("A much larger agent"), file: undefined };
  const { file } = await picked<vscode.QuickPickItem & { file?: string }>([...packs, all], {
    title,
    placeHolder: t("Which rules?"),
  });
  const top = project.root ?? project.workspace;
  const folder = await askText({
    title,
    prompt: t("The folder to write it to."),
    value: shownPath(join(top, "agent")),
    validateInput: (text) => faultOf(() => exportFolder(text, top)),
  });
  const mount = mountOf(top);
  const whole = mount ? mount.here(mount.there(resolve(top, folder))) : exportFolder(folder, top);
  const question = t("{0} holds an earlier export. Replace it?", shownPath(whole));
  if ((await holdsExport(whole)) && !(await vscode.window.showWarningMessage(question, { modal: true }, t("Replace"))))
    return;
  const report = await exportAgent(project, rulesToExport(project, file), whole, context.asAbsolutePath("dist/agent"));
  await openText(`${title}.txt`, reportText(report, shownPath(whole)));
}
