import { t } from "../locale";
import type { Severity } from "../rules/reads-schema";

/** A rule that is offered. It is confirmed like any other request. */
export interface NextStep {
  rule: string;
  args: Record<string, string>;
  title?: string;
}

/** What a diagnosis concludes. */
export interface Finding {
  id: string;
  severity: Severity;
  message: string;
  /** The line of output that shows it, and the rule that printed that. */
  evidence?: { rule: string; line: string };
  suggest?: NextStep;
}

/** Between two snapshots. */
export interface Difference {
  from: string;
  to: string;
  changes: { section: string; removed: string[]; added: string[] }[];
  /** The sections that one side could not read. */
  unknown: string[];
  /** The changes as lines, and each side whole for a diff view. */
  text: string;
  before: string;
  after: string;
}

/** Scripts depend on this shape. */
export function findingJson<T extends Finding>(finding: T): T {
  const { suggest } = finding;
  return { ...finding, suggest: suggest && { rule: suggest.rule, args: suggest.args } };
}

const WORST_FIRST: Severity[] = ["problem", "warning", "unknown", "ok"];

export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  return findings.toSorted((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity));
}

export function isFault({ severity }: Finding): boolean {
  return severity === "problem" || severity === "warning";
}

export function severityText(severity: Severity): string {
  return { problem: t("Problem"), warning: t("Warning"), unknown: t("Unknown"), ok: t("OK") }[severity];
}

/** One sentence for findings among which there is no fault. */
export function verdictText(findings: readonly Finding[]): string | undefined {
  if (findings.some(isFault)) return undefined;
  if (!findings.some(({ severity }) => severity === "ok")) return t("Nothing could be checked.");
  return findings.some(({ severity }) => severity === "unknown")
    ? t("No problem was found in what could be checked.")
    : t("No problem was found.");
}
