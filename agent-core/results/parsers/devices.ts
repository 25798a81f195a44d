import { t } from "../../locale";
import type { Row } from "../table";
import { foldersOf, linesOf, listOf, textOf } from "./layout";
import type { Parser } from "./parser";

/** Hexadecimal and zero-led values, such as USB ids, stay text. */
const cellOf = (value: string | undefined): string | number | null =>
  value === undefined ? null : /^(0|-?[1-9]\d{0,14})$/.test(value) ? Number(value) : value;

/** By their bit in `vcgencmd get_throttled`. Sixteen bits higher stands the same for "since boot". */
const throttlingCauses = (): string[] => [
  t("Under-voltage"),
  t("Frequency capped"),
  t("Throttled"),
  t("Soft temperature limit"),
];

export const deviceParsers: Record<string, Parser> = {
  /** `grep . FOLDER/FILE…` in /sys, as a row for each folder. "text" keeps the rows that hold it. */
  attributes: ({ stdout, args: { text = "" } }) => {
    const folders = foldersOf(stdout);
    const names = [...new Set(linesOf(stdout).flatMap((line) => /^\S+?\/(\w+):/.exec(line)?.[1] ?? []))];
    const isId = (name: string): boolean => name.startsWith("id");
    const rows = folders
      .filter(([folder, files]) => [folder, ...files.values()].join(" ").toLowerCase().includes(text.toLowerCase()))
      .map(([folder, files]): Row => {
        const cells = names.map(
          (name) => [name, isId(name) ? (files.get(name) ?? null) : cellOf(files.get(name))] as const,
        );
        return { entry: folder, ...Object.fromEntries(cells) };
      });
    if (folders.length > 0 && rows.length === 0) return { text: "", summary: t("Nothing matched."), exitCode: 1 };
    // Not every device has every file, and grep fails for each that is missing.
    return rows.length > 0 ? { ...listOf(rows), exitCode: 0 } : undefined;
  },

  /** For a program that says on stderr that it failed, and exits with 0. */
  complaint: ({ stderr, exitCode }) => (exitCode === 0 && stderr !== "" ? { exitCode: 1 } : undefined),

  /** v4l2-ctl exits with 0 when it can't stream. */
  capture: ({ stdout, stderr }) => (/returned -1|failed/i.test(stdout + stderr) ? { exitCode: 1 } : undefined),

  deferred: ({ stdout, exitCode }) =>
    exitCode === 0 && stdout === "" ? { summary: t("No device is waiting for its probe.") } : undefined,

  /** The lines of /proc/stat for each core, twice. */
  "core-load": ({ stdout }) => {
    const earlier = new Map<string, number[]>();
    const rows = [...stdout.matchAll(/^(cpu\d*) +([\d ]+)$/gm)].flatMap(([, core, times]): Row[] => {
      const ticks = times!.trim().split(" ").slice(0, 8).map(Number);
      const before = earlier.get(core!);
      earlier.set(core!, ticks);
      const spent = ticks.map((now, at) => Math.max(now - (before?.[at] ?? now), 0));
      const all = spent.reduce((sum, one) => sum + one, 0);
      const idle = (spent[3] ?? 0) + (spent[4] ?? 0);
      return all > 0 ? [{ core: core === "cpu" ? "all" : core!, percent: Math.round(100 - (100 * idle) / all) }] : [];
    });
    const measures = rows.map(({ core, percent }) => ({ name: String(core), value: Number(percent), percent: true }));
    return rows.length > 0 ? { ...listOf(rows), measures } : undefined;
  },

  throttled: ({ stdout }) => {
    const bits = Number(/^throttled=(0x[\da-f]+)$/im.exec(stdout)?.[1]);
    if (Number.isNaN(bits)) return undefined;
    const lines = throttlingCauses().flatMap((cause, bit) => {
      if (bits & (1 << bit)) return t("{0}: now", cause);
      return bits & (1 << (bit + 16)) ? t("{0}: earlier in this boot", cause) : [];
    });
    return { text: textOf(lines.length > 0 ? lines : [t("No throttling or under-voltage since boot.")]) };
  },

  /** It runs until `timeout` ends it. */
  tegrastats: ({ stdout }) => {
    const value = Number(/GR3D_FREQ (\d+)%/.exec(stdout)?.[1]);
    if (Number.isNaN(value)) return undefined;
    return { summary: t("GPU busy: {0}%", value), measures: [{ name: "GPU busy", value, percent: true }], exitCode: 0 };
  },

  /** A port of type 0 is one that the kernel made before it knew that nothing is there. */
  "serial-ports": ({ stdout, stderr }) => {
    const folders = new Map(foldersOf(stdout));
    const consoles = folders.get("console")?.get("active")?.split(" ") ?? [];
    const names = [...new Set([...folders.keys()].map((folder) => folder.split("/")[0]!))];
    const rows = names
      .filter((name) => name !== "console" && folders.get(name)?.get("type") !== "0")
      .map((name) => ({
        port: `/dev/${name}`,
        driver: folders.get(`${name}/device`)?.get("uevent")?.replace("DRIVER=", "") ?? null,
        use: consoles.includes(name) ? "console" : null,
      }));
    if (rows.length > 0) return { ...listOf(rows), exitCode: 0 };
    return stderr === "" ? { text: "", summary: t("This board has no serial port."), exitCode: 1 } : undefined;
  },

  "input-devices": ({ stdout }) =>
    listOf(
      stdout.split("\n\n").flatMap((block) => {
        const [name, event] = [/^N: Name="(.*)"$/m.exec(block)?.[1], /^H: .*\b(event\d+)/m.exec(block)?.[1]];
        return name === undefined ? [] : { name, device: event ? `/dev/input/${event}` : null };
      }),
    ),

  /** The kernel's rule: millivolts are the raw value plus the offset, times the scale. A channel may share the last two. */
  adc: ({ stdout }) => {
    const rows = foldersOf(stdout).flatMap(([device, files]) =>
      [...files].flatMap(([file, value]) => {
        const channel = /^in_voltage(\w+)_raw$/.exec(file)?.[1];
        if (channel === undefined || !/^-?\d+$/.test(value)) return [];
        const factor = (name: string): string | undefined =>
          files.get(`in_voltage${channel}_${name}`) ?? files.get(`in_voltage_${name}`);
        const exact = (Number(value) + Number(factor("offset") ?? 0)) * parseFloat(factor("scale") ?? "");
        const millivolts = Number.isFinite(exact) ? Math.round(exact * 10) / 10 : null;
        return { channel: `${device} ${channel}`, raw: Number(value), millivolts };
      }),
    );
    const measures = rows.map(({ channel, raw }) => ({ name: channel, value: raw }));
    return rows.length > 0 ? { ...listOf(rows), measures, exitCode: 0 } : undefined;
  },

  /** The lines of debugfs or gpioinfo that hold a name, each after the heading of its chip. */
  "gpio-named": ({ stdout, stderr, args: { name = "" } }) => {
    let [chip, base] = ["", 0];
    const rows = linesOf(stdout).flatMap((line): Row[] => {
      const heading = /^(gpiochip\d+)(?:: GPIOs (\d+))?/.exec(line);
      if (heading) [chip, base] = [heading[1]!, Number(heading[2] ?? 0)];
      const [, offset, global, rest] = /^\s+(?:line +(\d+):|gpio-(\d+))\s+(.*)/.exec(line) ?? [];
      if (rest === undefined) return [];
      return [{ chip, line: offset ? Number(offset) : Number(global) - base, details: rest.replace(/\s+/g, " ") }];
    });
    if (rows.length > 0 || stderr !== "") return listOf(rows);
    return { text: "", summary: t("No GPIO line is named {0}.", name), exitCode: 1 };
  },
};
