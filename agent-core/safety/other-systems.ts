// The built-in rules are written for Linux. Where this computer is not Linux, only these are offered on it.
import { t } from "../locale";
import commands from "../rules/other-systems.json";
import type { Rule } from "../rules/rule";
import type { Checked } from "./checked";
import { clear } from "./cleared";
import { templateRefusal, type Refusal } from "./refusal";
import type { Target } from "./target";

const TIMEOUT_MS = 30_000;
const NAMES = { darwin: "macOS", win32: "Windows" };

/** The system's own command for a rule, or true where the rule works as it is. */
function commandOn(system: keyof typeof NAMES, { id }: Rule): string | boolean | undefined {
  return (commands[system] as Record<string, string | boolean>)[id];
}

export function notOffered(rule: Rule, { system }: Target): Refusal | undefined {
  if (!system || rule.command === undefined || commandOn(system, rule)) return undefined;
  const message = t(
    'The policy gate refused {0}: it needs Linux, and this computer runs {1}. Add a board to "boards" in .boardsay/project.json, and run it there.',
    rule.id,
    NAMES[system],
  );
  return { gate: "policy", message, remedy: { kind: "add-board" } };
}

/** The rule as this computer runs it. */
export function forSystem(rule: Rule, { system }: Target): Rule {
  const command = system && rule.definedBy === "built-in" && commandOn(system, rule);
  if (typeof command !== "string") return rule;
  const { id, title, keywords, risk, shell, origin, extendedBy, definedBy, forms, table } = rule;
  // macOS's df and ps print what Linux's do. Its other programs do not.
  const isAlike = system === "win32" || table === "disk" || table === "processes";
  const kept = { id, title, keywords, risk, shell, origin, extendedBy, definedBy };
  return { ...kept, command, args: {}, ...(isAlike && { table }), ...(system === "darwin" && { forms }) };
}

/** Windows has no POSIX shell to probe, or to pipe through a filter. */
export function checkOnWindows(rule: Rule, given: Record<string, string>, target: Target): Checked | undefined {
  const text = target.system === "win32" && rule.definedBy === "built-in" && commandOn("win32", rule);
  if (typeof text !== "string") return undefined;
  if (Object.keys(given).length > 0) {
    const refusal = templateRefusal(rule.id, t("on Windows it takes no argument or filter."));
    return { kind: "refused", refusal: { ...refusal, remedy: { kind: "add-board" } } };
  }
  return {
    kind: "cleared",
    text,
    auto: target.policy.read === "auto",
    notes: [t("Windows has no POSIX shell, so Node.js answers this. On a board it is: {0}", String(rule.command))],
    parse: { table: rule.table, command: text, args: {}, found: {} },
    command: clear({ text, shell: rule.shell, timeoutMs: TIMEOUT_MS }),
  };
}
