import type { Severity } from "../rules/reads-schema";

/** What a diagnosis concludes. This is also its JSON, on which scripts depend. */
export interface Finding {
  id: string;
  severity: Severity;
  message: string;
  /** The line of output that shows it, and the rule that printed that. */
  evidence?: { rule: string; line: string };
  suggest?: { rule: string; args: Record<string, string> };
}

const WORST_FIRST: Severity[] = ["problem", "warning", "unknown", "ok"];

export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  return findings.toSorted((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity));
}

export function isFault({ severity }: Finding): boolean {
  return severity === "problem" || severity === "warning";
}
