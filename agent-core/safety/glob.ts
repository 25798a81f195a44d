import { t } from "../locale";
import type { Rule } from "../rules/rule";
import { argumentGate, shown } from "./argument-gate";
import type { PathUse } from "./path-gate";
import { probe, type Answers, type Probe } from "./probes";
import { quote, throughSudo } from "./quote";
import { pathRefusal, type Refusal } from "./refusal";

const MOST_MATCHES = 200;

interface Expansion {
  /** By argument, as shell words. Until the board has answered, the pattern stands for its matches. */
  words: Map<string, string>;
  uses: PathUse[];
  probe?: Probe;
  refusal?: Refusal;
}

/** Has the board list what a pattern matches. The command then names each file, so no later one is caught. */
export function expandGlobs(rule: Rule, uses: PathUse[], answers: Answers, asRoot: boolean): Expansion {
  const expansion: Expansion = { words: new Map(), uses: [] };
  for (const use of uses) {
    const argument = rule.args[use.argument];
    if (rule.shell !== "posix" || argument?.type !== "path" || !argument.glob || !/[*?]/.test(use.path)) continue;
    const pattern = use.path.replace(/[^*?]+/g, (part) => quote(part));
    const listing = `n=0;for f in ${pattern};do [ -e "$f" ]||[ -L "$f" ]||continue;printf '%s\\0' "$f";[ $((n+=1)) -gt ${MOST_MATCHES} ]&&break;done;:`;
    const asked = probe(asRoot ? throughSudo(listing) : listing, false);
    const matches = answers.get(asked.command.text)?.split("\0").slice(0, -1);
    expansion.words.set(use.argument, matches?.map((path) => quote(path)).join(" ") ?? pattern);
    if (!matches) expansion.probe ??= asked;
    else {
      expansion.uses.push(...matches.map((path) => ({ ...use, path })));
      const verdicts = matches.map((path) => argumentGate(use.argument, argument, path));
      expansion.refusal ??= unusable(use, matches) ?? verdicts.find((verdict) => typeof verdict === "object");
    }
  }
  return expansion;
}

function unusable({ argument, path }: PathUse, matches: string[]): Refusal | undefined {
  const reason =
    matches.length === 0
      ? t("nothing on the board matches it.")
      : matches.length > MOST_MATCHES
        ? t("it matches more than {0} files. Use a narrower pattern.", MOST_MATCHES)
        : matches.some((one) => one.includes("\ufffd")) &&
          t("it matches a name that is not UTF-8. Use a narrower pattern.");
  return reason ? pathRefusal(shown(path), reason, argument) : undefined;
}
