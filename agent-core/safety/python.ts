import { pythonPlaceholders } from "../rules/python-template";
import type { Argument } from "../rules/schema";
import { inForm } from "../rules/value-forms";

/** Fills a template that has no faults with Python literals. An argument with no value is None. */
export function renderPython(template: string, values: Map<string, string>, args: Record<string, Argument>): string {
  return pythonPlaceholders(template)
    .reduceRight(
      (text, { name, form, start, end }) =>
        text.slice(0, start) + literal(values.get(name), form, args[name]) + text.slice(end),
      template,
    )
    .trim();
}

function literal(given: string | undefined, form: string | undefined, argument: Argument | undefined): string {
  if (argument?.type === "flag") return given === undefined ? "False" : "True";
  if (given === undefined) return "None";
  const value = inForm(given, form);
  const isNumber = (argument?.type === "integer" || argument?.type === "enum") && /^(-?\d+|0x[\da-f]+)$/i.test(value);
  // Python takes no leading zero. Every JSON string is a Python string too.
  return isNumber ? value.replace(/^(-?)0+(?=\d)/, "$1") : JSON.stringify(value);
}
