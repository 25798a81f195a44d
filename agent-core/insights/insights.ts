import { createHash } from "node:crypto";
import type { Entry } from "../journal/entry";
import { isContent, isLook, isValue } from "../language/words/token";
import { PLAIN_DIALECT, tokenize } from "../language/words/tokenize";
import { placeOf } from "../journal/markdown";
import { t } from "../locale";
import { wentWell } from "../model/outcome-text";
import type { RuleCall } from "../model/rule-call";
import { withoutSecrets } from "../project/secrets";
import type { Session } from "../request/session";
import { oneLine } from "../results/one-line";
import { isWatchable } from "../rules/rule";
import { repeatedRuns, stepKey, stepText } from "./habits";
import { healthOf, type Health } from "./health";

const MOST_ENTRIES = 3000;
const MOST_OF_A_KIND = 20;
const WATCH_AFTER = 5;

export type Action =
  | { type: "add-example"; request: string; rule: string }
  | { type: "write-rule"; request: string }
  | { type: "save-routine"; steps: RuleCall[] }
  | { type: "make-watch"; step: RuleCall }
  | { type: "open-rule"; rule: string }
  | { type: "open-settings" };

interface Signal {
  kind: "failure" | "correction" | "wish" | "habit";
  /** What like ones have in common. */
  gist: unknown;
  summary: string;
  details: string;
  action: Action;
  at: number;
}

/** Like signals, merged. The words are those of the latest. */
export interface Insight extends Omit<Signal, "gist" | "at"> {
  key: string;
  count: number;
  /** When each was seen, newest first. */
  times: number[];
}

/** The same whatever the order, the filler, the numbers and the paths. */
function gistOf(request: string): string {
  const tokens = tokenize(request.slice(0, 300), PLAIN_DIALECT).filter((token) => isContent(token) && !isLook(token));
  const words = tokens.flatMap((token) =>
    token.kind === "word" ? token.terms[0]! : isValue(token) && token.kind !== "name" ? [] : token.key,
  );
  return [...new Set(words)].sort().join(" ") || request.trim().toLowerCase();
}

function failuresIn({ steps, error, at }: Entry): Signal[] {
  const failure = (summary: string, details: string, action: Action, where: unknown): Signal => ({
    ...{ kind: "failure", summary, details, action, at },
    gist: [where, details.replace(/\d+/g, "#")],
  });
  const inSteps = steps.flatMap(({ rule, args, board = "", outcome, reboots, kind }) => {
    if (!outcome || outcome.kind === "cancelled" || wentWell(outcome, reboots === true)) return [];
    const status = outcome.kind === "exited" ? t("Exit {0}", outcome.exitCode) : outcome.kind;
    const said = oneLine((outcome.stderr.trim() || outcome.stdout.trim()).split("\n").at(-1)!);
    const summary = t("{0} fails on {1}", stepText({ rule, args }), placeOf({ kind, board }));
    const action: Action = kind === "task" ? { type: "open-settings" } : { type: "open-rule", rule };
    return failure(summary, [status, said].filter(Boolean).join(": "), action, [rule, args, board]);
  });
  const board = steps[0]?.board;
  if (!error || !board) return inSteps;
  return [
    ...inSteps,
    failure(t("A request for {0} could not start", board), oneLine(error), { type: "open-settings" }, board),
  ];
}

function signalsIn(entry: Entry): Signal[] {
  const { steps, status, because, picked, by, at, candidates } = entry;
  const [request, failures] = [oneLine(entry.request), failuresIn(entry)];
  if (by) return failures;
  if (status === "no-match" && !because && request) {
    const details =
      candidates.length > 0 ? t("The nearest rules: {0}", candidates.join(", ")) : t("No rule came near.");
    const summary = t("No rule fits “{0}”", request);
    return [{ kind: "wish", gist: gistOf(request), summary, details, action: { type: "write-rule", request }, at }];
  }
  const rule = steps[0]?.routine ?? steps[0]?.rule;
  if (!picked || !rule || steps.some((step) => (step.routine ?? step.rule) !== rule)) return failures;
  const [summary, details] = [t("“{0}” meant {1}", request, rule), t("The rule had to be picked by hand.")];
  const action = { type: "add-example", request, rule } as const;
  return [...failures, { kind: "correction", gist: [gistOf(request), rule], summary, details, action, at }];
}

