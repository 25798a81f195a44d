import type { Proposal } from "../../agent-core/request/proposal";

export interface ToScores {
  text: string;
  /** It answers the panel's own box, and must not overwrite what has been typed there since. */
  typed: boolean;
  proposal?: Proposal;
  /** Of the rules in the trace, by id. */
  titles: Record<string, string>;
  error?: string;
}

export type FromScores =
  { type: "ready" } | { type: "typing" | "ask"; text: string } | { type: "open-rule"; rule: string };
