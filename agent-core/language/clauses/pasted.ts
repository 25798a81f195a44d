import type { Range } from "../plan";
import { fold } from "../words/fold";
import { hasAny, isContent, isVerb, type Token } from "../words/token";
import { withoutQuoted } from "./quoted";

/** How programs write, and people do not. */
const OUTPUT = new RegExp(
  [
    /\[ *\d+\.\d{3,}\]|\[ *(?:ok|failed|fail|error|warn|info|depend|time) *!*\]/,
    /\b[a-z]{3} +\d\d? \d\d:\d\d:\d\d\b|\w\[\d+\]:|\bexit(?:ed with)? (?:code|status)\b|\b(?:code|status)=\w/,
    /\b(?:error|warning|fatal|failed|panic|oops|bug|traceback|exception|usage|segfault|memory|reboot|syncing)\b ?: +\S/,
    /\w: +(?:can(?:not|'t)|could ?n[o']t|unable to|failed|invalid|unknown|unrecognized|error|line \d|no such|not |ok\b|done\b|fail\b)/,
    /(?<![a-z] |\w)(?:failed|unable) to [a-z]+|\b(?:job for|dependency failed|undefined reference|core dumped|call trace)\b/,
    /: +(?:permission denied|operation not|(?:device or resource|target is) busy|read-only file|connection (?:refused|timed)|no space|input\/output|network is|link is)/,
    /^[\w-]+: [ -~]*\w: +\w|^\w+:(?: +\d+){3}|\bicmp_seq=/,
    /\b(?:command not found|no such file or directory|segmentation fault|see "?'?systemctl|most recent call)\b/,
    /^(?!step )[\w.-]+ [\w.:-]*\d[\w.:-]*: +\w|^(?:starting|stopping|started|stopped|reached|mounting|loading) .*(?:\.\.\.|:)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "m",
);
/** Where a person's own words begin again. */
const RESUMES =
  /[\u3400-\u9fff，。；]|(?:[,.;?!]| [-—–]+>?) +(?=(?:so|please|pls|can|could|show|check|what|why|which|who|how|is|list|give|any|let|now)\b)/;

/** The parts of a request that were copied from a console. */
export function pastedRanges(request: string, tokens: Token[]): Range[] {
  const text = withoutQuoted(fold(request), "x");
  if (!OUTPUT.test(text)) return [];
  const lines = [...text.matchAll(/[^\n]+/g)];
  return lines.flatMap(({ 0: line, index }, at) => {
    const found = OUTPUT.exec(line);
    // Between two lines of output there is only more output.
    if (!found) return at > 0 && at < lines.length - 1 ? [{ start: index, end: index + line.length }] : [];
    const start = index + (/^.*(?:[，。；]|[,?] )/.exec(line.slice(0, found.index))?.[0].length ?? 0);
    const after = found.index + found[0].length;
    const end = index + after + (RESUMES.exec(line.slice(after))?.index ?? line.length - after);
    // "search for permission denied in…" only quotes it.
    const opening = tokens.find((token) => token.start >= start && (isVerb(token) || isContent(token)));
    const searches =
      opening && hasAny(opening, ["search", "follow", "wait"]) && !opening.ending && text[opening.end] !== ":";
    return searches && opening.start < index + found.index ? [] : [{ start, end }];
  });
}
