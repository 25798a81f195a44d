import { posix } from "node:path";
import { t } from "../locale";
import { isPath, slotsOf, type Slot } from "../rules/form";
import { readFilter, type Filter } from "../rules/form-filters";
import { argsOf, fitOf, type Fit } from "../rules/form-fit";
import { spelt, splitLine, type TypedWord } from "../rules/form-line";
import { programName, type Filling } from "../rules/form-match";
import type { Rule } from "../rules/rule";
import type { Argument } from "../rules/schema";
import { argumentGate, argumentRefusal, shown } from "./argument-gate";
import { patternGate } from "./filter-gate";
import type { Below, NamedFile, TypedPath, TypedPaths } from "./form-paths";
import { quote } from "./quote";
import { templateRefusal, type Refusal } from "./refusal";

/** A typed line that fits a form of its rule, with the step's arguments put into it. */
export interface TypedCommand {
  fit: Fit;
  /** The operand of a `cd` before it. */
  folder?: string;
  words: string[];
  /** By the place of their word. Those that the program takes unasked come last. */
  paths: Map<number, TypedPath>;
  piped?: Filter & { name: string };
}

/** Going through a folder, these handle a link itself, and never open what it leads to. A lean BusyBox's chown does. */
const FOLLOW_NO_LINKS = new Set(["chmod", "cp", "du", "find", "ls", "mv", "rm"]);

/** The template gate and the argument gate for a typed line. Nothing that `language` made of it is taken on trust. */
export function readTyped(rule: Rule, line: string, given: Record<string, string>): TypedCommand | Refusal | string[] {
  const { pipelines, obstacle } = splitLine(line);
  const [cd, operand, surplus] = pipelines.length === 2 && pipelines[0]!.length === 1 ? pipelines[0]![0]! : [];
  const folder = cd?.value === "cd" && !surplus && rule.shell === "posix" ? operand?.value : undefined;
  const pipeline = pipelines.length === (folder === undefined ? 1 : 2) && !obstacle ? pipelines.at(-1)! : [];
  const fit = fitOf([rule], pipeline);
  if (!("rule" in fit) || fit.form.alias || pipeline.length !== (fit.piped ? 2 : 1)) {
    const reason = t('none of its "forms" covers the line {0}.', shown(line));
    return templateRefusal(rule.id, reason);
  }
  const typed = argsOf(fit);
  const stranger = Object.keys(given).find((name) => given[name] && !Object.hasOwn(typed, name));
  if (stranger !== undefined) {
    const reason = t("the typed command has no place for it. Type the command again, with this value in it.");
    return argumentRefusal(stranger, given[stranger]!, reason);
  }
  const missing = Object.keys(typed).filter((name) => typed[name] && !(Object.hasOwn(given, name) && given[name]));
  if (missing.length > 0) return missing;

  const words = fit.words.map(({ value }) => value);
  const paths = new Map<number, TypedPath>();
  const names = new Map([...fit.named].flatMap(([name, all]) => all.map((filling) => [filling, name] as const)));
  const dropped = new Set<number>();
  // From the right, so that an edit moves no offset that is still needed.
  for (const filling of fit.fillings.toReversed()) {
    const { slot, word, at, repeats } = filling;
    const name = names.get(filling) ?? slot.name;
    const edited = names.has(filling) && given[name] !== typed[name];
    if (edited && fit.named.get(name)![0] !== filling) dropped.add(word);
    const value = edited ? given[name]! : filling.value;
    const refusal = valueGate(name, filling, value, edited, words.includes("--"));
    if (refusal) return refusal;
    const written = edited && slot.argument && "hex" in slot.argument ? `0x${Number(value).toString(16)}` : value;
    words[word] = words[word]!.slice(0, at) + written + words[word]!.slice(at + filling.value.length);
    if (isPath(slot))
      paths.set(word, pathOf(rule, name, slot, edited ? editedPath(slot, value) : fit.words[word]!, repeats));
  }
  const unasked = slotsOf(fit.form.operands).filter(
    (slot) => slot.usual && !fit.fillings.some((one) => one.slot === slot),
  );
  for (const [i, slot] of unasked.entries())
    paths.set(words.length + i, pathOf(rule, slot.name, slot, { value: slot.usual! }, false));
  const filter = fit.piped && (readFilter(pipeline[1]!) as Filter);
  const piped = filter && { ...filter, name: fit.piped!.name, value: given[fit.piped!.name]! };
  const kept = words.filter((_, i) => !dropped.has(i) || paths.size > 0);
  return { fit, folder, words: kept, paths: new Map([...paths].sort(([a], [b]) => a - b)), piped };
}

