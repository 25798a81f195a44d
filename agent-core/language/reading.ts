import type { RuleCall } from "../model/rule-call";
import type { Clause } from "./clauses/split";
import type { Ranking } from "./ranking/rank";
import type { Token } from "./words/token";

/** A clause, and what the rules make of it. */
export interface Reading extends Ranking {
  clause: Clause;
  /** What "it", or a verb with no object, may have meant. */
  antecedents: Token[];
  /** Where the clause is a shell command: its steps, which stand in place of any ranking. */
  calls?: RuleCall[];
}

export function isChange(reading: Reading | undefined): boolean {
  return (reading?.leaders[0]?.owner.rule.risk ?? "read") !== "read";
}
