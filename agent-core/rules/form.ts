import { t } from "../locale";
import type { FormText } from "./form-schema";
import type { Argument } from "./schema";
import { argumentNamed } from "./template";

/** What each type of placeholder takes in a typed word. The gates then judge the value. */
const SHAPES = {
  integer: "0[xX][\\da-fA-F]+|\\d+",
  name: "[^/]+?",
  text: ".+?",
  pattern: ".+?",
  signal:
    "\\d{1,2}|(?:SIG)?(?:HUP|INT|QUIT|ILL|TRAP|ABRT|BUS|FPE|KILL|USR[12]|SEGV|PIPE|ALRM|TERM|CHLD|CONT|STOP|TSTP|WINCH|PWR)",
  mode: "[0-7]{1,4}|(?:[ugoa]*[-+=][rwxXst]*,?)+",
  // These start or stop the whole system, and the scripts among them do so whatever they are asked.
  service:
    "(?!(?:rc[SK]?|rc\\.local|halt|reboot|poweroff|single|sendsigs|killprocs|umount\\w*|boot|done|.*\\.target)(?:\\.sh|\\.service)?$)[^/]+",
  // apt removes a package whose name ends in -, and a file has to pass the path gate.
  package: "[A-Za-z\\d][\\w.+:=~@-]*(?<!-|\\.deb|\\.ipk|\\.rpm|\\.apk)",
  path: ".+",
  tree: ".+",
  into: ".+",
};

export type SlotType = keyof typeof SHAPES;

/** A placeholder of a form. */
export interface Slot {
  name: string;
  type: SlotType;
  /** The rule's argument of this name. Without one, the value belongs to the typed line alone. */
  argument?: Argument;
  /** The source of a regular expression. */
  shape: string;
  /** The path that the program takes when none is typed. */
  usual?: string;
}

/** One way to write a word: its fixed texts and its placeholders, in turn. */
export type Spelling = (string | Slot)[];

export type Operand =
  | { kind: "word"; spellings: Spelling[]; repeats: boolean }
  | { kind: "group"; operands: Operand[]; optional: boolean; repeats: boolean };

export interface Option {
  /** With their dashes. */
  names: string[];
  value?: Spelling[];
  /** The value is only ever joined by `=`, so the next word is never a part of the option. */
  joined: boolean;
  required: boolean;
}

export interface Form {
  /** The first is the program. */
  operands: Operand[];
  options: Option[];
  /** The filter that must follow, and the argument that holds its value. */
  piped?: { program: string; slot: Slot };
  /** The rule's own action runs in place of the typed line. */
  alias: boolean;
}

const TOKEN = /\.\.\.|[[\]()]|(?:\{\{.*?\}\}|'[^']*'|(?!\.\.\.)[^\s[\]()])+/g;
const PIECE = /\{\{ *([A-Za-z_][\w-]*)(?::([^=}]+))?(?:=([^}]+))? *\}\}|'([^']*)'|(\|)|((?:(?!\{\{)[^'|])+)|(.)/g;
const OPTION = /^(-[A-Za-z\d]+|--[a-z][\w-]*)(\|(-[A-Za-z\d]+|--[a-z][\w-]*))*(?==|$)/;

class NotationError extends Error {}

export function notationOf(form: FormText): string {
  return typeof form === "string" ? form : form.alias;
}

