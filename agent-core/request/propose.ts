import { inLocale, t } from "../locale";
import { actionsOf } from "../rules/actions";
import { argumentsOf } from "../rules/form-filters";
import { isDiagnosis } from "../rules/reads";
import { isRequired, titleOf } from "../rules/rule";
import { verdictsOf } from "../safety/verdicts";
import { confirmationOf, runsByPolicy } from "./approval";
import { riskOf, type Draft, type DraftStep } from "./draft";
import { expectationText } from "./expectation";
import { ruleFor, whyOff } from "./find-rule";
import { headingOf } from "./heading";
import { maskSecrets } from "./mask-secrets";
import type { Field, Proposal, ProposalStatus, ProposedStep, Reason, StepStatus } from "./proposal";
import { questionsOf, statusOf } from "./questions";

export function proposalOf(draft: Draft, id = "", entry?: string): Proposal {
  const masked = maskSecrets(plainProposalOf(draft, id, entry), draft);
  return { ...masked, heading: headingOf(draft, masked.request) };
}

function plainProposalOf(draft: Draft, id: string, entry: string | undefined): Proposal {
  const { project, subject, plan, steps, unread, repetition } = draft;
  const watch = repetition.kind === "watch" ? repetition.watch : undefined;
  return {
    ...{ id, entry, unread, request: subject.text, by: subject.by, resumed: subject.resumes !== undefined },
    ...proposalStatus(draft),
    steps: steps.map((step) => proposedStep(step, draft)),
    candidates: (plan?.candidates ?? []).map(({ rule, score }) => ({
      rule,
      score,
      title: titleOf(ruleFor(project, rule)),
      diagnosis: isDiagnosis(ruleFor(project, rule)) || undefined,
    })),
    plot: repetition.kind === "plot" || undefined,
    watch: watch && { schedule: watch.schedule, when: watch.when, text: watch.text },
    trace: plan?.trace ?? subject.trace,
  };
}

function proposalStatus(draft: Draft): ProposalStatus {
  const status = statusOf(draft);
  if (status === "no-match") return { status, reason: reasonFor(draft) };
  if (status === "ambiguous" || status === "refused") return { status };
  const confirmation = confirmationOf(draft.steps);
  return status === "ready" ? { status, confirmation } : { status, confirmation, questions: questionsOf(draft) };
}

function reasonFor({ plan, repetition, project, offRule }: Draft): Reason {
  if (offRule) return { kind: "rule-off", message: whyOff(project, offRule).message };
  if (repetition.kind === "no-watch") return repetition;
  const shellLine = plan?.shellLine;
  if (shellLine) return { kind: "shell-line", line: shellLine.line, message: shellLine.message };
  return { kind: plan?.reading === "negated" || plan?.reading === "help" ? plan.reading : "no-rule" };
}

function stepStatus(drafted: DraftStep, draft: Draft): StepStatus {
  const { checked, entry } = drafted;
  if (checked.kind === "refused")
    return { status: "refused", command: undefined, refusal: checked.refusal, preview: checked.preview };
  if (checked.kind === "incomplete") return { status: "needs-input", command: undefined, missing: checked.missing };
  if (!entry) return { status: "needs-input", command: undefined, missing: [], preview: checked.text };
  return { status: "ready", command: checked.text, auto: runsByPolicy(drafted, draft) };
}

function proposedStep(drafted: DraftStep, draft: Draft): ProposedStep {
  const { step, rule, entry, checked } = drafted;
  const fields = fieldsOf(drafted);
  const expected = expectationText(step.expect ?? {});
  return {
    ...{ rule: rule.id, args: step.args, typed: step.typed, routine: step.routine?.rule, group: step.group, fields },
    ...stepStatus(drafted, draft),
    title: titleOf(rule),
    kind: step.kind === "save" ? "upload" : (actionsOf(rule)[0] ?? "command"),
    board: entry?.target.name,
    risk: riskOf(drafted),
    notes: [...(("notes" in checked && checked.notes) || []), ...(expected ? [t("Expects {0}", expected)] : [])],
    verdicts: verdictsOf(
      checked,
      fields.some(({ type }) => type === "path"),
    ),
    streams: rule.streams === true,
    reboots: rule.reboots === true,
  };
}

/** A typed command has only the arguments that were typed. */
function fieldsOf({ rule, step: { args, typed } }: DraftStep): Field[] {
  const asked = Object.entries(argumentsOf(rule, args)).filter(([name, argument]) =>
    typed === undefined ? argument.type !== "integer" || argument.default !== "now" : Object.hasOwn(args, name),
  );
  return asked.map(([name, argument]) => ({
    name,
    title: inLocale(argument.title ?? name),
    type: argument.type,
    required: isRequired(argument),
    value: Object.hasOwn(args, name) ? args[name]! : String(argument.default ?? ""),
    values: argument.type === "enum" ? argument.values : argument.type === "flag" ? ["true"] : undefined,
  }));
}
