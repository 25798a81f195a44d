import { basename } from "node:path";
import * as vscode from "vscode";
import { slotAt, type Slot } from "../../agent-core/authoring/cursor";
import { writtenEntries } from "../../agent-core/authoring/entries";
import { rangeOfRule } from "../../agent-core/authoring/references";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { JsonFile } from "../../agent-core/project/json-file";
import type { Project } from "../../agent-core/project/project";
import { isAmendment, textOf } from "../../agent-core/project/rule-file";
import { layOut } from "../../agent-core/project/text-edits";
import { builtInPacks } from "../../agent-core/rules/built-in";
import { picked } from "../prompts";
import { pathOf, uriOf } from "../workspace/uris";
import { isFileOf, OUR_FILES, rangeOf, type OpenFiles } from "./files";

const SCHEME = "boardsay-pack";

function packText(pack: string): string {
  const note = t('Built in. To change a rule, give its id in a rule file of your own, with "extend": true.');
  return `// ${note}\n${layOut(builtInPacks[pack])}\n`;
}

function locationOfRule(project: Project, id: string): vscode.Location | undefined {
  const spot = rangeOfRule(project, id);
  if (spot) return new vscode.Location(uriOf(spot.file), rangeOf(spot));
  for (const [pack, { rules }] of Object.entries(builtInPacks)) {
    const at = rules.findIndex((rule) => rule.id === id);
    if (at < 0) continue;
    const range = rangeOf(new JsonFile(pack, packText(pack)).rangeAt({ path: ["rules", at, "id"] }));
    return new vscode.Location(vscode.Uri.from({ scheme: SCHEME, path: `/${pack}.rules.json` }), range);
  }
  return undefined;
}

export async function openRule(project: Project, id: string): Promise<void> {
  const rule = project.rules.get(id) ?? project.switchedOff.find((off) => off.id === id);
  if (!rule) throw boardsayError("rule.unknown", id);
  const own = locationOfRule(project, id) ?? { uri: uriOf(rule.origin.file), range: undefined };
  const amendments = writtenEntries(project).filter(({ entry }) => entry.id === id && isAmendment(entry));
  const places = [
    ...amendments.reverse().map(({ file, path }) => ({
      ...{ label: basename(file.path), description: t("extends it") },
      ...{ uri: uriOf(file.path), range: rangeOf(file.rangeAt({ path: [...path, "id"] })) },
    })),
    { label: basename(rule.origin.file), description: t("defines it"), uri: own.uri, range: own.range },
  ];
  const { uri, range } = places.length > 1 ? await picked(places, { title: id }) : own;
  await vscode.window.showTextDocument(uri, { selection: range });
}

/** What a schema cannot give: completions and definitions of names, and the lenses on each rule. */
export function helpWithFiles(files: OpenFiles): vscode.Disposable {
  function slotIn(document: vscode.TextDocument, position: vscode.Position): Slot | undefined {
    if (!files.holds(document)) return undefined;
    return slotAt(files.project, new JsonFile(pathOf(document.uri)!, document.getText()), document.offsetAt(position));
  }

  function provideCompletionItems(document: vscode.TextDocument, position: vscode.Position): vscode.CompletionItem[] {
    const slot = slotIn(document, position);
    if (!slot) return [];
    const range = new vscode.Range(document.positionAt(slot.start), document.positionAt(slot.end));
    const kind = slot.kind === "argument" ? vscode.CompletionItemKind.Variable : vscode.CompletionItemKind.Reference;
    return [...new Map(slot.names.toReversed().map((named) => [named.name, named])).values()].map(
      ({ name, detail }) => ({
        label: { label: name, description: detail },
        insertText: JSON.stringify(name).slice(1, -1) + slot.closing,
        filterText: slot.kind === "place" ? `${name} ${detail}` : name,
        kind,
        range,
      }),
    );
  }

  function provideDefinition(document: vscode.TextDocument, position: vscode.Position): vscode.Location | undefined {
    const slot = slotIn(document, position);
    const name = slot && document.getText().slice(slot.start, slot.end);
    if (name && slot.kind === "rule") return locationOfRule(files.project, name);
    const spot = slot?.names.find((named) => named.name === name)?.spot?.();
    return spot && new vscode.Location(uriOf(spot.file), rangeOf(spot));
  }

  function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const own = writtenEntries(files.project).filter(({ file }) => isFileOf(document, file.path));
    return own.flatMap(({ entry, file, path }) => {
      const example = entry.examples?.[0] ?? entry.keywords?.[0];
      if (example === undefined) return [];
      const range = rangeOf(file.rangeAt({ path: [...path, "id"] }));
      const lens = (title: string, command: string): vscode.CodeLens =>
        new vscode.CodeLens(range, {
          title,
          command: "boardsay.saveThen",
          arguments: [document.uri, command, textOf(example)],
        });
      return [lens(t("Try"), "boardsay.ask"), lens(t("Explain"), "boardsay.explain")];
    });
  }

  return vscode.Disposable.from(
    vscode.languages.registerCompletionItemProvider(OUR_FILES, { provideCompletionItems }, "{", '"'),
    vscode.languages.registerDefinitionProvider(OUR_FILES, { provideDefinition }),
    vscode.languages.registerCodeLensProvider(OUR_FILES, {
      provideCodeLenses,
      onDidChangeCodeLenses: files.onDidChange,
    }),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ path }) => packText(path.replace(/^\/|\.rules\.json$/g, "")),
    }),
    // Requests are read with the saved rules.
    vscode.commands.registerCommand("boardsay.saveThen", async (uri: vscode.Uri, command: string, request: string) => {
      await vscode.workspace.save(uri);
      await vscode.commands.executeCommand(command, request);
    }),
  );
}
