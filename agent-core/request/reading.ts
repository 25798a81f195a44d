import { BoardsayError } from "../errors/error";
import type { Context, Plan } from "../language/plan";
import type { Step } from "../model/step";
import { buildIndex, type RuleIndex } from "../language/ranking/rule-index";
import { understand } from "../language/understand";
import { limits } from "../limits";
import { t } from "../locale";
import { ALL_BOARDS } from "../project/groups";
import type { Project } from "../project/project";
import { appliesIn, type Rule } from "../rules/rule";

const indexes = new WeakMap<Project, Map<string, RuleIndex>>();

export function rulesFor(project: Project, shell: string): Rule[] {
  return [...project.rules.values()].filter((rule) => appliesIn(rule, shell));
}

/** What the request means to a board in this shell. */
export function readRequest(project: Project, shell: string, request: string, previous?: Step[]): Plan {
  const text = request.trim();
  if (
    text.length > limits.requestCharacters &&
    (text.length > 2 * limits.requestCharacters || [...text].length > limits.requestCharacters)
  ) {
    throw new BoardsayError(
      "limit",
      t("This request is longer than {0} characters. Ask for one thing at a time.", limits.requestCharacters),
    );
  }
  return understand(text, indexFor(project, shell), { ...contextOf(project), previous });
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
