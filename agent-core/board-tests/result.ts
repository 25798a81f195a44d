import type { Mismatch } from "../request/run-command";
import type { TestCase } from "./cases";

/** Why a test did not pass. */
export interface Failure extends Partial<Mismatch> {
  message: string;
  /** Its place among the routine's steps, from 0. Absent where no one step is to blame. */
  step?: number;
  rule?: string;
  command?: string;
  /** The start and the end of what the step printed. */
  output?: string;
  /** The kernel's messages during the test. */
  kernel: string[];
  console?: string;
  /** The file that keeps all of this. */
  log?: string;
}

interface Ran extends TestCase {
  /** From 1. */
  round: number;
  /** Milliseconds since 1970. */
  startedAt: number;
  durationMs: number;
  /** For each restart, how long the board took to come back. */
  bootMs: number[];
  warnings: string[];
}

/** With "error", Boardsay could not go on, so nothing is known of what was to be tested. */
export type TestResult = Ran & ({ status: "passed" | "stopped" } | { status: "failed" | "error"; failure: Failure });

export function hasFailed(result: TestResult): result is Extract<TestResult, { failure: Failure }> {
  return "failure" in result;
}
