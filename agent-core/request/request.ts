import type { RuleCall } from "../model/rule-call";
import type { OpenFile } from "./edits";

/** What asks, where it is not a person. */
export type Program = "assistant" | "mcp" | "watch";

interface Asked {
  /** As it was typed, or the heading for a request that nobody typed. */
  text: string;
  /** For steps that name no board, in place of the selected one. */
  board?: string;
  by?: Program;
  /** The assistant's tool call that this answers. */
  call?: string;
}

interface FromJournal {
  /** Default: the latest that fits. */
  entry?: string;
  /** The console to use for the board that could not be reached. */
  fallback?: string;
}

/** What someone asks for. None holds a step: only the machine makes those. */
export type Request = Readonly<
  /** `pick` is the rule that the person chose among those offered for the text. */
  | ({ kind: "text"; pick?: string } & Asked)
  | ({ kind: "rules"; calls: readonly RuleCall[] } & Asked)
  | { kind: "save"; file: OpenFile }
  | ({ kind: "again" } & FromJournal)
  /** The steps of an entry that were not seen to go well. */
  | ({ kind: "resume" } & FromJournal)
>;

/** What changes a plan that has not run. */
export type Amendment = Readonly<
  | { kind: "candidate"; rule: string }
  | { kind: "board"; board: string }
  /** A missing argument, as a person would say it. */
  | { kind: "value"; step: number; name: string; text: string }
  /** The fields of a card, by step. */
  | { kind: "edit"; values: readonly Record<string, string>[] }
  | { kind: "leave-unread" }
  /** For a change whose outcome is unknown. */
  | { kind: "repeat" | "skip"; step: number; proposal: string }
  /** The settings have been changed for its sake. */
  | { kind: "check-again" }
>;

/** All that a host can say to the machine. An answer that does not fit the present state does nothing. */
export type Answer =
  | Amendment
  /** This proposal is now where the person can see it. */
  | Readonly<{ kind: "shown" | "approve"; proposal: string }>
  | Readonly<{ kind: "stop" }>;
