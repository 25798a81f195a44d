import * as vscode from "vscode";
import { effectiveOf, effectiveText } from "../../agent-core/authoring/effective";
import { t } from "../../agent-core/locale";
import { shortPath } from "../../agent-core/project/folders";
import { textIn, type Host } from "../host";
import { showDiagnostics } from "./diagnostics";
import { testExamples } from "./example-tests";
import { askToExport } from "./export";
import { OpenFiles } from "./files";
import { helpWithFiles, openRule } from "./navigation";
import { RulesTree, type RulesNode } from "./rules-tree";
import { askForRule, teachSentence } from "./teach";

/** Everything that helps to write rules and settings. */
export function supportAuthoring(host: Host): void {
  const { context, session, status, commands, openText } = host;
  const files = new OpenFiles(context, session, status.onDidChangeProject);
  const tree = new RulesTree(session, status.onDidChangeProject);
  context.subscriptions.push(
    showDiagnostics(files),
    helpWithFiles(files),
    testExamples(files),
    vscode.window.registerTreeDataProvider("boardsay.rules", tree),
  );
  commands({
    "boardsay.openRule": (id) => openRule(session.project, textIn(id)),
    "boardsay.teach": (request) => teachSentence(session, textIn(request)),
    "boardsay.newRule": (request) => askForRule(session, textIn(request)),
    "boardsay.switchOn": (node) => tree.switch(node as RulesNode, true),
    "boardsay.switchOff": (node) => tree.switch(node as RulesNode, false),
    "boardsay.exportAgent": () => askToExport(host),
    "boardsay.showSettings": () => {
      const effective = effectiveOf(session.project, (file) => shortPath(file, session.project.root));
      return openText(`${t("Effective Settings")}.ini`, effectiveText(effective));
    },
  });
}
