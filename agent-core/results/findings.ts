import { inLocale, t } from "../locale";
import { isFault, severityText, verdictText, type Finding } from "../model/finding";
import { listed } from "../rules/reads";
import type { Check, FindingDefinition } from "../rules/reads-schema";
import { bytesText } from "./compare";
import { filled, matchAll, type Answer, type Hit, type Values } from "./matches";

/** Of one cause, as when several filesystems are full. */
const MOST_REPORTED = 3;
const LONGEST_VALUE = 200;

/** What the checks conclude, in their own order. A check none of whose reads applies to this board says nothing. */
export function findingsOf(checks: Check[], answers: ReadonlyMap<string, Answer>, args: Values): Finding[] {
  const faulty = new Set<string>();
  return checks.flatMap((check) => {
    if (check.unless?.some((id) => faulty.has(id))) return [];
    const findings = conclude(check, answers, args);
    for (const { id } of findings.filter(isFault)) faulty.add(id).add(check.id);
    return findings;
  });
}

function conclude({ id, title, findings }: Check, answers: ReadonlyMap<string, Answer>, args: Values): Finding[] {
  let doubt: string | undefined;
  let hasLooked = false;
  const isGiven = (name: string): boolean => Object.hasOwn(args, name);
  for (const finding of findings) {
    const { given = [], without = [], when, severity } = finding;
    if (!given.every(isGiven) || without.some(isGiven)) continue;
    const matched = matchAll(listed(when), answers, args);
    if (matched.kind === "hits" && !(severity === "ok" && doubt !== undefined)) {
      const distinct = new Map(matched.hits.map((hit) => report(finding, hit)).map((one) => [one.message, one]));
      return [...distinct.values()].slice(0, MOST_REPORTED);
    }
    if (matched.kind === "undecided") doubt ??= matched.reason ?? t("Its output was not understood.");
    hasLooked ||= matched.kind === "no";
  }
  if (doubt !== undefined)
    return [{ id, severity: "unknown", message: t("{0}: could not be checked. {1}", inLocale(title), doubt) }];
  return hasLooked ? [{ id, severity: "ok", message: t("{0}: nothing wrong.", inLocale(title)) }] : [];
}

function report({ id, severity = "problem", message, suggest }: FindingDefinition, { values, evidence }: Hit): Finding {
  const write = (value: string | number, form?: string): string =>
    form === "size" ? bytesText(Number(value)) : String(value).slice(0, LONGEST_VALUE);
  const args = Object.entries(suggest?.args ?? {}).map(([name, value]) => [name, filled(String(value), values)]);
  return {
    ...{ id, severity, message: filled(inLocale(message), values, write) },
    ...(evidence && { evidence }),
    ...(suggest && {
      suggest: {
        rule: suggest.rule,
        args: Object.fromEntries(args.filter(([, value]) => value)) as Record<string, string>,
      },
    }),
  };
}

/** Findings as plain lines, for a pipe, the journal and a model. */
export function findingsText(findings: readonly Finding[]): string {
  const lines = findings.flatMap(({ severity, message, evidence }) => [
    `${severityText(severity)}: ${message}`,
    ...(evidence && severity !== "ok" ? [`  > ${evidence.line}`] : []),
  ]);
  return [verdictText(findings) ?? [], lines]
    .flat()
    .map((line) => `${line}\n`)
    .join("");
}
