import { t } from "../locale";
import type { Comparison } from "../results/compare";
import type { HelpTopic } from "../request/help";
import type { Proposal, ProposedStep } from "../request/proposal";
import { plain, type Colours } from "./print";

/** A proposal as lines for a terminal. */
export function cardText(proposal: Proposal, paint: Colours): string {
  const { status, because, candidates, steps, chooseBoard } = proposal;
  const offers = candidates.map(({ title, rule }, i) => `  ${i + 1}. ${plain(title)} ${paint.dim(rule)}`);
  if (status === "ambiguous") return [t("That could mean more than one thing:"), ...offers].join("\n");
  if (proposal.hindrance) return plain(proposal.hindrance);
  if (because === "negated") return t("That asks for something not to be done, so nothing is proposed.");
  if (status === "no-match") {
    const nearest = offers.length > 0 ? [t("The nearest rules:"), ...offers] : [];
    return [t('No rule matches. Say it another way, ask for "help", or write a rule in .boardsay/.'), ...nearest].join(
      "\n",
    );
  }
  const board =
    chooseBoard === undefined
      ? []
      : chooseBoard.length === 0
        ? [t('There is no board yet. Add one to "boards" in .boardsay/project.json.')]
        : [
            t(
              'Which board? Name one in the request, with --board, or as "defaultBoard": {0}',
              plain(chooseBoard.join(", ")),
            ),
          ];
  return [
    ...steps.flatMap((step) => stepLines(step, paint)),
    ...(proposal.plot ? [t("It is repeated every 2 s until you stop it.")] : []),
    ...(proposal.watch ? [plain(proposal.watch.text)] : []),
    ...board,
  ].join("\n");
}

function stepLines(
  { title, rule, risk, board, command, preview, missing, refusal, notes, kind }: ProposedStep,
  paint: Colours,
): string[] {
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
  const lines = (command ?? preview)?.split("\n") ?? [];
  return [
    heading.filter(Boolean).join(" · "),
    ...lines.map((line, i) => `  ${i === 0 ? "$" : " "} ${paint.cyan(plain(line))}`),
    ...notes.map((note) => `  ${paint.yellow(plain(note))}`),
    ...(missing.length > 0 ? [`  ${t("Still needed: {0}", missing.join(", "))}`] : []),
    ...(refusal ? [`  ${paint.red(plain(refusal.message))}`] : []),
  ];
}

export function helpText(topics: HelpTopic[], paint: Colours): string {
  const lines = topics.flatMap(({ pack, rules }) => [
    paint.bold(plain(pack)),
    ...rules.map(({ id, example }) => `  ${paint.dim(id.padEnd(22))} ${plain(example)}`),
  ]);
  return lines.join("\n");
}

/** A star marks what differs between the boards. A failure's words are too long for a cell, and are said apart. */
export function comparisonText({ boards, rows }: Comparison): string {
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
    .join("\n");
}