export function isPath({ type }: Slot): boolean {
  return type === "path" || type === "tree" || type === "into";
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function slotsOf(operands: Operand[]): Slot[] {
  return operands.flatMap((operand) =>
    operand.kind === "group"
      ? slotsOf(operand.operands)
      : operand.spellings.flat().filter((piece) => typeof piece !== "string"),
  );
}

/** The form, or what is wrong with its notation. */
export function parseForm(text: FormText, args: Record<string, Argument>): Form | string {
  try {
    return readForm(text, args);
  } catch (error) {
    if (error instanceof NotationError) return error.message;
    throw error;
  }
}

function readForm(text: FormText, args: Record<string, Argument>): Form {
  const [command = "", filter, ...more] = notationOf(text).split(/\s+\|\s+/);
  const tokens: string[] = command.match(TOKEN) ?? [];
  const options: Option[] = [];

  function readOption(token: string, closer: string | undefined): void {
    const written = OPTION.exec(token)![0];
    const listed = written.split("|");
    const names = listed.flatMap((name) => (name[1] === "-" ? [name] : [...name.slice(1)].map((one) => `-${one}`)));
    const joined = token.length > written.length;
    const takesNext = closer !== undefined && tokens[1] === closer && !OPTION.test(tokens[0]!);
    const value = joined ? token.slice(written.length + 1) : takesNext ? tokens.shift() : undefined;
    if (value !== undefined && names.length > listed.length)
      throw new NotationError(t("{0} is several options, so it cannot take a value. Write them apart.", written));
    const required = closer !== "]";
    // `-bn` asks for both, and `-f|-F` for either.
    const each = required && listed.length === 1 ? names.map((name) => [name]) : [names];
    const spellings = value === undefined ? undefined : readWord(value, args);
    options.push(...each.map((names) => ({ names, value: spellings, joined, required })));
  }

  function readOperands(closer?: string): Operand[] {
    const operands: Operand[] = [];
    for (let token = tokens.shift(); token !== closer; token = tokens.shift()) {
      if (token === undefined || token === "]" || token === ")")
        throw new NotationError(t("A bracket in this form has no partner. Add it, or remove the bracket."));
      const last = operands.at(-1);
      if (token === "...") {
        if (last) last.repeats = true;
      } else if (token === "[" || token === "(") {
        const inner = readOperands(token === "[" ? "]" : ")");
        if (inner.length > 0)
          operands.push({ kind: "group", operands: inner, optional: token === "[", repeats: false });
      } else if (OPTION.test(token)) readOption(token, closer);
      else operands.push({ kind: "word", spellings: readWord(token, args), repeats: false });
    }
    return operands;
  }

  const operands = readOperands();
  if (operands[0]?.kind !== "word" || operands[0].repeats || /^[-[(]/.test(command))
    throw new NotationError(t("A form starts with the name of its program."));
  const piped = filter === undefined ? undefined : readPiped([filter, ...more].join(" | "), args);
  return { operands, options, piped, alias: typeof text !== "string" };
}

function readPiped(text: string, args: Record<string, Argument>): Form["piped"] {
  const [, program, name] = /^(grep|(?:head|tail)(?= -n))(?: -n)? \{\{ *([\w-]+)(?::\w+)? *\}\}$/.exec(text) ?? [];
  if (!program)
    throw new NotationError(
      t("After |, a form may only have one of: {0}.", "grep {{x}}, head -n {{x}}, tail -n {{x}}"),
    );
  const stated = /:\w+ *\}\}$/.test(text);
  const slot = slotOf(name!, stated || argumentNamed(args, name!) ? "text" : undefined, undefined, args);
  return { program, slot };
}

function readWord(token: string, args: Record<string, Argument>): Spelling[] {
  const spellings: Spelling[] = [[]];
  for (const [, name, type, usual, quoted, bar, plain, stray] of token.matchAll(PIECE)) {
    if (stray) throw new NotationError(t("{0} has a quote or placeholder that is never closed. Close it.", token));
    if (bar) spellings.push([]);
    else spellings.at(-1)!.push(name ? slotOf(name, type?.trim(), usual?.trim(), args) : (quoted ?? plain)!);
  }
  if (spellings.some((pieces) => pieces.length === 0))
    throw new NotationError(t("{0} has a | with no word beside it. Add the word, or remove the |.", token));
  if (spellings.some((pieces) => pieces.length > 1 && pieces.some((one) => typeof one !== "string" && isPath(one))))
    throw new NotationError(t("In {0}, a path is only a part of a word. Make it a word of its own.", token));
  if (spellings.some((pieces) => pieces.length > 5))
    throw new NotationError(t("{0} has too many placeholders for one word. Use at most two.", token));
  return spellings;
}

function slotOf(
  name: string,
  stated: string | undefined,
  usual: string | undefined,
  args: Record<string, Argument>,
): Slot {
  const argument = argumentNamed(args, name);
  if (!argument && !stated)
    throw new NotationError(
      t(
        '{0} has no argument. Add "{1}" to "args", or state a type, as in {2}.',
        `{{${name}}}`,
        name,
        `{{${name}:text}}`,
      ),
    );
  const listed = stated?.includes("|") && stated.replace(/,\.\.\.$/, "").split("|");
  const values = listed || (!stated && argument?.type === "enum" && argument.values);
  const type = values ? "text" : (stated ?? typeOf(argument!));
  if (!Object.hasOwn(SHAPES, type))
    throw new NotationError(t('There is no type "{0}". Use one of: {1}.', type, Object.keys(SHAPES).join(", ")));
  const one = values ? values.map(escaped).join("|") : SHAPES[type as SlotType];
  const shape = listed && stated!.endsWith(",...") ? `(?:${one})(?:,(?:${one}))*` : one;
  const slot = { name, type: type as SlotType, argument, shape, usual };
  if (argument?.type === "path" && !isPath(slot))
    throw new NotationError(t("{0} is a path, so its type in a form is path, tree or into.", `{{${name}}}`));
  if (usual !== undefined && !isPath(slot))
    throw new NotationError(t("Only a path has a usual value in a form. Remove it from {0}.", `{{${name}}}`));
  return slot;
}

function typeOf(argument: Argument): SlotType {
  if (argument.type === "path") return argument.recursive ? "tree" : "path";
  return argument.type === "integer" || argument.type === "name" ? argument.type : "text";
}
