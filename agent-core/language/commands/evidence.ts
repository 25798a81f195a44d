import { isPath } from "../../rules/form";
import type { Fit } from "../../rules/form-fit";
import type { TypedWord } from "../../rules/form-line";
import { programName } from "../../rules/form-match";
import { KINDS, LONE_PROGRAMS, OTHER_PROGRAMS, PATH_PROGRAMS, PROGRAMS, PROSE, SUBCOMMANDS, VERBS } from "./programs";

const HAN = /\p{Script=Han}/u;
/** Chinese that runs on from a path, as in /data下有什么, or the punctuation of a sentence. */
const RUNS_ON = /[A-Za-z\d]\p{Script=Han}+$|^[^/.]*\p{Script=Han}[^/.]*$|^\p{Script=Han}+\/|[，。？！：、]|[,:]$/u;

export function isListed(program: string): boolean {
  return [PROGRAMS, LONE_PROGRAMS, PATH_PROGRAMS, OTHER_PROGRAMS].some((programs) => programs.has(program));
}

function isOption({ value, quoted }: TypedWord): boolean {
  return !quoted && /^--?[A-Za-z\d][^\s\p{Script=Han}]*$/u.test(value);
}

function isPlainWord({ value, quoted }: TypedWord): boolean {
  return !quoted && /^[A-Za-z]+$/.test(value);
}

export function isProse({ value, quoted }: TypedWord): boolean {
  return quoted ? /^[a-z]+'[a-z]+$/i.test(value) : PROSE.has(value.toLowerCase()) || RUNS_ON.test(value);
}

/**
 * A sentence can fit a form by chance: "rm old logs", "grep error in /var/log", "ping the gateway".
 * `certain` says that the line around the command is shell already.
 */
export function readsAsSentence(
  { words, fillings, operands }: Fit,
  certain: boolean,
  boards: readonly string[],
): boolean {
  const sure = certain || words.some(isOption);
  const values = fillings.filter(({ ofOption }) => !ofOption);
  const program = words[0]!.value;
  const hasSubcommand = operands.length - 1 > values.length;
  if (
    fillings.some(
      ({ slot, word }) => slot.type !== "pattern" && !words[word]!.quoted && RUNS_ON.test(words[word]!.value),
    )
  )
    return true;
  return values.some(({ slot, word }) => {
    const typed = words[word]!;
    const several = values.filter((other) => other.slot === slot).length > 1;
    if (typed.quoted || slot.type === "integer") return false;
    if (slot.type === "pattern") return !sure && isProse(typed);
    if (slot.type === "text") return isProse(typed) && !sure && !typed.value.match(/^(on|no)$/);
    if (isProse(typed) || (several && KINDS.has(typed.value))) return true;
    if (!isPath(slot))
      return !sure && !hasSubcommand && VERBS.has(program) && (isPlainWord(typed) || boards.includes(typed.value));
    if (sure)
      return (
        several && isPlainWord(typed) && values.some((other) => other.slot === slot && !isPlainWord(words[other.word]!))
      );
    return isPlainWord(typed) || /^\d+$/.test(typed.value) || HAN.test(typed.value.at(-1)!);
  });
}

/** Whether words that fit no form are a command all the same. `hasForms` says that some rule knows the program. */
export function looksLikeCommand(words: TypedWord[], hasForms: boolean, syntax: boolean, announced: boolean): boolean {
  const [first, ...rest] = words;
  if (!first || first.quoted) return false;
  const program = programName(first.value);
  if (!/^[\w./~+-]+$/.test(program)) return false;
  const isKnown = hasForms || isListed(program);
  const hasOption = rest.some(isOption);
  if (program === "echo" || program === "printf") return syntax || !rest.some(isProse);
  // These words of `ip`, `ethtool`, `date` and their like are English too.
  const prose = rest.filter((word) => isProse(word) && !/^(on|via|to|from|show|now|failed)$/.test(word.value));
  const isCommandWord = Object.hasOwn(SUBCOMMANDS, program) && SUBCOMMANDS[program]!.test(rest[0]?.value ?? "");
  if (prose.length > 0 && !(syntax && isKnown && hasOption)) return false;
  if (isCommandWord || program.startsWith("./")) return true;
  if (rest.some((word) => word.value === "on") && rest.at(-2)?.value === "on" && !syntax) return false;
  if (PROGRAMS.has(program)) return hasOption || syntax || !rest.some(isProse) || program !== "ifconfig";
  if (rest.some(isProse) && !hasOption) return false;
  if (isKnown && (hasOption || syntax)) return true;
  if (rest.length === 0 && LONE_PROGRAMS.has(program)) return true;
  if (PATH_PROGRAMS.has(program)) return /^[/~.]/.test(rest[0]?.value ?? "") || (program === "cd" && rest.length === 1);
  if (program === "service") return /^(disable|(force-)?reload|try-restart)$/.test(rest[1]?.value ?? "");
  if (program.startsWith("/")) return syntax || announced || hasOption || (hasForms && rest.length === 1);
  return (announced && isKnown) || (/^[a-z]/.test(program) && /^--?[A-Za-z]/.test(rest[0]?.value ?? ""));
}
