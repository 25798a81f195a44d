import { readTypedLine, type TypedStep } from "../../agent-core/language/commands/typed-line";
import { builtInRules } from "../../agent-core/rules/built-in";
import { appliesIn, type Rule } from "../../agent-core/rules/rule";
import { check } from "../../agent-core/safety/check";
import type { Checked } from "../../agent-core/safety/checked";
import type { Target } from "../../agent-core/safety/target";
import { targetWith } from "./gates";

const computer = { trusted: true, tasks: {}, folders: {} } as Parameters<typeof check>[3]["computer"];

export const linuxRules = builtInRules.filter((rule) => appliesIn(rule, "posix"));

export function typedLine(line: string, rules: Rule[] = linuxRules) {
  return readTypedLine(line, rules, ["evk", "evk2", "rack-3"], ["config"]);
}

interface Options {
  rules?: Rule[];
  target?: Target;
  /** Answers the probes. Without it the command stays provisional. */
  probe?: (command: string) => string;
}

export function checkTypedStep(
  step: Pick<TypedStep, "rule" | "args" | "typed">,
  { rules = linuxRules, target = targetWith(), probe }: Options = {},
): Checked {
  const rule = rules.find(({ id }) => id === step.rule)!;
  const answers = new Map<string, string>();
  for (;;) {
    const checked = check(rule, step.args, target, { shell: rule.shell, answers, now: 0, computer, typed: step.typed });
    if (checked.kind !== "provisional" || !probe) return checked;
    answers.set(checked.probe.command.text, probe(checked.probe.command.text));
  }
}

/** What the card would show: the command, or the gate that refused it. */
export function shownOf(checked: Checked): string {
  if (checked.kind === "incomplete") return `missing ${checked.missing.join(", ")}`;
  return checked.kind === "refused" ? `refused by ${checked.refusal.gate}` : checked.text;
}

export function commandsOf(line: string, options: Options = {}): string[] | undefined {
  return typedLine(line, options.rules)?.steps.map((step) => shownOf(checkTypedStep(step, options)));
}
