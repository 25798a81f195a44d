import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import { addWatch } from "../project/edit";
import type { Project } from "../project/project";
import type { Draft } from "../request/draft";
import type { StepResult } from "../request/run";
import { judge } from "./condition";
import type { WatchSettings } from "./schema";
import { WatchStore } from "./state";
import { watchesOf } from "./watch";

/** Writes a confirmed watch into the settings and grants it, once its first check has shown that it can work. */
export function makeWatch({ watch, steps }: Draft, results: StepResult[], current: () => Project): string {
  const project = current();
  const { step, rule, entry } = steps[0]!;
  const doubt = results.map((result) => judge(result, watch!.when)).find(({ cause }) => cause === "unchecked");
  if (doubt)
    throw new BoardsayError("settings", t("No watch was made, since this result cannot be judged. {0}", doubt.detail));
  const layer =
    step.group !== undefined || entry!.layer === "project" || rule.origin.layer === "project" ? "project" : "user";
  if (layer === "project" && !project.trusted)
    throw new BoardsayError(
      "settings",
      t("No watch was made, since this project is not trusted. Trust it, and ask again."),
    );

  const body = {
    board: step.group ?? entry!.target.name,
    rule: rule.id,
    args: Object.keys(step.args).length > 0 ? step.args : undefined,
    schedule: watch!.schedule,
    when: Object.fromEntries(Object.entries(watch!.when).sort()),
  };
  const { watches } = project.inForce;
  const isSame = ({ board, rule, args, schedule, when = {}, repair, diagnose }: WatchSettings): boolean =>
    !repair &&
    !diagnose &&
    JSON.stringify({ board, rule, args, schedule, when: Object.fromEntries(Object.entries(when).sort()) }) ===
      JSON.stringify(body);
  let id = Object.values(watches).find(isSame)?.id;
  if (id === undefined) {
    const base = [rule.id, ...Object.values(step.args).slice(0, 1)].join(" ").slice(0, 60);
    id = base;
    for (let number = 2; Object.hasOwn(watches, id); number++) id = `${base} ${number}`;
    addWatch(project, layer, { id, ...body });
  }
  for (const made of watchesOf(current()).filter(({ settings }) => settings.id === id))
    new WatchStore(project.userFolder, made).grant();
  return id;
}
