import { join } from "node:path";
import { boardsayError } from "../errors/error";
import { sentenceKey } from "../language/words/fold";
import { editFile } from "../project/edit";
import { projectFolder, type Project } from "../project/project";
import { textOf } from "../project/rule-file";
import { packName } from "../project/rule-layers";
import type { Change } from "../project/text-edits";
import { ruleFor } from "../request/find-rule";
import { winnerByWords } from "../request/reading";
import { RULES_VERSION, type RuleDefinition } from "../rules/schema";
import { LONGEST_PHRASE } from "../rules/word-schema";
import { writtenEntries, type WrittenRule } from "./entries";

/** Where a rule goes that has no entry in the project yet. With no folder open, it is in the user's own. */
function teamFile(project: Project): string {
  return join(projectFolder(project) ?? project.userFolder, "team.rules.json");
}

function isOff({ inForce }: Project, file: string): boolean {
  return inForce.packs[packName(file)] === false;
}

function entryToAmend(project: Project, id: string): WrittenRule | undefined {
  const wanted = projectFolder(project) ? "project" : "user";
  return writtenEntries(project).findLast(
    ({ entry, layer, file }) => entry.id === id && layer === wanted && !isOff(project, file.path),
  );
}

/** Each of these gives the file that it changed. */
export async function addRule(project: Project, rule: RuleDefinition): Promise<string> {
  if (isOff(project, teamFile(project))) throw boardsayError("rule.file-off", packName(teamFile(project)));
  await editFile(teamFile(project), RULES_VERSION, [{ path: ["rules", -1], value: rule }]);
  return teamFile(project);
}

async function amend(
  project: Project,
  id: string,
  fresh: object,
  changes: (written: WrittenRule) => Change[],
): Promise<string> {
  const written = entryToAmend(project, id);
  if (!written) return addRule(project, { id, ...fresh } as RuleDefinition);
  await editFile(written.file.path, RULES_VERSION, changes(written));
  return written.file.path;
}

function list(project: Project, id: string, field: "examples" | "counterExamples", text: string): Promise<string> {
  const opposite = field === "examples" ? "counterExamples" : "examples";
  return amend(project, id, { extend: true, [field]: [text] }, ({ entry, path }) => {
    const placeIn = (name: typeof field): number =>
      (entry[name] ?? []).findIndex((one) => sentenceKey(textOf(one)) === sentenceKey(text));
    return [
      ...(placeIn(opposite) < 0 ? [] : [{ path: [...path, opposite, placeIn(opposite)], value: undefined }]),
      ...(placeIn(field) < 0 ? [{ path: [...path, field, -1], value: text }] : []),
    ];
  });
}

export function asExample(request: string): string {
  const text = request.trim().replace(/\s+/g, " ");
  if (text.length <= LONGEST_PHRASE) return text;
  throw boardsayError("rule.long-example", LONGEST_PHRASE);
}

/** Makes a rule win this sentence. Any rule that had a claim to it gets it as a counter-example. */
export async function teach(current: () => Project, request: string, id: string): Promise<string> {
  const text = asExample(request);
  const { shell } = ruleFor(current(), id);
  const file = await list(current(), id, "examples", text);
  const claims = [...current().rules.values()].filter(
    (rule) => rule.shell === shell && rule.examples?.some((one) => sentenceKey(textOf(one)) === sentenceKey(text)),
  );
  for (const other of new Set([winnerByWords(current(), shell, text), ...claims.map((rule) => rule.id)]))
    if (other !== undefined && other !== id) await list(current(), other, "counterExamples", text);
  return file;
}

export function switchRule(project: Project, id: string, enabled: boolean): Promise<string> {
  return amend(project, id, { enabled }, ({ path }) => [{ path: [...path, "enabled"], value: enabled }]);
}