function habitsIn(entries: Entry[], { project }: Session, watched: string[]): Signal[] {
  const reads = entries.flatMap(({ steps: [step, another], at, by }) => {
    const rule = project.rules.get(step?.rule ?? "");
    if (by || another || !step?.outcome || !rule || !isWatchable(rule) || watched.includes(rule.id)) return [];
    const summary = t("You keep checking {0} on {1}", stepText(step), step.board!);
    const action = { type: "make-watch", step: { rule: rule.id, args: step.args, board: step.board } } as const;
    return {
      kind: "habit",
      gist: stepKey(step),
      summary,
      details: t("A watch could check it for you."),
      action,
      at,
    } as const;
  });
  const saved = [...project.rules.values()].flatMap(({ steps }) => steps?.map(({ rule }) => rule).join() ?? []);
  const runs = repeatedRuns(entries).filter(({ steps }) => !saved.includes(steps.map(({ rule }) => rule).join()));
  return [
    ...reads,
    ...runs.flatMap(({ steps, times }) =>
      times.map((at): Signal => ({
        ...{ kind: "habit", gist: steps.map(stepKey), at, action: { type: "save-routine", steps } },
        summary: t("You keep running {0}", steps.map(stepText).join(" → ")),
        details: t("A routine would make it one request."),
      })),
    ),
  ];
}

/** An insight is over once the rules understand its request. */
function stillHolds({ action, count }: Insight, session: Session): boolean {
  if (action.type === "make-watch") return count >= WATCH_AFTER;
  if (!("request" in action) || session.project.blocker) return true;
  const { status, steps } = session.plan(action.request);
  if (action.type === "write-rule") return status === "no-match";
  return session.project.rules.has(action.rule) && (steps[0]?.routine ?? steps[0]?.rule) !== action.rule;
}

/** What the project's journal has to teach, the most frequent first. `watched` are the rules that have a watch. */
export function insightsIn(session: Session, watched: string[]): { insights: Insight[]; health: Health } {
  const entries = session.journal.latest({ root: session.project.root, within: 4 * MOST_ENTRIES }, MOST_ENTRIES);
  const { project, environment } = session;
  const safe = (text: string): string => withoutSecrets(text, project, environment.env);
  const merged = new Map<string, Insight>();
  for (const { gist, at, ...signal } of [...entries.flatMap(signalsIn), ...habitsIn(entries, session, watched)]) {
    const key = createHash("sha256")
      .update(JSON.stringify([signal.kind, gist]))
      .digest("hex")
      .slice(0, 8);
    const insight = merged.get(key) ?? {
      key,
      ...signal,
      summary: safe(signal.summary),
      details: safe(signal.details),
      count: 0,
      times: [],
    };
    insight.count = insight.times.push(at);
    merged.set(key, insight);
  }
  const listed = { failure: 0, correction: 0, wish: 0, habit: 0 };
  const insights = [...merged.values()]
    .sort((a, b) => b.count - a.count || b.times[0]! - a.times[0]!)
    .filter((one) => listed[one.kind] < MOST_OF_A_KIND && stillHolds(one, session) && ++listed[one.kind]);
  return { insights, health: healthOf(entries) };
}

export function actionText(action: Action): string {
  switch (action.type) {
    case "add-example":
      return t("Add this example to {0}", action.rule);
    case "write-rule":
      return t("Write a rule for this");
    case "save-routine":
      return t("Save these steps as a routine");
    case "make-watch":
      return t("Make this check a watch");
    case "open-rule":
      return t("Look at the rule {0}", action.rule);
    case "open-settings":
      return t("Look at the settings");
  }
}
