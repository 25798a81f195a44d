import { boardsayError } from "../errors/error";
import type { RuleCall } from "../model/rule-call";
import { membersOf } from "../project/groups";
import type { Project } from "../project/project";
import { fill } from "../rules/actions";
import type { Expectation } from "../rules/expect-schema";
import { isRequired, type Rule } from "../rules/rule";
import { argumentGate } from "../safety/argument-gate";
import { ruleFor } from "./find-rule";
import type { Program } from "./request";

const MOST_STEPS = 1000;

/** Stays with a step for life. A step is only ever changed by copying it whole. */
interface Provenance {
  by: Program | undefined;
  routine?: RuleCall;
  group?: string;
  /** From its routine. Every step of a test has one. */
  expect?: Expectation;
  /** For each argument that was edited on the card, what the request had said. */
  edited?: Record<string, string>;
}

export type Purpose =
  | { kind: "new" }
  /** From the journal. `mark` is where a wait's log ended at first. */
  | { kind: "resumed"; outcomeUnknown: boolean; mark?: string }
  /** Saves an edit: the new text, and the copy that it began from, as files in the user's folder. */
  | { kind: "save"; from: string; basedOn: string };

export type Step = Readonly<RuleCall & Provenance & Purpose>;

/** Takes nothing but the call from what it is given, so that no host can pass off more. */
export function stepOf(
  { rule, args, board, typed }: RuleCall,
  provenance: Provenance,
  purpose: Purpose = { kind: "new" },
): Step {
  return { rule, args: { ...args }, board, typed, ...provenance, ...purpose };
}

/** The steps as they were asked for: a routine or a group once, in place of its steps. */
export function callsOf(steps: readonly Step[]): RuleCall[] {
  return steps.flatMap(({ rule, args, typed, board, routine, group }, at) => {
    const earlier = steps.slice(0, at);
    if (routine)
      return earlier.some((one) => one.routine === routine)
        ? []
        : { ...routine, board: routine.board ?? group ?? board };
    const isRepeat = group !== undefined && earlier.at(-1)?.group === group && earlier.at(-1)!.args === args;
    return isRepeat ? [] : { rule, args, typed, board: group ?? board };
  });
}

/** A step's rule. A destructive routine makes each of its changes destructive. */
export function ruleOf(project: Project, { rule: id, routine }: Step): Rule {
  const stated = ruleFor(project, id);
  const rule = stated.power ? { ...stated, reboots: true } : stated;
  const raised = routine && ruleFor(project, routine.rule).risk === "destructive";
  return raised && (rule.risk !== "read" || rule.upload) ? { ...rule, risk: "destructive" } : rule;
}

/** Turns routines into their steps, and a step for a group into one for each board. Other steps stay as they are. */
export function expand(project: Project, steps: readonly Step[]): Step[] {
  const all = steps
    .flatMap((step) => stepsOfRoutine(project, step))
    .flatMap((step): Step[] => {
      const members = step.board === undefined ? undefined : membersOf(project, step.board);
      if (!members) return [step];
      const { task, edit } = ruleFor(project, step.rule);
      // A task runs on this computer, once, whatever the boards.
      if (task ?? edit) return [{ ...step, board: members[0] }];
      return members.map((board) => ({ ...step, board, group: step.board }));
    });
  if (all.length > MOST_STEPS) throw boardsayError("request.too-many-steps", MOST_STEPS);
  return all;
}

function stepsOfRoutine(project: Project, step: Step): Step[] {
  const routine = ruleFor(project, step.rule);
  if (!routine.steps) return [step];
  const inner = routine.steps.find(({ rule }) => ruleFor(project, rule).steps);
  if (inner) throw boardsayError("rule.nested-routine", inner.rule, routine.id);
  if (step.routine) throw boardsayError("rule.nested-routine", routine.id, step.routine.rule);
  const values = valuesOf(routine, step.args);
  if (!values) return [step];
  const call = { rule: routine.id, args: step.args, board: step.board };
  return routine.steps.map(({ rule, args = {}, board = step.board, typed, expect = routine.test ? {} : undefined }) => {
    const filled = Object.entries(args).map(([name, value]) => [name, fill(String(value), values)] as const);
    return { ...step, rule, args: Object.fromEntries(filled), board, typed, expect, routine: call, edited: undefined };
  });
}

/** Nothing where an argument is missing or would be refused: the routine then stays whole, for the gates to say so. */
function valuesOf({ args }: Rule, given: Step["args"]): Map<string, string> | undefined {
  if (Object.keys(given).some((name) => !Object.hasOwn(args, name))) return undefined;
  const values = new Map<string, string>();
  for (const [name, argument] of Object.entries(args)) {
    const typed = (Object.hasOwn(given, name) && given[name]) || argument.default?.toString();
    const value = typed ? argumentGate(name, argument, typed) : undefined;
    if (typeof value === "object" || (value === undefined && isRequired(argument) && !given[argument.unless ?? ""]))
      return undefined;
    if (value !== undefined) values.set(name, value);
  }
  return values;
}
