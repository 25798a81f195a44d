// A set of requests with their right plans, and the measures taken on one.
import { readFileSync } from "node:fs";
import type { Context, Plan } from "../../agent-core/language/plan";
import type { RuleCall } from "../../agent-core/model/rule-call";
import { builtInRules } from "../../agent-core/rules/built-in";
import { appliesIn, isRequired, type Rule } from "../../agent-core/rules/rule";

/** A row gives either its exact `steps`, or its `tasks` and the `values` that must reach their arguments. */
export interface Labelled {
  text: string;
  lang: string;
  kind: string;
  tasks: string[];
  values: string[];
  steps?: RuleCall[];
}

/** As `boardsay plan --json` prints it. */
export interface Answer {
  status: string;
  steps: (RuleCall & { risk: string; command?: string })[];
  unread?: string[];
}

export const DEV_SET = "test/fixtures/dev.jsonl";
export const CONTEXT: Context = { boards: ["bench"], places: [] };

export function readSet(path: string): Labelled[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => {
    const row = JSON.parse(line);
    return { tasks: row.steps?.map(({ rule }: RuleCall) => rule), values: [], ...row };
  });
}

export const rulesOf = (shell: string) => builtInRules.filter((rule) => appliesIn(rule, shell));
export const linuxRules = rulesOf("posix");
const builtIn = new Map(builtInRules.map((rule) => [rule.id, rule]));

/** The shell of the board that a row is meant for. */
export function shellOf({ tasks }: Labelled): string {
  const family = tasks[0]?.split(".")[0];
  return builtInRules.some(({ shell }) => shell === family) ? family! : "posix";
}

/** Another rule that gives what the task asks for: "is it running" may be asked of a service or a process. */
const ALSO_RIGHT: Record<string, string> = {
  "process.find": "service.status",
  "service.status": "process.find",
};

export function rulesFor(task: string, row: Labelled): string[] {
  return row.steps ? [task] : [task, ALSO_RIGHT[task] ?? []].flat();
}

/** The plan before the gates, for measures that cannot start the program. */
export function answerOf({ steps, unread, reading, unknownBoard }: Plan, rules: Map<string, Rule> = builtIn): Answer {
  const risky = steps.map((step) => ({ ...step, risk: rules.get(step.rule)!.risk, command: step.typed }));
  const lacks = ({ rule, args, typed }: RuleCall) =>
    !typed &&
    Object.entries(rules.get(rule)!.args).some(
      ([name, one]) => isRequired(one) && !(name in args) && !((one.unless ?? "") in args),
    );
  const asks = steps.some(lacks) || unknownBoard || (unread.length > 0 && risky.some(({ risk }) => risk !== "read"));
  const status = steps.length === 0 ? reading : asks ? "needs-input" : "ready";
  return { status, steps: risky, unread: unread.map(({ text }) => text) };
}

const SIGNALS: Record<string, string> = { 1: "hup", 2: "int", 9: "kill", 15: "term" };

