import { join } from "node:path";
import { boardsayError } from "../errors/error";
import { files } from "../files/files";
import { shownPath } from "../files/mounts";
import { t } from "../locale";
import { fenceOf } from "../project/boards";
import { JsonFile } from "../project/json-file";
import { noLastGood } from "../project/last-good";
import { isError } from "../project/problem";
import type { Project } from "../project/project";
import { argumentsOf, argumentsText, loadPack, textOf } from "../project/rule-file";
import { mergeLayers } from "../project/rule-layers";
import { usualBoard } from "../request/choose-board";
import type { Rule } from "../rules/rule";
import { exportRule, type ExportedRule } from "./exported-rule";
import { meaningsFor, type Meaning } from "./keywords";
import { simulate } from "./simulate";
import { tableSource, type Limits } from "./table";

export interface Report {
  exported: string[];
  /** Left out wholly, or on some boards. */
  omitted: { rule: string; reason: string }[];
  examples: number;
  /** `got` is absent where the agent would refuse. */
  wrong: { rule: string; example: string; got?: string }[];
}

/** The rules of one file, or else all Linux rules in force. */
export function rulesToExport(project: Project, file: string | undefined): Rule[] {
  const loaded = project.layers.project.packs.find((one) => one.file.path === file)?.file;
  const pack = file === undefined ? undefined : loadPack(loaded ?? JsonFile.read(file), noLastGood);
  const merged = pack && mergeLayers([], {}, [{ layer: "user", trusted: true, packs: [pack], packsOn: {} }]);
  const problem = project.blocker ?? (merged ? [...pack.problems, ...merged.problems] : project.problems).find(isError);
  if (problem)
    throw boardsayError("export.broken", `${problem.file}:${problem.line}:${problem.column}`, problem.message);
  return (
    merged?.rules.filter(({ enabled }) => enabled !== false) ??
    [...project.rules.values()].filter(({ shell, origin }) => shell === "posix" || origin.layer !== "built-in")
  );
}

export function tableFor(rules: Rule[]): { table: ExportedRule[]; omitted: Report["omitted"]; meanings: Meaning[] } {
  const all = rules.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0)).map(exportRule);
  const table = all.filter(({ rule, keywords }) => rule.shell === "posix" && keywords.length > 0);
  const omitted = all.flatMap(({ rule, omission }) => (omission ? [{ rule: rule.id, reason: omission }] : []));
  return { table, omitted, meanings: meaningsFor(table.flatMap(({ keywords }) => keywords)) };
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
  const isOurs = (await files.stat(tableFile)) && (await files.read(tableFile)).includes("Made by Boardsay");
  for (const path of isOurs ? [] : [tableFile, ...copies.map(([, to]) => to)])
    if (await files.stat(path)) throw boardsayError("export.in-the-way", shownPath(path));
  await files.write(tableFile, tableSource(table, meanings, limitsOf(project)));
  for (const [from, to] of copies) await files.write(to, await files.read(from));

  const trials = working.flatMap((rule) => [
    ...(rule.examples ?? []).map((example) => ({ rule, example, wanted: true })),
    ...(rule.counterExamples ?? []).map((example) => ({ rule, example, wanted: false })),
  ]);
  const wrong = trials.flatMap(({ rule, example, wanted }) => {
    const got = simulate(textOf(example), table, meanings);
    const args = argumentsOf(example);
    const wins = got?.rule === rule.id && (!args || argumentsText(args) === argumentsText(got.args));
    const shown = got && (Object.keys(got.args).length > 0 ? `${got.rule} ${argumentsText(got.args)}` : got.rule);
    return wins === wanted ? [] : [{ rule: rule.id, example: textOf(example), got: shown }];
  });
  return { exported: working.map(({ id }) => id), omitted, examples: trials.length, wrong };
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
    t("Exported {0} rules. To build the agent, run: make -C {1}", exported.length, folder),
    ...(omitted.length > 0 ? ["", t("Left out:"), ...omitted.map(({ rule, reason }) => `  ${rule}: ${reason}`)] : []),
    "",
    t("The agent understands less than the editor. It gets {0} of {1} examples wrong.", wrong.length, examples),
    ...wrong.map(({ rule, example, got }) => `  ${rule}: ${example} → ${got ?? t("refused")}`),
    "",
  ].join("\n");
}
