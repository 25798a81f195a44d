import { BoardsayError } from "../errors/error";
import type { Plan } from "../language/plan";
import type { Step } from "../model/step";
import { inLocale, t } from "../locale";
import type { BoardEntry } from "../project/boards";
import { computerOf } from "../project/computer";
import { likelyMeant } from "../project/likely";
import type { Project } from "../project/project";
import { isRequired, titleOf, type Rule } from "../rules/rule";
import { actionsOf } from "../rules/actions";
import { check } from "../safety/check";
import type { Checked } from "../safety/checked";
import type { Answers } from "../safety/probes";
import type { Target } from "../safety/target";
import { verdictsOf } from "../safety/verdicts";
import { watchText } from "../watches/describe";
import type { Field, Proposal, ProposedStep, Wish } from "./proposal";
import type { WantedWatch } from "../watches/watch-request";

export interface DraftStep {
  step: Step;
  rule: Rule;
  entry: BoardEntry | undefined;
  checked: Checked;
}

/** A proposal as the session holds it: with the project that it was checked against. */
export interface Draft {
  project: Project;
  wish: Wish;
  plot: boolean;
  watch?: WantedWatch;
  hindrance?: string;
  plan: Plan | undefined;
  steps: DraftStep[];
  /** The board that the request is for, even where it has no step. */
  entry: BoardEntry | undefined;
  /** Seconds since 1970, fixed so that checking again gives the command that was shown. */
  now: number;
}

/** Stands in where no board is chosen, so that the command can still be shown. Nothing runs on it. */
const ANY_BOARD: Target = {
  name: "",
  local: false,
  trusted: false,
  likelyHomes: ["/root"],
  policy: { read: "confirm", change: "confirm", destructive: "confirm" },
  fences: [{ read: ["/"], write: ["/"] }],
};

export function ruleFor(project: Project, id: string): Rule {
  const rule = project.rules.get(id);
  if (rule) return rule;
  if (project.switchedOff.some((off) => off.id === id)) {
    throw new BoardsayError(
      "settings",
      t("The rule {0} is switched off or broken. To see why, run: boardsay check", id),
    );
  }
  const meant = likelyMeant(id, [...project.rules.keys()]);
  throw new BoardsayError(
    "settings",
    meant
      ? t('There is no rule "{0}". Did you mean "{1}"?', id, meant)
      : t('There is no rule "{0}". Ask for "help" to list the rules.', id),
  );
}

export function checkStep(
  { step, rule, entry }: Omit<DraftStep, "checked">,
  { project, now }: Pick<Draft, "project" | "now">,
  shell: string,
  answers: Answers,
): Checked {
  const knowledge = { shell: entry ? shell : rule.shell, answers, now, computer: computerOf(project) };
  return check(rule, step.args, entry?.target ?? ANY_BOARD, {
    ...knowledge,
    save: step.save,
    inGroup: step.group !== undefined,
  });
}

export function stepsOf({ steps }: Pick<Draft, "steps">): Step[] {
  return steps.map(({ step, entry }) => ({ ...step, board: entry?.target.name }));
}

/** In a group, a board that refuses is left out, as long as another is left to run on. */
export function statusOf({ plan, steps }: Draft): Proposal["status"] {
  if (steps.length === 0) return plan?.reading === "ambiguous" ? "ambiguous" : "no-match";
  const refusing = steps.filter(({ checked }) => checked.kind === "refused");
  const isWilling = ({ step, entry }: DraftStep): boolean =>
    step.group !== undefined && !refusing.some((one) => one.entry === entry);
  if (refusing.some(({ step }) => step.group === undefined) || (refusing.length > 0 && !steps.some(isWilling)))
    return "refused";
  return steps.some(({ checked, entry }) => checked.kind === "incomplete" || !entry) ? "needs-input" : "ready";
}

export function toProposal(id: string, draft: Draft): Proposal {
  const { project, wish, plan, steps, plot, watch, hindrance } = draft;
  return {
    id,
    entry: wish.entry,
    plot: plot || undefined,
    request: wish.request,
    status: statusOf(draft),
    because: plan?.reading === "negated" || plan?.reading === "help" ? plan.reading : undefined,
    hindrance,
    watch: watch && { ...watch, text: watchText(project, { ...watch, rule: steps[0]!.rule.id }) },
    // A standing grant is never given by policy.
    steps: steps.map(toProposedStep).map((step) => (watch ? { ...step, auto: false } : step)),
    candidates: (plan?.candidates ?? []).map((candidate) => ({
      ...candidate,
      title: titleOf(ruleFor(project, candidate.rule)),
    })),
    chooseBoard: steps.some(({ entry }) => !entry) ? [...project.boards.keys()] : undefined,
    trace: plan?.trace,
  };
}

function toProposedStep({ step, rule, entry, checked }: DraftStep): ProposedStep {
  const { args } = step;
  const text = "text" in checked ? checked.text : undefined;
  const refused = checked.kind === "refused" ? checked : undefined;
  const fields = fieldsOf(rule, args);
  return {
    ...step,
    title: titleOf(rule),
    kind: step.save ? "upload" : (actionsOf(rule)[0] ?? "command"),
    board: entry?.target.name,
    fields,
    missing: checked.kind === "incomplete" ? checked.missing : [],
    risk: ("risk" in checked && checked.risk) || rule.risk,
    notes: ("notes" in checked && checked.notes) || [],
    command: entry && text,
    preview: refused?.preview ?? (entry ? undefined : text),
    refusal: refused?.refusal,
    verdicts: verdictsOf(
      checked,
      fields.some(({ type }) => type === "path"),
    ),
    auto: "auto" in checked && checked.auto,
    streams: rule.streams === true,
    reboots: rule.reboots === true,
  };
}

function fieldsOf(rule: Rule, args: Record<string, string>): Field[] {
  const asked = Object.entries(rule.args).filter(
    ([, argument]) => argument.type !== "integer" || argument.default !== "now",
  );
  return asked.map(([name, argument]) => ({
    name,
    title: inLocale(argument.title ?? name),
    type: argument.type,
    required: isRequired(argument),
    value: Object.hasOwn(args, name) ? args[name]! : String(argument.default ?? ""),
    values: argument.type === "enum" ? argument.values : undefined,
  }));
}
