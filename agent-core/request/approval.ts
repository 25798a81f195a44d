import type { Project } from "../project/project";
import { highestRisk } from "../rules/rule";
import type { Risk } from "../rules/schema";
import { riskOf, type Draft, type DraftStep } from "./draft";

/** What a host brings to a request: who is there, and what was agreed beforehand. */
export interface Consent {
  /** Steps up to this risk are confirmed by a flag. */
  upTo?: Risk;
  /** A watch's grant. It holds for the settings as they were when the watch was read. */
  grant?: Project;
  /** Nobody can be asked. Gives the error for a plan that needs confirming. */
  unattended?: (needed: Confirmation) => Error;
  /** A program has made the request and waits for its result, so a person can approve the plan and not amend it. */
  fixed?: boolean;
}

export type Approval = "person" | "flag" | "policy" | "grant";

/** What a person has to confirm, and how much care that takes. */
export interface Confirmation {
  readonly rules: string[];
  /** The highest among them. */
  readonly risk: Risk;
  /** The boards on which something destructive would run. Confirming must name them. */
  readonly atRisk: string[];
  /** Enter alone may confirm. A program's card can arrive just as Enter is pressed for another. */
  readonly byEnter: boolean;
}

/** A standing grant is never given by policy. */
export function runsByPolicy({ checked }: DraftStep, { repetition }: Draft): boolean {
  return "auto" in checked && checked.auto && repetition.kind !== "watch";
}

export function confirmationOf(steps: readonly DraftStep[]): Confirmation {
  const risk = highestRisk(steps.map(riskOf));
  const atRisk = steps.filter((step) => riskOf(step) === "destructive").map(({ entry }) => entry?.target.name ?? "");
  return {
    rules: steps.map(({ rule }) => rule.id),
    risk,
    atRisk: [...new Set(atRisk)],
    byEnter: risk === "read" || (risk === "change" && steps.every(({ step }) => step.by === undefined)),
  };
}

/** The one place that decides whether a ready plan needs a person. Gives who has approved it, or what to ask. */
export function approvalOf(draft: Draft, { upTo, grant }: Consent): Approval | Confirmation {
  const open = draft.steps.filter((step) => !runsByPolicy(step, draft));
  if (grant) {
    const holds = grant === draft.project && draft.steps.every((step) => riskOf(step) !== "destructive");
    return holds ? "grant" : confirmationOf(draft.steps);
  }
  if (open.length === 0) return "policy";
  const beyond = open.filter((step) => upTo === undefined || highestRisk([riskOf(step), upTo]) !== upTo);
  return beyond.length === 0 ? "flag" : confirmationOf(beyond);
}
