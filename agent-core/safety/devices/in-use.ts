import { t } from "../../locale";
import { shown } from "../argument-gate";
import { overlaps, type Device } from "./list";

/** What holds devices. The mounts come last, so that an answer with none is known to be no answer. */
export const USERS_SCRIPT = [
  'for f in /sys/class/ubi/ubi*/mtd_num;do read -r n <$f&&echo "ubi mtd$n ${f%/*}";done',
  'while read -r n l;do echo "swap $n";done </proc/swaps',
  'while read -r l;do echo "mount $l";done </proc/self/mountinfo',
].join("\n");

/** Why the device must not be overwritten now, if there is a reason. */
export function useOf(device: Device, all: Device[], answer: string): string | undefined {
  const parts = all.filter((one) => overlaps(one, device));
  const named = (source: string): Device | undefined =>
    parts.find(({ name, facts }) => [`/dev/${name}`, name, `mtd:${facts.name}`].includes(source));
  const mounts = [...answer.matchAll(/^mount \d+ \d+ (\d+:\d+) \S+ (\S+) .*? - \S+ (\S+)/gm)];
  if (mounts.length === 0) return t("the board does not say what is mounted. Mount /proc first.");
  // The root is often called /dev/root, which only its number tells apart.
  const held = mounts.flatMap(([, number, point, source]) => {
    const part = parts.find((one) => one.kind === "block" && one.number === number) ?? named(source!);
    return part ? [{ part: `/dev/${part.name}`, point: point!.replaceAll("\\040", " ") }] : [];
  });
  const root = held.find(({ point }) => point === "/");
  if (root) return t("{0} holds the root filesystem. Boot from another device to change it.", root.part);
  if (held[0]) return t("{0} is mounted on {1}. Unmount it first.", held[0].part, shown(held[0].point));
  const [user] = [
    ...[...answer.matchAll(/^swap (\S+)/gm)].map(([, source]) => [named(source!), "swap"] as const),
    ...[...answer.matchAll(/^ubi (\S+) .*\/(.*)/gm)].map(([, source, ubi]) => [named(source!), ubi] as const),
    ...parts.map((part) => [part, part.facts.holder] as const),
  ].filter(([part, by]) => part && by);
  return user && t("/dev/{0} is in use by {1}. Release it first.", user[0]!.name, shown(user[1]!));
}

/** Prints the terminals of the shells above the probe, and then the kernel's consoles. */
export const CONSOLE_SCRIPT = [
  'read -r s </proc/self/stat;while [ "$s" ];do set -- ${s##*) };echo "tty $5";s=;read -r s </proc/$2/stat;done',
  "echo consoles $(cat /sys/class/tty/console/active)",
].join("\n");

/** `own` is the port that this shell speaks through, and `kernel` another that the kernel logs to. */
export function consoleUseOf(device: Device, answer: string): "own" | "kernel" | undefined {
  const terminals = [...answer.matchAll(/^tty (\d+)$/gm)]
    .map(([, number]) => Number(number))
    .filter(Boolean)
    .map((number) => `${(number >> 8) & 0xfff}:${(number & 0xff) | ((number >> 12) & 0xfff00)}`);
  const isConsole = /^consoles (.*)$/m.exec(answer)?.[1]!.split(" ").includes(device.name);
  // 5:1 is /dev/console, which is whichever port the kernel logs to.
  if (terminals.includes(device.number) || (isConsole && terminals.includes("5:1"))) return "own";
  return isConsole ? "kernel" : undefined;
}
