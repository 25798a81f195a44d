import { t } from "../locale";
import { optionalWordsIn } from "../rules/optional-words";
import { logFileOf, partsOf, readsBoard, REPORT_FILES, textsOf, VALUE, valueNamesIn, type Part } from "../rules/reads";
import type { Read } from "../rules/reads-schema";
import { isRequired, isWatchable, toRule, type Rule } from "../rules/rule";
import type { Argument } from "../rules/schema";
import { templateText } from "../rules/template";
import { BoardPaths } from "./board-paths";
import { refused, type CheckContext, type Checked, type PlannedPart, type PlannedRead } from "./checked";
import { Findings } from "./findings";
import { absolute } from "./path-gate";
import { policyGate } from "./policy-gate";
import type { Probe } from "./probes";
import { templateRefusal, type Refusal } from "./refusal";
import type { Target } from "./target";
import { workspaceGate } from "./workspace-gate";

type Args = Record<string, string>;
type Check = (rule: Rule, given: Args, target: Target, context: CheckContext) => Checked;

/** Takes each read of a diagnosis through the gates. The step's text is their commands, one a line. */
export function checkReads(
  rule: Rule,
  values: Map<string, string>,
  target: Target,
  context: CheckContext,
  check: Check,
): Checked {
  const { answers, now, rules = new Map<string, Rule>() } = context;
  const given = Object.fromEntries(values);
  const parts = readsBoard(rule, given) ? partsOf(rule, rules) : [{ rule, reads: [], checks: [] }];
  const policies = parts.map((part) => policyGate(part.rule, target));
  const denied = policies.find((policy) => typeof policy === "object");
  if (denied) return refused(denied);

  // One probe tells every read which programs and files the board has.
  const conditions = parts.flatMap(({ reads }) =>
    reads.flatMap(([, { when, variants = [] }]) => [when ?? {}, ...variants.map((variant) => variant.when)]),
  );
  const paths = new BoardPaths(target, answers, false, conditions);
  const uses = [...values]
    .filter(([name]) => rule.args[name]?.type === "path")
    .map(([argument, value]) => ({ argument, path: absolute(value, paths.homes[0]), access: "read" as const }));
  const judged = paths.judge(uses);
  if (judged.refusal) return refused(judged.refusal);
  const args = { ...given, ...Object.fromEntries(uses.map((use) => [use.argument, use.path])) };

  let probe: Probe | undefined = judged.probe;
  const planned: PlannedPart[] = [];
  for (const part of parts) {
    const own = Object.entries(args).filter(([name]) => Object.hasOwn(part.rule.args, name));
    const board = new Findings({
      rule: part.rule,
      values: new Map(own),
      words: new Map(),
      paths,
      asRoot: false,
      answers,
      now,
    });
    const reads: PlannedRead[] = [];
    for (const [name, read] of part.reads) {
      const one = planRead(name, read, part, Object.fromEntries(own), board, rules);
      if (one && "gate" in one) return refused(one);
      if (!one?.call || one.awaits.length > 0) {
        if (one) reads.push(one);
        continue;
      }
      const checked = check(one.call.rule, one.call.args, target, context);
      if (checked.kind === "refused") return checked;
      if (checked.kind === "incomplete") continue;
      if (checked.risk && checked.risk !== "read") return refused(notARead(part.rule, one.call.rule.id));
      if (checked.kind === "provisional") probe ??= checked.probe;
      policies.push(checked.auto ? "auto" : "confirm");
      reads.push({ ...one, checked, text: checked.kind === "cleared" && checked.unmet ? undefined : checked.text });
    }
    probe = board.next ?? probe;
    planned.push({ rule: part.rule, args: Object.fromEntries(own), checks: part.checks, reads });
  }

  const reads = planned.flatMap((part) => part.reads);
  // A read that waits for a value has not met the policy gate yet, and its rule may be the project's.
  policies.push(
    ...reads.flatMap(({ call, awaits }) => (call && awaits.length > 0 ? [policyGate(call.rule, target)] : [])),
  );
  const saveAs = rule.report && workspaceGate(reportName(target, context), "write", context.computer);
  if (saveAs && "gate" in saveAs) return refused(saveAs);
  const logs = planned[0]!.reads.map(({ name }) => logFileOf(name));
  const notes = [
    ...(reads.some(({ awaits }) => awaits.length > 0)
      ? [t("A word in <angle brackets> stands for what an earlier read finds.")]
      : []),
    ...(saveAs
      ? [
          t(
            "Saves {0}, without passwords and keys. It holds: {1}.",
            saveAs.name,
            [...Object.values(REPORT_FILES), ...logs].join(", "),
          ),
        ]
      : []),
  ];
  const commands = [...new Set(reads.flatMap(({ text }) => text ?? []))].join("\n");
  const shown = {
    text: commands || [rule.id, ...values.values()].join(" "),
    // What a report holds is always shown before it is saved. What is kept on this computer needs no confirming.
    auto: !saveAs && (!readsBoard(rule, given) || policies.every((policy) => policy === "auto")),
    ...(notes.length > 0 && { notes }),
  };
  probe = judged.probe ?? probe;
  return probe
    ? { kind: "provisional", ...shown, probe }
    : { kind: "cleared", ...shown, command: { parts: planned, saveAs } };
}

