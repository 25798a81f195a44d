import { readScript, type Quoting } from "../rules/shell-words";
import { inForm } from "../rules/value-forms";
import { quote, singleQuoted } from "./quote";

interface Options {
  quoted?: (value: string, around: Quoting) => string;
  /** Shell text for a placeholder that is not one plain value. */
  textFor?: (name: string, form: string | undefined, around: Quoting) => string | undefined;
}

/** Fills a template that has no faults. An argument with no value gives no word. */
export function render(
  template: string,
  values: Map<string, string>,
  { quoted = quote, textFor }: Options = {},
): string {
  let command = "";
  let at = 0;
  for (const { name, form, start, end, quoting } of readScript(template).placeholders) {
    const value = values.has(name) ? inForm(values.get(name)!, form) : undefined;
    // Bare, the 1 of `echo 1>file` would be read as a file descriptor.
    const beforeRedirection = quoting === "none" && /[<>]/.test(template[end] ?? "");
    const plain = value === undefined ? "" : beforeRedirection ? singleQuoted(value) : quoted(value, quoting);
    const text = textFor?.(name, form, quoting) ?? plain;
    command += template.slice(at, start) + text;
    // A word that is left out takes its space with it.
    at = text === "" && quoting === "none" && /[^\\] $/.test(command) && template[end] === " " ? end + 1 : end;
  }
  return (command + template.slice(at)).trim();
}
