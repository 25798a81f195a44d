import type { Outcome } from "../model/outcome";
import type { BoardsayError } from "../errors/error";
import type { Table } from "../results/table";
import type { Sink } from "../shells/shell";
import type { OpenFile } from "./edits";
import type { Proposal } from "./proposal";

export interface StepResult {
  /** Its place among the proposal's steps. */
  step: number;
  board: string;
  rule: string;
  command: string;
  outcome: Outcome;
  table?: Table;

  opened?: OpenFile;
}

/** A board of a group on which a step did not start. */
export interface StepFailure {
  step: number;
  board: string;
  error: BoardsayError;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Default: a person. Otherwise nobody was asked since `prepare`, so its look at the board is still fresh. */
  approval?: "person" | "flag" | "policy" | "grant";
  /** A step is about to start. The sink gets its output, uncut. */
  onStep?: (index: number) => Partial<Sink> | undefined;
  onResult?: (result: StepResult) => void;
  onFailure?: (failure: StepFailure) => void;
  /** A plot has a new reading. */
  onSample?: (numbers: Map<string, number>) => void;
}

export interface Run {
  /** One for each step that started, in the plan's order. The run stops at the first that fails. */
  results: StepResult[];
  failures: StepFailure[];
  /** What was shown no longer holds, so the steps that have not run are proposed anew. */
  again?: Proposal;
  /** The id of the watch that was made. */
  watch?: string;
}
