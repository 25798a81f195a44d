import { BoardsayError } from "../errors/error";
import type { Step } from "../model/step";
import { t } from "../locale";
import { membersOf } from "../project/groups";
import type { Project } from "../project/project";
import { fill } from "../rules/actions";
import { isRequired, type Rule } from "../rules/rule";
import { argumentGate } from "../safety/argument-gate";
import { ruleFor } from "./draft";

const MOST_STEPS = 1000;

/** Turns routines into their steps, and a step for a group into one for each board. */
export function expand(project: Project, steps: Step[], usualBoard: string | undefined): Step[] {
  const all = steps
    .flatMap((step) => stepsOfRoutine(project, { ...step, board: step.board ?? usualBoard }))
    .flatMap((step): Step[] => {
      const members = step.board === undefined ? undefined : membersOf(project, step.board);
      if (!members) return [step];
      const { task, edit } = ruleFor(project, step.rule);
      // A task runs on this computer, once, whatever the boards.
      if (task ?? edit) return [{ ...step, board: members[0] }];
      return members.map((board) => ({ ...step, board, group: step.board }));
    });
  if (all.length <= MOST_STEPS) return all;
  throw new BoardsayError("limit", t("This plan has more than {0} steps. Ask for fewer boards at a time.", MOST_STEPS));
}

function stepsOfRoutine(project: Project, step: Step): Step[] {
  const routine = ruleFor(project, step.rule);
  const values = routine.steps && valuesOf(routine, step.args);
  if (!values) return [step];
  return routine.steps!.map(({ rule, args = {}, board = step.board }) => {
    if (ruleFor(project, rule).steps)
      throw new BoardsayError(
        "settings",
        t("{0} is a routine, and cannot be a step of {1}. List its steps there.", rule, routine.id),
      );
    const filled = Object.entries(args).map(([name, value]) => [name, fill(String(value), values)] as const);
    return { rule, args: Object.fromEntries(filled), board, routine: routine.id };
  });
}

/** Nothing where an argument is missing or would be refused: the routine then stays whole, for the gates to say so. */
function valuesOf({ args }: Rule, given: Step["args"]): Map<string, string> | undefined {
  if (Object.keys(given).some((name) => !Object.hasOwn(args, name))) return undefined;
  const values = new Map<string, string>();
  for (const [name, argument] of Object.entries(args)) {
    const typed = (Object.hasOwn(given, name) && given[name]) || argument.default?.toString();
    const value = typed ? argumentGate(name, argument, typed) : undefined;
    if (typeof value === "object" || (value === undefined && isRequired(argument))) return undefined;
    if (value !== undefined) values.set(name, value);
  }
  return values;
}
