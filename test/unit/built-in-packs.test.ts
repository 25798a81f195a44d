import { expect, test } from "vitest";
import { runExample } from "../../agent-core/authoring/example-tests";
import { commandFindings } from "../../agent-core/project/command-findings";
import { argumentsOf, textOf } from "../../agent-core/project/rule-file";
import { builtInPacks, builtInRules } from "../../agent-core/rules/built-in";
import { ruleFileSchema } from "../../agent-core/rules/schema";
import { readSet } from "../bench/labelled-set";
import { scratchProject } from "../rig/scratch-project";

test.each(Object.keys(builtInPacks))("the pack %s is a file that a user could have written", (pack) => {
  expect(ruleFileSchema.safeParse(builtInPacks[pack]).error).toBeUndefined();
  for (const rule of builtInRules.filter(({ origin }) => origin.pack === pack)) {
    expect(commandFindings(rule, rule.args, [rule.id])).toEqual([]);
    expect(rule.title).toEqual({ en: expect.any(String), zh: expect.any(String) });
  }
});

test("every rule wins its examples with their arguments, and none of its counter-examples", () => {
  const { project } = scratchProject().session();
  const failures = builtInRules.flatMap((rule) =>
    [
      ...(rule.examples ?? []).map((one) => ({ text: textOf(one), args: argumentsOf(one), counter: false })),
      ...(rule.counterExamples ?? []).map((text) => ({ text, counter: true })),
    ].flatMap((trial) => {
      const failure = runExample(project, { rule, ...trial });
      return failure ? [`${rule.id}, ${trial.text}: ${failure.message}`] : [];
    }),
  );
  expect(failures).toEqual([]);
});

test("each rule of the catalogue has its risk", () => {
  const risks = Object.fromEntries(builtInRules.map(({ id, risk }) => [id, risk]));
  const catalogue = readSet("test/fixtures/catalogue.jsonl");
  expect(catalogue).toHaveLength(54);
  expect(risks).toMatchObject(Object.fromEntries(catalogue.map(({ id, risk }) => [id, risk])));
});
