import * as z from "zod";
import { t } from "../locale";
import type { Difference } from "../model/finding";
import type { AnsweredPart } from "../request/run-reads";
import { patternOf, type Answer } from "../results/matches";
import type { SnapshotRead } from "../rules/reads-schema";

export const SNAPSHOT_VERSION = 1;

const sectionSchema = z.union([z.object({ lines: z.array(z.string()) }), z.object({ unknown: z.string() })]);

export const snapshotSchema = z.object({
  name: z.string(),
  board: z.string(),
  /** ISO 8601. */
  at: z.string(),
  /** By the names of the reads. One that the board has nothing for is absent. */
  sections: z.record(z.string(), sectionSchema),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
type Section = z.infer<typeof sectionSchema>;

/** What the reads of these parts say of a board, without what changes by itself. */
export function sectionsOf(parts: readonly AnsweredPart[], hide: (text: string) => string): Snapshot["sections"] {
  const sections = parts.flatMap(({ reads, answers }) =>
    reads.flatMap(({ name, read }) =>
      answers.has(name) ? [[name, sectionOf(read, answers.get(name)!, hide)] as const] : [],
    ),
  );
  return Object.fromEntries(sections);
}

function sectionOf(
  { columns, keep, drop, ordered }: SnapshotRead,
  answer: Answer,
  hide: (text: string) => string,
): Section {
  if (answer.kind === "failed") return { unknown: hide(answer.reason) };
  const rows = columns && answer.table?.rows.map((row) => columns.flatMap((name) => row[name] ?? []).join(" "));
  if (columns && !rows && answer.stdout.trim().includes("\n") && answer.lines.length > 2)
    return { unknown: t("Its output was not understood.") };
  const [kept, dropped] = [patternOf(keep ?? ""), drop && new RegExp(drop, "gi")];
  const lines = hide(columns ? (rows ?? []).join("\n") : answer.stdout)
    .split("\n")
    .filter((line) => kept.test(line))
    .map((line) => (dropped ? line.replace(dropped, "") : line).replace(/\s+/g, " ").trim())
    .filter(Boolean);
  return { lines: ordered ? lines : [...new Set(lines)].sort() };
}

export function snapshotText({ sections }: Snapshot, names = Object.keys(sections)): string {
  const blocks = names.map((name) => {
    const section = sections[name] ?? { lines: [] };
    return [`[${name}]`, ...("lines" in section ? section.lines : [t("Could not be read: {0}", section.unknown)])].join(
      "\n",
    );
  });
  return `${blocks.join("\n\n")}\n`;
}

/** A section that either side could not read is no difference, and no likeness either: it is named apart. */
export function differenceOf(before: Snapshot, after: Snapshot): Difference {
  const names = [...new Set([before, after].flatMap(({ sections }) => Object.keys(sections)))];
  const linesOf = ({ sections }: Snapshot, name: string): string[] | undefined => {
    const section = Object.hasOwn(sections, name) ? sections[name]! : { lines: [] };
    return "lines" in section ? section.lines : undefined;
  };
  const known = names.filter((name) => linesOf(before, name) && linesOf(after, name));
  const changes = known.flatMap((section) => {
    const [old, now] = [linesOf(before, section)!, linesOf(after, section)!];
    const only = (lines: string[], others: Set<string>): string[] => lines.filter((line) => !others.has(line));
    const [removed, added] = [only(old, new Set(now)), only(now, new Set(old))];
    if (removed.length + added.length > 0) return { section, removed, added };
    // Only a section whose order counts is not sorted.
    return old.join("\n") === now.join("\n") ? [] : { section, removed: old, added: now };
  });
  const blocks = changes.flatMap(({ section, removed, added }) => [
    `[${section}]`,
    ...removed.map((line) => `- ${line}`),
    ...added.map((line) => `+ ${line}`),
  ]);
  return {
    ...{ from: before.name, to: after.name, changes, unknown: names.filter((name) => !known.includes(name)) },
    text: changes.length === 0 ? "" : [`--- ${before.name}`, `+++ ${after.name}`, ...blocks, ""].join("\n"),
    before: snapshotText(before, known),
    after: snapshotText(after, known),
  };
}
