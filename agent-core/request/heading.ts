import { inLocale } from "../locale";
import type { Draft } from "./draft";

/** The request as it reads with the edits made to its card. Nothing while it is still as it was asked. */
export function headingOf({ subject, steps }: Draft, request: string): string | undefined {
  const edits = steps.flatMap(({ step, rule }) =>
    Object.entries(step.edited ?? {})
      .filter(([name, before]) => before !== step.args[name] && rule.args[name]?.type !== "secret")
      .map(([name, before]) => ({ before, now: step.args[name]!, title: inLocale(rule.args[name]?.title ?? name) })),
  );
  let heading = request;
  const noted = new Set<string>();
  for (const { before, now, title } of new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()) {
    const [start = "", end, more] = before === "" ? [] : heading.split(before);
    const standsOnce = end !== undefined && more === undefined && !/[\w./-]$/.test(start) && !/^[\w/-]|^\.\w/.test(end);
    if (standsOnce && now !== "") heading = start + now + end;
    else noted.add(`${title}: ${now || "–"}`);
  }
  if (noted.size > 0) heading += ` (${[...noted].join(", ")})`;
  return heading === request || subject.steps === undefined ? undefined : heading;
}
