import type { ErrorId } from "../../agent-core/errors/catalogue";
import type { ErrorCode } from "../../agent-core/errors/entry";
import type { Finding, NextStep } from "../../agent-core/model/finding";
import type { HelpTopic } from "../../agent-core/request/help";
import type { Proposal } from "../../agent-core/request/proposal";
import type { Answer } from "../../agent-core/request/request";
import type { LookState } from "../../agent-core/request/run-command";
import type { Comparison } from "../../agent-core/results/compare";
import type { Series } from "../../agent-core/results/series";
import type { Table } from "../../agent-core/results/table";
import type { Risk } from "../../agent-core/rules/schema";

/** A bounded part of one stream. `end` is the part after a gap of `leftOut` bytes. */
export interface Excerpt {
  start: string;
  leftOut: number;
  end: string;
}

export interface Ending {
  tone: "good" | "bad" | "unsure" | "neutral";
  text: string;
  exact: boolean;
  truncated: boolean;
}

/** One step as it runs, and afterwards. */
export interface StepRun {
  stdout: Excerpt;
  stderr: Excerpt;
  console: Excerpt;
  ending?: Ending;
  table?: Table;
  /** What the rule's parser made of the output: one sentence, and a text to show in place of the raw one. */
  summary?: string;
  text?: Excerpt;
  look?: LookState;
  /** The lines of stdout that hold the card's filter, while it has one. */
  matches?: Excerpt;
  /** A file on the board that the step made, to be looked at. */
  made?: { path: string };
  findings?: Finding[];
  /** The diagnosis that fits a failure. */
  offer?: NextStep;
  /** The comparisons that found a difference, by the names of their sides. */
  differences?: { from: string; to: string }[];
  /** A file that the step saved on this computer. */
  saved?: { path: string };
  /** Of a file on its way, in bytes. */
  progress?: { done: number; total: number };
}

/** What the assistant says and does between two steps. */
export interface AssistantTurn {
  conversation: string;
  /** An earlier card has the question. */
  continued: boolean;
  text: string;
  calls: string[];
  waiting?: string;
  /** The file whose diff waits for a decision. */
  edit?: string;
  usage?: string;
  fault?: string;
  unfinished?: boolean;
  canSave?: boolean;
}

/** A request and all that came of it: one card. */
export interface Entry {
  id: number;
  request: string;
  phase: "checking" | "waiting" | "running" | "done" | "cancelled" | "failed";
  /** Without its trace. */
  proposal?: Proposal;
  /** An approval is awaited. It counts only once the page has said that the proposal is shown, and a moment has passed. */
  approval?: "unseen" | "open";
  /** The edits that `proposal` takes into account, by step. */
  edited?: Record<string, string>[];
  /** "Always run reads on this board" would take effect. */
  offersAuto?: boolean;
  /** By step. A step that never started has none. */
  runs: (StepRun | null)[];
  /** By the first of the steps that each compares. */
  comparisons: Record<number, Comparison>;
  series?: Series;
  /** Some steps did not finish, and the plan can go on from there. */
  resumable: boolean;
  /** What a card that is checking or running waits for. */
  progress?: string;
  /** What would end that wait. */
  wayAhead?: "pause-stream" | "discard-line";
  /** The card's stream was stopped for another card, and will be started again. */
  paused?: boolean;
  /** The card was confirmed, but no longer held, and is shown anew. */
  changed?: boolean;
  error?: { id?: ErrorId; code?: ErrorCode; message: string; fallback?: string };
  help?: HelpTopic[];
  reply?: AssistantTurn;
  /** The id of the watch that was made. */
  watch?: string;
  /** The rules have no answer, and an assistant is set up or could be. */
  assistant?: "ready" | "not-set-up";
}

/** What surrounds the cards. */
export interface ChatStatus {
  board?: { name: string; link: string; state: string; icon: string };
  /** Some board's link is open. */
  connected: boolean;
  hasBoards: boolean;
  trusted: boolean;
  /** The faults in the settings and rules. */
  problems: { count: number; first?: string };
}

/** What the request being typed would do. */
export interface Hint {
  tone: "match" | "unsure" | "refused";
  summary: string;
}

/** A rule that the request being typed may mean. */
export interface Suggestion {
  rule: string;
  title: string;
  risk: Risk;
  /** Provisional. Absent where an argument is missing or a gate refuses. */
  command?: string;
}

/** How the last argument of `text` could go on. Each item has the whole request, completed. */
export interface Completions {
  text: string;
  items: { label: string; text: string }[];
}

export type ToChat =
  | { type: "transcript"; entries: Entry[]; draft: string }
  | { type: "history"; history: string[] }
  /** `ids` are those of all the cards that are still kept. */
  | { type: "entry"; entry: Entry; ids: number[] }
  | { type: "status"; status: ChatStatus }
  | { type: "hint"; hint?: Hint }
  | { type: "completions"; completions: Completions; suggestions: Suggestion[] }
  | { type: "focus" };

/** What a card asks for. It names things by id or position, and never carries a command. */
export type CardAction =
  | { type: "answer"; answer: Answer }
  | { type: "always-run-reads" | "add-board" }
  | { type: "again" | "resume" | "fallback" | "learn-address" }
  | { type: "cancel" | "explain" | "teach" | "new-rule" | "console" | "save-line" | "export-csv" }
  | { type: "pause-stream" | "discard-line" }
  | { type: "ask-assistant"; allowReads?: boolean }
  | { type: "decide-edit"; approved: boolean }
  | { type: "save-answer" | "show-watches" | "save-test" }
  /** With no `finding`, it is the step's offer. */
  | { type: "next-step"; step: number; finding?: number }
  | { type: "open-difference"; step: number; difference: number }
  | { type: "show-saved"; step: number }
  | { type: "filter"; step: number; text: string }
  | { type: "pick-rule"; rule: string }
  | { type: "allow" | "download" | "copy-command" | "copy-output" | "open-output"; step: number };

export type FromChat =
  | { type: "ready" | "switch-board" | "add-board" | "open-settings" | "open-problem" | "manage-trust" }
  | { type: "typing"; text: string }
  /** `pick` is the rule that was chosen from the list. */
  | { type: "submit"; text: string; pick?: string }
  | { type: "open-rule"; rule: string }
  | { type: "open-source"; file: string; line: number }
  | { type: "card"; entry: number; action: CardAction };
