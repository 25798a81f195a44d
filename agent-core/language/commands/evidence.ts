import { isPath } from "../../rules/form";
import type { Fit } from "../../rules/form-fit";
import type { TypedWord } from "../../rules/form-line";
import { programName, type Filling } from "../../rules/form-match";
import {
  FILE_PROGRAMS,
  LONE_PROGRAMS,
  OTHER_PROGRAMS,
  PATH_PROGRAMS,
  PROGRAMS,
  PROSE,
  SUBCOMMANDS,
  VERBS,
} from "./programs";

/** Chinese that runs on from a path, as in /data下有什么, or the punctuation of a sentence. */
const RUNS_ON = /[A-Za-z\d]\p{Script=Han}+$|^[^/.]*\p{Script=Han}[^/.]*$|^\p{Script=Han}+\/|[，。？！：、]|[,:]$/u;
/** After a name, these make a remark of the line: "rmmod foo hangs", "killall webui processes". */
const AFTER_NAME =
  /(ed|ing|ly)$|^(hang|hung|crash|freeze|froze|die|error|segfault|time|take|took|block|stall|panic|oops|broke|break|slow|stuck|ok|fine|twice|first|too|daemon|driver|module|process|service)(e?s)?$/;
/** These are words of `ip`, `ethtool`, `shutdown` and their like, too. */
const ALSO_OPERANDS = /^(on|via|to|from|show|now|failed)$/;

/** What is known of a command from the line around it. */
export interface Setting {
  /** A prompt, backticks or "run" stand before it. */
  announced: boolean;
  /** Words such as "show" or "please" stand around it. */
  spoken: boolean;
  /** It has a pipe, a redirection or a substitution. */
  hasSyntax: boolean;
}

export function isListed(program: string): boolean {
  return [PROGRAMS, LONE_PROGRAMS, PATH_PROGRAMS, OTHER_PROGRAMS].some((programs) => programs.has(program));
}

export function isProse({ value, quoted }: TypedWord): boolean {
  return !quoted && (PROSE.has(value.toLowerCase()) || RUNS_ON.test(value));
}

function isOption({ value, quoted }: TypedWord): boolean {
  return !quoted && /^--?[A-Za-z\d][^\s\p{Script=Han}]*$/u.test(value);
}

function isPlainWord({ value, quoted }: TypedWord): boolean {
  return !quoted && /^[A-Za-z]+$/.test(value);
}

/** A sentence can fit a form by chance: "rm old logs", "grep error in /var/log", "ping the gateway". */
export function readsAsSentence(
  fit: Fit,
  { announced, spoken, hasSyntax }: Setting,
  names: readonly string[],
): boolean {
  const { words, fillings, operands } = fit;
  const isShell = announced || hasSyntax || fit.sudo || words.some(isOption);
  const values = fillings.filter(({ ofOption }) => !ofOption);
  const isVerb = VERBS.has(words[0]!.value) && operands.length - 1 <= values.length;

  const isSought = ({ value }: TypedWord): boolean => words[0]!.value === "which" && isListed(value);
  // In "show file /tmp/a", file is no program.
  if (spoken && !isShell && PATH_PROGRAMS.has(words[0]!.value)) return true;

  function isDoubtful({ slot, word, ofOption }: Filling): boolean {
    const typed = words[word]!;
    if (typed.quoted || slot.type === "integer") return false;
    if (slot.type === "pattern" || slot.type === "text") return !isShell && isProse(typed) && typed.value !== "no";
    if (ofOption) return RUNS_ON.test(typed.value);
    if (isProse(typed)) return true;
    const alike = values.filter((other) => other.slot === slot);
    if (!isPath(slot)) {
      const isRemark = alike[0]!.word !== word && AFTER_NAME.test(typed.value);
      return (
        isRemark || (!isShell && isVerb && ((isPlainWord(typed) && !isSought(typed)) || names.includes(typed.value)))
      );
    }
    // Even after an option, a plain word beside another path is more often English than a file.
    if (alike.length > 1 && isPlainWord(typed)) return true;
    if (isShell) return false;
    if (names.includes(typed.value.toLowerCase()) || names.includes(typed.value)) return true;
    // "ls logs" names a file, but "tail messages" and "df usage" say what is wanted.
    if (isPlainWord(typed)) return spoken || !FILE_PROGRAMS.has(words[0]!.value);
    return /^\d+$|\p{Script=Han}$/u.test(typed.value);
  }

  return fillings.some(isDoubtful);
}

/** Whether words that fit no form are a command all the same. `hasForms` says that some rule knows the program. */
export function looksLikeCommand(
  words: TypedWord[],
  hasForms: boolean,
  { announced, spoken, hasSyntax }: Setting,
): boolean {
  const [first, ...rest] = words;
  const program = programName(first?.value ?? "");
  if (!/^[\w./~+-]+$/.test(program)) return false;
  const isKnown = hasForms || isListed(program);
  const hasOption = rest.some(isOption);
  const [operand = "", second = ""] = rest.map(({ value }) => value);
  if (program === "echo" || program === "printf") return hasSyntax || !rest.some(isProse);
  const isWordy = rest.some((word) => isProse(word) && !ALSO_OPERANDS.test(word.value));
  if (isWordy && !(hasSyntax && isKnown && hasOption)) return false;
  // "… on rack-9" names a board that is not known, and that has to be asked about.
  if (rest.at(-2)?.value === "on" && !hasSyntax) return false;
  if (program.startsWith("./") || SUBCOMMANDS.get(program)?.test(`${operand} ${second}`.trim())) return true;
  if (isKnown && (hasOption || hasSyntax)) return true;
  if (PROGRAMS.has(program)) return !/^(on|to|from|up)$/.test(operand) && !(hasForms && rest.some(isProse));
  // In "show file /tmp/a", file is no program.
  if ((rest.some(isProse) || (spoken && !announced)) && !hasOption && !hasSyntax) return false;
  if (rest.length === 0 && LONE_PROGRAMS.has(program)) return true;
  if (PATH_PROGRAMS.has(program)) return /^[/~.]/.test(operand) || (program === "cd" && rest.length === 1);
  if (program.startsWith("/")) return hasSyntax || announced || hasOption || (hasForms && rest.length === 1);
  return (announced && isKnown) || (/^[a-z]/.test(program) && /^--?[A-Za-z]/.test(operand));
}
