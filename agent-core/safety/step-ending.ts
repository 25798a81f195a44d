import { t } from "../locale";

import { secondsOf } from "../rules/duration";
import type { Rule } from "../rules/rule";
import { withNotes, type Checked } from "./checked";
import { clear } from "./cleared";

/** Adds the time after which a stream is to be stopped, and the file that the command makes. */
export function withEnding(
  checked: Checked,
  { stopsAfter = "", makes = "", args }: Rule,
  given: Record<string, string>,
): Checked {
  if (checked.kind !== "cleared" || !checked.parse || !("text" in checked.command)) return checked;
  const valueOf = (name: string): string | undefined =>
    args[name] && (checked.parse!.args[name] ?? (Object.hasOwn(given, name) ? given[name] : undefined));
  const [path, span] = [valueOf(makes), valueOf(stopsAfter)];
  const made = path?.startsWith("/") ? { ...checked, made: { path } } : checked;
  const seconds = Number(span) || secondsOf(span ?? "");
  if (!(seconds > 0)) return made;
  const command = clear({ ...checked.command, timeoutMs: seconds * 1000 });
  return withNotes({ ...made, command, stopsAfterSeconds: seconds }, [t("Runs for {0} s.", seconds)]);
}
