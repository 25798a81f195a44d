import type { Finding } from "../model/finding";
import type { Judged } from "../model/outcome";
import type { RuleCall } from "../model/rule-call";
import type { Sample } from "../results/series";
import type { Table } from "../results/table";
import type { Expectation } from "../rules/expect-schema";
import type { Risk } from "../rules/schema";
import type { Ending } from "../shells/shell";

export const JOURNAL_VERSION = 1;

/** The status of an entry that is a watch's alert, and no request. */
export const ALERT = "alert";

export interface JournalStep extends RuleCall {
  /** The routine, and the group of boards, that it came from. */
  routine?: string;
  group?: string;
  expect?: Expectation;
  /** For a wait: where its log ended at first. */
  mark?: string;
  /** An earlier try began this change, and nobody has yet said whether to repeat it. */
  outcomeUnknown?: boolean;
  title: string;
  kind: string;
  risk: Risk;
  command?: string;
  refusal?: string;
  reboots?: boolean;
}

/** A step's end, with the start and the end of its output. */
export type JournalOutcome = Ending &
  Judged & {
    durationMs: number;
    stdout: string;
    stderr: string;
    exact: boolean;
    cut: boolean;
    /** What was made of the output, and what the look afterwards found. */
    summary?: string;
    table?: Table;
    text?: string;
    findings?: Finding[];
  };

export interface JournalRequest {
  request: string;
  /** The project's folder. */
  root?: string;
  status: string;
  because?: string;
  steps: JournalStep[];
  /** The rules that came nearest. */
  candidates: string[];
  /** What asked, if not a person: "assistant", "mcp" or "watch". */
  by?: string;
  /** The assistant's conversation and call that this answers. */
  call?: string;
  /** The person chose the rule. */
  picked?: boolean;
  /** The entry whose unfinished steps these are. */
  resumes?: string;
  /** The parts of the request that nothing used. */
  unread?: readonly object[];
}

/** One line of the journal. An entry's request is written again whenever its plan changes. */
export type Event =
  | ({ type: "request"; first: boolean } & JournalRequest)
  | { type: "approval"; by: "person" | "flag" | "policy" | "grant" }
  | { type: "start"; step: number }
  | { type: "mark"; step: number; mark: string }
  | { type: "outcome"; step: number; outcome: JournalOutcome }
  /** One reading of a plot. */
  | { type: "sample"; sample: Sample }
  /** A record of a feature's own, such as a turn of the assistant. */
  | { type: "message"; message: object }
  /** With a step, that step surely did not start. */
  | { type: "error"; step?: number; message: string }
  /** The chat was cleared. Its cards stay in the journal, and are not brought back. */
  | { type: "cleared"; root?: string };

export type Line = Event & { version: number; id: string; at: number };

export interface Entry extends Omit<JournalRequest, "steps"> {
  id: string;
  /** Milliseconds since 1970. */
  at: number;
  approval?: string;
  /** A step that started and has no outcome may have done anything. */
  steps: (JournalStep & { started?: boolean; outcome?: JournalOutcome; error?: string })[];
  error?: string;
  /** Of a question to the assistant. */
  messages?: object[];
  samples?: { at: number; sample: Sample }[];
}

/** An entry from its lines, oldest first. */
export function entryOf(lines: Line[]): Entry | undefined {
  let entry: Entry | undefined;
  for (const line of lines) {
    const step = "step" in line && line.step !== undefined ? entry?.steps[line.step] : undefined;
    if (line.type === "request") {
      const { id, at, request, root, status, because, steps, candidates, by, call, picked, resumes, unread } = line;
      entry = {
        ...{ id, request, root, status, because, steps, candidates, by, call, resumes, unread },
        at: entry?.at ?? at,
        picked: picked ?? entry?.picked,
      };
    } else if (line.type === "approval" && entry) entry.approval = line.by;
    else if (line.type === "message" && entry) (entry.messages ??= []).push(line.message);
    else if (line.type === "sample" && entry) (entry.samples ??= []).push({ at: line.at, sample: line.sample });
    else if (line.type === "start" && step) step.started = true;
    else if (line.type === "mark" && step) step.mark = line.mark;
    else if (line.type === "outcome" && step) step.outcome = line.outcome;
    else if (line.type === "error" && step) Object.assign(step, { started: false, error: line.message });
    else if (line.type === "error" && entry) entry.error = line.message;
  }
  return entry;
}
