import type { BoardsayError } from "../errors/error";
import type { NextStep } from "../model/finding";
import type { Sample } from "../results/series";
import type { Sink } from "../shells/shell";
import type { OpenFile } from "./edits";
import type { ReadsResult } from "./run-reads";

export interface StepResult extends ReadsResult {
  /** Its place among the proposal's steps. */
  step: number;
  board: string;
  rule: string;
  command: string;
  opened?: OpenFile;
  /** The diagnosis that fits its failure. */
  offer?: NextStep;
}

/** A board of a group on which a step did not start. */
export interface StepFailure {
  step: number;
  board: string;
  error: BoardsayError;
}

export interface RunListener {
  /** A step is next, and waits for this. */
  beforeStep?: (index: number) => Promise<void>;
  /** A step is about to start. The sink gets its output, uncut. With `parsed`, its result may word that anew. */
  onStep?: (index: number, parsed: boolean) => Partial<Sink> | undefined;
  /** The command has ended, and the look afterwards is under way. `onResult` follows. */
  onLook?: (result: StepResult) => void;
  onResult?: (result: StepResult) => void;
  onFailure?: (failure: StepFailure) => void;
  /** A plot has a new reading. */
  onSample?: (sample: Sample) => void;
}

export interface Run {
  /** One for each step that started, in the plan's order. The run stops at the first that fails. */
  results: readonly StepResult[];
  failures: readonly StepFailure[];
}
