import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import { worstFirst, type Difference, type Finding } from "../model/finding";
import type { Outcome } from "../model/outcome";
import { outcomeText } from "../model/outcome-text";
import type { Project } from "../project/project";
import { findingsOf, findingsText } from "../results/findings";
import { filled, matchAll, type Answer, type Matched } from "../results/matches";
import { listed } from "../rules/reads";
import { titleOf, type Rule } from "../rules/rule";
import type { Checked, PlannedPart, PlannedRead, PlannedReads } from "../safety/checked";
import { withinTime } from "../time-limit";
import type { CommandResult } from "./run-command";

/** One read of a diagnosis, as it ran. */
export interface ReadResult extends CommandResult {
  rule: string;
  command: string;
}

export interface ReadsResult extends CommandResult {
  findings?: Finding[];
  reads?: ReadResult[];
  /** The name of the snapshot that was taken. */
  snapshot?: string;
  differences?: Difference[];
  /** A file that was made on this computer. */
  saved?: { path: string };
}

export interface AnsweredPart extends PlannedPart {
  answers: ReadonlyMap<string, Answer>;
}

export interface ReadsDone {
  result: ReadsResult;
  parts: AnsweredPart[];
}

/** A step that keeps what it reads on this computer, or holds it against what was kept. */
export interface KeptStep extends Pick<PlannedReads, "saveAs"> {
  rule: Rule;
  args: Record<string, string>;
  board: string;
  index: number;
  /** The same object for all the steps of a run. */
  plan: object;
  /** The steps of the plan that have this rule and these arguments, one for each board. */
  peers: number[];
  project: Project;
  env: NodeJS.ProcessEnv;
  userFolder: string;
}

/** The feature that has snapshots and reports. It rejects before `read` where the step cannot be done. */
export type Keeper = (step: KeptStep, read: () => Promise<ReadsDone>) => Promise<ReadsResult>;

export interface ReadParts {
  /** Takes a read through the gates, now that its values are known. */
  check: (rule: Rule, args: Record<string, string>) => Promise<Checked>;
  run: (checked: Extract<Checked, { kind: "cleared" }>) => Promise<CommandResult>;
  rules: ReadonlyMap<string, Rule>;
  signal: AbortSignal;
}

/** Makes the reads of one step in order. One that fails leaves its checks unknown, and the others go on. */
export class ReadsRun {
  private readonly results = new Map<string, ReadResult>();
  /** The outcome after which no read can follow. */
  private ending: Outcome | undefined;

  constructor(private readonly parts: ReadParts) {}

  async run(planned: readonly PlannedPart[]): Promise<ReadsDone> {
    const started = performance.now();
    const parts: AnsweredPart[] = [];
    for (const part of planned) parts.push({ ...part, answers: await this.answersTo(part) });
    const findings = worstFirst(parts.flatMap((part) => this.findingsIn(part)));
    const reads = [...this.results.values()];
    const count = (severity: string): number => findings.filter((one) => one.severity === severity).length;
    const output = {
      ...{ stdout: Buffer.from(findingsText(findings)), stderr: Buffer.alloc(0), exact: true, truncated: false },
      console: reads.flatMap(({ outcome }) => outcome.output.console),
    };
    const ending = this.ending ?? ({ kind: "exited", exitCode: 0 } as const);
    const result = {
      ...{ findings, reads, outcome: { ...ending, output, durationMs: Math.round(performance.now() - started) } },
      measures: [
        { name: "problems", value: count("problem") },
        { name: "warnings", value: count("warning") },
      ],
    };
    return { result, parts };
  }

  /** A next step is offered only if its rule is in force. */
  private findingsIn({ rule, checks, answers, args }: AnsweredPart): Finding[] {
    const findings = withinTime(() => findingsOf(checks, answers, args));
    if (!findings) return [{ id: rule.id, severity: "unknown", message: tooSlow() }];
    return findings.map(({ suggest, ...finding }) => {
      const next = suggest && this.parts.rules.get(suggest.rule);
      return next ? { ...finding, suggest: { ...suggest, title: titleOf(next) } } : finding;
    });
  }

