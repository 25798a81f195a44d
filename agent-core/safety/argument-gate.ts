import { limits } from "../limits";
import { t } from "../locale";
import { toDuration } from "../rules/duration";
import type { Argument } from "../rules/schema";
import type { Refusal } from "./refusal";

const SHELL_CHARACTER = /[;&|<>$`]/;
// Control, bidirectional and other unseen characters, and halves of a surrogate pair, which UTF-8 cannot carry.
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** A value for a message: short, and with unseen characters spelt out. */
export function shown(value: string): string {
  const short = value.length > 80 ? `${value.slice(0, 80)}…` : value;
  return short.replace(UNSEEN, (unseen) => `\\u{${unseen.codePointAt(0)!.toString(16)}}`);
}

/** Whether a value from the board can be shown as it is, and is no option to the program that gets it. */
export function isPlainValue(value: string): boolean {
  return value.search(UNSEEN) < 0 && !value.includes("\ufffd") && !value.startsWith("-");
}

/** The value to render, or why there is none. Nothing is ever stripped to make a value pass. */
export function argumentGate(name: string, argument: Argument, value: string): string | Refusal {
  const refuse = (reason: string): Refusal => ({
    gate: "argument",
    argument: name,
    message: t('The argument gate refused "{0}" for {1}: {2}', shown(value), name, reason),
  });
  const longest = Math.min(("maxLength" in argument && argument.maxLength) || Infinity, limits.argumentCharacters);
  if (value.length > longest && [...value].length > longest) {
    return refuse(t("it is longer than {0} characters. Give a shorter value.", longest));
  }
  if (argument.type === "enum") {
    const allowed =
      argument.values.find((one) => one === value) ??
      argument.values.find((one) => one.toLowerCase() === value.toLowerCase()) ??
      argument.values.find((one) => argument.words?.[one]?.some((word) => word.toLowerCase() === value.toLowerCase()));
    return allowed ?? refuse(t('it must be one of {0}, as the rule\'s "values" say.', argument.values.join(", ")));
  }
  if (argument.type === "duration")
    return toDuration(value) ?? refuse(t("it must be a span of time, such as 30s, 10m, 2h or 1d."));
  if (argument.type === "integer") {
    if (!/^(-?\d+|0x[\da-f]+)$/i.test(value)) return refuse(t("it must be a whole number."));
    const { min = 0, max = Number.MAX_SAFE_INTEGER } = argument;
    if (Number(value) < min) return refuse(t('it is below {0}, the rule\'s "min".', min));
    if (Number(value) > max) return refuse(t('it is above {0}, the rule\'s "max".', max));
    // Many programs would read 010 as eight.
    return /x/i.test(value) ? value : String(Number(value));
  }
  const special = SHELL_CHARACTER.exec(value);
  if (special)
    return refuse(
      t(
        "it holds {0}, which no setting allows. Ask for one thing at a time, or write a rule for the whole command.",
        special[0],
      ),
    );
  if (value.search(UNSEEN) >= 0)
    return refuse(t("it holds a control or invisible character, which no setting allows. Type the value again."));
  if (value.startsWith("-"))
    return refuse(t("it starts with -, so a program would take it for an option. No setting allows that."));
  if (argument.type === "name" && (value.includes("/") || value === "." || value === "..")) {
    return refuse(t('a name has no / and is not . or .. Give the name alone, or make the argument\'s "type" a path.'));
  }
  return value;
}
