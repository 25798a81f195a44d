import { boardsayError } from "../errors/error";
import { ALERT, type Entry } from "../journal/entry";
import type { Journal } from "../journal/journal";
import type { Unread } from "../language/plan";
import { isUnknown, wentWell } from "../model/outcome-text";
import type { Program } from "./request";
import { stepOf, type Purpose, type Step } from "./step";

type Kept = Entry["steps"][number];

export interface Recalled {
  text: string;
  by?: Program;
  call?: string;
  resumes?: string;
  recalled: { progress?: string };
  steps?: Step[];
  unread?: Unread[];
}

/** The steps that were not seen to go well. */
export function unfinished({ steps }: Entry): Kept[] {
  return steps.filter(({ outcome, reboots }) => !outcome || !wentWell(outcome, reboots === true));
}

/** Whether "go on" would do anything but ask the same again. */
function canGoOn(entry: Entry): boolean {
  const isPlan = entry.steps.length > 1 || entry.resumes !== undefined;
  return entry.approval !== undefined && isPlan && unfinished(entry).length > 0;
}

function recall(entry: Entry, kept: Kept[], purposeOf: (step: Kept) => Purpose): Recalled {
  const by = entry.by as Program | undefined;
  const routines = new Map(kept.map(({ routine, board }) => [routine, { rule: routine!, args: {}, board }]));
  const steps = kept.map((step) =>
    stepOf(
      step,
      { by, group: step.group, expect: step.expect, routine: step.routine ? routines.get(step.routine) : undefined },
      purposeOf(step),
    ),
  );
  return {
    recalled: {},
    text: entry.request,
    by,
    steps: steps.length > 0 ? steps : undefined,
    unread: entry.unread as Unread[],
  };
}

/** With no id, the person's latest that can go on. A later try at the same plan counts, so that nothing finished runs twice. */
export function resumption(journal: Journal, root: string | undefined, id?: string): Recalled {
  const tries = new Map<string, Entry>();
  for (const found of journal.entries({ root })) {
    if (found.resumes && found.approval && !tries.has(found.resumes)) tries.set(found.resumes, found);
    if (id === undefined ? found.by || !canGoOn(found) : found.id !== id) continue;
    let entry = found;
    while (tries.has(entry.id)) entry = tries.get(entry.id)!;
    const left = unfinished(entry);
    if (left.length === 0) break;
    const purposeOf = ({ risk, started, outcome, reboots, mark, outcomeUnknown }: Kept): Purpose => ({
      kind: "resumed",
      mark,
      outcomeUnknown: started
        ? risk !== "read" && (!outcome || isUnknown(outcome, reboots === true))
        : !!outcomeUnknown,
    });
    return {
      ...recall(entry, left, purposeOf),
      call: entry.call,
      ...(entry.approval
        ? { resumes: entry.id, recalled: { progress: progressOf(entry) } }
        : { resumes: entry.resumes }),
    };
  }
  throw boardsayError("journal.nothing-left");
}

function progressOf({ steps }: Entry): string {
  return steps.map(({ started, outcome }) => (outcome ? "ended" : started ? "begun" : "")).join();
}

/** Whether another try has gone on from this entry, or the entry itself has come further than `progress`. */
export function hasMovedOn(journal: Journal, root: string | undefined, id: string, progress?: string): boolean {
  for (const entry of journal.entries({ root })) {
    if (entry.id === id) return progress !== undefined && progress !== progressOf(entry);
    if (entry.resumes === id && entry.approval) return true;
  }
  return false;
}

/** The whole plan once more, also where the entry held only its last steps. With no id, the person's latest. */
export function repetition(journal: Journal, root: string | undefined, id?: string): Recalled {
  for (const entry of journal.entries({ root })) {
    if ((id === undefined ? entry.by : entry.id !== id) || entry.status === ALERT) continue;
    if (entry.resumes === undefined) return recall(entry, entry.steps, () => ({ kind: "new" }));
    id = entry.resumes;
  }
  throw boardsayError("journal.no-entry");
}
