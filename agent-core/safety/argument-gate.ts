import { limits } from "../limits";
import { t } from "../locale";
import { MASK } from "../rules/secret";
import { VALUE_TYPES } from "../rules/value-types";
import type { Argument } from "../rules/schema";
import { splitWords } from "../rules/words";
import type { Refusal } from "./refusal";

const SHELL_CHARACTER = /[;&|<>$`]/;
/** The start of \\wsl$\Ubuntu\… and \\server\c$\…. No shell expands a $ that a backslash follows. */
const SHARE = /^\\\\[\w.-]+(?:\\[\w.-]+)?\$\\/;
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

export function argumentRefusal(argument: string, value: string, reason: string): Refusal {
  const message = t('The argument gate refused "{0}" for {1}: {2}', shown(value), argument, reason);
  return { gate: "argument", argument, message };
}

/** The value to render, or why there is none. Nothing is ever stripped to make a value pass. */
export function argumentGate(name: string, argument: Argument, value: string): string | Refusal {
  const refuse = (reason: string): Refusal => argumentRefusal(name, argument.type === "secret" ? MASK : value, reason);
  const longest = Math.min(("maxLength" in argument && argument.maxLength) || Infinity, limits.argumentCharacters);
  if (value.length > longest && [...value].length > longest) {
    return refuse(t("it is longer than {0} characters. Give a shorter value.", longest));
  }
  if ("minLength" in argument && [...value].length < (argument.minLength ?? 0))
    return refuse(t("it is shorter than {0} characters.", argument.minLength!));
  if (argument.type === "enum") {
    const allowed =
      argument.values.find((one) => one === value) ??
      argument.values.find((one) => one.toLowerCase() === value.toLowerCase()) ??
      argument.values.find((one) => argument.words?.[one]?.some((word) => word.toLowerCase() === value.toLowerCase()));
    return allowed ?? refuse(t('it must be one of {0}, as the rule\'s "values" say.', argument.values.join(", ")));
  }
  if (hasShape(argument.type)) {
    const plain = argument.type === "url" ? value : value.normalize("NFKC").trim();
    return (value.search(UNSEEN) < 0 && VALUE_TYPES[argument.type](plain)) || refuse(shapeText(argument.type));
  }
  if (argument.type === "integer") {
    if (!/^(-?\d+|0x[\da-f]+)$/i.test(value)) return refuse(t("it must be a whole number."));
    const { min = 0, max = Number.MAX_SAFE_INTEGER } = argument;
    if (Number(value) < min) return refuse(t('it is below {0}, the rule\'s "min".', min));
    if (Number(value) > max) return refuse(t('it is above {0}, the rule\'s "max".', max));
    // Many programs would read 010 as eight.
    return /x/i.test(value) ? value : String(Number(value));
  }
  // No shell ever reads a secret.
  const special =
    argument.type !== "secret" && SHELL_CHARACTER.exec(argument.type === "path" ? value.replace(SHARE, "") : value);
  if (special)
    return refuse(
      t(
        "it holds {0}, which no setting allows. Ask for one thing at a time, or write a rule for the whole command.",
        special[0],
      ),
    );
  if (value.search(UNSEEN) >= 0)
    return refuse(t("it holds a control or invisible character, which no setting allows. Type the value again."));
  if (argument.type === "words") return splitWords(value) ? value : refuse(t("a quote is never closed. Close it."));
  if (value.startsWith("-"))
    return refuse(t("it starts with -, so a program would take it for an option. No setting allows that."));
  if (argument.type === "name" && (value.includes("/") || value === "." || value === "..")) {
    return refuse(t('a name has no / and is not . or .. Give the name alone, or make the argument\'s "type" a path.'));
  }
  if (argument.type === "device" && (/^\/(?!dev\/.)/.test(value) || value.split("/").includes("..")))
    return refuse(t("a device is in /dev. Give its name, such as mmcblk0p1, mtd3 or ttyS2."));
  return value;
}

function hasShape(type: string): type is keyof typeof VALUE_TYPES {
  return Object.hasOwn(VALUE_TYPES, type);
}

function shapeText(type: keyof typeof VALUE_TYPES): string {
  return {
    duration: t("it must be a span of time, such as 30s, 10m, 2h or 1d."),
    ip: t("it must be an IP address, such as 192.168.7.2."),
    cidr: t("it must be an IP address with or without its prefix, such as 192.168.7.2/24."),
    mac: t("it must be a MAC address, such as 02:00:5e:10:00:01."),
    hex: t("it must be a hexadecimal number, such as 0x50."),
    size: t("it must be a size, such as 512, 4K or 64M."),
    url: t("it must be an http, https, ftp or tftp address, with no password or shell character in it."),
    flag: t("it must be true or false."),
  }[type];
}
