import { fold } from "../language/words/fold";
import { inLocale, isChinese } from "../locale";
import type { BoardEntry } from "../project/boards";
import type { Project } from "../project/project";
import { textOf } from "../project/rule-file";
import { packTitle } from "../rules/pack-titles";
import { titleOf, type Rule } from "../rules/rule";
import type { Risk } from "../rules/schema";
import { canWork, inventoryProbe } from "../safety/inventory";
import { policyGate } from "../safety/policy-gate";
import type { Connections } from "./connections";
import { rulesFor } from "./reading";

const HAN = /\p{Script=Han}/u;

export interface HelpRule {
  id: string;
  title: string;
  risk: Risk;
  example: string;
  /** False where the board has been seen to lack what the rule needs, or its policy denies the rule. */
  possible: boolean;
  /** All that a search looks through, folded. */
  words: string;
}

export interface HelpTopic {
  pack: string;
  title: string;
  rules: HelpRule[];
}

/** The words of "help wifi" or "帮助 网络". "help me restart it" asks for no help of this kind. */
export function helpQuery(request: string): string | undefined {
  const pattern =
    /^(?:help(?::? +(?:with|on|about|for))?[: ] *(?!me\b|us\b)|帮助[: ]*(?!我))([\p{L}\p{N}_.-]+(?: [\p{L}\p{N}_.-]+)?)[?.。]?$/u;
  return pattern.exec(fold(request.trim()))?.[1];
}

/** Asks a board that is connected and idle what it has, so that help can put first what it can do. */
export async function takeInventory(project: Project, entry: BoardEntry, connections: Connections): Promise<void> {
  const { state, shellName } = connections.board(entry);
  const probe = inventoryProbe(rulesFor(project, "posix"));
  if (state === "connected" && shellName === "posix" && !connections.known(entry).has(probe.command.text))
    await connections.ask(entry, probe).catch(() => undefined);
}

/** The rules of a board by topic, each with one way to ask for it: the team's own first, then what the board can do. */
export function helpFor(
  project: Project,
  entry: BoardEntry | undefined,
  connections: Connections,
  request: string,
): HelpTopic[] {
  const chinese = isChinese() || HAN.test(request);
  const answer = entry && connections.known(entry).get(inventoryProbe(rulesFor(project, "posix")).command.text);
  const inventory = answer === undefined ? undefined : new Set(answer.split("\n"));
  const isPossible = (rule: Rule): boolean =>
    (!inventory || canWork(rule, inventory)) &&
    !(entry && rule.command && typeof policyGate(rule, entry.target) === "object");
  const query = helpQuery(request)?.split(" ") ?? [];
  const listed = rulesFor(project, connections.shellOf(entry)).flatMap((rule) => {
    const { id, risk, origin, keywords, title = "" } = rule;
    const ways = [...(rule.examples ?? []).map(textOf), ...keywords];
    const titles = typeof title === "string" ? [title] : Object.values(title);
    const words = fold(
      [id, origin.pack, packTitle(origin.pack), ...titles, inLocale(rule.description ?? ""), ...keywords].join("\n"),
    );
    if (!query.every((word) => words.includes(word))) return [];
    const example = ways.find((way) => HAN.test(way) === chinese) ?? ways[0]!;
    return { origin, rule: { id, risk, words, example, title: titleOf(rule), possible: isPossible(rule) } };
  });
  const rank = ({ origin, rule }: (typeof listed)[0]): number =>
    origin.layer !== "built-in" ? 0 : rule.possible ? 1 : 2;
  const topics = new Map<string, HelpTopic>();
  for (const { origin, rule } of listed.sort((a, b) => rank(a) - rank(b))) {
    const { pack } = origin;
    if (!topics.has(pack)) topics.set(pack, { pack, title: packTitle(pack), rules: [] });
    topics.get(pack)!.rules.push(rule);
  }
  return [...topics.values()];
}
