import { givenValue } from "../language/values/given-value";
import { riskOf, type Draft, type DraftStep } from "./draft";
import type { Amendment } from "./request";
import type { Step } from "./step";
import type { Subject } from "./subject";

export type Status = "ready" | "needs-input" | "ambiguous" | "no-match" | "refused";

/** What must be answered before a plan can be approved. No flag or policy answers one. */
export type Question = Readonly<
  /** This change began, and was not seen to end. It is to be repeated or skipped. */
  | { kind: "unknown-outcome"; step: number }
  /** A change stands beside words that nothing used. */
  | { kind: "unread" }
  /** No `boards` means that one must be added first. `named` is what the request said, and no board is called. */
  | { kind: "board"; boards: readonly string[]; named?: string }
  | { kind: "value"; step: number; name: string }
>;

export function questionsOf({ steps, unread, project, repetition }: Draft): Question[] {
  const boardless = steps.find(({ entry }) => !entry)?.step;
  const lasts = repetition.kind === "watch" || steps.some((step) => riskOf(step) !== "read");
  return [
    ...steps.flatMap(({ step }, at): Question[] =>
      step.kind === "resumed" && step.outcomeUnknown ? [{ kind: "unknown-outcome", step: at }] : [],
    ),
    ...(unread.length > 0 && lasts ? [{ kind: "unread" } as const] : []),
    ...(boardless ? [{ kind: "board", boards: [...project.boards.keys()], named: boardless.board } as const] : []),
    ...steps.flatMap(({ checked }, step) =>
      checked.kind === "incomplete" ? checked.missing.map((name) => ({ kind: "value", step, name }) as const) : [],
    ),
  ];
}

/** In a group, a board that refuses is left out, as long as another is left to run on. */
export function statusOf(draft: Draft): Status {
  const { plan, steps, subject } = draft;
  if (steps.length === 0 && subject.resumes === undefined)
    return plan?.reading === "ambiguous" ? "ambiguous" : "no-match";
  const refusing = steps.filter(({ checked }) => checked.kind === "refused");
  const hasWilling = (group: string | undefined): boolean =>
    group !== undefined &&
    steps.some(({ step, entry }) => step.group === group && !refusing.some((one) => one.entry === entry));
  if (refusing.some(({ step }) => !hasWilling(step.group))) return "refused";
  return questionsOf(draft).length > 0 || steps.some(({ checked }) => checked.kind === "incomplete")
    ? "needs-input"
    : "ready";
}

/** The subject with an answer taken in. Nothing where the answer fits no question or field of this draft. */
export function amend(
  draft: Draft,
  shown: Pick<Subject, "unread" | "trace"> & { request: string },
  answer: Amendment,
): Subject | undefined {
  const { subject, plan, steps } = draft;
  const change = (each: (step: Step, at: number, drafted: DraftStep) => Step | []): Subject => ({
    ...subject,
    // The text is not read again, so it is kept as it was shown: a secret that an answer replaces stays masked.
    ...{ text: shown.request, unread: shown.unread, trace: shown.trace },
    steps: steps.flatMap((drafted, at) => each(drafted.step, at, drafted)),
  });
  if (answer.kind === "candidate")
    return plan?.reading === "ambiguous" && plan.candidates.some(({ rule }) => rule === answer.rule)
      ? { ...subject, pick: answer.rule }
      : undefined;
  if (steps.length === 0) return undefined;
  switch (answer.kind) {
    case "check-again":
      return change((step) => step);
    case "leave-unread":
      return { ...change((step) => step), unread: [] };
    case "board": {
      const { board } = answer;
      const boardless = steps.find(({ entry }) => !entry)?.step;
      // With no board in doubt, the answer moves what this computer refuses to a board that was just added.
      const moves = ({ step, entry }: DraftStep): boolean =>
        boardless ? !entry && step.board === boardless.board : entry!.target.local;
      return change((step, _, drafted) => (moves(drafted) ? { ...step, board } : step));
    }
    case "value": {
      const { step: asked, rule } = steps[answer.step] ?? {};
      if (!asked || !Object.hasOwn(rule!.args, answer.name)) return undefined;
      const argument = rule!.args[answer.name]!;
      const args = {
        ...asked.args,
        [answer.name]: argument.type === "secret" ? answer.text : givenValue(answer.text, argument),
      };
      // The boards of a group share their arguments, and are asked about once.
      return change((step) => (step.args === asked.args ? { ...step, args } : step));
    }
    case "edit":
      return change((step, at, { rule }) => {
        // A routine that now has its arguments has become its steps, which have other ones.
        const own = Object.entries(answer.values[at] ?? {}).filter(
          ([name]) => Object.hasOwn(rule.args, name) || Object.hasOwn(step.args, name),
        );
        if (own.length === 0) return step;
        const edited = { ...Object.fromEntries(own.map(([name]) => [name, step.args[name] ?? ""])), ...step.edited };
        return { ...step, edited, args: { ...step.args, ...Object.fromEntries(own) } };
      });
    case "repeat":
    case "skip": {
      const asked = steps[answer.step]?.step;
      if (asked?.kind !== "resumed" || !asked.outcomeUnknown) return undefined;
      return change((step) =>
        step !== asked ? step : answer.kind === "skip" ? [] : { ...asked, outcomeUnknown: false },
      );
    }
  }
}
