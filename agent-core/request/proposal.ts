import type { Trace } from "../language/plan";
import type { Step } from "../model/step";
import type { ActionName } from "../rules/actions";
import type { Argument, Risk } from "../rules/schema";
import type { Refusal, Verdict } from "../safety/refusal";
import type { Condition } from "../watches/schema";

/** What someone wants: a request to understand, or steps that are already chosen. */
export interface Wish {
  request: string;
  /** Taken as they are: edited arguments, a picked candidate, a second run. */
  steps?: Step[];
  /** For steps that name no board, in place of the selected one. */
  board?: string;
  /** The journal's entry that this amends. */
  entry?: string;
  /** The journal's entry whose unfinished steps these are. */
  resumes?: string;
  /** What asks, if not a person. */
  by?: "assistant" | "mcp" | "watch";
  /** The assistant's call that this answers. */
  call?: string;
  /** The person chose the rule. */
  picked?: boolean;
  /** Connect to nothing, since nobody could confirm the plan. */
  offline?: boolean;
}

/** An argument as a card shows it. */
export interface Field {
  name: string;
  title: string;
  type: Argument["type"];
  required: boolean;
  /** What the request said, else the default, else empty. */
  value: string;
  values?: string[];
}

export interface ProposedStep extends Step {
  title: string;
  kind: ActionName;
  fields: Field[];
  /** Required arguments that have no value. */
  missing: string[];
  risk: Risk;
  /** Exactly what will run. Absent where an argument is missing or a gate refused. */
  command?: string;
  /** What would run on a board, where only the lack of one stands in the way. */
  preview?: string;
  refusal?: Refusal;
  /** What is worth knowing before it runs. */
  notes: string[];
  verdicts: Verdict[];
  /** The policy lets it run with no confirmation. */
  auto: boolean;
  streams: boolean;
  reboots: boolean;
}

export interface Offer {
  rule: string;
  title: string;
  score: number;
  steps: Step[];
}

/** A plan after the gates, as plain data for a host to show. */
export interface Proposal {
  id: string;
  /** Its entry in the journal. Absent from a plan that is only for showing. */
  entry?: string;
  /** The step is run again and again until it is stopped, for a chart. */
  plot?: boolean;
  /** Confirming runs the step once, and makes this watch of it. */
  watch?: { schedule: string; when: Condition; text: string };
  /** Why the watch that was asked for cannot be made. */
  hindrance?: string;
  request: string;
  status: "ready" | "needs-input" | "ambiguous" | "no-match" | "refused";
  /** Why a `no-match` proposes nothing, where it is not simply that no rule fits. */
  because?: "negated" | "help";
  steps: ProposedStep[];
  candidates: Offer[];
  /** The boards to choose from, where a step has none. Empty means that one must be added first. */
  chooseBoard?: string[];
  /** Absent where the steps were given, not understood. */
  trace?: Trace;
}
