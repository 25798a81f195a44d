import { boardsayError, type BoardsayError } from "../errors/error";
import { shortPath } from "../project/folders";
import { likelyMeant } from "../project/likely";
import type { Project } from "../project/project";
import type { Rule } from "../rules/rule";

export function ruleFor(project: Project, id: string): Rule {
  const rule = project.rules.get(id);
  if (rule) return rule;
  const off = project.switchedOff.find((one) => one.id === id);
  if (off) throw whyOff(project, off);
  const meant = likelyMeant(id, [...project.rules.keys()]);
  throw meant ? boardsayError("rule.misspelt", id, meant) : boardsayError("rule.unknown", id);
}

export function whyOff({ root }: Project, { id, origin, brokenIn, offWithPack }: Rule): BoardsayError {
  if (offWithPack) return boardsayError("rule.pack-off", id, origin.pack);
  return brokenIn ? boardsayError("rule.broken", id, shortPath(brokenIn, root)) : boardsayError("rule.off", id);
}
