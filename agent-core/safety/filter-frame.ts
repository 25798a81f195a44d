import { joinWords } from "../rules/words";
import type { FilterCommand } from "./filter-gate";
import { singleQuoted } from "./quote";

/** These exit with 1 when they find nothing, which is no failure of the read. */
const SEARCHES = /^(cd \S+ && )?(sudo (-\w )*(sh -c ')?)?([ef]?grep|pgrep|pidof|find .* -exec [ef]?grep) /;
const BROKEN_PIPE = 141;
const EACH_LINE = 'while IFS= read -r l||[ -n "$l" ];do';
const PRINT = `printf '%s\\n' "$l"`;

/**
 * Runs `read | filters` so that it ends with the read's status if that failed, and else with the last filter's.
 * `set -o pipefail` would not do: dash lacks it, and it calls a read that `head` cut short a failure.
 */
export function framePipe(read: string, filters: FilterCommand[], streams: boolean): string {
  const stages = filters.map(streams ? lineByLine : joinWords).join("|");
  const fine = ["0", BROKEN_PIPE, "''", ...(SEARCHES.test(read) ? ["1"] : [])].join("|");
  const closed = /[#\n]/.test(read) ? `${read}\n` : read;
  return (
    `{ _r=$({ { ( ${closed}) 3>&- 4>&-;echo $? >&3;}|${stages} >&4;} 3>&1);_f=$?;} 4>&1;` +
    `case $_r in ${fine})(exit $_f);;*)(exit $_r);;esac`
  );
}

/** Into a pipe these programs write a block at a time, and BusyBox has no option against it. The shell's own loop has no buffer. */
function lineByLine(filter: FilterCommand): string {
  const [program, ...words] = filter;
  if (program === "head")
    return `{ n=${Number(words[1])};while [ $n -gt 0 ]&&IFS= read -r l;do ${PRINT};n=$((n-1));done;}`;
  if (program === "uniq") return `{ p=;${EACH_LINE} [ "x$l" = "$p" ]||${PRINT};p=x$l;done;}`;
  const plain = filter.filter((word, i) => word !== "--line-buffered" || i === filter.length - 1);
  const buffered = joinWords(["grep", "--line-buffered", ...plain.slice(1)]);
  const each = literalTest(plain.slice(1)) ?? `${PRINT}|${joinWords(plain)}||[ $? = 1 ]||exit 2`;
  return `if echo|grep --line-buffered '' >/dev/null 2>&1;then ${buffered};else ${EACH_LINE} ${each};done;fi`;
}

/** A plain word needs no program for each line, which a slow board could not start as fast as a log grows. */
function literalTest(words: string[]): string | undefined {
  const [pattern, options] = [words.at(-1)!, words.slice(0, -1).join("")];
  if (!/^(-[aivEF]+)*$/.test(options) || (!options.includes("F") && /[\\.*^$[\]|+?(){}]/.test(pattern)))
    return undefined;
  const either = (part: string): string =>
    /^[a-z]$/i.test(part) ? `[${part.toLowerCase()}${part.toUpperCase()}]` : singleQuoted(part);
  const text = options.includes("i") ? pattern.replace(/[a-z]|[^a-z]+/gi, either) : singleQuoted(pattern);
  return `case $l in *${text}*)${options.includes("v") ? `;;*)${PRINT}` : PRINT};;esac`;
}
