import { t } from "../locale";
import { hasOwnView } from "../request/comparisons";
import { errorJson } from "../request/contract";
import type { HelpTopic } from "../request/help";
import { commandOf, openQuestions, refusalOf, type Proposal, type ProposedStep } from "../request/proposal";
import type { Question } from "../request/questions";
import type { State } from "../request/state";
import { unknownOutcomeText, unreadText } from "../request/wording";
import type { Comparison } from "../results/compare";
import { colours, plain, say, type Colours } from "./print";

const MOST_LISTED = 60;
const SAMPLES = 2;

/** Prints each proposal once, as soon as it is checked. */
export function cardPrinter(): (state: State) => void {
  let printed: string | undefined;
  return (state) => {
    const { kind, proposal } = state;
    const isChecked =
      kind === "failed"
        ? errorJson(state.error).error.code === "unconfirmed"
        : kind !== "checking" && !(kind === "interrupted" && state.cause === "stopped");
    if (!proposal || !isChecked || proposal.id === printed) return;
    printed = proposal.id;
    if ("changed" in state && state.changed)
      say(t("The settings or the board have changed, so here is the plan again."));
    say(cardText(proposal, colours));
  };
}

/** A proposal as lines for a terminal. */
export function cardText(proposal: Proposal, paint: Colours): string {
  const { status, candidates, steps, unread } = proposal;
  const offers = candidates.map(({ title, rule }, i) => `  ${i + 1}. ${plain(title)} ${paint.dim(rule)}`);
  const notUsed = unread.length > 0 ? [paint.yellow(plain(unreadText(proposal)))] : [];
  if (status === "ambiguous") return [t("That could mean more than one thing:"), ...offers].join("\n");
  if (status === "no-match") {
    if ("message" in proposal.reason) return plain(proposal.reason.message);
    if (proposal.reason.kind === "negated") return t("That asks for something not to be done, so nothing is proposed.");
    if (candidates[0]?.diagnosis)
      return [t("This tells of a problem. A diagnosis can look for its cause:"), ...offers].join("\n");
    const nearest = offers.length > 0 ? [t("The nearest rules:"), ...offers] : [];
    return [t('No rule matches. Say it another way, ask for "help", or write a rule in .boardsay/.'), ...nearest].join(
      "\n",
    );
  }
  if (steps.length === 0) return t("No step is left to run.");
  return [
    ...steps.flatMap((step) => stepLines(step, paint)),
    ...(proposal.plot ? [t("It is repeated every 2 s until you stop it.")] : []),
    ...(proposal.watch ? [plain(proposal.watch.text)] : []),
    ...notUsed,
    ...openQuestions(proposal).flatMap((question) =>
      questionLines(question, proposal).map((line) => paint.yellow(plain(line))),
    ),
  ].join("\n");
}

function questionLines(question: Question, { steps }: Proposal): string[] {
  if (question.kind === "unknown-outcome") return [unknownOutcomeText(steps[question.step]!)];
  if (question.kind !== "board") return [];
  if (question.boards.length === 0) return [t('There is no board yet. Add one to "boards" in .boardsay/project.json.')];
  return [
    ...(question.named === undefined ? [] : [t('There is no board "{0}".', question.named)]),
    t('Which board? Name one in the request, with --board, or as "defaultBoard": {0}', question.boards.join(", ")),
  ];
}

function stepLines(step: ProposedStep, paint: Colours): string[] {
  const { title, rule, risk, board, notes, kind } = step;
  const [missing, refusal] = [step.status === "needs-input" ? step.missing : [], refusalOf(step)];
  const risks = {
    read: paint.green(t("read")),
    change: paint.yellow(t("change")),
    destructive: paint.red(t("destructive")),
  };
  const heading = [
    paint.bold(plain(title)),
    title !== rule && paint.dim(rule),
    risks[risk],
    kind === "task" ? t("this computer") : board && plain(board),
  ];
  const lines = commandOf(step)?.split("\n") ?? [];
  return [
    heading.filter(Boolean).join(" · "),
    ...lines.map((line, i) => `  ${i === 0 || hasOwnView(step) ? "$" : " "} ${paint.cyan(plain(line))}`),
    ...notes.map((note) => `  ${paint.yellow(plain(note))}`),
    ...(missing.length > 0 ? [`  ${t("Still needed: {0}", missing.join(", "))}`] : []),
    ...(refusal ? [`  ${paint.red(plain(refusal.message))}`] : []),
  ];
}

/** Every rule where they are few, and else the first of each topic. */
export function helpText(topics: HelpTopic[], paint: Colours): string {
  const count = topics.flatMap(({ rules }) => rules).length;
  if (count === 0) return t("No rule has these words. Try fewer, or others.");
  const isBrief = count > MOST_LISTED;
  const lines = topics.flatMap(({ pack, title, rules }) => [
    `${paint.bold(plain(title))} ${paint.dim(`${title === pack ? "" : `${pack}, `}${rules.length}`)}`,
    ...rules
      .slice(0, isBrief ? SAMPLES : undefined)
      .map(
        ({ id, example, possible }) =>
          `  ${paint.dim(id.padEnd(22))} ${plain(example)}${possible ? "" : paint.dim(` · ${t("not on this board")}`)}`,
      ),
  ]);
  return [
    ...lines,
    ...(isBrief ? [t('For all the rules of a topic, or with a word, ask for "help net" or "help wifi".')] : []),
  ].join("\n");
}

/** A star marks what differs between the boards. A failure's words are too long for a cell, and are said apart. */
export function comparisonText({ boards, rows, leftOut }: Comparison): string {
  const cell = (text: string): string =>
    plain(text)
      .replace(/\s+/g, " ")
      .replace(/(?<=^.{40}).{2,}/, "…");
  const lines = [
    ["", ...boards],
    ...rows.map(({ name, cells, differs }) => [
      name,
      ...cells.map((text, at) => `${cell(text)}${differs[at] ? " *" : ""}`),
    ]),
  ].map((line) => line.map(plain));
  const widths = lines[0]!.map((_, at) => Math.max(...lines.map((line) => line[at]!.length)));
  return lines
    .map((line) =>
      line
        .map((text, at) => text.padEnd(widths[at]!))
        .join("  ")
        .trimEnd(),
    )
    .concat(leftOut ?? [])
    .join("\n");
}
