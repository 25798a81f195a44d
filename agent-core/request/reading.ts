import { boardsayError } from "../errors/error";
import type { Candidate, Context, Plan } from "../language/plan";
import { buildIndex, type RuleIndex } from "../language/ranking/rule-index";
import { suggest } from "../language/suggest";
import { understand } from "../language/understand";
import { limits } from "../limits";
import { ALL_BOARDS } from "../project/groups";
import type { Project } from "../project/project";
import { appliesIn, type Rule } from "../rules/rule";

const indexes = new WeakMap<Project, Map<string, RuleIndex>>();

export function rulesFor(project: Project, shell: string): Rule[] {
  return [...project.rules.values()].filter((rule) => appliesIn(rule, shell));
}

type Circumstances = Pick<Context, "previous" | "names">;

/** What the request means to a board in this shell. */
export function readRequest(project: Project, shell: string, request: string, more?: Circumstances): Plan {
  return understand(withinLimit(request), indexFor(project, shell), { ...contextOf(project), ...more });
}

/** The best few rules for a request that may not be complete. */
export function suggestRules(project: Project, shell: string, request: string, more?: Circumstances): Candidate[] {
  return suggest(withinLimit(request), indexFor(project, shell), { ...contextOf(project), ...more });
}

function withinLimit(request: string): string {
  const [text, most] = [request.trim(), limits.requestCharacters];
  if (text.length > most && (text.length > 2 * most || [...text].length > most))
    throw boardsayError("request.too-long", most);
  return text;
}

/** The one rule that would win this sentence if no rule knew it as an example. */
export function winnerByWords(project: Project, shell: string, sentence: string): string | undefined {
  const { steps } = understand(sentence, { ...indexFor(project, shell), byExample: new Map() }, contextOf(project));
  return steps.length === 1 ? steps[0]!.rule : undefined;
}

function contextOf({ boards, places, inForce }: Project): Context {
  return { boards: [...boards.keys(), ...Object.keys(inForce.groups), ...ALL_BOARDS], places };
}

function indexFor(project: Project, shell: string): RuleIndex {
  if (!indexes.has(project)) indexes.set(project, new Map());
  const byShell = indexes.get(project)!;
  if (!byShell.has(shell)) byShell.set(shell, buildIndex(rulesFor(project, shell)));
  return byShell.get(shell)!;
}
