import { isUtf8 } from "node:buffer";
import { BoardsayError, messageOf } from "../errors/error";
import type { ErrorCode } from "../errors/entry";
import type { Proposal } from "./proposal";
import type { StepFailure, StepResult } from "./run";

// Scripts depend on these shapes: add to them, and rename nothing.

export function planJson({ status, candidates, steps, chooseBoard, watch, hindrance }: Proposal): object {
  return {
    status,
    candidates: candidates.map(({ rule, score }) => ({ rule, score })),
    steps: steps.map(({ rule, kind, board, args, risk, command, missing, refusal, notes, routine, group }) => ({
      rule,
      kind,
      board,
      args,
      risk,
      command,
      routine,
      group,
      notes: notes.length > 0 ? notes : undefined,
      missing: missing.length > 0 ? missing : undefined,
      refusal: refusal && { gate: refusal.gate, message: refusal.message },
    })),
    chooseBoard,
    watch: watch && { schedule: watch.schedule, when: watch.when },
    message: hindrance,
  };
}

export function resultJson({ board, rule, command, outcome, table }: StepResult): object {
  const { kind, output, ...details } = outcome;
  return {
    board,
    rule,
    command,
    outcome: kind,
    exitCode: null,
    ...details,
    stdout: output.stdout.toString(),
    stdoutBase64: isUtf8(output.stdout) ? undefined : output.stdout.toString("base64"),
    stderr: output.stderr.toString(),
    exact: output.exact,
    truncated: output.truncated,
    console: output.console,
    table,
  };
}

export function failureJson({ board, error }: StepFailure): object {
  return { board, ...errorJson(error) };
}

export function errorJson(error: unknown): { error: { code: ErrorCode; message: string; fallback?: string } } {
  const { code = "settings", fallback } = error instanceof BoardsayError ? error : {};
  return { error: { code, message: messageOf(error), fallback } };
}
