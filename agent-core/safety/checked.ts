import type { Check, Read } from "../rules/reads-schema";
import type { ParseContext, Rule } from "../rules/rule";
import type { PlannedLook } from "./looks/look";
import type { Risk } from "../rules/schema";
import type { Cleared, ClearedTask, ClearedTransfer, ClearedWait } from "./cleared";
import type { Answers, Probe } from "./probes";
import type { Refusal } from "./refusal";
import type { Computer } from "./workspace-gate";

export interface CheckContext {
  /** The shell that the board is in. */
  shell: string;
  answers: Answers;
  /** This computer's clock, in seconds since 1970. */
  now: number;
  computer: Computer;
  /** The step saves a file that was opened for editing: the new text, and the copy that it began from. */
  save?: { from: string; basedOn: string };
  /** Several boards do this step, so each downloads into a folder of its own. */
  inGroup?: boolean;
  /** The command as it was typed. It runs in place of the rule's own, if it fits one of the rule's forms. */
  typed?: string;
  /** The rules in force, for one that names others. */
  rules?: ReadonlyMap<string, Rule>;
  /** What asks, where it is not a person. */
  by?: string;
}

/** What a card shows of a step that nothing is against. */
export interface Shown {
  text: string;
  auto: boolean;
  /** Where it is higher than the rule says, or comes from a task. */
  risk?: Risk;
  notes?: string[];
}

/** The board lacks something that a command needs. */
export interface Unmet {
  message: string;
  exitCode: number;
}

/** What a debugger has to know of the program under gdbserver. */
export interface Debuggee {
  /** The file on this computer that has its symbols. */
  file: string | undefined;
  machine: string;
  attached: boolean;
}

/** One of the user's own programs, by its paths on the board. */
export interface ProgramRun {
  /** Absent for a process that is attached to. */
  path: string | undefined;
  folder?: string;
  /** It is left running, with its output in this file. */
  log?: string;
  debuggee?: Debuggee;
}

/** What becomes of a rule's command, besides being run. */
interface FollowUp {
  /** The probes have shown that it cannot work, so nothing is sent, and this is the step's result. */
  unmet?: Unmet;
  parse?: ParseContext;
  look?: PlannedLook;
  /** To be masked in whatever the command prints. */
  secrets?: string[];
  /** For a stream: its time-out is the end that was asked for. */
  stopsAfterSeconds?: number;
  made?: { path: string };
  /** Files that the command needs. If one cannot be carried, it does not run. */
  first?: ClearedTransfer[];
  program?: ProgramRun;
}

/** A read of a diagnosis. One that awaits values goes through the gates once earlier reads have found them. */
export interface PlannedRead {
  name: string;
  read: Read;
  /** Absent where the rule that it names is not in force. */
  call?: { rule: Rule; args: Record<string, string> };
  awaits: string[];
  checked?: Checked;
  /** Its line on the card. Absent where nothing will be sent. */
  text?: string;
}

export interface PlannedPart {
  rule: Rule;
  args: Record<string, string>;
  reads: PlannedRead[];
  checks: Check[];
}

/** No board takes this: each read has a cleared command of its own. */
export interface PlannedReads {
  parts: PlannedPart[];
  /** Where a report goes: the absolute path, and that from the workspace. */
  saveAs?: { real: string; name: string };
}

export type Checked =
  | { kind: "refused"; refusal: Refusal; preview?: string }
  | { kind: "incomplete"; missing: string[] }
  /** The board has yet to answer the probe. */
  | ({ kind: "provisional"; probe: Probe } & Shown)
  | ({ kind: "cleared"; command: Cleared | ClearedTransfer | ClearedTask | ClearedWait | PlannedReads } & Shown &
      FollowUp);

export function refused(refusal: Refusal, preview?: string): Checked {
  return { kind: "refused", refusal, preview };
}

export function withNotes<T extends Shown>(checked: T, notes: (string | undefined)[]): T {
  const all = [...notes.filter((note) => note !== undefined), ...(checked.notes ?? [])];
  return all.length > 0 ? { ...checked, notes: all } : checked;
}
