import type { JSONPath } from "jsonc-parser";
import { t, type Text } from "../locale";
import type { ActionFault, Actions } from "./actions";
import { listed, readActionOf, textsOf, VALUE, valueNamesIn } from "./reads";
import type { Match, Read } from "./reads-schema";
import type { Argument } from "./schema";
import { templateFaults, templateText } from "./template";

const MOST_READS = 100;

/** The values that can be named. Undefined where a table gives some, since only its parser knows the columns. */
type Known = Set<string> | undefined;

/** Every reason why the reads and checks of a rule do not fit together. */
export function readFaults(rule: Actions, args: Record<string, Argument>): ActionFault[] {
  const action = readActionOf(rule);
  if (!action) return [];
  const { field, reads = {}, checks = [], include = [] } = action;
  const names = Object.keys(reads);
  const faults: ActionFault[] = [];
  const add = (message: string, ...path: JSONPath): void => void faults.push({ message, path: [field, ...path] });

  const checkNames = (text: Text, known: Known, path: JSONPath): void => {
    const used = (typeof text === "string" ? [text] : Object.values(text)).flatMap(valueNamesIn);
    const unknown = used.find((name) => known && !known.has(name));
    if (unknown)
      add(
        t(
          '"{0}" is neither an argument nor a value that was found. Add (?<{0}>…) to a "line", or fix the name.',
          unknown,
        ),
        ...path,
      );
  };
  const checkPattern = (source: string | undefined, path: JSONPath): string[] => {
    try {
      return Object.keys(new RegExp(`${source?.replace(VALUE, "x") ?? ""}|`).exec("")!.groups ?? {});
    } catch (error) {
      add(t("This is not a regular expression: {0}", (error as Error).message.replace(/^.*: /, "")), ...path);
      return [];
    }
  };
  const checkMatches = (matches: Match | Match[] | undefined, earlier: string[], at: JSONPath): Known => {
    let known: Known = new Set(Object.keys(args));
    for (const [index, { read, line, row, none }] of listed(matches).entries()) {
      const path = Array.isArray(matches) ? [...at, index] : at;
      if (!earlier.includes(read))
        add(
          t('There is no earlier read "{0}". Use one of: {1}.', read, earlier.join(", ") || t("none")),
          ...path,
          "read",
        );
      if (line && row) add(t('Give this either "line" or "row".'), ...path);
      checkNames(line ?? "", known, [...path, "line"]);
      const groups = checkPattern(line, [...path, "line"]);
      for (const [column, test] of Object.entries(row ?? {}))
        if (typeof test === "object")
          for (const key of ["matches", "lacks"] as const) checkPattern(test[key], [...path, "row", column, key]);
      if (!none) known = row ? undefined : known && new Set([...known, ...groups]);
    }
    return known;
  };
  const checkRead = (read: Read, known: Known, path: JSONPath): void => {
    const { rule: id, command, variants = [], parser, needsRoot, timeoutSeconds } = read;
    if ((id === undefined) === (command === undefined))
      return add(t('Give this either "command" or "{0}".', "rule"), ...path);
    if (id === undefined ? read.args : (read.variants ?? parser ?? needsRoot ?? timeoutSeconds) !== undefined)
      return add(
        t('"args" goes with "rule". "variants", "parser", "needsRoot" and "timeoutSeconds" go with "command".'),
        ...path,
      );
    for (const text of textsOf(read).filter(() => id !== undefined)) checkNames(text, known, [...path, "args"]);
    for (const [index, one] of [read, ...variants].entries()) {
      if (one.command === undefined) continue;
      const [text, at] = [
        templateText(one.command),
        [...path, ...(index > 0 ? ["variants", index - 1] : []), "command"],
      ];
      checkNames(text, known, at);
      const found = Object.fromEntries(valueNamesIn(text).map((name) => [name, { type: "text" } as const]));
      for (const { message } of templateFaults(text, { ...found, ...args })) add(message, ...at);
    }
  };

  if (names.length > MOST_READS)
    return [{ message: t("A rule may make {0} reads at most.", MOST_READS), path: [field, "reads"] }];
  if (rule.diagnose && checks.length + include.length === 0) add(t('A diagnosis needs "checks" or "include".'));
  for (const [at, [name, read]] of Object.entries(reads).entries())
    checkRead(read, checkMatches(read.after, names.slice(0, at), ["reads", name, "after"]), ["reads", name]);
  for (const [name, read] of Object.entries(reads))
    for (const key of ["keep", "drop"] as const) checkPattern(read[key], ["reads", name, key]);
  for (const [at, { findings, unless = [] }] of checks.entries()) {
    const earlier = checks.slice(0, at).flatMap((check) => [check.id, ...check.findings.map(({ id }) => id)]);
    for (const id of unless.filter((one) => !earlier.includes(one)))
      add(t('There is no earlier check or finding "{0}".', id), "checks", at, "unless");
    for (const [index, { when, message, suggest }] of findings.entries()) {
      const path = ["checks", at, "findings", index];
      const known = checkMatches(when, names, [...path, "when"]);
      checkNames(message, known, [...path, "message"]);
      for (const text of textsOf({ args: suggest?.args })) checkNames(text, known, [...path, "suggest", "args"]);
    }
  }
  for (const [at, { error, failed }] of (rule.diagnose?.offers ?? []).entries()) {
    if (!error && !failed) add(t('Give this "error", "failed" or both.'), "offers", at);
    checkPattern(error, ["offers", at, "error"]);
  }
  return faults;
}
