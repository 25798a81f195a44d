import { boardsayError } from "../errors/error";
import { withoutCompareWords, withoutPlotWords } from "../language/clauses/presentation";
import type { Context, Plan, Unread } from "../language/plan";
import type { RuleCall } from "../model/rule-call";
import { LOCAL, type BoardEntry } from "../project/boards";
import { membersOf } from "../project/groups";
import type { Project } from "../project/project";
import { readsBoard } from "../rules/reads";
import { type Rule } from "../rules/rule";
import type { Checked } from "../safety/checked";
import type { Answers } from "../safety/probes";
import { isFollowed, shellNameOf } from "../shells/prompt/dialects";
import { withBoardsToCompare } from "./boards-to-compare";
import { findBoard } from "../project/choose-board";
import { checkStep, isRepeatable, type Draft, type DraftStep, type Repetition } from "./draft";
import { ruleFor } from "./find-rule";
import { helpQuery } from "./help";
import { withProgramSteps } from "./program-steps";
import { withOffer } from "./offers";
import { offRuleFor, readRequest, suggestRules } from "./reading";
import { expand, ruleOf, stepOf } from "./step";
import type { Subject } from "./subject";

export type Read = (text: string) => Plan;

/** How a request repeats, and its plan without the words that say so. */
export interface Repeated {
  repetition: Repetition;
  plan?: Plan;
}

/** `calls` are given where the steps are already chosen. Gives nothing for a request that does not repeat. */
export type RepetitionReader = (
  text: string,
  calls: readonly RuleCall[] | undefined,
  project: Project,
  read: Read,
) => Repeated | undefined;

/** What is known of the boards with no question to them. */
export interface KnownBoards {
  shellOf(entry: BoardEntry | undefined): string;
  known(entry: BoardEntry): Answers;
  namesOn(entry: BoardEntry | undefined): Context["names"];
}

export interface Situation {
  project: Project;
  boards: KnownBoards;
  /** The board for a request that names none. */
  usual: string | undefined;
  /** The last request, for "again" and "restart it". */
  previous?: RuleCall[];
  readWatch?: RepetitionReader;
}

/** Reads a request, and checks its steps. It connects to nothing. */
export function draftOf(subject: Subject, { project, boards, usual, previous, readWatch }: Situation): Draft {
  if (project.unreadable !== undefined) throw boardsayError("settings.unreadable", project.unreadable);
  if (project.blocker) {
    const { file, line, column, message } = project.blocker;
    throw boardsayError("settings.broken", `${file}:${line}:${column}`, message);
  }
  const { text, by, board = usual } = subject;
  const entryOf = (name: string | undefined): BoardEntry | undefined =>
    name === undefined ? undefined : findBoard(project, membersOf(project, name)?.[0] ?? name);
  const readFor = (entry: BoardEntry | undefined, words: string): Plan => {
    const [shell, context] = [boards.shellOf(entry), { previous, names: boards.namesOn(entry) }];
    const read = readRequest(project, shell, words, context);
    const plan = shell === "posix" ? withOffer(read, words, project) : read;
    return subject.pick === undefined
      ? plan
      : picked(plan, subject.pick, () => suggestRules(project, shell, words, context));
  };
  const read: Read = (words) => {
    const plan = readFor(entryOf(board), words);
    // The board that the request names has its own services, and may speak another shell, which has other rules.
    const named = entryOf(plan.board);
    return named && named !== entryOf(board) ? readFor(named, words) : plan;
  };
  const repeated = by
    ? undefined
    : (readPlot(text, subject.steps, project, read) ?? readWatch?.(text, subject.steps, project, read));
  const words = helpQuery(text) === undefined ? text : "help";
  const found = repeated?.plan ?? (subject.steps ? undefined : (readComparison(text, project, read) ?? read(words)));
  const offRule =
    found && subject.pick === undefined
      ? offRuleFor(project, boards.shellOf(entryOf(found.board ?? board)), found, previous)
      : undefined;
  // The next best rule is not what was asked for.
  const plan = found && offRule ? { ...found, reading: "no-match" as const, steps: [], candidates: [] } : found;
  const asked = plan
    ? withProgramSteps(project, plan.steps).map((call) => stepOf({ ...call, board: call.board ?? board }, { by }))
    : subject.steps!;

  const base = { project, now: Math.round(Date.now() / 1000) };
  const steps: DraftStep[] = [];
  for (const step of expand(project, withBoardsToCompare(project, asked, board))) {
    const rule = ruleOf(project, step);
    const entry =
      step.board === undefined && (rule.task ?? !readsBoard(rule, step.args))
        ? boardlessEntry(project, rule, step)
        : entryOf(step.board);
    const shell = comesAfterRestart({ rule, entry }, steps) ? rule.shell : boards.shellOf(entry);
    const checked = checkStep({ step, rule, entry }, base, shell, entry ? boards.known(entry) : new Map());
    steps.push({ step, rule, entry, checked });
  }
  const { repetition = { kind: "once" } } = repeated ?? {};
  return {
    ...{ ...base, subject, plan, steps, offRule, unread: plan?.unread ?? subject.unread ?? [] },
    repetition:
      repetition.kind === "plot" && steps.length !== 1 && !steps.every(({ step }) => step.group !== undefined)
        ? { kind: "once" }
        : repetition,
    entry: steps[0]?.entry ?? entryOf(plan?.board ?? board),
  };
}

