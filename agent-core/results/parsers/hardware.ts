import { posix } from "node:path";
import { t } from "../../locale";
import { foldersOf, textOf, type Attributes } from "./layout";
import type { Parser } from "./parser";

/** A line for each device that has all of these files. Where only some files are missing, grep's failure is none. */
function devices(needed: string[], describe: (files: Attributes) => (string | undefined)[]): Parser {
  return ({ stdout }) => {
    const lines = foldersOf(stdout)
      .filter(([, files]) => needed.every((name) => files.has(name)))
      .map(([folder, files]) => [posix.basename(folder), ...describe(files)].filter(Boolean).join(" "));
    return lines.length > 0 ? { text: textOf(lines), exitCode: 0 } : undefined;
  };
}

export const hardwareParsers: Record<string, Parser> = {
  "usb-devices": devices(["idVendor", "idProduct"], (files) => [
    `${files.get("idVendor")}:${files.get("idProduct")}`,
    files.get("manufacturer"),
    files.get("product"),
  ]),
  "pci-devices": devices(["vendor", "device", "class"], (files) => [
    `${files.get("vendor")}:${files.get("device")}`,
    `class ${files.get("class")}`,
  ]),
  "i2c-buses": devices(["name"], (files) => [files.get("name")]),

  /** Chips of /sys/class/gpio, each followed by those of its lines that are exported. */
  "gpio-chips": ({ stdout }) => {
    const folders = foldersOf(stdout);
    const numberIn = (folder: string): number => Number(/\d+$/.exec(folder)?.[0]);
    const lines = folders.flatMap(([chip, files]) => {
      if (!/^gpiochip\d+ \d+$/.test(`${chip} ${files.get("ngpio")}`)) return [];
      const [first, last] = [numberIn(chip), numberIn(chip) + Number(files.get("ngpio")) - 1];
      const exported = folders
        .filter(([line, its]) => its.has("value") && numberIn(line) >= first && numberIn(line) <= last)
        .map(([line, its]) => [`${line}:`, its.get("direction"), its.get("value")].filter(Boolean).join(" "));
      return [t("{0}: lines {1}-{2}, {3}", chip, first, last, files.get("label") ?? ""), ...exported];
    });
    return lines.length > 0 ? { text: textOf(lines), exitCode: 0 } : undefined;
  },

  /** A shell says little about a write that /sys refused: dash calls every cause an I/O error. */
  "gpio-export": ({ exitCode, stdout, found }) =>
    exitCode !== 0 && stdout === ""
      ? { exitCode: 1, summary: t("GPIO {0} is in use, or this user may not export it.", found.number?.[0] ?? "") }
      : undefined,
};
