import { replaceLocalFile } from "../board/transfer/local-target";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import type { Difference } from "../model/finding";
import { withoutSecrets } from "../project/secrets";
import type { KeptStep, Keeper, ReadsDone, ReadsResult } from "../request/run-reads";
import { bytesText } from "../results/compare";
import { aligned } from "../results/parsers/layout";
import { toTable } from "../results/table";
import { readsBoard } from "../rules/reads";
import { redacted } from "./redact";
import { reportFiles, zipped } from "./report";
import { differenceOf, sectionsOf, type Snapshot } from "./snapshot";
import { SnapshotStore } from "./snapshot-store";

/** The boards that a plan compares, as far as they have been read, by step. */
const gathered = new WeakMap<object, Map<number, Snapshot>>();

type Said = Partial<Omit<ReadsResult, "outcome">> & { stdout?: string };

/** Takes, compares and lists snapshots, and saves bug reports. */
export const keep: Keeper = async (step, read) => {
  const store = new SnapshotStore(step.userFolder);
  // A name that is wrong is said before the board is read.
  const finish = step.rule.report
    ? report(step)
    : { take, list, compare, "compare-boards": compare }[step.rule.snapshot!.do](step, store);
  const done = await read();
  const { outcome } = done.result;
  const { stdout = "", ...said } =
    outcome.kind === "exited"
      ? await finish(done)
      : { summary: t("The reads did not finish, so nothing was kept or compared.") };
  return { ...said, outcome: { ...outcome, output: { ...outcome.output, stdout: Buffer.from(stdout) } } };
};

type Finish = (done: ReadsDone) => Said | Promise<Said>;

function hider({ project, env }: KeptStep): (text: string) => string {
  return (text) => redacted(withoutSecrets(text, project, env));
}

function snapshotOf(step: KeptStep, { parts }: ReadsDone, name: string): Snapshot {
  const sections = sectionsOf(
    parts.filter(({ rule }) => rule.snapshot),
    hider(step),
  );
  return { name, board: step.board, at: new Date().toISOString(), sections };
}

/** On the clock of this computer, as "2026-03-01 14:05". */
function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

function take(step: KeptStep, store: SnapshotStore): Finish {
  const { board, args, peers } = step;
  const given = args.name && (peers.length > 1 ? `${args.name}-${board}` : args.name);
  return (done) => {
    const snapshot = snapshotOf(
      step,
      done,
      given ?? `${board}-${localTime(new Date().toISOString()).replace(" ", "-").replace(":", "")}`,
    );
    const aside = store.put(snapshot);
    const unread = Object.entries(snapshot.sections).flatMap(([name, section]) => ("unknown" in section ? name : []));
    const sentences = [
      t('The snapshot "{0}" of {1} is kept.', snapshot.name, board),
      ...(aside ? [t('The earlier one of that name is now "{0}".', aside)] : []),
      ...(unread.length > 0 ? [t("These could not be read: {0}.", unread.join(", "))] : []),
    ];
    return { summary: sentences.join(" "), snapshot: snapshot.name };
  };
}

function list(_: KeptStep, store: SnapshotStore): Finish {
  return () => {
    const rows = store.list().map(({ name, board, at }) => ({ name, board, taken: localTime(at) }));
    if (rows.length === 0) return { summary: boardsayError("snapshot.none").message };
    return { table: toTable("list", rows), stdout: aligned(rows.map((row) => Object.values(row))) };
  };
}

function compare(step: KeptStep, store: SnapshotStore): Finish {
  const { rule, args, board, peers } = step;
  const name = args.name ?? args.other;
  if (name === undefined && (peers.length > 1 || rule.snapshot!.do === "compare-boards")) return compareBoards(step);
  const before = name === undefined ? store.list().find((one) => one.board === board) : store.get(name);
  if (!before) throw boardsayError("snapshot.none-of", board);
  const after = readsBoard(rule, args) ? undefined : store.get(args.other!);
  return (done) => told([differenceOf(before, after ?? snapshotOf(step, done, t("{0} now", board)))]);
}

/** The step that ends last holds each board against the first. */
function compareBoards(step: KeptStep): Finish {
  const { plan, peers, index, board } = step;
  if (peers.length < 2) throw boardsayError("snapshot.one-board", board);
  const all = gathered.get(plan) ?? new Map<number, Snapshot>();
  gathered.set(plan, all);
  return (done) => {
    all.set(index, snapshotOf(step, done, board));
    if (all.size < peers.length) return { summary: t("{0} has been read.", board) };
    const [first, ...others] = peers.map((at) => all.get(at)!);
    return told(others.map((other) => differenceOf(first!, other)));
  };
}

function told(differences: Difference[]): Said {
  const sentences = differences.flatMap(({ from, to, changes, unknown }) => [
    changes.length === 0
      ? t("{0} and {1} do not differ.", from, to)
      : t("{0} and {1} differ in: {2}.", from, to, changes.map(({ section }) => section).join(", ")),
    ...(unknown.length > 0 ? [t("These could not be compared: {0}.", unknown.join(", "))] : []),
  ]);
  return { differences, summary: sentences.join(" "), stdout: differences.map(({ text }) => text).join("") };
}

function report(step: KeptStep): Finish {
  const { real, name } = step.saveAs!;
  return async (done) => {
    const files = reportFiles(snapshotOf(step, done, step.board), done, hider(step));
    await replaceLocalFile(real, 0o644, async (write) => write(zipped(files)));
    return {
      saved: { path: real },
      summary: t("The report is saved as {0}. Look through it before you send it.", name),
      stdout: aligned(Object.entries(files).map(([file, text]) => [file, bytesText(Buffer.byteLength(text))])),
    };
  };
}