  private async answersTo({ reads, args }: PlannedPart): Promise<Map<string, Answer>> {
    const answers = new Map<string, Answer>();
    for (const planned of reads) {
      const { after } = planned.read;
      const match = (): Matched => matchAll(listed(after), answers, args);
      const matched = (after ? withinTime(match) : match()) ?? { kind: "undecided", reason: tooSlow() };
      if (matched.kind === "undecided")
        answers.set(planned.name, failed(matched.reason ?? t("Its output was not understood.")));
      else if (matched.kind === "hits") answers.set(planned.name, await this.answerTo(planned, matched.hits[0].values));
    }
    return answers;
  }

  private async answerTo(planned: PlannedRead, values: Parameters<typeof filled>[1]): Promise<Answer> {
    const { call, read } = planned;
    if (!call) return failed(t("The rule {0} is switched off, or does not exist.", read.rule!));
    if (this.ending) return failed(outcomeText(this.ending, false));
    try {
      this.parts.signal.throwIfAborted();
      const args = Object.entries(call.args).map(([name, value]) => [name, filled(value, values)] as const);
      const checked = planned.checked ?? (await this.parts.check(call.rule, Object.fromEntries(args)));
      if (checked.kind === "refused") return failed(checked.refusal.message);
      if (checked.kind !== "cleared" || (checked.risk ?? "read") !== "read")
        return failed(t("An earlier read did not find what this one needs."));
      if (checked.unmet) return failed(checked.unmet.message);
      // Two diagnoses of a health check may want the same read.
      const key = `${checked.parse?.parser} ${checked.text}`;
      const result = this.results.get(key) ?? {
        ...(await this.parts.run(checked)),
        rule: call.rule.id,
        command: checked.text,
      };
      this.results.set(key, result);
      const { outcome } = result;
      if (outcome.kind !== "exited" && (outcome.kind !== "timeout" || outcome.stillRunning)) this.ending = outcome;
      return answerOf(result, read.exitCodes);
    } catch (error) {
      // What has been read is worth showing, however the rest was cut short.
      if (this.results.size === 0 || !(this.parts.signal.aborted || error instanceof BoardsayError)) throw error;
      const { outcome } = [...this.results.values()][0]!;
      const { output, durationMs } = outcome;
      if (this.parts.signal.aborted) this.ending = { kind: "cancelled", output, durationMs };
      else if ((error as BoardsayError).code === "connect")
        this.ending = { kind: "link-lost", cause: (error as Error).message, output, durationMs };
      return failed(this.parts.signal.aborted ? t("Stopped") : (error as Error).message);
    }
  }
}

function tooSlow(): string {
  return t("The pattern takes too long on this output. Write a simpler one.");
}

function failed(reason: string): Answer {
  return { kind: "failed", reason };
}

function answerOf({ rule, outcome, table, summary }: ReadResult, exitCodes = [0]): Answer {
  const { stdout, stderr, exact, truncated } = outcome.output;
  if (outcome.kind !== "exited") return failed(outcomeText(outcome, false));
  if (!exact) return failed(t("Noise may have damaged this output."));
  if (truncated) return failed(t("Its output was too long."));
  const linesOf = (bytes: Buffer): string[] =>
    bytes
      .toString()
      .split(/\r?\n/)
      .filter((line) => line.trim() !== "");
  if (!exitCodes.includes(outcome.exitCode))
    return failed(
      [linesOf(stderr)[0]?.slice(0, 200), summary].filter(Boolean).join(" ") || outcomeText(outcome, false),
    );
  return {
    kind: "answered",
    rule,
    exitCode: outcome.exitCode,
    table,
    stdout: stdout.toString(),
    lines: [...linesOf(stdout), ...linesOf(stderr)],
  };
}
