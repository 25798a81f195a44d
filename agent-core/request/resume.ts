import { BoardsayError } from "../errors/error";
import { bareStep } from "../model/step";
import { t } from "../locale";
import { wentWell } from "../model/outcome-text";
import type { Wish } from "./proposal";
import type { Entry } from "../journal/entry";
import type { Journal } from "../journal/journal";

/** The steps that were not seen to go well. */
export function unfinished({ steps }: Entry): Entry["steps"] {
  return steps.filter(({ outcome, reboots }) => !outcome || !wentWell(outcome, reboots === true));
}

function canGoOn(entry: Entry): boolean {
  return (
    entry.approval !== undefined &&
    (entry.steps.length > 1 || entry.resumes !== undefined) &&
    unfinished(entry).length > 0
  );
}

/** With no id, the latest that can go on. A later try at the same plan counts, so that nothing finished runs twice. */
export function resumption(journal: Journal, root: string | undefined, id?: string): Wish {
  const tries = new Map<string, Entry>();
  for (const found of journal.entries({ root })) {
    if (found.resumes && found.approval && !tries.has(found.resumes)) tries.set(found.resumes, found);
    if (id === undefined ? !canGoOn(found) : found.id !== id) continue;
    let entry = found;
    while (tries.has(entry.id)) entry = tries.get(entry.id)!;
    const steps = unfinished(entry).map(bareStep);
    if (steps.length > 0) return { request: entry.request, steps, resumes: entry.id };
    break;
  }
  throw new BoardsayError("settings", t("No unfinished step is left to go on from. Ask again to start afresh."));
}

/** The same steps once more, from the start. */
export function repetition({ request, steps }: Entry): Wish {
  return {
    request,
    steps: steps.length > 0 ? steps.map((step) => ({ ...bareStep(step), mark: undefined })) : undefined,
  };
}
