import { isChinese } from "../locale";
import type { Project } from "../project/project";
import { titleOf, type Rule } from "../rules/rule";
import type { Risk } from "../rules/schema";
import { rulesFor } from "./reading";

const HAN = /\p{Script=Han}/u;

export interface HelpTopic {
  pack: string;
  rules: { id: string; title: string; risk: Risk; example: string }[];
}

/** The rules of a shell by pack, the team's own first, each with one way to ask for it. */
export function helpFor(project: Project, shell: string, request: string): HelpTopic[] {
  const chinese = isChinese() || HAN.test(request);
  const isBuiltIn = (rule: Rule): number => Number(rule.origin.layer === "built-in");
  const topics = new Map<string, HelpTopic>();
  for (const rule of rulesFor(project, shell).sort((a, b) => isBuiltIn(a) - isBuiltIn(b))) {
    const { pack } = rule.origin;
    const ways = [
      ...(rule.examples ?? []).map((example) => (typeof example === "string" ? example : example.text)),
      ...rule.keywords,
    ];
    const example = ways.find((way) => HAN.test(way) === chinese) ?? ways[0]!;
    if (!topics.has(pack)) topics.set(pack, { pack, rules: [] });
    topics.get(pack)!.rules.push({ id: rule.id, title: titleOf(rule), risk: rule.risk, example });
  }
  return [...topics.values()];
}
