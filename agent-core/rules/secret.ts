import type { Rule } from "./rule";

/** Stands for a secret wherever it is shown or kept. Given back as a value, it is none, and the secret is asked for. */
export const MASK = "••••••";

export function secretsIn(rule: Pick<Rule, "args">, args: Readonly<Record<string, string>>): string[] {
  return Object.entries(args).flatMap(([name, value]) =>
    rule.args[name]?.type === "secret" && value !== "" && value !== MASK ? value : [],
  );
}

export function masked(text: string, secrets: readonly string[]): string {
  return secrets.toSorted((a, b) => b.length - a.length).reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}
