import { boardsayError } from "../errors/error";
import type { Candidate, Context, Plan } from "../language/plan";
import { buildIndex, type RuleIndex } from "../language/ranking/rule-index";
import { suggest } from "../language/suggest";
import { understand } from "../language/understand";
import { limits } from "../limits";
import type { RuleCall } from "../model/rule-call";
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

/** The rule that is switched off or broken, and that would have won this request. A team's own rule may take its place. */
export function offRuleFor(
  project: Project,
  shell: string,
  plan: Plan,
  previous: Context["previous"],
): Rule | undefined {
  const off = project.switchedOff.filter((rule) => appliesIn(rule, shell));
  const isTeams = ({ rule }: RuleCall): boolean => {
    const { origin, extendedBy } = project.rules.get(rule)!;
    return origin.layer !== "built-in" || extendedBy.length > 0;
  };
  if (off.length === 0 || plan.steps.some(isTeams)) return undefined;
  const index = indexFor(project, `${shell} and off`, () => [...rulesFor(project, shell), ...off]);
  const { steps } = understand(plan.trace.request, index, { ...contextOf(project), previous });
  return off.find(({ id }) => steps.some(({ rule }) => rule === id));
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

function indexFor(project: Project, shell: string, rules = (): Rule[] => rulesFor(project, shell)): RuleIndex {
  if (!indexes.has(project)) indexes.set(project, new Map());
  const byShell = indexes.get(project)!;
  if (!byShell.has(shell)) byShell.set(shell, buildIndex(rules()));
  return byShell.get(shell)!;
}
