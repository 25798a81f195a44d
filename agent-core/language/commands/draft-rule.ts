import { LONGEST_PHRASE } from "../../rules/word-schema";
import { formFindings } from "../../rules/form-faults";
import { withoutSudo } from "../../rules/form-fit";
import { splitLine } from "../../rules/form-line";
import { programName } from "../../rules/form-match";
import type { Argument, RuleDefinition } from "../../rules/schema";

export type DraftedRule = Omit<RuleDefinition, "id">;

/**
 * A rule that runs this line when it is typed again. Nothing is known of what the line does, so its risk is "change".
 * In a single plain command each path becomes an argument, which the path gate then judges.
 */
export function draftRule(line: string, shell = "posix"): DraftedRule {
  const text = line.trim();
  const { pipelines, obstacle } = splitLine(text);
  const commands = pipelines.flat();
  const words = withoutSudo(commands[0] ?? []);
  const names = words.map(({ value }) => programName(value)).filter((one) => /^[a-z][\w.-]*$/i.test(one));
  const title = text.replace(/\s+/g, " ").slice(0, LONGEST_PHRASE);
  const base: DraftedRule = {
    title,
    keywords: [title],
    command: text,
    risk: "change",
    ...(shell !== "posix" && { shell }),
  };
  const isPlain = words.every(({ value, glob }) => !glob && /^[\p{L}\p{N}_@%+:.,/=#-]+$/u.test(value));
  if (obstacle || commands.length !== 1 || !isPlain || names.length === 0) return base;

  const args: Record<string, Argument> = {};
  const marked = words.map(({ value }, i) => {
    // A device is never allowed as a path, so it stays a fixed word of the rule.
    if (i === 0 || !/^\/(?!dev\/)/.test(value) || shell !== "posix") return undefined;
    const count = Object.keys(args).length;
    const name = count === 0 ? "path" : `path${count + 1}`;
    args[name] = { type: "path" };
    return `{{${name}}}`;
  });
  const command = words.map(({ start, end }, i) => marked[i] ?? text.slice(start, end)).join(" ");
  // In quotes, an option of a form is a word in a fixed place.
  const form = words.map(({ value }, i) => marked[i] ?? (/^-|\.\.\./.test(value) ? `'${value}'` : value)).join(" ");
  const drafted: DraftedRule = {
    ...base,
    ...(Object.keys(args).length > 0 && { args, keywords: [names.slice(0, 3).join(" ")] }),
    ...(words !== commands[0] && { needsRoot: true }),
    command,
    forms: [form],
  };
  return formFindings(drafted, args, []).length === 0 ? drafted : base;
}
