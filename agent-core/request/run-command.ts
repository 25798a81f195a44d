import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors/error";
import { t } from "../locale";
import type { Outcome } from "../model/outcome";
import { wentWell } from "../model/outcome-text";
import type { Reading } from "../results/parsers/parser";
import { readOutcome } from "../results/reading";
import { masked } from "../rules/secret";
import type { Checked, Unmet } from "../safety/checked";
import type { PlannedLook } from "../safety/looks/look";
import type { Probe } from "../safety/probes";
import type { Sink } from "../shells/shell";

const LOOK_EVERY_MS = 500;

/** The look afterwards. While it runs, the message says what it checks. */
export interface LookState {
  state: "running" | "passed" | "failed" | "unknown";
  message: string;
}

/** What a step should have given, and what it gave. */
export interface Mismatch {
  expected: string;
  actual: string;
}

export interface CommandResult extends Omit<Reading, "exitCode"> {
  /** Its exit status is the rule's: what the parser made of the command's, or 1 once the look has failed. */
  outcome: Outcome;
  /** What the command itself exited with, where that differs. */
  commandExitCode?: number;
  look?: LookState;
  /** Where the step did not give what its routine expects. */
  mismatch?: Mismatch;
  /** A file on the board that the command made for a person to look at. */
  made?: { path: string };
  /** The signal that killed a program, such as SIGSEGV. */
  signal?: string;
  /** The program left a core file. */
  crash?: { path: string; folder?: string };
}

export interface CommandParts {
  /** Runs the step's cleared command, once. */
  run: () => Promise<Outcome>;
  ask: (probe: Probe) => Promise<string>;
  /** Gets what `run` does not give it: the message of a step that is not sent, and the output of one with a secret. */
  sink?: Partial<Sink>;
  signal?: AbortSignal;
  /** Gets the result as soon as the command has ended, if a look is still to come. */
  onLook?: (result: CommandResult) => void;
}

type Step = Pick<
  Extract<Checked, { kind: "cleared" }>,
  "unmet" | "parse" | "look" | "secrets" | "stopsAfterSeconds" | "made"
>;

/** Runs a cleared step, reads its output and takes its look afterwards. It resolves once all of that is done. */
export async function runCommand(step: Step, parts: CommandParts): Promise<CommandResult> {
  const { unmet, parse, look, secrets = [], stopsAfterSeconds, made } = step;
  if (unmet) return unmetResult(unmet, parts.sink);
  const before = look?.compares ? await parts.ask(look.probe) : "";
  const ended = withoutSecrets(await parts.run(), secrets);
  // A secret can be split between two chunks, so such a command's output is passed on only once it is whole.
  if (secrets.length > 0) {
    await parts.sink?.stdout?.(ended.output.stdout);
    await parts.sink?.stderr?.(ended.output.stderr);
  }
  const isOver = stopsAfterSeconds !== undefined && ended.kind === "timeout" && !ended.stillRunning;
  const outcome: Outcome = isOver ? { kind: "finished", output: ended.output, durationMs: ended.durationMs } : ended;
  const { exitCode, ...reading } = parse ? readOutcome(parse, outcome) : {};
  const stopped = isOver && { summary: t("Stopped after {0} s, as asked.", stopsAfterSeconds) };
  const read = withStatus({ ...stopped, ...reading, outcome }, exitCode);
  if (!wentWell(read.outcome, true)) return read;
  const result = { ...read, ...(made && { made }) };
  if (!look) return result;
  parts.onLook?.({ ...result, look: { state: "running", message: look.title } });
  const state = await takeLook(look, before, parts);
  return { ...(state.state === "failed" ? asFailed(result) : result), look: state };
}

/** For a command that went well by its own account, and then failed a check. */
export function asFailed(result: CommandResult): CommandResult {
  const { outcome } = result;
  return outcome.kind === "exited" ? withStatus(result, 1) : { ...result, outcome: { ...outcome, failedCheck: true } };
}

/** Whether the next step may follow. */
export function succeeded(
  { outcome, look }: Pick<CommandResult, "outcome" | "look">,
  declaredReboot: boolean,
): boolean {
  return wentWell(outcome, declaredReboot) && (look?.state ?? "passed") === "passed";
}

function withoutSecrets(outcome: Outcome, secrets: string[]): Outcome {
  if (secrets.length === 0) return outcome;
  const { stdout, stderr, console } = outcome.output;
  const hide = (bytes: Buffer): Buffer =>
    secrets.some((secret) => bytes.includes(secret)) ? Buffer.from(masked(bytes.toString(), secrets)) : bytes;
  const hidden = { stdout: hide(stdout), stderr: hide(stderr), console: console.map((line) => masked(line, secrets)) };
  return { ...outcome, output: { ...outcome.output, ...hidden, original: undefined } };
}

export function withStatus(result: CommandResult, exitCode: number | undefined): CommandResult {
  const { outcome } = result;
  if (outcome.kind !== "exited" || exitCode === undefined || exitCode === outcome.exitCode) return result;
  return { commandExitCode: outcome.exitCode, ...result, outcome: { ...outcome, exitCode } };
}

async function unmetResult({ message, exitCode }: Unmet, sink?: Partial<Sink>): Promise<CommandResult> {
  const stderr = Buffer.from(exitCode === 0 ? "" : `${message}\n`);
  if (stderr.length > 0) await sink?.stderr?.(stderr);
  const output = { stdout: Buffer.alloc(0), stderr, exact: true, truncated: false, console: [] };
  return { outcome: { kind: "exited", exitCode, output, durationMs: 0 }, ...(exitCode === 0 && { summary: message }) };
}

async function takeLook(look: PlannedLook, before: string, { ask, signal }: CommandParts): Promise<LookState> {
  const started = performance.now();
  let first: string | undefined;
  try {
    for (;;) {
      const elapsedMs = performance.now() - started;
      const latest = await ask(look.probe);
      const verdict = look.judge({ before, first: (first ??= latest), latest, elapsedMs });
      if (verdict) return verdict;
      await sleep(LOOK_EVERY_MS, undefined, { signal });
    }
  } catch (error) {
    // The command has run, so nothing that goes wrong here may look as if it had not.
    const message = signal?.aborted
      ? t("The command ran, and the check of its effect was stopped.")
      : t("The command ran, but its effect could not be checked: {0}", messageOf(error));
    return { state: "unknown", message };
  }
}
