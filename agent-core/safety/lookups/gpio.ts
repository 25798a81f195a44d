import { t } from "../../locale";
import type { Unmet } from "../checked";
import { linesOf, unmet, type Lookup } from "./lookup";

/** A chip in /sys/class/gpio, whose folder is named after its first line. */
interface Chip {
  base: number;
  count: number;
  /** Its names in /dev. Where one controller has several chips, sysfs does not say which of them this is. */
  devices: string[];
  label: string;
}

const LIST_CHIPS =
  "cd /sys/class/gpio&&for c in gpio*;do n= l=;read n<$c/ngpio;read -r l<$c/label;" +
  'echo "$c|$n|$(cd -P $c/device&&echo ${PWD##*/} gpiochip*)|$l";done';

function chipsIn(answer: string): Chip[] {
  return [...answer.matchAll(/^gpiochip(\d+)\|(\d+)\|(.*?)\|(.*)$/gm)].map(([, base, count, devices, label]) => ({
    base: Number(base),
    count: Number(count),
    devices: devices!.split(" ").filter((name) => /^gpiochip\d+$/.test(name)),
    label: label!,
  }));
}

/** "gpiochip3" and "3" are both 3. A label stays as it is. */
const shortName = (chip: string): string => chip.replace(/^(gpio)?chip(?=\d+$)/i, "") || "0";

function chipNamed(chips: Chip[], name: string): Chip | Unmet {
  const device = `gpiochip${shortName(name)}`;
  const byDevice = chips.filter(({ devices }) => devices.includes(device));
  if (byDevice.length > 1)
    return unmet(
      t("This kernel does not say which lines are those of {0}. Give the line's global number alone.", device),
    );
  const chip = byDevice[0] ?? chips.find(({ base, label }) => device === `gpiochip${base}` || label === name);
  return chip ?? unmet(t("This board has no GPIO chip {0}.", name));
}

export const gpioLookups: Record<string, Lookup> = {
  /** Of a line and a chip: its number in sysfs. With no chip, a number that no chip has is an offset on gpiochip0. */
  "gpio-number": {
    script: () => LIST_CHIPS,
    read(answer, typed, name) {
      const [line, chips] = [Number(typed), chipsIn(answer)];
      const isGlobal = chips.some(({ base, count }) => line >= base && line < base + count);
      if (!name && (isGlobal || answer.includes(`gpio${line}|`))) return [String(line)];
      const chip = !name && chips.length === 1 ? chips[0]! : chipNamed(chips, name);
      if ("base" in chip && line < chip.count) return [String(chip.base + line)];
      if (!name) return unmet(t("This board has no GPIO line {0}.", line));
      return "base" in chip ? unmet(t("{0} has only the lines 0 to {1}.", name, chip.count - 1)) : chip;
    },
    guess: (line) => line,
    // The agent takes a global number, or an offset on the only chip.
    inShell: (line, chip) =>
      `n=${line};cd /sys/class/gpio&&set -- gpiochip*&&[ x${chip} = x ]&&for c;do b=\${c#gpiochip};read k<$c/ngpio;` +
      "[ $((n>=b&&n<b+k)) = 1 ]&&echo $((n))||{ [ $# = $((n<k)) ]&&echo $((b+n));};done",
  },

  /** Of a chip: its folder in /sys/class/gpio. */
  "gpio-folder": {
    script: () => LIST_CHIPS,
    read(answer, name) {
      const chip = chipNamed(chipsIn(answer), name);
      return "base" in chip ? [`gpiochip${chip.base}`] : chip;
    },
  },

  /** Of a chip: how libgpiod's tools are told of it. */
  "gpio-device": {
    script: () => ":",
    read: (_, chip) => [shortName(chip)],
    guess: (chip) => (/^\d+$/.test(shortName(chip)) ? shortName(chip) : "CHIP"),
    inShell: (chip) => `c=${chip};c=\${c#gpiochip};echo "\${c:-0}"`,
  },

  /** Of a device and a line: the gpioset that an earlier write left running, to hold the level. */
  "gpio-holder": {
    script: () => "for p in $(pidof gpioset);do echo $p $(tr '\\0=' '  '</proc/$p/cmdline);done",
    read: (answer, device, line) =>
      linesOf(answer).flatMap((process) => {
        const [, pid, chip, held] = /^(\d+) .*gpioset (?:-z -c|-b -m signal) (\S+) (\d+) [01]$/.exec(process) ?? [];
        return chip === device && Number(held) === Number(line) ? [pid!] : [];
      }),
    inShell: (device, line) =>
      `n=${line};for p in $(pidof gpioset);do case $(tr '\\0=' '  '</proc/$p/cmdline) in *" "${device}" $((n)) "?" ")echo $p;esac;done`,
  },
};
