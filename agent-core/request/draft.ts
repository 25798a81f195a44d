import type { Plan, Unread } from "../language/plan";
import type { RuleCall } from "../model/rule-call";
import type { BoardEntry } from "../project/boards";
import { computerOf } from "../project/computer";
import type { Project } from "../project/project";
import { isWatchable, type Rule } from "../rules/rule";
import { check } from "../safety/check";
import type { Checked } from "../safety/checked";
import type { Answers } from "../safety/probes";
import type { Target } from "../safety/target";
import type { StepResult } from "./run";
import type { Step } from "./step";
import type { Subject } from "./subject";

export interface DraftStep {
  readonly step: Step;
  readonly rule: Rule;
  /** Absent where the person has yet to say which board. */
  readonly entry: BoardEntry | undefined;
  readonly checked: Checked;
}

/** A request to go on checking, as the feature that keeps watches has read it. */
export interface WantedWatch {
  readonly schedule: string;
  readonly when: object;
  readonly text: string;
  /** Makes the watch, once its first check has run. Gives its id. */
  make(steps: readonly DraftStep[], results: readonly StepResult[], current: () => Project): Promise<string>;
}

/** Whether a request is for once, for a chart or for a watch. */
export type Repetition = Readonly<
  | { kind: "once" | "plot" }
  | { kind: "watch"; watch: WantedWatch }
  /** A watch was asked for, and none can be made. Nothing is then proposed, not even for now. */
  | { kind: "no-watch"; message: string }
>;

/** A plan as the machine holds it: with the project that it was checked against. */
export interface Draft {
  readonly project: Project;
  readonly subject: Subject;
  readonly repetition: Repetition;
  /** Absent where the steps were given, not understood. */
  readonly plan: Plan | undefined;
  readonly steps: readonly DraftStep[];
  /** The rule that the request is for, where that is switched off or broken. */
  readonly offRule?: Rule;
  readonly unread: readonly Unread[];
  /** The board that the request is for, even where it has no step. */
  readonly entry: BoardEntry | undefined;
  /** Seconds since 1970, fixed so that checking again gives the command that was shown. */
  readonly now: number;
}

/** Stands in where no board is chosen, so that the command can still be shown. Nothing runs on it. */
const ANY_BOARD: Target = {
  name: "",
  local: false,
  trusted: false,
  likelyHomes: ["/root"],
  policy: { read: "confirm", change: "confirm", destructive: "confirm" },
  fences: [{ read: ["/"], write: ["/"] }],
};

export function checkStep(
  { step, rule, entry }: { step: Step | RuleCall; rule: Rule; entry: BoardEntry | undefined },
  { project, now }: Pick<Draft, "project" | "now">,
  shell: string,
  answers: Answers,
): Checked {
  return check(rule, step.args, entry?.target ?? ANY_BOARD, {
    ...{ shell: entry ? shell : rule.shell, answers, now, computer: computerOf(project), typed: step.typed },
    rules: project.rules,
    by: "by" in step ? step.by : undefined,
    save: "from" in step ? step : undefined,
    inGroup: "group" in step && step.group !== undefined,
  });
}

/** A transfer or a task can be riskier than its rule says. */
export function riskOf({ rule, checked }: Pick<DraftStep, "rule" | "checked">): Rule["risk"] {
  return ("risk" in checked && checked.risk) || rule.risk;
}

/** Whether a call may be repeated unasked. With a file to write, even a read may not. */
export function isRepeatable(project: Project, step: RuleCall): boolean {
  const rule = project.rules.get(step.rule);
  if (!rule || !isWatchable(rule)) return false;
  const checked = checkStep({ step, rule, entry: undefined }, { project, now: 0 }, rule.shell, new Map());
  return riskOf({ rule, checked }) === "read";
}
