// All that the shipped weights are trained on.
import { readFileSync } from "node:fs";
import { builtInRules } from "../../agent-core/rules/built-in";
import { toRule, type Rule } from "../../agent-core/rules/rule";
import type { RuleDefinition } from "../../agent-core/rules/schema";
import { linuxRules, readSet, rulesOf, shellOf, type Labelled } from "../../test/bench/labelled-set";
import { exampleLessons, type Lesson } from "./cases";

/** `unseen.jsonl` is not among them, and stays a test. */
export const TRAINING_SETS = [
  "dev",
  "requests",
  "training",
  "fresh",
  "working-day",
  "teams",
  "bench-day",
  "field-day",
].map((name) => `test/fixtures/${name}.jsonl`);

const shells = new Map([...new Set(builtInRules.map(({ shell }) => shell))].map((shell) => [shell, rulesOf(shell)]));

export function requestLessons(rows: Labelled[]): Lesson[] {
  return [...shells].map(([shell, rules]) => ({ rules, rows: rows.filter((row) => shellOf(row) === shell) }));
}

/** Rules as a team writes them, with a few keywords and examples, so that the weights suit those as well. */
export function teamLesson(name: string): Lesson {
  const file = `test/fixtures/${name}.rules.json`;
  const definitions: RuleDefinition[] = JSON.parse(readFileSync(file, "utf8")).rules;
  const own: Rule[] = definitions.map((rule) => toRule(rule, { layer: "project", pack: name, file }));
  return { rules: [...linuxRules, ...own], rows: readSet(`test/fixtures/${name}.jsonl`) };
}

export function otherLessons(): Lesson[] {
  return [...[...shells.values()].flatMap((rules) => exampleLessons(rules)), teamLesson("team")];
}
