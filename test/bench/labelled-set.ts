// A set of requests with their right plans, and the measures taken on one.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Step } from "../../agent-core/model/step";
import { builtInRules } from "../../agent-core/rules/built-in";
import { isRequired } from "../../agent-core/rules/rule";

export interface Labelled {
  text: string;
  lang: string;
  kind: string;
  steps: Step[];
}

export interface Answer {
  steps: Step[];
  /** The rules offered to choose from. */
  offered: string[];
}

export const DEV_SET = "test/fixtures/dev.jsonl";

export function readSet(path: string): Labelled[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

const bare = (steps: Step[]) => steps.map(({ rule, args }) => ({ rule, args: { ...args } }));
export const linuxRules = builtInRules.filter(({ shell }) => shell === "posix");
const rules = new Map(linuxRules.map((rule) => [rule.id, rule]));

function isReadyChange({ rule, args }: Step) {
  const { risk, args: wanted } = rules.get(rule)!;
  return risk !== "read" && Object.entries(wanted).every(([name, one]) => name in args || !isRequired(one));
}

export function judge(row: Labelled, answer: Answer) {
  const [wanted, given] = [bare(row.steps), bare(answer.steps)];
  const chosen = given.map(({ rule }) => rule);
  return {
    ...row,
    whole: isDeepStrictEqual(given, wanted),
    rules: chosen.join() === wanted.map(({ rule }) => rule).join(),
    offered: wanted.every(({ rule }) => chosen.includes(rule) || answer.offered.includes(rule)),
    unasked: given.some((step) => isReadyChange(step) && !wanted.some((one) => isDeepStrictEqual(one, step))),
  };
}

export type Judged = ReturnType<typeof judge>;

export function percent(rows: Judged[], measure: "whole" | "rules" | "offered") {
  return (100 * rows.filter((row) => row[measure]).length) / rows.length;
}