/** Where no rule fitted, the choice accounts for what is to be done, but not for when or whether. */
function picked(plan: Plan, rule: string, suggested: () => Plan["candidates"]): Plan {
  const chosen = [...plan.candidates, ...suggested()].find((candidate) => candidate.rule === rule);
  const steps = chosen?.steps ?? [{ rule, args: {}, board: plan.board }];
  const stays = ({ kind }: Unread): boolean => plan.reading !== "no-match" || kind === "condition" || kind === "time";
  return { ...plan, reading: "steps", steps, candidates: [], unread: plan.unread.filter(stays) };
}

function releasesPort(checked: Checked): boolean {
  return checked.kind === "cleared" && "releasesPort" in checked.command && checked.command.releasesPort;
}

/** After a reboot or a flash the board may be in another shell, or alive for the first time. It is looked at then. */
export function comesAfterRestart(
  { rule, entry }: Pick<DraftStep, "rule" | "entry">,
  earlier: readonly DraftStep[],
): boolean {
  return (
    isFollowed(rule.shell) &&
    isFollowed(shellNameOf(entry?.target.shell)) &&
    earlier.some((one) => one.entry === entry && (one.rule.reboots === true || releasesPort(one.checked)))
  );
}

/** A build needs no board to be chosen. A flash does, since its port has to be freed. */
function boardlessEntry(project: Project, rule: Rule, step: RuleCall): BoardEntry | undefined {
  const checked = checkStep({ step, rule, entry: undefined }, { project, now: 0 }, rule.shell, new Map());
  return releasesPort(checked) ? undefined : project.boards.get(LOCAL);
}

/** "compare memory on all boards" is one read on a group, whose answers are set side by side anyway. */
function readComparison(text: string, project: Project, read: Read): Plan | undefined {
  const rest = withoutCompareWords(text);
  const plan = rest === undefined ? undefined : read(rest);
  const [first, second] = plan?.steps ?? [];
  const isSeveral = second ? second.board !== first!.board : membersOf(project, first?.board ?? "") !== undefined;
  const isOneRead = first && isRepeatable(project, first) && plan!.steps.every(({ rule }) => rule === first.rule);
  return isOneRead && isSeveral && plan!.unread.length === 0 ? plan : undefined;
}

/** "plot temperature" is one read, repeated. A rule that has "plot" among its own keywords keeps its request. */
const readPlot: RepetitionReader = (text, calls, project, read) => {
  const rest = withoutPlotWords(text);
  if (rest === undefined) return undefined;
  const ownWord = (call: RuleCall): boolean =>
    ruleFor(project, call.rule).keywords.some((word) => withoutPlotWords(`${word} x`));
  if ((calls ?? read(text).steps).some(ownWord)) return undefined;
  const plan = calls ? undefined : read(rest.replace(/^ +/, ""));
  const [call, another] = calls ?? plan!.steps;
  return call && !another && isRepeatable(project, call) ? { plan, repetition: { kind: "plot" } } : undefined;
};
