import type { RuleCall } from "../model/rule-call";
import type { ShellLine } from "./commands/shell-line";

/** Offsets into the request as it was typed, in UTF-16 units. */
export interface Range {
  start: number;
  end: number;
}

export interface Place {
  path: string;
  names: string[];
}

/** What a request may refer to. */
export interface Context {
  boards: string[];
  places: Place[];
  /** The steps of the last request that had any, for "again" and "restart it". */
  previous?: RuleCall[];
  /** The board's own lists, by an argument's `source`, where they are known: services, processes, interfaces… */
  names?: Partial<Record<string, string[]>>;
}

/** A part of the request that became no step, argument or filter, and is neither courtesy nor background. */
export interface Unread extends Range {
  kind: "order" | "condition" | "time" | "object" | "qualifier";
  /** As typed. */
  text: string;
}

export interface Candidate {
  rule: string;
  score: number;
  /** The steps of the whole request, should the user pick this rule. */
  steps: RuleCall[];
}

export interface Span extends Range {
  role: "keyword" | "argument" | "negation" | "board" | "joiner" | "unexplained" | "ignored";
  note?: string;
}

export interface ScorePart {
  kind: string;
  label: string;
  points: number;
  words: Range[];
  /** The names, in the table of weights, that gave the points. */
  features?: string[];
}

export interface RuleScore {
  rule: string;
  /** The sum of `parts`. */
  score: number;
  /** The score that this rule needs, which rises with its risk. */
  threshold: number;
  parts: ScorePart[];
}

export interface ClauseTrace extends Range {
  /** The best few, best first. */
  scores: RuleScore[];
  /** The lead that the best rule needs over the next. */
  margin: number;
  /** One sentence on why the winner won, or why nothing did. */
  verdict: string;
}

export interface Trace {
  request: string;
  spans: Span[];
  clauses: ClauseTrace[];
}

/** What a request means. A step may still lack an argument, or be refused: that is for `safety` to say. */
export interface Plan {
  /** `help` asks what can be asked. `negated` and `no-match` both propose nothing. */
  reading: "steps" | "ambiguous" | "no-match" | "negated" | "help";
  steps: RuleCall[];
  /** Best first, three at most. */
  candidates: Candidate[];
  /** The board that the request named, whether or not a rule matched. */
  board?: string;
  /** A name that the request gave as a board, and the project does not have. The steps meant for it carry it. */
  unknownBoard?: string;
  /** The request is a shell line that no rule's form covers. It gives no step. */
  shellLine?: ShellLine;
  /** In the order typed. */
  unread: Unread[];
  trace: Trace;
}
