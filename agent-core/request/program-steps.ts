import type { RuleCall } from "../model/rule-call";
import type { Project } from "../project/project";
import { fill, placeholdersIn } from "../rules/actions";
import { ruleFor } from "./find-rule";

const filledBy = ({ args }: RuleCall, text = ""): string => fill(text, new Map(Object.entries(args)));

/** A program of the workspace is built first where its rule says so, and is run where an earlier step has put it. */
export function withProgramSteps(project: Project, calls: readonly RuleCall[]): RuleCall[] {
  const steps: RuleCall[] = [];
  for (const call of calls) {
    const { program } = ruleFor(project, call.rule);
    const path = filledBy(call, program?.path);
    if (!program || /^([/~]|$)/.test(path)) {
      steps.push(call);
      continue;
    }
    const task = project.rules.get(program.build ?? "")?.task;
    if (task && Object.hasOwn(project.inForce.tasks, task) && !steps.some(({ rule }) => rule === program.build))
      steps.unshift({ rule: program.build!, args: {}, board: call.board });
    const uploadOf = (step: RuleCall): { from: string; to: string } | undefined => ruleFor(project, step.rule).upload;
    const upload = steps.findLast((step) => step.board === call.board && filledBy(step, uploadOf(step)?.from) === path);
    const [place] = placeholdersIn(program.to ?? "");
    const to = upload && filledBy(upload, uploadOf(upload)!.to);
    steps.push(to && place ? { ...call, args: { [place.name]: to, ...call.args } } : call);
  }
  return steps;
}
