import { messageOf } from "../errors/error";
import type { Problem } from "../project/problem";
import type { Project } from "../project/project";
import { planWithNoBoard } from "../request/dry-run";
import { refusalOf } from "../request/proposal";
import { isRequired, type Rule } from "../rules/rule";
import { entriesInForce } from "./entries";

/** Asks the request machine about each routine, so that none passes here and is refused by `run` on every board. */
export function routineProblems(project: Project): Problem[] {
  if (project.blocker) return [];
  return entriesInForce(project).flatMap(({ entry, rule, file, path }) => {
    if (!entry.steps || entry.steps !== rule.steps) return [];
    const fault = faultOf(project, rule);
    return fault
      ? file.locate({ severity: "error", message: fault.message, path: [...path, "steps", ...fault.at] })
      : [];
  });
}

function faultOf(project: Project, routine: Rule): { message: string; at: number[] } | undefined {
  try {
    const { steps } = planWithNoBoard(project, { rule: routine.id, args: {} });
    if (Object.values(routine.args).some(isRequired)) return undefined;
    // The other gates depend on the board.
    const at = steps.findIndex((step) => ["template", "argument"].includes(refusalOf(step)?.gate ?? ""));
    return at < 0
      ? undefined
      : { message: refusalOf(steps[at])!.message, at: steps.length === routine.steps!.length ? [at] : [] };
  } catch (error) {
    return { message: messageOf(error), at: [] };
  }
}
