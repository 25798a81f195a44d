import type { Rule } from "../rules/rule";
import { conditionsOf, withRuleParts } from "../rules/rule-parts";
import { templateText } from "../rules/template";
import { BoardPaths } from "./board-paths";
import { refused, type Checked, type CheckContext, type Unmet } from "./checked";
import { clear } from "./cleared";
import { Findings } from "./findings";
import { expandGlobs } from "./glob";
import { absolute, type PathUse } from "./path-gate";
import { planLook } from "./plan-look";
import { policyGate } from "./policy-gate";
import { throughSudo } from "./quote";
import { withSecrets } from "./secret-input";
import { commandFor } from "./syntax";
import { needsSudo, type Target } from "./target";

const DEFAULT_TIMEOUT_SECONDS = 30;
const REBOOT_TIMEOUT_SECONDS = 180;

export function checkCommand(
  rule: Rule,
  values: Map<string, string>,
  missing: string[],
  target: Target,
  { answers, now }: CheckContext,
): Checked {
  const onLinux = rule.shell === "posix";
  const asRoot = onLinux && needsSudo(rule, target);
  const paths = new BoardPaths(
    target,
    answers,
    asRoot,
    conditionsOf(rule).map(({ condition }) => condition),
  );
  const uses = pathUses(rule, values, onLinux ? paths.homes[0] : "/");
  for (const use of uses) values.set(use.argument, use.path);
  const typed = paths.judge(uses);
  for (const { argument, path } of uses) {
    const real = typed.real?.get(path);
    // Below a link, find would not see the folder names that some denied files are known by.
    if (real && "recursive" in rule.args[argument]! && /^\/$|\/(\.ssh|ssl|etc|proc|dev)(\/|$)/.test(real))
      values.set(argument, real);
  }
  const globs = expandGlobs(rule, uses, answers, asRoot);
  const matched = paths.judge(globs.uses);

  const findings = new Findings({ rule, values, words: globs.words, paths, asRoot, answers, now });
  const variant = rule.variants?.find(({ when }) => findings.holds(when));
  const { command, requires = [], parser, verify } = withRuleParts(rule, variant);
  const lacking = requires.reduce<Unmet | undefined>((first, one) => first ?? findings.lacks(one), undefined);
  const template = templateText(command!);
  const rendered = onLinux
    ? findings.render(template)
    : commandFor({ name: rule.shell, setting: target.shell }, template, values, rule.args);
  if (typeof rendered === "object") return refused(rendered);
  const text = asRoot ? throughSudo(rendered, rule.risk === "read") : rendered;
  const outside = typed.refusal ?? globs.refusal ?? matched.refusal;
  if (outside) return refused(outside, outside.remedy?.kind === "add-board" && missing.length === 0 ? text : undefined);
  if (missing.length > 0) return { kind: "incomplete", missing };
  const policy = policyGate(rule, target);
  if (typeof policy === "object") return refused(policy, policy.remedy && text);

  const look = verify && !(lacking ?? findings.unmet) ? planLook(verify, findings, asRoot) : undefined;
  const unmet = lacking ?? findings.unmet;
  const note = unmet?.message ?? look?.title;
  const shown = { text, auto: policy === "auto", ...(note !== undefined && { notes: [note] }) };
  // A rule's own probes may be given its paths, so those pass their gate first.
  const probe = onLinux ? (typed.probe ?? globs.probe ?? matched.probe ?? findings.next) : findings.next;
  if (probe) return { kind: "provisional", ...shown, probe };
  const {
    shell,
    reboots,
    stopsInUBoot,
    timeoutSeconds = reboots ? REBOOT_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS,
  } = rule;
  const timeoutMs = rule.streams ? undefined : timeoutSeconds * 1000;
  // The text may hold a guess, which must never run.
  if (unmet)
    return { kind: "cleared", ...shown, unmet, command: clear({ text: `(exit ${unmet.exitCode})`, shell, timeoutMs }) };
  const hidden = [...values.keys()].filter((name) => rule.args[name]?.type === "secret");
  const secrets = hidden.map((name) => values.get(name)!);
  const secretly = secrets.length > 0 && withSecrets(findings.render(template, hidden), secrets);
  const sent = secretly ? { ...secretly, text: asRoot ? throughSudo(secretly.text) : secretly.text } : { text };
  const parse = {
    parser,
    table: rule.table,
    command: text,
    args: Object.fromEntries([...values].filter(([name]) => !hidden.includes(name))),
    found: findings.found,
    now,
    lacksSudo: rule.needsRoot === true && !asRoot,
  };
  return {
    kind: "cleared",
    ...shown,
    parse,
    look,
    secrets,
    command: clear({ ...sent, shell, timeoutMs, reboots, stopsInUBoot, streams: rule.streams }),
  };
}

function pathUses(rule: Rule, values: Map<string, string>, home: string): PathUse[] {
  return [...values].flatMap(([name, value]) => {
    const argument = rule.args[name];
    if (argument?.type !== "path") return [];
    const access = argument.access ?? (rule.risk === "read" ? "read" : "write");
    return [{ argument: name, path: absolute(value, home), access }];
  });
}
