import { readFilter, type Filter } from "../../rules/form-filters";
import { withoutSudo } from "../../rules/form-fit";
import { splitLine } from "../../rules/form-line";
import { programName } from "../../rules/form-match";
import type { Rule } from "../../rules/rule";
import { isListed, isProse } from "./evidence";
import { formIndex, type FormIndex } from "./form-index";
import { folderOf, readCommand, within, type TypedStep } from "./read-command";
import { obstructed, unknownProgram, type ShellLine, type Why } from "./shell-line";
import { halfWidth, unwrap, type NamedBoard, type Unwrapped } from "./wrapping";

export type { ShellLine, TypedStep };

const LOOP = /^\s*(for \w+ in|while|until|if) [^;]*; *(do|then) .*\b(done|fi)\b/s;
/** A shell would drop its backslashes, and the board has no such file: `cp C:\work\app /data` means an upload. */
const WINDOWS_PATH = /^(?:[a-z]:\\|\\\\[\w.$-]+\\|\.{1,2}\\)[\p{L}\d]/iu;

/** A request that is a shell line. Either all of it runs, or `shellLine` says why none of it does. */
export interface TypedLine {
  steps: TypedStep[];
  boards: NamedBoard[];
  shellLine?: ShellLine;
}

/**
 * Nothing where the request is a sentence, even one that begins with the name of a program, or one such as "cat config"
 * that names one of the project's `places`.
 */
export function readTypedLine(
  request: string,
  rules: readonly Rule[],
  boards: readonly string[],
  places: readonly string[] = [],
): TypedLine | undefined {
  const names = [...boards, ...places];
  const index = formIndex(rules);
  const unwrapped = unwrap(request, boards);
  const line = unwrapped.text.trim();
  const own = index.ownCommand(line);
  const read = index.isOwnPhrase(request) ? undefined : readLine(unwrapped, index, names);
  if (own && (read ? read.shellLine : /\W/.test(line))) {
    const end = unwrapped.text.length;
    return onBoards([{ rule: own.id, args: {}, start: end - line.length, end }], unwrapped.boards);
  }
  if (!read?.shellLine || !unwrapped.spoken) return read;
  // The last word was no courtesy after all: `dmesg | grep please`.
  const whole = readLine(unwrap(request, boards, true), index, names);
  return whole?.steps.length ? whole : read;
}

/** For a request that no rule matched: it may still be a command that the console could run. */
export function asShellLine(request: string, boards: readonly string[]): ShellLine | undefined {
  const { text, announced } = unwrap(request, boards);
  const { pipelines, obstacle } = splitLine(text);
  const words = pipelines.flat(2);
  const [first] = withoutSudo(words);
  const isMarked = announced || obstacle !== undefined || pipelines.flat().length > 1 || first !== words[0];
  if (!first || !/^[a-z./][\w./+-]*$/.test(first.value) || words.some(isProse)) return undefined;
  if (!isMarked && !/[\d./_-]/.test(first.value)) return undefined;
  return { line: text.trim(), ...(obstacle ? obstructed(obstacle) : unknownProgram(first.value)) };
}

/** The filters that are piped after a sentence, as in "kernel log | grep usb", and where the first `|` stands. */
export function pipedFilters(request: string): { filters: Filter[]; start: number } | undefined {
  const text = halfWidth(request);
  const start = text.search(/\|\s*([ef]?grep|head|tail|wc|sort|uniq)\b/);
  if (start < 0) return undefined;
  const { pipelines, obstacle } = splitLine(text.slice(start + 1));
  const filters = (pipelines[0] ?? []).map(readFilter);
  if (obstacle || pipelines.length !== 1 || !filters.every((one) => "program" in one)) return undefined;
  return { filters, start };
}

function readLine(unwrapped: Unwrapped, index: FormIndex, names: readonly string[]): TypedLine | undefined {
  const { announced, spoken } = unwrapped;
  const isKnown = (name: string): boolean =>
    name === "sudo" || isListed(programName(name)) || index.rulesFor(name).length > 0;
  // Most requests are sentences, and are turned away here with no parsing.
  const [, space = "", first] = /^(\s*)([\w./~(-]+)(?![^\s;&|<>=])/.exec(unwrapped.text) ?? [];
  if (first === undefined) return undefined;
  const program = isKnown(first) || !isKnown(first.toLowerCase()) ? first : first.toLowerCase();
  const text = space + program + unwrapped.text.slice(space.length + first.length);
  if (!isKnown(program) && !announced && !/\s-|^\s*[./(]|[=;$]/.test(text)) return undefined;

  const { pipelines, obstacle } = splitLine(text);
  const words = pipelines.flat(2);
  const isCopy = program === "cp";
  if (
    words.some(
      ({ start, end, value }) => WINDOWS_PATH.test(text.slice(start, end)) || (isCopy && WINDOWS_PATH.test(value)),
    )
  )
    return undefined;
  const refuse = (why: Why): TypedLine => ({
    steps: [],
    boards: unwrapped.boards,
    shellLine: { line: text.trim(), ...why },
  });
  // What does not parse may well be a sentence: "cat the file that's in /tmp".
  const isUnparsed = obstacle?.reason === "syntax" && !/^(&|\|\||\w+=)/.test(obstacle.text);
  if (isUnparsed && LOOP.test(text)) return refuse(obstructed(obstacle));
  if (isUnparsed && !announced && !/\s-\w|\|/.test(text)) return undefined;
  if (obstacle && !isUnparsed && isKnown(program) && !words.some(isProse)) return refuse(obstructed(obstacle));
  // "show uptime" is a sentence, and so is a lone `ifconfig` where there is no Linux. They get a rule's own command.
  const isOneWord = words.length === 1 && !announced;
  if (words.length === 0 || (isOneWord && (index.rulesFor(program).length > 0 ? spoken : !index.onLinux)))
    return undefined;

  const steps: TypedStep[] = [];
  let why = obstacle && obstructed(obstacle);
  let folder: string | undefined;
  for (const [i, pipeline] of pipelines.entries()) {
    const entered = i < pipelines.length - 1 && index.onLinux ? folderOf(pipeline) : undefined;
    if (entered !== undefined) {
      folder = within(folder, entered);
      continue;
    }
    const hasSyntax = pipeline.length > 1 || (obstacle !== undefined && !isUnparsed) || folder !== undefined;
    const read = readCommand(pipeline, { text, folder, announced, spoken, hasSyntax, follows: i > 0 }, index, names);
    if (!read) return undefined;
    if ("reason" in read) why ??= read;
    else steps.push(read);
  }
  return why ? refuse(why) : onBoards(steps, unwrapped.boards);
}

function onBoards(steps: TypedStep[], boards: NamedBoard[]): TypedLine {
  const named = [...new Set(boards.map(({ name }) => name))];
  const onEach = named.flatMap((board) => steps.map((step) => ({ ...step, board })));
  return { steps: named.length > 0 ? onEach : steps, boards };
}
