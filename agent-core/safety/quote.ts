import type { Quoting } from "../rules/shell-words";

const NEEDS_NO_QUOTES = /^[\p{L}\p{N}_@%+:./-]+$/u;

export function singleQuoted(value: string): string {
  return `'${quote(value, "single")}'`;
}

/** Makes the value one unchanged word for a POSIX shell, given the quotes that already stand around it. */
export function quote(value: string, around: Quoting = "none"): string {
  if (around === "single") return value.replaceAll("'", "'\\''");
  if (around === "double") return value.replace(/["\\$`]/g, "\\$&");
  return NEEDS_NO_QUOTES.test(value) ? value : singleQuoted(value);
}

/** A program and its words, once quoted text is masked: no assignment, expansion, pattern or redirection. */
const PLAIN = /^ *[\w@%+:./-]+( +[\p{L}\p{N}_@%+:./=,•-]+)* *$/u;
const SHELL_ONLY = /^ *(cd|command|eval|exec|exit|export|read|set|type|ulimit|umask|\.|:)( |$)/;
const FILTER = /^ *(awk|cut|grep|head|sort|tail|uniq|wc)( |$)/;

/**
 * As a person would type it: `sudo` before a plain command, and `sudo sh -c` around all else. In a command that only
 * reads, the filters after a pipe need no root, unless one names a file of its own.
 */
export function throughSudo(command: string, onlyReads = false): string {
  const masked = command.replace(/'[^']*'|\\'/g, (quoted) => (/^'\/[\w./-]+'$/.test(quoted) ? "/x" : "x"));
  const [first = "", ...filters] = masked.split("|");
  const isFilter = (one: string): boolean => onlyReads && PLAIN.test(one) && FILTER.test(one) && !one.includes(" /");
  const isPlain = PLAIN.test(first) && !SHELL_ONLY.test(first) && filters.every(isFilter);
  return isPlain ? `sudo ${command}` : `sudo sh -c ${singleQuoted(command)}`;
}
