import type { Trace, Unread } from "../language/plan";
import type { ActionName } from "../rules/actions";
import type { Argument, Risk } from "../rules/schema";
import type { Refusal, Verdict } from "../safety/refusal";
import type { Confirmation } from "./approval";
import type { Question } from "./questions";
import type { Program } from "./request";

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

interface Described {
  rule: string;
  title: string;
  kind: ActionName;
  args: Record<string, string>;
  typed?: string;
  board?: string;
  routine?: string;
  group?: string;
  fields: Field[];
  risk: Risk;
  /** What is worth knowing before it runs. */
  notes: string[];
  verdicts: Verdict[];
  streams: boolean;
  reboots: boolean;
}

/** `preview` is what would run on a board, where only the lack of one stands in the way. */
export type StepStatus =
  /** `command` is exactly what will run. With `auto`, the policy lets it run with no confirmation. */
  | { status: "ready"; command: string; auto: boolean }
  /** `missing` are the required arguments that have no value. With none, it is the board that is missing. */
  | { status: "needs-input"; command: undefined; missing: string[]; preview?: string }
  | { status: "refused"; command: undefined; refusal: Refusal; preview?: string };

export type ProposedStep = Readonly<Described & StepStatus>;

/** Why nothing is proposed. */
export type Reason =
  | { kind: "no-rule" | "negated" | "help" }
  /** With `rule-off`, the request is for a rule that is switched off or broken. */
  | { kind: "no-watch" | "rule-off"; message: string }
  /** A typed command that fits no rule's form. */
  | { kind: "shell-line"; message: string; line: string };

interface Understood {
  /** Changes whenever what is shown may have. */
  id: string;
  /** Its entry in the journal. Absent from a plan that is only for showing. */
  entry?: string;
  request: string;
  /** The request as it reads after the card was edited. */
  heading?: string;
  by?: Program;
  /** These are the unfinished steps of an earlier plan. */
  resumed: boolean;
  steps: readonly ProposedStep[];
  candidates: { rule: string; title: string; score: number; diagnosis?: boolean }[];
  unread: readonly Unread[];
  /** The step is run again and again until it is stopped, for a chart. */
  plot?: boolean;
  /** Confirming runs the step once, and makes this watch of it. */
  watch?: { schedule: string; when: object; text: string };
  /** Absent where the steps were given, not understood. */
  trace?: Trace;
}

/** `confirmation` is what it would take to confirm every step. */
export type ProposalStatus =
  | { status: "ready"; confirmation: Confirmation }
  | { status: "needs-input"; confirmation: Confirmation; questions: Question[] }
  | { status: "ambiguous" | "refused" }
  | { status: "no-match"; reason: Reason };

/** A plan after the gates, as plain data for a host to show. */
export type Proposal = Readonly<Understood & ProposalStatus>;

/** What a step would run, as far as that can be said. */
export function commandOf(step: ProposedStep): string | undefined {
  return step.status === "ready" ? step.command : step.preview;
}

export function refusalOf(step: ProposedStep | undefined): Refusal | undefined {
  return step?.status === "refused" ? step.refusal : undefined;
}

export function reasonOf(proposal: Proposal | undefined): Reason | undefined {
  return proposal?.status === "no-match" ? proposal.reason : undefined;
}

export function openQuestions(proposal: Proposal | undefined): Question[] {
  return proposal?.status === "needs-input" ? proposal.questions : [];
}
