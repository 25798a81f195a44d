import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { buildIndex } from "../../agent-core/language/ranking/rule-index";
import { understand } from "../../agent-core/language/understand";
import { exampleLessons, train } from "../../scripts/training/cases";
import { answerOf, CONTEXT, judge, linuxRules, percent, readSet, rulesOf, shellOf } from "../bench/labelled-set";

const indexes = new Map<string, ReturnType<typeof buildIndex>>();

function judged(name: string) {
  return readSet(`test/fixtures/${name}.jsonl`).map((row) => {
    const shell = shellOf(row);
    if (!indexes.has(shell)) indexes.set(shell, buildIndex(rulesOf(shell)));
    return judge(row, answerOf(understand(row.text, indexes.get(shell)!, CONTEXT)));
  });
}

// These guard against a step back. They are no measure, since the rules' words were written with these sets in sight.
test.each([
  ["dev", 92],
  ["unseen", 90],
  ["requests", 85],
  ["fresh", 85],
])("%s.jsonl readies no wrong change, and at least %d in 100 of its plans are right", (name, least) => {
  const rows = judged(name);
  expect(rows.filter(({ wrongChange }) => wrongChange).map(({ text }) => text)).toEqual([]);
  const covered = rows.filter(({ group }) => group === "covered");
  expect(
    percent(
      covered.filter(({ lang }) => lang === "en"),
      "right",
    ),
  ).toBeGreaterThanOrEqual(least);
  expect(
    percent(
      covered.filter(({ lang }) => lang !== "en"),
      "right",
    ),
  ).toBeGreaterThanOrEqual(least);
  expect(
    percent(
      rows.filter(({ group }) => group === "none"),
      "right",
    ),
  ).toBeGreaterThanOrEqual(least);
});

// Each shares its words with a change, and asks for another one or for none.
test("no near miss readies a change", () => {
  const index = buildIndex(linuxRules);
  const texts = readFileSync("test/fixtures/near-misses.txt", "utf8").trim().split("\n");
  const readies = (text) => {
    const { status, steps } = answerOf(understand(text, index, CONTEXT));
    return status === "ready" && steps.some(({ risk }) => risk !== "read");
  };
  expect(texts.filter(readies)).toEqual([]);
});

test("a rule wins most of its examples when it is not given them, and none goes to another rule's change", () => {
  // No rule has this many examples, so each is left out alone.
  const folds = Math.max(...linuxRules.map(({ examples = [] }) => examples.length));
  const answers = exampleLessons(linuxRules, folds).flatMap(({ rules, rows }) => {
    const index = buildIndex(rules);
    return rows.map(({ text, tasks }) => ({ text, rule: tasks[0], ...answerOf(understand(text, index, CONTEXT)) }));
  });
  const strays = answers.filter(
    ({ rule, status, steps }) => status === "ready" && steps.some((step) => step.rule !== rule && step.risk !== "read"),
  );
  expect(strays.map(({ text }) => text)).toEqual([]);
  const won = answers.filter(({ rule, steps }) => steps.length === 1 && steps[0]!.rule === rule);
  expect(won.length / answers.length).toBeGreaterThan(0.8);
});

test("training gives the same weights on every run", () => {
  const lessons = exampleLessons(linuxRules.slice(0, 20), 2);
  const weights = train(lessons);
  expect(weights.get("keyword:said")).toBeGreaterThan(0);
  expect(train(lessons)).toEqual(weights);
});
