import { t } from "../locale";
import { callsAround } from "../rules/calls";
import type { Argument } from "../rules/schema";
import { readScript, type Quoting } from "../rules/shell-words";
import type { Dialect, ShellSetting } from "../shells/prompt/dialect-schema";
import { dialectOf } from "../shells/prompt/dialects";
import { argumentRefusal } from "./argument-gate";
import { renderPython } from "./python";
import type { Refusal } from "./refusal";
import { render } from "./render";

const BARE = /^[\w@%+:.,/=-]+$/;
/** These shells disagree on escapes, and some drop all but ASCII. */
const QUOTABLE = /^[ !#-&(-[\]-_a-~]+$/;
const MARKS = { none: "", single: "'", double: '"' };

/** Fills a template for a shell other than Linux's, or says why the shell could not take it whole and unchanged. */
export function commandFor(
  shell: { name: string; setting: ShellSetting },
  template: string,
  values: Map<string, string>,
  args: Record<string, Argument> = {},
): string | Refusal {
  if (shell.name === "micropython") return renderPython(template, values, args);
  const dialect = dialectOf(shell.name, shell.setting);
  const allowed = dialect.quotes === "none" ? BARE : QUOTABLE;
  const [argument, value] = [...values].find(([, one]) => !allowed.test(one)) ?? [];
  if (value !== undefined) {
    const reason = t(
      "the {0} shell cannot take it as one unchanged word. Use plain ASCII, with no quotes.",
      shell.name,
    );
    return argumentRefusal(argument!, value, reason);
  }
  const quoted = (one: string, around: Quoting): string =>
    around !== "none" || BARE.test(one) ? one : MARKS[dialect.quotes] + one + MARKS[dialect.quotes];
  // In a call, a bare word would be read as a name.
  const inCalls = readScript(template).placeholders.filter(
    ({ name, quoting, start }) =>
      quoting === "none" &&
      values.has(name) &&
      args[name]?.type !== "integer" &&
      callsAround(template, start).length > 0,
  );
  const mark = MARKS[dialect.quotes];
  const marked = inCalls.reduceRight(
    (text, { start, end }) => text.slice(0, start) + mark + text.slice(start, end) + mark + text.slice(end),
    template,
  );
  const text = render(marked, values, { quoted });
  return (
    text
      .split("\n")
      .map((line) => overflow(line, dialect, values.size > 0))
      .find(Boolean) ?? text
  );
}

/** A line that overflows is cut, or wraps so that its tail runs as a command. */
function overflow(line: string, { name, longestLine, mostWords }: Dialect, hasArguments: boolean): Refusal | undefined {
  const commands = line.replace(/"[^"]*"|'[^']*'/g, "x").split(/;|&&|\|\|/);
  const words = Math.max(...commands.map((one) => one.trim().split(/ +/).length));
  if (line.length <= longestLine && words <= mostWords && /^[ -~]*$/.test(line)) return undefined;
  return {
    gate: hasArguments ? "argument" : "template",
    message: t(
      "The {0} shell takes lines of up to {1} ASCII characters and {2} words, and this command does not fit. Shorten it, or raise shell.longestLine or shell.mostWords.",
      name,
      longestLine,
      mostWords,
    ),
  };
}