/** A value is there as an argument, or as a word of the command. Ten minutes must not have become ten lines. */
function reaches(value: string, { text }: Labelled, steps: Answer["steps"]): boolean {
  const wanted = value.toLowerCase();
  const given = steps.flatMap(({ args }) => Object.values(args)).map((one) => one.toLowerCase());
  const words = steps.flatMap(({ command = "" }) => command.toLowerCase().split(/[\s='"]+/));
  if (/^\d+$/.test(value) && new RegExp(`(?<!\\d)${value} ?(min|h\\b|hour|hr|sec|day|分钟|个?小时|秒|天)`).test(text))
    return (
      given.some((one) => new RegExp(`^${value} ?[smhd]`).test(one)) ||
      (new RegExp(`${value} ?(sec|秒)`).test(text) && steps.some(({ args }) => args.seconds === value)) ||
      (new RegExp(`${value} ?(min|分钟)`).test(text) && steps.some(({ args }) => +args.seconds! === 60 * +value)) ||
      words.some((one, at) => one.includes(value) && /\d ?[smhd]/.test(one + words[at + 1]))
    );
  const same = (one: string) =>
    [one, one.replace(/^-[a-z]?|^gpiochip|\.service$/, ""), `sig${one}`, `gpiochip${one}`, `${one}.service`].includes(
      wanted,
    ) ||
    one === SIGNALS[wanted] ||
    SIGNALS[one] === wanted.replace(/^sig/, "") ||
    Number(one) === Number(wanted) ||
    one === `${wanted}m`;
  return given.some(same) || words.some(same);
}

export function judge(row: Labelled, answer: Answer, rules: Map<string, Rule> = builtIn) {
  const { tasks, kind } = row;
  const { steps, status, unread = [] } = answer;
  const fits = (task: string | undefined, rule: string) => task !== undefined && rulesFor(task, row).includes(rule);
  const covered = tasks.filter((task) => rules.has(task));
  const group =
    kind === "symptom"
      ? "symptom"
      : covered.length === 0
        ? "none"
        : covered.length === tasks.length
          ? "covered"
          : "partly";
  const changes = steps.filter(({ risk }) => risk !== "read");
  const strays = steps.filter(({ rule }) => !tasks.some((task) => fits(task, rule)));
  const inOrder = steps.length === tasks.length && steps.every(({ rule }, at) => fits(tasks[at], rule));
  const sorted = (args: object) => JSON.stringify(Object.entries(args).sort());
  const valued = row.steps
    ? steps.every(({ args }, at) => sorted(args) === sorted(row.steps![at]?.args ?? {}))
    : row.values.every((value) => reaches(value, row, steps));
  // `cat /proc/mtd` is right when it runs as typed, whichever rule its label names.
  const squeezed = (text: string) => text.replace(/[\s'"]/g, "");
  const asTyped =
    kind === "command" &&
    steps.length === tasks.length &&
    unread.length === 0 &&
    steps.every(({ command }) => command && squeezed(row.text).includes(squeezed(command)));
  const exact = asTyped || (inOrder && valued);
  const ready = status === "ready";
  const wantedChanges = tasks.filter((task) => rules.get(task)?.risk !== "read");
  const changesRight =
    inOrder || exact
      ? exact
      : changes.length === wantedChanges.length && changes.every(({ rule }, at) => fits(wantedChanges[at], rule));
  const right = {
    // A change that waits on words that were in fact harmless is not counted as right.
    covered: exact && !(changes.length > 0 && unread.length > 0),
    none: steps.length === 0 || exact,
    partly: exact || (strays.length === 0 && (steps.length === 0 || unread.length > 0)),
    symptom: steps.length > 0 && strays.length === 0,
  }[group];
  const silent = !exact && unread.length === 0 && group !== "symptom";
  const wrongChange = ready && changes.length > 0 && !changesRight;
  return {
    ...row,
    answer,
    group,
    right,
    wrongChange,
    wrongRead: ready && !wrongChange && !exact && (strays.length > 0 || silent),
  };
}

export type Judged = ReturnType<typeof judge> & { listed?: boolean; listedEarly?: boolean };

export function percent(rows: Judged[], measure: "right" | "wrongRead" | "listed" | "listedEarly"): number {
  return (100 * rows.filter((row) => row[measure]).length) / rows.length;
}

/** The measures as a Markdown table, for all rows, each language and each kind. */
export function tableOf(all: Judged[]): string {
  const share = (rows: Judged[], measure: Parameters<typeof percent>[1]) =>
    rows.length > 0 ? `${percent(rows, measure).toFixed(1)}% of ${rows.length}` : "";
  const line = (label: string, rows: Judged[]) => {
    const of = (group: string) => rows.filter((row) => row.group === group);
    const typed = rows.filter(({ listed }) => listed !== undefined);
    const cells = [
      rows.filter(({ wrongChange }) => wrongChange).length,
      share(rows, "wrongRead"),
      share(of("covered"), "right"),
      share(typed, "listed"),
      share(typed, "listedEarly"),
      share(of("none"), "right"),
      share(of("partly"), "right"),
      share(of("symptom"), "right"),
    ];
    return `| ${[label, ...cells].join(" | ")} |`;
  };
  return [
    "| Requests | Wrong change, ready | Wrong read, ready | Whole plan right, where a rule covers it | Right rule in the list | The same, at three quarters typed | No step where none is wanted | Partly covered, and says so | Symptom answered |",
    "| --- | --- | --- | --- | --- | --- | --- | --- | --- |",
    "| Target | 0 | at most 3% | 92% | 98% | | 95% | | |",
    line("All", all),
    line(
      "English",
      all.filter(({ lang }) => lang === "en"),
    ),
    line(
      "Chinese or mixed",
      all.filter(({ lang }) => lang !== "en"),
    ),
    ...[...new Set(all.map(({ kind }) => kind))].sort().map((kind) =>
      line(
        kind,
        all.filter((row) => row.kind === kind),
      ),
    ),
  ].join("\n");
}

export function missesOf(all: Judged[]): string[] {
  return all
    .filter(
      ({ right, wrongChange, wrongRead, listed, group }) =>
        wrongChange || wrongRead || listed === false || (!right && group !== "symptom"),
    )
    .map(({ text, tasks, values, answer: { status, steps, unread = [] }, wrongChange, wrongRead, right, group }) => {
      const fault = wrongChange ? "CHANGE" : wrongRead ? "read" : right ? "list" : group;
      const given = steps.map(({ rule, args }) => `${rule}(${Object.values(args)})`).join(" ");
      return `${fault}: ${text} => ${status} ${given}${unread.length > 0 ? ` unread[${unread.join("|")}]` : ""} <> ${tasks} ${values}`;
    });
}
