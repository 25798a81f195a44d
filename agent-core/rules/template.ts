import { t } from "../locale";
import { isFollowed } from "../shells/prompt/dialects";
import { callsAround, evaluatorAround } from "./calls";
import { assignments, codeWords, type CodeWord } from "./code-words";
import { choicesOf, chooseWords, optionalWordsIn } from "./optional-words";
import type { ProbeDefinition } from "./probe-schema";
import { pythonPlaceholders, whyLiteralFails } from "./python-template";
import type { Argument, CommandText } from "./schema";
import { readScript, type Placeholder, type Script, type Word } from "./shell-words";
import { VALUE_FORMS } from "./value-forms";

export interface TemplateFault {
  kind: "syntax" | "no-argument" | "form" | "quoting" | "recursive";
  message: string;
  placeholder?: Placeholder;
}

type Arguments = Record<string, Argument>;

export function templateText(command: CommandText): string {
  return (typeof command === "string" ? command : command.join("\n")).replaceAll("\r\n", "\n");
}

export function argumentNamed(args: Arguments, name: string): Argument | undefined {
  return Object.hasOwn(args, name) ? args[name] : undefined;
}

/** Every reason why this template may not be filled with these arguments, and with what these probes find. */
export function templateFaults(
  template: string,
  given: Arguments,
  probes: Record<string, ProbeDefinition> = {},
  shell = "posix",
): TemplateFault[] {
  // What a board answers is trusted no more than typed text.
  const args = {
    ...Object.fromEntries(Object.keys(probes).map((name) => [name, { type: "text" } as const])),
    ...given,
  };
  // These could make a card or a terminal show something other than what runs.
  if (/[^\P{Cc}\n\t]|\p{Bidi_Control}/u.test(template)) {
    return [
      { kind: "syntax", message: t("This command holds a control character. Remove it, or have printf make it.") },
    ];
  }
  if (shell === "micropython") return faultsInPython(template, args);
  const groups = optionalWordsIn(template, given);
  // Leaving an option out can make the next word a script, so each choice must be sound.
  const faults = choicesOf(groups).map((kept) =>
    faultsIn(
      chooseWords(template, groups, (group) => kept.includes(group), true),
      args,
      probes,
      shell,
    ),
  );
  return faults.find((some) => some.length > 0) ?? [];
}

function faultsInPython(template: string, args: Arguments): TemplateFault[] {
  return pythonPlaceholders(template).flatMap((placeholder) => {
    const argument = argumentNamed(args, placeholder.name);
    const message = argument && whyLiteralFails(template, placeholder, argument);
    const fault = message
      ? { kind: "quoting" as const, message }
      : faultOf(placeholder, argument, undefined, new Set(), template);
    return fault ? [{ ...fault, placeholder }] : [];
  });
}

