import { t } from "../locale";
import { evaluatorAround } from "./calls";
import type { Argument } from "./schema";
import type { Placeholder } from "./shell-words";

const PLACEHOLDER = /\{\{ *([A-Za-z_][\w-]*)(?::(\w+))? *\}\}/g;
const STRING_OR_COMMENT = /#.*|("""|'''|["'])(?:\\[^]|[^\\])*?(?:\1|$)/g;

export function pythonPlaceholders(template: string): Placeholder[] {
  const spans = [...template.matchAll(STRING_OR_COMMENT)];
  return [...template.matchAll(PLACEHOLDER)].map(({ 0: whole, 1: name, 2: form, index: start }) => {
    const isInside = spans.some((span) => span.index < start && start < span.index + span[0].length);
    return { name: name!, form, start, end: start + whole.length, quoting: isInside ? "double" : "none" };
  });
}

/** A value becomes a Python literal, which holds only where an expression may stand, and is not run as code. */
export function whyLiteralFails(template: string, placeholder: Placeholder, { type }: Argument): string | undefined {
  const { name, start, end, quoting } = placeholder;
  if (type === "integer") return undefined;
  const evaluator = evaluatorAround(template, start);
  if (evaluator) return t("Quoting would not hold for {0}: {1} reads it as code.", `{{${name}}}`, evaluator);
  // A letter before a string is its prefix, and an f-string holds code.
  const isJoined = /[\w"'}]/.test(template[start - 1] ?? "") || /["']/.test(template[end] ?? "");
  return quoting !== "none" || isJoined
    ? t("{0} is quoted as Python for you. Write it on its own, outside quotes and comments.", `{{${name}}}`)
    : undefined;
}
