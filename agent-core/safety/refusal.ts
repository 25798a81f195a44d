import { t } from "../locale";

export type Gate = "template" | "argument" | "path" | "policy";

/** A change that would let the step through, for a host to offer as a button. */
export type Remedy =
  | { kind: "allow-folder"; access: "read" | "write"; folder: string }
  | { kind: "add-board" }
  | { kind: "allow-task"; task: string };

export interface Refusal {
  gate: Gate;
  /** Names the value, and the setting that would allow it. */
  message: string;
  argument?: string;
  remedy?: Remedy;
}

export interface Verdict {
  gate: Gate;
  result: "passed" | "refused" | "not-reached";
  note: string;
}

export function templateRefusal(rule: string, reason: string): Refusal {
  return { gate: "template", message: t("The template gate refused {0}: {1}", rule, reason) };
}

/** `path` is as a message may show it. */
export function pathRefusal(path: string, reason: string, argument?: string): Refusal {
  return { gate: "path", ...(argument && { argument }), message: t("The path gate refused {0}: {1}", path, reason) };
}

export function policyRefusal(rule: string, reason: string): Refusal {
  return { gate: "policy", message: t("The policy gate refused {0}: {1}", rule, reason) };
}
