import { notationOf } from "../../rules/form";
import { programName } from "../../rules/form-match";
import type { Rule } from "../../rules/rule";

/** Finds the few rules that a line could fit, so that no other rule's forms are ever parsed. */
export interface FormIndex {
  /** Some rule is for Linux. */
  onLinux: boolean;
  /** The rules that run a program of the user's own. */
  programs: Rule[];
  rulesFor: (program: string) => Rule[];
  /** A team's own keyword or example means what the team says that it means. */
  isOwnPhrase: (request: string) => boolean;
  /** The line is, letter for letter, the command of one of the team's rules. */
  ownCommand: (line: string) => Rule | undefined;
}

const indexes = new WeakMap<readonly Rule[], FormIndex>();

function keyOf(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

/** `/etc/init.d/S50app` is filed under its folder, since a form may leave the name open. */
function shelfOf(program: string): string {
  return programName(program).replace(/\/[^/]*$/, "/");
}

export function formIndex(rules: readonly Rule[]): FormIndex {
  const known = indexes.get(rules);
  if (known) return known;
  const byProgram = new Map<string, Set<Rule>>();
  const phrases = new Set<string>();
  const commands = new Map<string, Rule>();
  for (const rule of rules) {
    for (const form of rule.forms ?? []) {
      const [first = ""] = notationOf(form)
        .replace(/\{\{.*?\}\}|'/g, "")
        .split(/\s/, 1);
      for (const shelf of first.split("|").map(shelfOf))
        byProgram.set(shelf, (byProgram.get(shelf) ?? new Set<Rule>()).add(rule));
    }
    if (rule.origin.layer === "built-in" || rule.forms) continue;
    for (const phrase of [...rule.keywords, ...(rule.examples ?? [])])
      phrases.add(keyOf(typeof phrase === "string" ? phrase : phrase.text));
    if (typeof rule.command === "string" && !rule.command.includes("{{")) commands.set(rule.command.trim(), rule);
  }
  const index: FormIndex = {
    onLinux: rules.some(({ shell, command }) => shell === "posix" && command !== undefined),
    programs: rules.filter(({ program }) => program),
    rulesFor: (program) => [...(byProgram.get(shelfOf(program)) ?? [])],
    isOwnPhrase: (request) => phrases.has(keyOf(request)),
    ownCommand: (line) => commands.get(line.trim()),
  };
  indexes.set(rules, index);
  return index;
}