/** Numbered, so that no report replaces another. */
function reportName({ name }: Target, { computer }: CheckContext): string {
  for (let count = 1; ; count++) {
    const file = `reports/${name.replace(/[^\p{L}\p{N}_-]/gu, "_")}-${count}.zip`;
    const found = workspaceGate(file, "write", computer);
    if ("gate" in found || found.kind === "none") return file;
  }
}

/** Gives nothing for a read that does not apply to this request or this board. */
function planRead(
  name: string,
  read: Read,
  { rule: owner }: Part,
  args: Args,
  board: Findings,
  rules: ReadonlyMap<string, Rule>,
): PlannedRead | Refusal | undefined {
  const { without = [], ...when } = read.when ?? {};
  if (without.some((one) => Object.hasOwn(args, one)) || board.holds(when) === false) return undefined;
  const command = read.variants?.find((variant) => board.holds(variant.when))?.command ?? read.command;
  const used = [...new Set(textsOf({ command, args: read.args }).flatMap(valueNamesIn))];
  const awaits = used.filter((one) => !Object.hasOwn(owner.args, one));
  const standIns = (text: string): string =>
    text.replace(VALUE, (_, one: string) => (awaits.includes(one) ? `<${one}>` : (args[one] ?? "")));

  if (command === undefined) {
    const rule = rules.get(read.rule!);
    if (!rule) return { name, read, awaits: [] };
    if (!isWatchable(rule)) return notARead(owner, rule.id);
    const given = Object.entries(read.args ?? {}).map(([key, value]) => {
      const text = String(value).replace(VALUE, (whole, one: string) =>
        awaits.includes(one) ? whole : (args[one] ?? ""),
      );
      return [key, text] as const;
    });
    const call = { rule, args: Object.fromEntries(given.filter(([, value]) => value !== "")) };
    const words = Object.entries(call.args).map(([key, value]) => `${key}=${standIns(value)}`);
    return { name, read, call, awaits, text: [rule.id, ...words].join(" ") };
  }

  const template = templateText(command);
  const optional = optionalWordsIn(template, owner.args).flatMap(({ names }) => names);
  const isLacking = (one: string): boolean => !awaits.includes(one) && !Object.hasOwn(args, one);
  if (used.some((one) => isLacking(one) && (isRequired(owner.args[one]!) || !optional.includes(one)))) return undefined;
  const typeOf = (one: string): Argument => (awaits.includes(one) ? { type: "text" } : owner.args[one]!);
  const { id, keywords, title, risk } = owner;
  const { parser, needsRoot, timeoutSeconds } = read;
  const definition = { id, keywords, title, risk, command, parser, needsRoot, timeoutSeconds };
  const rule = {
    ...toRule({ ...definition, args: Object.fromEntries(used.map((one) => [one, typeOf(one)])) }, owner.origin),
    ...{ definedBy: owner.definedBy, risk: "read" as const },
  };
  const given = used.filter((one) => !isLacking(one)).map((one) => [one, args[one] ?? `{{${one}}}`] as const);
  return { name, read, awaits, call: { rule, args: Object.fromEntries(given) }, text: standIns(template) };
}

function notARead({ id }: Rule, read: string): Refusal {
  const reason = t("{0} is not a command that only reads and ends by itself.", read);
  return templateRefusal(id, reason);
}
