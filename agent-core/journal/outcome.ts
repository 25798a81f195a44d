import type { Outcome } from "../model/outcome";
import type { JournalOutcome } from "./entry";

const KEPT_BYTES = 4096;
/** As JSON. A larger table, text or list of findings is not kept, and its card comes back with the raw output. */
const LARGEST_READING = 32_768;

type Shown = Pick<JournalOutcome, "summary" | "table" | "text" | "findings">;

export function journalOutcome(
  { output, ...ending }: Outcome,
  { summary, look, table, text, findings }: Shown & { look?: { message: string } } = {},
): JournalOutcome {
  const kept = (bytes: Buffer): string =>
    bytes.length <= KEPT_BYTES
      ? bytes.toString()
      : `${bytes.toString("utf8", 0, KEPT_BYTES / 2)}\n[…]\n${bytes.subarray(-KEPT_BYTES / 2).toString()}`;
  const { stdout, stderr, exact } = output;
  const reading = { table, text, findings };
  return {
    ...ending,
    ...(JSON.stringify(reading).length <= LARGEST_READING && reading),
    stdout: kept(stdout),
    stderr: kept(stderr),
    exact,
    summary: [summary, look?.message].filter(Boolean).join(" ") || undefined,
    cut: Math.max(stdout.length, stderr.length) > KEPT_BYTES,
  };
}

/** A step's result again, as far as the journal has kept it. */
export function resultIn(kept: JournalOutcome): Shown & { outcome: Outcome } {
  const { stdout, stderr, exact, cut, summary, table, text, findings, ...ending } = kept;
  const truncated = cut && !(table ?? text ?? findings);
  const output = { stdout: Buffer.from(stdout), stderr: Buffer.from(stderr), console: [], exact, truncated };
  return { outcome: { ...ending, output }, summary, table, text, findings };
}
