import type { Check, Match, Read, SnapshotRead } from "./reads-schema";
import type { Rule } from "./rule";
import type { RuleDefinition } from "./schema";
import { templateText } from "./template";

type WithReads = Pick<RuleDefinition, "diagnose" | "snapshot" | "report">;

/** What one rule adds to a step: the rule that was asked for, or one that it includes. */
export interface Part {
  rule: Rule;
  reads: [name: string, read: Read][];
  checks: Check[];
}

export const VALUE = /\{\{ *([A-Za-z_][\w-]*)(?::(\w+))? *\}\}/g;

export function isDiagnosis(rule: WithReads): boolean {
  return rule.diagnose !== undefined;
}

/** The action of a rule that makes several reads, and its field's name. */
export function readActionOf(
  rule: WithReads,
): { field: string; include?: string[]; reads?: Record<string, SnapshotRead>; checks?: Check[] } | undefined {
  const field = (["diagnose", "snapshot", "report"] as const).find((name) => rule[name]);
  return field && { field, ...rule[field] };
}

/** Listing snapshots, and comparing two that are kept, need no board. */
export function readsBoard({ snapshot }: WithReads, args: Record<string, string>): boolean {
  return snapshot?.do !== "list" && !(snapshot?.do === "compare" && args.name && args.other);
}

export const REPORT_FILES = {
  summary: "summary.md",
  findings: "findings.json",
  snapshot: "snapshot.json",
  snapshotText: "snapshot.txt",
};

export function logFileOf(read: string): string {
  return `logs/${read}.log`;
}

export function listed(matches: Match | Match[] | undefined): Match[] {
  return [matches ?? []].flat();
}

export function valueNamesIn(text: string): string[] {
  return [...text.matchAll(VALUE)].map(([, name]) => name!);
}

/** The texts of a read that are filled with arguments and values. */
export function textsOf({ command, args = {} }: Pick<Read, "command" | "args">): string[] {
  return command === undefined ? Object.values(args).map(String) : [templateText(command)];
}

/** A rule and those that it includes, each once. One that is switched off is left out. */
export function partsOf(rule: Rule, rules: ReadonlyMap<string, Rule>, seen = new Set<string>()): Part[] {
  const action = readActionOf(rule);
  if (!action || seen.has(rule.id)) return [];
  const isWhole = seen.size === 0 || !isDiagnosis(rule);
  seen.add(rule.id);
  const checks = (action.checks ?? []).filter(({ quick }) => isWhole || quick);
  const all = Object.entries(action.reads ?? {});
  const needed = new Set(
    checks.flatMap(({ findings }) => findings.flatMap(({ when }) => listed(when).map(({ read }) => read))),
  );
  for (const [name, { after }] of all.toReversed())
    if (needed.has(name)) for (const { read } of listed(after)) needed.add(read);
  const included = (action.include ?? []).flatMap((id) => (rules.has(id) ? partsOf(rules.get(id)!, rules, seen) : []));
  return [{ rule, checks, reads: all.filter(([name]) => isWhole || needed.has(name)) }, ...included];
}
