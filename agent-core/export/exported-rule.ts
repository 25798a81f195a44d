import { t } from "../locale";
import { isRequired, type Rule } from "../rules/rule";
import type { Argument, CommandText, Variant } from "../rules/schema";
import { readScript } from "../rules/shell-words";
import { templateText } from "../rules/template";
import { SKIP_DENIED } from "../safety/denied";
import { quote } from "../safety/quote";
import { templateGate } from "../safety/template-gate";
import { keywordsOf, ownWordsOf, type TableKeyword } from "./keywords";
import { bytesOf, LONGEST_COMMAND, marks } from "./pattern";

/** In the order of c/text.h. The agent takes at most one value of each kind. */
const KINDS = ["A_PATH", "A_NAME", "A_NUMBER", "A_CHOICE"] as const;
const KIND_OF = { path: 0, name: 1, text: 1, integer: 2, enum: 3, duration: 1 };

export interface Slot {
  name: string;
  argument: Argument;
  required: boolean;
  usual?: string;
}

/** A rule as the agent's table has it. */
export interface ExportedRule {
  rule: Rule;
  keywords: TableKeyword[];
  /** By kind. */
  slots: (Slot | undefined)[];
  ownWords: string[];
  /** Empty where it cannot be exported. It keeps its keywords, so that its requests do not go to another rule. */
  command: string;
  /** Why all of it, or a part, was left out. */
  omission?: string;
}

export function exportRule(rule: Rule): ExportedRule {
  const keywords = keywordsOf(rule);
  const omitted = (omission: string): ExportedRule => ({
    rule,
    keywords,
    slots: [],
    ownWords: [],
    command: "",
    omission,
  });
  const reason = obstacleIn(rule);
  if (reason) return omitted(reason);
  const slots: ExportedRule["slots"] = [];
  for (const [name, argument] of Object.entries(rule.args)) {
    // The agent has no folder for a relative path to start from.
    const usable = argument.type !== "path" || argument.default?.startsWith("/") !== false;
    slots[KIND_OF[argument.type]] = {
      name,
      argument,
      required: isRequired(argument) || !usable,
      usual: usable ? argument.default?.toString() : undefined,
    };
  }
  const variants = rule.variants ?? [];
  const commands = [...variants, rule].map(({ command }) => templateFor(command!, rule));
  const tooLong = t("its command is longer than {0} bytes", LONGEST_COMMAND);
  if (commands.every((command) => command === "")) return omitted(tooLong);
  const command = commands
    .map((one, at) => (variants[at] ? testFor(variants[at], rule) + marks.THEN + one + marks.ELSE : one))
    .join("");
  const omission = commands.includes("") ? t("on some boards, {0}", tooLong) : undefined;
  return { rule, keywords, slots, ownWords: ownWordsOf(rule), command, omission };
}

function obstacleIn(rule: Rule): string | undefined {
  const args = Object.values(rule.args);
  if (rule.shell !== "posix") return t("it is for the {0} shell", rule.shell);
  if (rule.command === undefined || rule.stopsInUBoot) return t("it needs the computer at the other end");
  if (args.some(({ type, default: usual }) => type === "integer" && usual === "now"))
    return t("it needs the computer at the other end");
  if (args.some((argument) => "hex" in argument && argument.hex)) return t("it writes a number as hexadecimal");
  if (new Set(args.map(({ type }) => KIND_OF[type])).size < args.length) return t("it takes two arguments of one kind");
  return templateGate(rule, [], "posix")?.message;
}

const markOf = (rule: Rule, name: string): string => marks[KINDS[KIND_OF[rule.args[name]!.type]]!];

/** The agent puts quotes around a value itself, so those of the template are closed before it. */
function templateFor(command: CommandText, rule: Rule): string {
  const template = templateText(command);
  let [text, at] = ["", 0];
  for (const { name, form, start, end, quoting } of readScript(template).placeholders) {
    const around = rule.args[name]!.type === "integer" ? "" : { none: "", single: "'", double: '"' }[quoting];
    // Bare, the 1 of `echo 1>file` would be read as a file descriptor.
    const guard = quoting === "none" && /[<>]/.test(template[end] ?? "") ? "''" : "";
    text += template.slice(at, start) + (form === "skip" ? SKIP_DENIED : around + markOf(rule, name) + around + guard);
    at = end;
  }
  const bytes = bytesOf((text + template.slice(at)).trim());
  return bytes.length > LONGEST_COMMAND ? "" : bytes;
}

function testFor({ when: { init, programs = [], files = [], given = [] } }: Variant, rule: Rule): string {
  const [systemd, procd] = ["[ -d /run/systemd/system ]", "[ -x /sbin/procd ]"];
  const tests = [
    ...(init
      ? {
          openrc: ["[ -e /run/openrc/softlevel ]"],
          systemd: [systemd],
          procd: [`! ${systemd}`, procd],
          sysv: [`! ${systemd}`, `! ${procd}`],
        }[init]
      : []),
    ...programs.map((name) => `command -v ${quote(name)} >/dev/null`),
    ...files.map((path) => `[ -e ${quote(path)} ]`),
    ...given.map((name) => (rule.args[name] ? `[ x${markOf(rule, name)} != x ]` : "false")),
  ];
  return bytesOf(tests.join("&&") || ":");
}
