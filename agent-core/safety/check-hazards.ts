import { t } from "../locale";
import type { Rule } from "../rules/rule";
import { argumentGate, argumentRefusal } from "./argument-gate";
import { refused, withNotes, type CheckContext, type Checked } from "./checked";
import { clear } from "./cleared";
import { resolveDevice, type Resolution } from "./devices/resolve";
import { carriersProbe, linkNote } from "./link-note";
import { policyGate } from "./policy-gate";
import type { Refusal } from "./refusal";
import { needsSudo, type Target } from "./target";

type Args = Record<string, string>;
type Passed = Extract<Checked, { kind: "provisional" | "cleared" }>;

/**
 * What can brick a board or cut it off: devices, and the link itself. This stands around `checkCommand`, so that it
 * holds for a typed command as it does for the rule's own.
 */
export function checkHazards(
  rule: Rule,
  given: Args,
  target: Target,
  context: CheckContext,
  checkCommand: (given: Args) => Checked,
): Checked {
  const devices = resolveDevices(rule, given, target, context);
  if (!(devices instanceof Map)) return refused(devices);
  const paths = context.typed === undefined ? [...devices].map(([name, { path }]) => [name, path] as const) : [];
  const checked = checkCommand({ ...given, ...Object.fromEntries(paths) });
  if (checked.kind === "refused" || checked.kind === "incomplete") return checked;

  const all = [...devices.values()];
  const { text, auto } = checked;
  const probe = all.find((device) => device.probe)?.probe;
  if (probe) return { kind: "provisional", text, auto, probe };
  const unmet = all.find((device) => device.unmet)?.unmet;
  if (unmet) {
    const command = clear({ text: `(exit ${unmet.exitCode})`, shell: rule.shell });
    return { kind: "cleared", text, auto, notes: [unmet.message], unmet, command };
  }
  const noted = withNotes(
    checked,
    all.map(({ note }) => note),
  );
  if (!all.some(({ isOwnConsole }) => isOwnConsole)) return withLinkNote(noted, rule, given, target, context);
  // A flag reads no note, so a change to the console needs the flag for what cannot be undone.
  const risk = rule.risk === "read" ? "read" : "destructive";
  const policy = policyGate({ ...rule, risk }, target);
  return typeof policy === "object" ? refused(policy) : { ...noted, risk, auto: false };
}

function resolveDevices(
  rule: Rule,
  given: Args,
  target: Target,
  context: CheckContext,
): Map<string, Resolution> | Refusal {
  const devices = new Map<string, Resolution>();
  const asRoot = needsSudo(rule, target);
  const asking = { ...context, asRoot, writes: rule.risk !== "read", onConsole: target.onConsole === true };
  for (const [name, argument] of Object.entries(rule.args)) {
    if (argument.type !== "device") continue;
    const typed = (Object.hasOwn(given, name) && given[name]) || (context.typed === undefined && argument.default);
    const value = typed && argumentGate(name, argument, typed);
    if (!value) continue;
    if (typeof value === "object") return value;
    // A typed command runs as it stands, where mtd3 would be a file of that name.
    const isFile = context.typed !== undefined && !value.startsWith("/dev/");
    const device = resolveDevice(value, argument, asking);
    const reason = isFile ? t("a typed command needs the device's path. Start it with /dev/.") : device.refusal;
    if (reason) {
      return argumentRefusal(name, value, reason);
    }
    devices.set(name, device);
  }
  return devices;
}

function withLinkNote(
  checked: Passed,
  { changesNetwork }: Rule,
  given: Args,
  target: Target,
  context: CheckContext,
): Passed {
  if (!changesNetwork || target.onConsole || target.local || checked.kind !== "cleared" || checked.unmet)
    return checked;
  const name = changesNetwork === true ? "" : changesNetwork;
  const interfaces = checked.parse?.found[name] ?? [checked.parse?.args[name] ?? given[name] ?? ""].filter(Boolean);
  const probe = carriersProbe();
  const carriers = interfaces.length > 0 ? context.answers.get(probe.command.text) : "";
  const { text, auto, notes } = checked;
  return carriers === undefined
    ? { kind: "provisional", text, auto, notes, probe }
    : withNotes(checked, [linkNote(interfaces, carriers)]);
}
