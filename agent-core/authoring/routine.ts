import type { RuleCall } from "../model/rule-call";
import type { Project } from "../project/project";
import { ruleFor } from "../request/find-rule";
import { addRule, asExample, teach } from "./amend";
import { freeId, likelyKeyword } from "./new-rule";

/** Saves steps as a routine that this request runs. Gives the file that it changed. */
export async function saveRoutine(current: () => Project, request: string, steps: RuleCall[]): Promise<string> {
  const [project, text] = [current(), asExample(request)];
  const keyword = likelyKeyword(text, false);
  const id = freeId(project, keyword);
  const risks = steps.map(({ rule }) => ruleFor(project, rule).risk);
  // Steps that were all for one board can serve any.
  const oneBoard = new Set(steps.map(({ board }) => board)).size === 1;
  await addRule(project, {
    id,
    title: text,
    keywords: [keyword],
    steps: steps.map(({ rule, args, board }) => ({
      rule,
      ...(Object.keys(args).length > 0 && { args }),
      ...(!oneBoard && { board }),
    })),
    risk: risks.every((risk) => risk === "read") ? "read" : "change",
  });
  return teach(current, text, id);
}
