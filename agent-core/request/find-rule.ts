import { boardsayError } from "../errors/error";
import { likelyMeant } from "../project/likely";
import type { Project } from "../project/project";
import type { Rule } from "../rules/rule";

export function ruleFor(project: Project, id: string): Rule {
  const rule = project.rules.get(id);
  if (rule) return rule;
  if (project.switchedOff.some((off) => off.id === id)) throw boardsayError("rule.off", id);
  const meant = likelyMeant(id, [...project.rules.keys()]);
  throw meant ? boardsayError("rule.misspelt", id, meant) : boardsayError("rule.unknown", id);
}