/** A firmware's shell has no subshells or assignments: `get({{key}})` and `AT+NAME={{name}}` each name their command. */
function namesCommand(template: string, { start }: Placeholder, argument: Argument | undefined): boolean {
  if (argument?.type === "enum" || argument?.type === "integer") return true;
  if (evaluatorAround(template, start)) return false;
  return callsAround(template, start).length > 0 || /(^|\n) *[^\s{;]+=\S*$/.test(template.slice(0, start));
}

function faultsIn(
  template: string,
  args: Arguments,
  probes: Record<string, ProbeDefinition>,
  shell: string,
): TemplateFault[] {
  const script = readScript(template);
  if (script.broken && script.placeholders.length > 0) {
    return [{ kind: "syntax", message: t("A quote or bracket in this command is never closed. Close it.") }];
  }
  const asCode = usedAsCode(script, args);
  const skipped = new Set(script.placeholders.filter(({ form }) => form === "skip").map(({ name }) => name));
  return script.placeholders.flatMap((placeholder) => {
    const code = asCode.get(placeholder);
    // A lookup is Boardsay's own code, and may well find the program to run.
    const isFoundProgram = code?.role === "program" && probes[placeholder.name]?.lookup !== undefined;
    const argument = argumentNamed(args, placeholder.name);
    const isValue = code?.role === "program" && !isFollowed(shell) && namesCommand(template, placeholder, argument);
    const fault = faultOf(placeholder, argument, isFoundProgram || isValue ? undefined : code, skipped, template);
    return fault ? [{ ...fault, placeholder }] : [];
  });
}

function faultOf(
  placeholder: Placeholder,
  argument: Argument | undefined,
  code: CodeWord | undefined,
  skipped: Set<string>,
  template: string,
): TemplateFault | undefined {
  const shown = `{{${placeholder.name}}}`;
  if (!argument)
    return {
      kind: "no-argument",
      message: t('{0} has no argument. Add "{1}" to "args", or fix the name.', shown, placeholder.name),
    };
  const recursive = argument.type === "path" && argument.recursive === true;
  const forms = [
    ...Object.keys(VALUE_FORMS).filter((form) => VALUE_FORMS[form]!.types.includes(argument.type)),
    ...(recursive && placeholder.quoting === "none" ? ["skip"] : []),
  ];
  if (placeholder.form && !forms.includes(placeholder.form)) {
    return {
      kind: "form",
      message: t(
        '{0} has no form "{1}" here. Its forms are: {2}.',
        shown,
        placeholder.form,
        forms.join(", ") || t("none"),
      ),
    };
  }
  if (recursive && !skipped.has(placeholder.name)) {
    const example = `find -H ${shown} {{${placeholder.name}:skip}} -type f -print`;
    return {
      kind: "recursive",
      message: t("A recursive path must leave out denied files. Go through it like this: {0}", example),
    };
  }
  if (argument.type === "path" && argument.glob && !standsAlone(placeholder, template)) {
    return {
      kind: "quoting",
      message: t('{0} has "glob", so it can become several words. Make it a word of its own, with no quotes.', shown),
    };
  }
  const message = whyQuotingFails(shown, placeholder, argument, code);
  return message ? { kind: "quoting", message } : undefined;
}

function standsAlone({ start, end, quoting }: Placeholder, template: string): boolean {
  return quoting === "none" && /[^<>\s][ \t]+$/.test(template.slice(0, start)) && /[\s;&|)]/.test(template[end] ?? " ");
}

function whyQuotingFails(
  shown: string,
  { construct }: Placeholder,
  { type }: Argument,
  code?: CodeWord,
): string | undefined {
  if (code?.role === "program") {
    return t(
      "{0} stands as the program, so typed text would choose what runs. Name the program in the command.",
      shown,
    );
  }
  if (code?.role === "shell-code") {
    return t(
      "Quoting would not hold for {0}: {1} reads it as code. Pass it as an argument, as in sh -c 'ls \"$1\"' sh {0}",
      shown,
      code.under,
    );
  }
  // Digits mean nothing to a shell or a script, wherever they stand.
  if (type === "integer") return undefined;
  if (code)
    return t(
      "Quoting would not hold for {0}: {1} reads it as its script. Pass it as data, as with awk -v.",
      shown,
      code.under,
    );
  if (construct === "backticks")
    return t("Quoting would not hold for {0} between backticks. Use $( ) in their place.", shown);
  if (construct)
    return t(
      "Quoting would not hold for {0} in a comment, a here-document or an expansion, or after \\ or $. Make it a word of its own.",
      shown,
    );
  return undefined;
}

/** Follows placeholders through variables too: `x={{name}}; eval $x`. */
function usedAsCode(script: Script, args: Arguments): Map<Placeholder, CodeWord> {
  const held = new Map<string, Set<Placeholder>>();
  const reach = (word: Word): Placeholder[] => [
    ...word.placeholders,
    ...word.variables.flatMap((name) => [...(held.get(/^[1-9*]/.test(name) ? "@" : name) ?? [])]),
  ];
  const allAre = (word: Word, ...types: Argument["type"][]): boolean =>
    reach(word).length > 0 &&
    reach(word).every(({ name }) => types.some((type) => type === argumentNamed(args, name)?.type));
  const found = new Map<Placeholder, CodeWord>();
  for (const command of script.commands) {
    for (const [variable, words] of assignments(command)) {
      held.set(variable, new Set([...(held.get(variable) ?? []), ...words.flatMap(reach)]));
    }
    for (const code of codeWords(command, (word) => allAre(word, "integer"))) {
      // `/etc/init.d/{{service}}` can only choose among the programs of one folder.
      const inFixedFolder = /^(\/[\w.-]+)+\/[\w.\0-]+$/.test(code.word.text) && !/\/s?bin\/\0$/.test(code.word.text);
      if (code.role === "program" && inFixedFolder && allAre(code.word, "name", "enum", "integer")) continue;
      for (const placeholder of reach(code.word)) found.set(placeholder, code);
    }
  }
  return found;
}