function valueGate(
  name: string,
  { slot, ofOption, at }: Filling,
  value: string,
  edited: boolean,
  ended: boolean,
): Refusal | undefined {
  if (slot.type === "pattern") return patternGate(name, value, ofOption || (ended && !edited));
  const own = slot.type === "signal" ? undefined : slot.argument;
  const shape: Argument = { type: isPath(slot) ? "path" : ["name", "service"].includes(slot.type) ? "name" : "text" };
  // The program reads an option's value as a value, dash or no dash: `journalctl --since -1h`.
  const plain = ofOption && !own && !isPath(slot) ? value.replace(/^-+/, "") : value;
  const verdict = [own ?? shape, shape]
    .map((one) => argumentGate(name, one, plain))
    .find((one) => typeof one === "object");
  if (verdict ?? !edited) return verdict;
  if (new RegExp(`^(${slot.shape})$`, "s").test(value) && !(at > 0 && value === "")) return undefined;
  const reason = t("the typed command has no place for it. Type the command again, with this value in it.");
  return argumentRefusal(name, value, reason);
}

function editedPath({ argument }: Slot, value: string): Pick<TypedWord, "value" | "glob" | "home"> {
  const isPattern = argument?.type === "path" && argument.glob && /[*?]/.test(value);
  const glob = isPattern ? value.split(/([*?])/).map((text, i) => ({ text, wild: i % 2 === 1 })) : undefined;
  return { value, glob, home: /^~(\/|$)/.test(value) };
}

function pathOf(
  rule: Rule,
  argument: string,
  slot: Slot,
  word: Pick<TypedWord, "value" | "glob" | "home">,
  repeats: boolean,
): TypedPath {
  const stated = slot.argument?.type === "path" ? slot.argument.access : undefined;
  const { value, glob, home } = word;
  return { argument, slot, value, glob, home, repeats, access: stated ?? (rule.risk === "read" ? "read" : "write") };
}

/** The line for a POSIX shell. Its paths go through their gate on the way, which `gate` then tells of. */
export function posixText({ fit, folder, words, paths }: TypedCommand, gate: TypedPaths): string {
  const before = folder === undefined ? "" : `cd ${gate.enter(folder)} && `;
  const byWord = new Map([...paths].map(([word, path]) => [word, gate.filesOf(path)]));
  if (programName(words[0]!) === "ln") keepLinkRelative(byWord);
  const files = [...byWord.values()].flat();
  const landings = gate.landingsOf(files);
  const real = gate.judge([...files, ...landings]);
  const texts = words.map(
    (value, i) =>
      byWord
        .get(i)
        ?.map(({ word }) => word)
        .join(" ") ?? fixedText(fit, value, i),
  );
  const trees = files.filter(({ from }) => from.slot.type === "tree");
  if (trees.length === 0 || !real || gate.refusal) return before + texts.join(" ");

  const program = programName(words[0]!);
  const look = (file: NamedFile, linksMatter: boolean): Below => gate.below(file, real.get(file.path)!, linksMatter);
  // A copy is written through any link that is already in its place.
  const all = [
    ...trees.map((file) => look(file, !FOLLOW_NO_LINKS.has(program))),
    ...landings.map((file) => look(file, true)),
  ];
  const guarded = all.find(({ skip, hasLinks }) => skip !== "" || hasLinks);
  if (!guarded) return before + texts.join(" ");
  if (!/^[ef]?grep$/.test(program)) {
    const reason = guarded.hasLinks
      ? t("it holds a symbolic link, which {0} could follow. Name the files themselves.", program)
      : t("it holds files that are always denied, such as private keys. Name the other files.");
    gate.refuse(guarded.file, reason);
    return before + texts.join(" ");
  }
  gate.notes.push(t("This folder holds links or denied files, so find picks the files for grep."));
  const skips = [...new Set(all.map(({ skip }) => skip))].filter(Boolean);
  const starts = all.map(({ file, real }) => (skips.some((skip) => skip.includes("-path")) ? quote(real) : file.word));
  const rest = texts.filter((_, i) => i > 0 && !byWord.has(i));
  return before + ["find -H", ...starts, ...skips, "-type f -exec", texts[0], "-H", ...rest, "{} +"].join(" ");
}

/** A symbolic link holds its target as text, which is read from the link's own folder. */
function keepLinkRelative(byWord: Map<number, NamedFile[]>): void {
  const link = [...byWord.values()].at(-1)?.[0];
  for (const [word, [file]] of byWord) {
    if (!link || !file || file === link || file.from.home || file.from.glob || file.from.value.startsWith("/"))
      continue;
    const { value } = file.from;
    byWord.set(word, [{ ...file, word: quote(value), path: posix.resolve(posix.dirname(link.path), value) }]);
  }
}

/** A wildcard stays live only in a path that the form itself spells out, such as /sys/class/leds/*. */
function fixedText({ words, fillings }: Fit, value: string, at: number): string {
  const { glob } = words[at]!;
  const isForms = glob && value.startsWith("/") && !fillings.some(({ word }) => word === at);
  return isForms ? glob.map(({ text, wild }) => (wild ? text : quote(text))).join("") : spelt(value);
}
