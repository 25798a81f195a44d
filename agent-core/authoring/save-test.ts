import { stripVTControlCharacters } from "node:util";
import { boardsayError } from "../errors/error";
import type { Entry, JournalOutcome } from "../journal/entry";
import type { RuleCall } from "../model/rule-call";
import { wentWell } from "../model/outcome-text";
import type { Project } from "../project/project";
import type { Expectation } from "../rules/expect-schema";
import type { Risk } from "../rules/schema";
import { MASK } from "../rules/secret";
import { addRule, asExample } from "./amend";
import { freeId } from "./new-rule";

const MOST_STEPS = 100;
const MOST_LINES = 40;

/** A step that ran, with what a test would expect of it. */
export interface TestStep extends RuleCall {
  command: string;
  risk: Risk;
  expect: Expectation;
  stdout: string;
}

/** None where a step cannot run unattended, had a secret, or was not seen to come to its own end. */
export function testStepsOf({ rules }: Project, { steps }: Entry): TestStep[] {
  const kept = steps.flatMap(({ rule, args, typed, board, command = "", risk, outcome, reboots = false, expect }) => {
    const found = rules.get(rule);
    const texts = Object.values(args);
    // In a routine, {{name}} would be read as one of its arguments.
    const isPlain = !texts.some((text) => text.includes(MASK) || /\{\{.*\}\}/.test(text));
    if (!found || found.edit || !isPlain || !outcome || !(outcome.kind === "exited" || wentWell(outcome, reboots)))
      return [];
    return {
      rule,
      args,
      typed,
      board,
      command,
      risk,
      stdout: outcome.stdout,
      expect: expect ?? expectationOf(outcome),
    };
  });
  return kept.length === steps.length ? kept : [];
}

function expectationOf(outcome: JournalOutcome): Expectation {
  if (outcome.kind === "exited") return { exitCode: outcome.exitCode };
  const backAfterMs = outcome.kind === "rebooted" && outcome.backAfterMs;
  // Twice what it took, rounded up to ten seconds.
  return backAfterMs ? { withinSeconds: Math.ceil(backAfterMs / 5000) * 10 } : {};
}

/** The lines of its output that a person may choose to expect again. */
export function expectableLines({ stdout }: TestStep): string[] {
  // The journal cuts long output in mid-line, and a part of a line is still a part of the output.
  const lines = stripVTControlCharacters(stdout)
    .split(/\r?\n/)
    .map((line) => line.trim());
  return [...new Set(lines)]
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/\{\{|\ufffd/.test(line))
    .slice(0, MOST_LINES);
}

/** Gives the new test's id. */
export async function saveTest(current: () => Project, name: string, steps: readonly TestStep[]): Promise<string> {
  if (steps.length > MOST_STEPS) throw boardsayError("request.too-many-steps", MOST_STEPS);
  const [project, title] = [current(), asExample(name)];
  const id = freeId(project, title);
  // Steps that were all for one board can serve any.
  const oneBoard = new Set(steps.map(({ board }) => board)).size === 1;
  // A test that is named "reboot" must not take that request from the rule that it tests.
  const keyword = /\btests?\b|测试/i.test(title)
    ? title
    : /\p{Script=Han}/u.test(title)
      ? `${title}测试`
      : `${title} test`;
  await addRule(project, {
    ...{ id, title, keywords: [keyword], test: true },
    steps: steps.map(({ rule, args, typed, board, expect }) => ({
      rule,
      ...(Object.keys(args).length > 0 && { args }),
      ...(typed !== undefined && { typed }),
      ...(!oneBoard && { board }),
      ...(Object.keys(expect).length > 0 && { expect }),
    })),
    risk: steps.every(({ risk }) => risk === "read") ? "read" : "change",
  });
  return id;
}
