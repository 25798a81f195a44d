import { isUtf8 } from "node:buffer";
import type { ErrorCode } from "../errors/entry";
import { BoardsayError, messageOf } from "../errors/error";
import { findingJson, worstFirst } from "../model/finding";
import { openQuestions, reasonOf, refusalOf, type Proposal, type ProposedStep } from "./proposal";
import type { StepFailure, StepResult } from "./run";

// Scripts depend on these shapes: add to them, and rename nothing.

export function planJson(proposal: Proposal): object {
  const { status, candidates, steps, watch, unread } = proposal;
  const [questions, reason] = [openQuestions(proposal), reasonOf(proposal)];
  const board = questions.find((question) => question.kind === "board");
  const isUnknown = (at: number): boolean => questions.some((one) => one.kind === "unknown-outcome" && one.step === at);
  return {
    status,
    candidates: candidates.map(({ rule, score }) => ({ rule, score })),
    steps: steps.map((step, at) => ({ ...stepJson(step), outcomeUnknown: isUnknown(at) || undefined })),
    unread: unread.length > 0 ? unread.map(({ text }) => text) : undefined,
    chooseBoard: board?.boards,
    unknownBoard: board?.named,
    watch: watch && { schedule: watch.schedule, when: watch.when },
    message: reason && "message" in reason ? reason.message : undefined,
  };
}

function stepJson(step: ProposedStep): object {
  const { rule, kind, board, args, typed, risk, notes, routine, group } = step;
  const refusal = refusalOf(step);
  return {
    ...{ rule, kind, board, args, typed, risk, routine, group },
    command: step.command,
    notes: notes.length > 0 ? notes : undefined,
    missing: step.status === "needs-input" && step.missing.length > 0 ? step.missing : undefined,
    refusal: refusal && { gate: refusal.gate, message: refusal.message },
  };
}

/** A diagnosis is followed by its reads. Its findings stand beside the results, each with its board. */
export function resultsJson(results: readonly StepResult[]): object {
  const findings = results.flatMap(
    ({ board, findings }) => findings?.map((finding) => ({ ...findingJson(finding), board })) ?? [],
  );
  return {
    results: results
      .flatMap((own) => [own, ...(own.reads ?? []).map((read) => ({ ...read, step: own.step, board: own.board }))])
      .map(resultJson),
    findings: results.some((result) => result.findings) ? worstFirst(findings) : undefined,
  };
}

export function resultJson(result: StepResult): object {
  const { board, rule, command, outcome, table, summary, text, look, made, commandExitCode } = result;
  const { offer, snapshot, saved, differences } = result;
  const { kind, output, ...details } = outcome;
  const bytes = output.original ?? output.stdout;
  return {
    ...{ board, rule, command, outcome: kind, exitCode: null, ...details, commandExitCode },
    signal: result.signal,
    stdout: output.stdout.toString(),
    stdoutBase64: isUtf8(bytes) && bytes.equals(output.stdout) ? undefined : bytes.toString("base64"),
    stderr: output.stderr.toString(),
    ...{ exact: output.exact, truncated: output.truncated, console: output.console, table, summary, text, look, made },
    ...{ snapshot, saved, offer: offer && { rule: offer.rule, args: offer.args } },
    differences: differences?.map(({ from, to, changes, unknown }) => ({ from, to, changes, unknown })),
  };
}

export function failureJson({ board, error }: StepFailure): object {
  return { board, ...errorJson(error) };
}

export function errorJson(error: unknown): {
  error: { code: ErrorCode; message: string; fallback?: string };
} {
  const { code = "settings", fallback } = error instanceof BoardsayError ? error : {};
  return { error: { code, message: messageOf(error), fallback } };
}
