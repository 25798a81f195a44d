import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { boardsayError } from "../errors/error";
import { files } from "../files/files";
import { shownPath } from "../files/mounts";
import { t } from "../locale";
import { samePath } from "../paths";
import { fenceOf } from "../project/boards";
import { JsonFile } from "../project/json-file";
import { noLastGood } from "../project/last-good";
import { isError } from "../project/problem";
import type { Project } from "../project/project";
import { argumentsOf, argumentsText, loadPack, textOf } from "../project/rule-file";
import { mergeLayers } from "../project/rule-layers";
import { usualBoard } from "../project/choose-board";
import { builtInRules } from "../rules/built-in";
import type { Rule } from "../rules/rule";
import { quote } from "../safety/quote";
import { exportRule, type ExportedRule } from "./exported-rule";
import { meaningsFor, type Meaning } from "./keywords";
import { patternOfRequest, simulate } from "./simulate";
import { tableSource, type Limits } from "./table";

export interface Report {
  exported: string[];
  /** Left out wholly, or on some boards. */
  omitted: { rule: string; reason: string }[];
  examples: number;
  /** The examples that the agent refuses. */
  wrong: { rule: string; example: string }[];
}

/** The rules that one file defines, or else all Linux rules. They are as they are in force, with all amendments. */
export function rulesToExport(project: Project, file: string | undefined): Rule[] {
  const { user, project: own } = project.layers;
  const isOutside = file !== undefined && ![...user.packs, ...own.packs].some((one) => samePath(one.file.path, file));
  const pack = isOutside && loadPack(JsonFile.read(file), noLastGood);
  const merged = pack && mergeLayers(builtInRules, {}, [{ layer: "user", trusted: true, packs: [pack], packsOn: {} }]);
  // An error in any file of the project may be in an amendment to one of these rules.
  const problem = project.blocker ?? (merged ? [...pack.problems, ...merged.problems] : project.problems).find(isError);
  if (problem)
    throw boardsayError("export.broken", `${problem.file}:${problem.line}:${problem.column}`, problem.message);
  const rules = merged ? merged.rules.filter(({ enabled }) => enabled !== false) : [...project.rules.values()];
  return rules.filter(({ shell, origin }) =>
    file === undefined ? shell === "posix" || origin.layer !== "built-in" : samePath(origin.file, file),
  );
}

/** A folder as it was typed, as an absolute path. */
export function exportFolder(typed: string, from: string): string {
  if (typed.trim() === "") throw boardsayError("export.no-folder");
  return resolve(from, typed.trim().replace(/^~(?=$|[/\\])/, homedir));
}

export async function holdsExport(folder: string): Promise<boolean> {
  const table = join(folder, "table.h");
  return (await files.stat(table)) !== undefined && (await files.read(table)).includes("Made by Boardsay");
}

export function tableFor(rules: Rule[]): { table: ExportedRule[]; omitted: Report["omitted"]; meanings: Meaning[] } {
  const all = rules.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0)).map(exportRule);
  const table = all.filter(({ rule, keywords }) => rule.shell === "posix" && keywords.length > 0);
  const omitted = all.flatMap(({ rule, omission }) => (omission ? [{ rule: rule.id, reason: omission }] : []));
  return { table, omitted, meanings: meaningsFor(table.flatMap(({ known }) => known)) };
}

/** Writes the agent's source into a folder. `fixedPart` is the folder of the C files that never change. */
export async function exportAgent(project: Project, rules: Rule[], folder: string, fixedPart: string): Promise<Report> {
  const { table, omitted, meanings } = tableFor(rules);
  const working = table.filter(({ command }) => command !== "").map(({ rule }) => rule);
  if (working.length === 0)
    throw boardsayError("export.empty", omitted.map(({ rule, reason }) => `${rule}: ${reason}`).join("\n"));
  const copies = (await files.list(fixedPart)).map(
    ({ name }) => [join(fixedPart, name), join(folder, name === "agent.mk" ? "Makefile" : name)] as const,
  );
  const tableFile = join(folder, "table.h");
  for (const path of (await holdsExport(folder)) ? [] : [tableFile, ...copies.map(([, to]) => to)])
    if (await files.stat(path)) throw boardsayError("export.in-the-way", shownPath(path));

  const trials = table.flatMap(({ rule }) => [
    ...(rule.examples ?? []).map((example) => ({ rule, example, wanted: true })),
    ...(rule.counterExamples ?? []).map((example) => ({ rule, example, wanted: false })),
  ]);
  const answers = trials.map(({ rule, example, wanted }) => {
    const got = simulate(textOf(example), table, meanings);
    const args = argumentsOf(example);
    const wins = got?.rule === rule.id && (!args || argumentsText(args) === argumentsText(got.args));
    return { rule, example: textOf(example), wanted, isAnswered: got !== undefined, isRight: wins === wanted };
  });
  // What the agent is known to misread, it is made to refuse.
  const misread = answers.filter(({ isAnswered, isRight }) => isAnswered && !isRight).map(({ example }) => example);
  await files.write(tableFile, tableSource(table, meanings, limitsOf(project), misread.map(patternOfRequest)));
  for (const [from, to] of copies) {
    const [content, before] = [await files.read(from), (await files.stat(to)) && (await files.read(to))];
    if (before && !before.equals(content)) await files.write(`${to}.bak`, before);
    await files.write(to, content);
  }
  const own = answers.filter(({ rule }) => working.includes(rule));
  const wrong = own.flatMap(({ rule, example, wanted, isRight }) =>
    wanted && !isRight ? { rule: rule.id, example } : [],
  );
  return { exported: working.map(({ id }) => id), omitted, examples: own.length, wrong };
}

/** Those of the usual board, or with none, of the project. */
function limitsOf(project: Project): Limits {
  const { target } = project.boards.get(usualBoard(project, undefined) ?? "") ?? {};
  if (target && !target.local) return target;
  const [own, users] = [project.layers.project, project.layers.user].map(({ settings }) => settings?.settings);
  const orDenied = (risk: "change" | "destructive"): "deny" | "confirm" =>
    [own, users].some((one) => one?.policy?.[risk] === "deny") ? "deny" : "confirm";
  const fences = [
    fenceOf(own?.paths, users?.paths),
    ...(project.trusted || !own?.paths ? [] : [fenceOf(users?.paths)]),
  ];
  return { fences, policy: { read: "auto", change: orDenied("change"), destructive: orDenied("destructive") } };
}

export function reportText({ exported, omitted, examples, wrong }: Report, folder: string): string {
  return [
    t("Rules exported: {0}. To build the agent, run: make -C {1}", exported.length, quote(folder)),
    ...(omitted.length > 0 ? ["", t("Left out:"), ...omitted.map(({ rule, reason }) => `  ${rule}: ${reason}`)] : []),
    "",
    t("The agent understands less than the editor. Examples that it refuses: {0} of {1}.", wrong.length, examples),
    ...wrong.map(({ rule, example }) => `  ${rule}: ${example}`),
    "",
  ].join("\n");
}
