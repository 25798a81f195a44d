import { BoardsayError } from "../errors/error";
import type { Plan } from "../language/plan";
import type { Step } from "../model/step";
import { withoutPlotWords } from "../language/clauses/plot";
import { t } from "../locale";
import { LOCAL, type BoardEntry } from "../project/boards";
import { membersOf } from "../project/groups";
import type { Project } from "../project/project";
import { isWatchable, type Rule } from "../rules/rule";
import type { Checked } from "../safety/checked";
import { isFollowed, shellNameOf } from "../shells/prompt/dialects";
import { entryFor } from "./choose-board";
import type { Connections } from "./connections";
import { checkStep, ruleFor, statusOf, type Draft, type DraftStep } from "./draft";
import { expand } from "./expand";
import type { Wish } from "./proposal";
import { readRequest } from "./reading";
import { watchOf } from "../watches/watch-request";

export interface Situation {
  project: Project;
  /** The board for a request that names none. */
  usual: string | undefined;
  /** The steps of the last request, for "again" and "restart it". */
  previous: Step[] | undefined;
}

/** Turns wishes into checked steps, and asks the boards what the gates need to know. */
export class Drafter {
  constructor(private readonly connections: Connections) {}

  shellOf(entry: BoardEntry | undefined): string {
    return (entry && (this.connections.board(entry).shellName ?? shellNameOf(entry.target.shell))) ?? "posix";
  }

  /** Connects to nothing. */
  draft(wish: Wish, { project, usual, previous }: Situation): Draft {
    if (project.blocker) {
      const { file, line, column, message } = project.blocker;
      throw new BoardsayError(
        "settings",
        t("Nothing can run until {0} is fixed: {1}", `${file}:${line}:${column}`, message),
      );
    }
    const board = wish.board ?? usual;
    const entryOf = (name = board): BoardEntry | undefined =>
      name === undefined ? undefined : entryFor(project, membersOf(project, name)?.[0] ?? name);
    const read = (text: string): Plan => {
      const plan = readRequest(project, this.shellOf(entryOf()), text, previous);
      // The board that the request names may speak another shell, which has other rules.
      const shell = this.shellOf(entryOf(plan.board));
      return shell === this.shellOf(entryOf()) ? plan : readRequest(project, shell, text, previous);
    };
    const plotted = plotOf(wish, project, read);
    const watched = plotted ? undefined : watchOf(wish, project, read);
    const plan = watched?.plan ?? (wish.steps ? undefined : (plotted?.plan ?? read(wish.request)));
    const base = { project, now: Math.round(Date.now() / 1000) };
    const steps: DraftStep[] = [];
    for (const step of expand(project, plan?.steps ?? wish.steps!, board)) {
      const rule = withRiskOfRoutine(project, step);
      const entry = step.board === undefined && rule.task ? boardlessEntry(project, rule, step) : entryOf(step.board);
      const answers = entry ? this.connections.known(entry) : new Map<string, string>();
      const shell = comesAfterRestart({ rule, entry }, steps) ? rule.shell : this.shellOf(entry);
      steps.push({ step, rule, entry, checked: checkStep({ step, rule, entry }, base, shell, answers) });
    }
    return {
      ...base,
      wish,
      plan,
      steps,
      watch: watched?.watch,
      hindrance: watched?.hindrance,
      plot: plotted !== undefined && steps.length === 1,
      entry: steps[0]?.entry ?? entryOf(plan?.board),
    };
  }

  /** A console may be in U-Boot or in Linux, and only connecting tells which rules apply. */
  async draftForPresentShell(wish: Wish, situation: Situation, signal?: AbortSignal): Promise<Draft> {
    const draft = this.draft(wish, situation);
    const { entry, project, plan, steps } = draft;
    if (!entry?.target.onConsole || !isFollowed(shellNameOf(entry.target.shell))) return draft;
    if (steps[0] && (steps[0].step.group !== undefined || !needsBoard(steps[0].rule))) return draft;
    const assumed = this.shellOf(entry);
    const other = assumed === "posix" ? "uboot" : "posix";
    const meansSomethingThere = plan
      ? plan.reading === "no-match" && readRequest(project, other, wish.request, situation.previous).steps.length > 0
      : steps.some(({ rule }) => rule.shell === other);
    if (!meansSomethingThere && ["refused", "no-match"].includes(statusOf(draft))) return draft;
    return (await this.connections.connect(entry, signal)) === assumed ? draft : this.draft(wish, situation);
  }

  /** Checks a step again, with all that its board has to say. */
  async probe(step: DraftStep, draft: Draft, signal?: AbortSignal): Promise<Checked> {
    const entry = step.entry!;
    // A new connection may be to a board that was reflashed, so what is known counts only once it stands.
    if (needsBoard(step.rule)) await this.connections.connect(entry, signal);
    const answers = new Map(this.connections.known(entry));
    for (;;) {
      const checked = checkStep(step, draft, this.shellOf(entry), answers);
      if (checked.kind !== "provisional") return checked;
      answers.set(checked.probe.command.text, await this.connections.ask(entry, checked.probe, signal));
    }
  }
}

function needsBoard({ task, wait }: Rule): boolean {
  return !task && !wait?.seconds;
}

/** After a reboot or a flash the board may be in another shell, or alive for the first time. It is looked at then. */
export function comesAfterRestart({ rule, entry }: Pick<DraftStep, "rule" | "entry">, earlier: DraftStep[]): boolean {
  const restarts = ({ rule, checked }: DraftStep): boolean =>
    rule.reboots === true ||
    (checked.kind === "cleared" && "releasesPort" in checked.command && checked.command.releasesPort);
  return (
    isFollowed(rule.shell) &&
    isFollowed(shellNameOf(entry?.target.shell)) &&
    earlier.some((one) => one.entry === entry && restarts(one))
  );
}

function withRiskOfRoutine(project: Project, step: Step): Rule {
  const rule = ruleFor(project, step.rule);
  const routine = project.rules.get(step.routine ?? "");
  const raised = routine?.risk === "destructive" && (rule.risk !== "read" || rule.upload);
  return raised ? { ...rule, risk: "destructive" } : rule;
}

/** A build needs no board to be chosen. A flash does, since its port has to be freed. */
function boardlessEntry(project: Project, rule: Rule, step: Step): BoardEntry | undefined {
  const checked = checkStep({ step, rule, entry: undefined }, { project, now: 0 }, rule.shell, new Map());
  const needsPort = checked.kind === "cleared" && "releasesPort" in checked.command && checked.command.releasesPort;
  return needsPort ? undefined : project.boards.get(LOCAL);
}

/** "plot temperature" is one read, repeated. A rule that has "plot" among its own keywords keeps its request. */
function plotOf(wish: Wish, project: Project, read: (text: string) => Plan): { plan?: Plan } | undefined {
  const rest = withoutPlotWords(wish.request);
  if (rest === undefined || wish.by) return undefined;
  const ownWord = (step: Step): boolean =>
    ruleFor(project, step.rule).keywords.some((word) => withoutPlotWords(`${word} x`));
  if ((wish.steps ?? read(wish.request).steps).some(ownWord)) return undefined;
  const plan = wish.steps ? undefined : read(rest.replace(/^ +/, ""));
  const [step, another] = wish.steps ?? plan!.steps;
  const rule = step && !another ? ruleFor(project, step.rule) : undefined;
  return rule && isWatchable(rule) ? { plan } : undefined;
}
