import type { DeviceKind } from "../../rules/schema";
import { linesOf } from "../lookups/lookup";

/** A device as the board's own /sys lists it. */
export interface Device {
  kind: DeviceKind;
  /** Below /dev. */
  name: string;
  /** Its real place in /sys, which lies below that of the device it is a part of. */
  place: string;
  /** Major and minor, as in 8:1. */
  number: string;
  /** The files of its folder that were read, by name. */
  facts: Record<string, string>;
}

const STORAGE = "size partition name type device/type device/model dm/name";

/** The folders of /sys/class, and the files to read in each. Flash and block devices can be parts of one another. */
const CLASSES: Record<DeviceKind, [folders: string, files: string]> = {
  block: ["block/* mtd/mtd*[0-9]", STORAGE],
  mtd: ["block/* mtd/mtd*[0-9]", STORAGE],
  serial: ["tty/tty[A-Za-z]*", "type"],
  input: ["input/event*", "device/name"],
  video: ["video4linux/*", "name"],
  media: ["../bus/media/devices/*", "model"],
  spi: ["spidev/*", "name"],
  rtc: ["rtc/*", "name"],
};

/** With the shell's own read, since a board may have a hundred of these and little time to start programs. */
export function listScript(kind: DeviceKind): string {
  const [folders, files] = CLASSES[kind];
  return [
    `cd /sys/class&&for d in ${folders};do cd -P "/sys/class/$d"&&read -r n <dev||continue`,
    'while read -r l;do case $l in DEVNAME=*)echo "device $n $d ${l#*=} $PWD";;esac;done <uevent',
    `for f in ${files};do [ -f $f ]&&read -r l <$f&&echo "fact $f $l";done`,
    'for f in holders/*;do [ -e "$f" ]&&echo "fact holder ${f#*/}";done;done',
  ].join("\n");
}

export function readDevices(kind: DeviceKind, answer: string): Device[] {
  const devices = answer.split(/^(?=device )/m).flatMap((block): Device[] => {
    const [, number, folder, name, place] = /^device (\d+:\d+) (\S+) (\S+) (.*)/.exec(block) ?? [];
    if (!number || !name || !place) return [];
    const facts = linesOf(block).flatMap((line) => {
      const [, file, value] = /^fact (\S+) (.*)$/.exec(line) ?? [];
      return file ? [[file, value!.trim()] as const] : [];
    });
    const own = folder!.startsWith("block/") ? "block" : folder!.startsWith("mtd/") ? "mtd" : kind;
    return [{ kind: own, name, place, number, facts: Object.fromEntries(facts) }];
  });
  // The kernel makes these before it knows whether anything is behind them.
  return devices.filter(({ kind, facts }) => (kind === "serial" ? facts.type !== "0" : facts.size !== "0"));
}

export function overlaps(a: Device, b: Device): boolean {
  return `${a.place}/`.startsWith(`${b.place}/`) || `${b.place}/`.startsWith(`${a.place}/`);
}

export type Medium = "sd" | "emmc" | "usb";

/** What a block device, or the disk that it is a partition of, is. */
export function mediumOf(device: Device, all: Device[]): Medium | undefined {
  if (device.kind !== "block") return undefined;
  const type = all.find((one) => overlaps(one, device) && one.facts["device/type"])?.facts["device/type"];
  return type === "SD" ? "sd" : type === "MMC" ? "emmc" : /\/usb\d+\//.test(device.place) ? "usb" : undefined;
}

export function sizeOf({ kind, facts }: Device): number {
  return Number(facts.size) * (kind === "block" ? 512 : 1);
}
