import type { JSONPath } from "jsonc-parser";
import { t } from "../locale";
import { codeWords } from "./code-words";
import { isPath, notationOf, parseForm, slotsOf, type Form, type Operand, type Slot, type Spelling } from "./form";
import type { FormText } from "./form-schema";
import type { Argument } from "./schema";
import type { Word } from "./shell-words";

export interface FormFinding {
  severity: "error";
  message: string;
  path: JSONPath;
}

interface WithForms {
  forms?: FormText[];
  command?: unknown;
}

export function formFindings(rule: WithForms, args: Record<string, Argument>, at: JSONPath): FormFinding[] {
  return (rule.forms ?? []).flatMap((text, i): FormFinding[] => {
    const message = formFault(text, rule, args);
    const path = [...at, "forms", i, ...(typeof text === "string" ? [] : ["alias"])];
    return message ? [{ severity: "error", message, path }] : [];
  });
}

function formFault(text: FormText, { command }: WithForms, args: Record<string, Argument>): string | undefined {
  const bare = notationOf(text).replace(/\{\{.*?\}\}/g, "");
  if (/[;&<>$`"\\\p{Cc}\p{Cf}]/u.test(bare))
    return t(
      'A form is one command, with none of {0}. Put those in "command", and make the form an alias.',
      '; & < > $ ` " \\',
    );
  const form = parseForm(text, args);
  if (typeof form === "string") return form;
  if (form.alias) return aliasFault(form);
  if (command === undefined)
    return t('Only a rule with a "command" runs a line as typed. Write this form as {0}.', '{ "alias": "…" }');
  const device = repeatedSlots(form.operands).find(({ argument }) => argument?.type === "device");
  if (device)
    return t("Only one device is checked before a command runs. Remove the dots after {0}.", `{{${device.name}}}`);
  return codeFault(form);
}

function repeatedSlots(operands: Operand[]): Slot[] {
  return operands.flatMap((one) =>
    one.repeats ? slotsOf([one]) : one.kind === "group" ? repeatedSlots(one.operands) : [],
  );
}

function aliasFault({ operands, options, piped }: Form): string | undefined {
  const values = options.flatMap(({ value = [] }) => value.flat()).filter((piece) => typeof piece !== "string");
  const lost = [...slotsOf(operands), ...values, ...(piped ? [piped.slot] : [])].find(({ argument }) => !argument);
  if (lost) return t('An alias would drop {0}. Add "{1}" to "args", or take it out.', `{{${lost.name}}}`, lost.name);
  return repeatedSlots(operands).length > 0 ? t("An alias gives each argument one value. Remove the dots.") : undefined;
}

/** Holds a form to what the template gate asks of a command: typed text never chooses the program, nor is it code. */
function codeFault({ operands, options }: Form): string | undefined {
  const slots = new Map<Word, Slot[]>();
  const wordOf = (pieces: Spelling): Word => {
    const text = pieces.map((piece) => (typeof piece === "string" ? piece : "\0")).join("");
    const word: Word = { text, placeholders: [], variables: [] };
    slots.set(
      word,
      pieces.filter((piece) => typeof piece !== "string"),
    );
    return word;
  };
  const flat = (all: Operand[]): Spelling[] =>
    all.flatMap((one) => (one.kind === "group" ? flat(one.operands) : one.spellings));
  const rest = flat(operands.slice(1)).map(wordOf);
  const valued = options.flatMap(({ names, value = [] }) =>
    names.flatMap((name) => value.map((pieces) => [wordOf([name]), wordOf(pieces)])),
  );
  const isNumber = (word: Word): boolean => slots.get(word)?.every(({ type }) => type === "integer") === true;
  for (const program of flat(operands.slice(0, 1)).map(wordOf)) {
    const lines = [[], ...valued].map((option) => [program, ...option, ...rest]);
    const holdsNumber = (word: Word): boolean => word.text.includes("\0") && isNumber(word);
    for (const { word, role } of lines.flatMap((words) => codeWords({ words, writes: [], input: [] }, holdsNumber))) {
      const typed = slots.get(word) ?? [];
      // `/etc/init.d/{{service}}` can only choose among the programs of one folder.
      const inFixedFolder = /^(\/[\w.-]+)+\/[\w.\0-]+$/.test(word.text) && !/\/s?bin\/\0+$/.test(word.text);
      const isName = (slot: Slot): boolean => !isPath(slot) && slot.type !== "text" && slot.type !== "pattern";
      if (typed.length === 0 || (role === "program" ? inFixedFolder && typed.every(isName) : isNumber(word))) continue;
      return t("{0} would be run as a program or as code. Write that word out in the form.", `{{${typed[0]!.name}}}`);
    }
  }
  return undefined;
}
