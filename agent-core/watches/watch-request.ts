import type { Plan } from "../language/plan";
import type { Step } from "../model/step";
import { watchPhraseOf, type WatchPhrase } from "../language/clauses/watch-phrase";
import { t } from "../locale";
import type { Project } from "../project/project";
import { isWatchable, type Rule } from "../rules/rule";
import type { Condition } from "./schema";
import type { Wish } from "../request/proposal";

export interface WantedWatch {
  schedule: string;
  when: Condition;
}

/** With `hindrance`, a watch was asked for and none can be made. Nothing is then proposed, not even for now. */
export interface WatchReading {
  plan?: Plan;
  watch?: WantedWatch;
  hindrance?: string;
}

function conditionOf(
  { limit, ofFree, text, absent, event, rest }: WatchPhrase,
  rule: Rule,
  step: Step,
): Condition | undefined {
  if (text !== undefined) return { [absent ? "notOutput" : "output"]: text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") };
  if (!limit) return { [event ?? "failed"]: true };
  const { side, value, unit } = limit;
  const { table } = rule;
  if (table !== "disk" && table !== "memory") {
    if (unit === "bytes" || (unit === "percent" && table)) return undefined;
    return { [side]: value, ...(unit === "percent" && { number: "%" }) };
  }
  const mount =
    table === "disk" && Object.keys(step.args).length === 0 ? /(?<!\w)\/[\w./-]*/.exec(rest)?.[0] : undefined;
  const number = mount ?? (table === "memory" ? (/swap|交换/i.test(rest) ? "Swap" : "Mem") : undefined);
  const row = number && { number };
  // Nobody fears that too little is used, so a lower limit is on what is left.
  const left = ofFree || side === "below";
  if (unit === "bytes")
    return { [side]: value, column: !left ? "used" : number === "Mem" ? "available" : "free", ...row };
  if (unit === "degrees" || value > 100) return undefined;
  return { ...(left ? { [side === "below" ? "above" : "below"]: 100 - value } : { [side]: value }), ...row };
}

/** Reads "every minute check the disk and tell me if…" as one read step, and a watch on it. */
export function watchOf(wish: Wish, project: Project, read: (text: string) => Plan): WatchReading | undefined {
  const phrase = wish.by ? undefined : watchPhraseOf(wish.request);
  if (!phrase) return undefined;
  const { rest, schedule, event } = phrase;
  // A rule that has such words among its own keeps its request.
  const ownWords = ({ rule }: Step): boolean => {
    const { keywords = [], examples = [] } = project.rules.get(rule) ?? {};
    return [...keywords, ...examples].some((one) => watchPhraseOf(typeof one === "string" ? one : one.text));
  };
  if ((wish.steps ?? read(wish.request).steps).some(ownWords)) return undefined;

  // "tell me when webui dies" names a thing, and no way to look at it.
  const namesAThing = (): boolean => read(`${rest} status`).steps.some(({ args }) => Object.keys(args).length > 0);
  const tries = [
    rest,
    ...(event === "failed" ? [`${rest} status`] : event && !namesAThing() ? [`${rest} uptime`] : []),
  ];
  const plans = wish.steps ? [] : tries.map(read);
  const plan = plans.find(({ reading }) => reading === "steps") ?? plans[0];
  if (plan && !phrase.unread && ["ambiguous", "negated"].includes(plan.reading)) return { plan };
  const steps: Step[] = wish.steps ?? plan!.steps;
  const hindered = (hindrance: string): WatchReading => ({
    plan: { ...(plan ?? read(rest)), reading: "no-match", steps: [], candidates: [] },
    hindrance,
  });
  if (phrase.unread)
    return hindered(
      t(
        'That condition is not understood. Give one, such as "over 90%", "contains ERROR" or "it fails", or write "when" in project.json.',
      ),
    );
  if (!steps[0])
    return hindered(t('Say what to check, as in "every 5 minutes check the disk and tell me if it is over 90%".'));
  const rule = project.rules.get(steps[0].rule);
  if (!rule || steps.some((step) => step.rule !== rule.id || (steps.length > 1 && !step.group)) || !isWatchable(rule))
    return hindered(
      t('Only one read can be put on a schedule. To change something, give a watch a "repair" in project.json.'),
    );
  if (!schedule)
    return hindered(t("A schedule must divide a minute, an hour or a day evenly. Try 5, 10, 15 or 30 minutes."));
  const when = conditionOf(phrase, rule, steps[0]);
  return when
    ? { plan, watch: { schedule, when } }
    : hindered(t("{0} gives no number in that unit. Give the limit in the unit that it prints.", rule.id));
}
