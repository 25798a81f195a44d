import { boardsayError } from "../errors/error";
import type { Project } from "../project/project";
import type { DraftStep } from "../request/draft";
import type { StepResult } from "../request/run";
import { judge } from "./condition";
import type { Condition, WatchSettings } from "./schema";
import { addWatch, changeWatch, watchesStatedIn, watchSettingsOf } from "./settings";
import { WatchStore } from "./state";
import { watchesOf } from "./watch";

type Terms = Pick<WatchSettings, "schedule"> & { when: Condition };

/** Writes a confirmed watch into the settings and grants it, once its first check has shown that it can work. */
export async function makeWatches(
  terms: Terms,
  steps: readonly DraftStep[],
  results: readonly StepResult[],
  current: () => Project,
): Promise<string> {
  const doubt = results.map((result) => judge(result, terms.when)).find(({ cause }) => cause === "unchecked");
  if (doubt) throw boardsayError("watch.cannot-judge", doubt.detail);
  const byTarget = new Map(steps.map((one) => [one.step.group ?? one.entry!.target.name, one]));
  const ids: string[] = [];
  for (const [board, step] of byTarget) ids.push(await makeWatch(terms, board, step, current));
  return ids.join(", ");
}

/** All that a watch does. One that does more than the card has shown must not pass for the same. */
function gistOf(watch: Omit<WatchSettings, "id">): string {
  const { board, rule, args, typed, schedule, when = {}, repair, diagnose = false, findings, notify } = watch;
  return JSON.stringify([
    board,
    rule,
    args,
    typed,
    schedule,
    Object.entries(when).sort(),
    repair,
    diagnose,
    findings,
    notify,
  ]);
}

async function makeWatch(
  { schedule, when }: Terms,
  board: string,
  { step, rule, entry }: DraftStep,
  current: () => Project,
): Promise<string> {
  const project = current();
  const layer =
    step.group !== undefined || entry!.layer === "project" || rule.origin.layer === "project" ? "project" : "user";
  if (layer === "project" && !project.trusted) throw boardsayError("watch.untrusted");
  const args = Object.keys(step.args).length > 0 ? step.args : undefined;
  const body = { board, rule: rule.id, args, typed: step.typed, schedule, when };
  const watches = watchSettingsOf(project);
  const same = [...watches.values()].find((one) => gistOf(one) === gistOf(body));
  const base = [rule.id, ...Object.values(step.args).slice(0, 1)].join(" ").slice(0, 60);
  let id = same?.id ?? base;
  for (let number = 2; !same && watches.has(id); number++) id = `${base} ${number}`;
  if (!same) await addWatch(project, layer, { id, ...body });
  else if (same.enabled === false)
    await changeWatch(project, watchesStatedIn(project, "user").includes(same) ? "user" : "project", id, true);
  for (const made of watchesOf(current()).filter(({ settings }) => settings.id === id))
    new WatchStore(project.userFolder, made).grant();
  return id;
}
