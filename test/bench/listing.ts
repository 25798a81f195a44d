import type { RuleIndex } from "../../agent-core/language/ranking/rule-index";
import { suggest } from "../../agent-core/language/suggest";
import { CONTEXT, rulesFor, type Judged } from "./labelled-set";

/** For a request with one task that a rule covers: whether the list under the input box holds that rule. */
export function listing(row: Judged, index: RuleIndex): Judged {
  if (row.group !== "covered" || row.tasks.length > 1) return row;
  const wanted = rulesFor(row.tasks[0]!, row);
  const isListed = (text: string) => suggest(text, index, CONTEXT).some(({ rule }) => wanted.includes(rule));
  const early = row.text.slice(0, Math.ceil(0.75 * row.text.length));
  return { ...row, listed: isListed(row.text), listedEarly: isListed(early) };
}
