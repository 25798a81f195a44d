import { watchPhraseOf } from "../language/clauses/watch-phrase";
import { t } from "../locale";
import type { RuleCall } from "../model/rule-call";
import { isRepeatable, type WantedWatch } from "../request/draft";
import type { Repeated, RepetitionReader } from "../request/understand";
import { isDiagnosis } from "../rules/reads";
import { conditionOf } from "./asked-condition";
import { watchText } from "./describe";

/** Reads "every minute check the disk and tell me if…" as one read step, and a watch on it. */
export const readWatch: RepetitionReader = (text, calls, project, read) => {
  const phrase = watchPhraseOf(text);
  if (!phrase) return undefined;
  const { rest, schedule, event } = phrase;
  // A rule that has such words among its own keeps its request.
  const ownWords = ({ rule }: RuleCall): boolean => {
    const { keywords = [], examples = [] } = project.rules.get(rule) ?? {};
    return [...keywords, ...examples].some((one) => watchPhraseOf(typeof one === "string" ? one : one.text));
  };
  if ((calls ?? read(text).steps).some(ownWords)) return undefined;

  // "tell me when webui dies" names a thing, and no way to look at it.
  const namesAThing = (): boolean => read(`${rest} status`).steps.some(({ args }) => Object.keys(args).length > 0);
  const tries = [
    rest,
    ...(event === "failed" ? [`${rest} status`] : event && !namesAThing() ? [`${rest} uptime`] : []),
  ];
  const plans = calls ? [] : tries.map(read);
  // "if the board reboots" sounds like a complaint, but any read shows that event.
  const isComplaint = ({ rule }: RuleCall): boolean => event !== undefined && !!project.rules.get(rule)?.diagnose;
  const understood = plans.filter(({ reading }) => reading === "steps");
  const plan = understood.find(({ steps }) => !steps.some(isComplaint)) ?? understood[0] ?? plans[0];
  if (plan && !phrase.unread && ["ambiguous", "negated"].includes(plan.reading))
    return { plan, repetition: { kind: "once" } };
  const steps = calls ?? plan!.steps;
  const noWatch = (message: string): Repeated => ({
    plan: { ...(plan ?? read(rest)), reading: "no-match", steps: [], candidates: [] },
    repetition: { kind: "no-watch", message },
  });
  if (phrase.unread)
    return noWatch(
      t(
        'That condition is not understood. Give one, such as "over 90%", "contains ERROR" or "it fails", or write "when" in project.json.',
      ),
    );
  if (!steps[0])
    return noWatch(t('Say what to check, as in "every 5 minutes check the disk and tell me if it is over 90%".'));
  const rule = project.rules.get(steps[0].rule);
  if (!rule || !isOneRead(steps) || !(isRepeatable(project, steps[0]) || isDiagnosis(rule)))
    return noWatch(
      t('Only one read can be put on a schedule. To change something, give a watch a "repair" in project.json.'),
    );
  if (!schedule)
    return noWatch(t("A schedule must divide a minute, an hour or a day evenly. Try 5, 10, 15 or 30 minutes."));
  const when = conditionOf(phrase, rule, steps[0]);
  if (!when) return noWatch(t("{0} gives no number in that unit. Give the limit in the unit that it prints.", rule.id));
  const watch: WantedWatch = {
    ...{ schedule, when, text: watchText(project, { schedule, when, rule: rule.id }) },
    make: async (...given) => (await import("./make")).makeWatches({ schedule, when }, ...given),
  };
  // A command that runs as typed gives no table, and so no number to compare.
  const parsed = phrase.limit && plan && { ...plan, steps: plan.steps.map((step) => ({ ...step, typed: undefined })) };
  return { plan: parsed ?? plan, repetition: { kind: "watch", watch } };
};

/** The same step, on one board or on several. */
function isOneRead(steps: readonly RuleCall[]): boolean {
  return new Set(steps.map(({ rule, args, typed }) => JSON.stringify([rule, args, typed]))).size === 1;
}
