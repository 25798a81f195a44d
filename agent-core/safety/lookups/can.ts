import { t } from "../../locale";
import type { Unmet } from "../checked";
import { quote } from "../quote";
import { unmet, type Lookup } from "./lookup";

const LARGEST_STANDARD_ID = 0x7ff;
const LARGEST_EXTENDED_ID = 0x1fffffff;
const CLASSIC_BYTES = 8;
const FD_LENGTHS = [12, 16, 20, 24, 32, 48, 64];
const FD_MTU = 72;

const digitsOf = (hex: string): string => hex.replace(/^0x/i, "").toUpperCase();

/** cansend takes an id of exactly 3 or 8 digits, and drops without a word what does not fit in the frame. */
function frameOf(id: string, data: string, mtu: number): string | Unmet {
  const [number, bytes] = [parseInt(digitsOf(id), 16), digitsOf(data)];
  if (number > LARGEST_EXTENDED_ID) return unmet(t("A CAN id is at most 1FFFFFFF."));
  if (bytes.length % 2 === 1) return unmet(t("The data has an odd number of digits. Give two for each byte."));
  const width = number > LARGEST_STANDARD_ID || digitsOf(id).length === 8 ? 8 : 3;
  const head = number.toString(16).toUpperCase().padStart(width, "0");
  if (bytes.length <= 2 * CLASSIC_BYTES) return `${head}#${bytes}`;
  if (!FD_LENGTHS.includes(bytes.length / 2))
    return unmet(t("A frame holds up to 8 bytes, or with CAN FD one of: {0}.", FD_LENGTHS.join(", ")));
  return mtu >= FD_MTU ? `${head}##0${bytes}` : unmet(t("More than 8 bytes need CAN FD. Set a data bit rate first."));
}

/** The kernel keeps a mode that is not named, so one that is on and was not asked for is switched off. */
function settingsOf(modes: string[], bitrate: string, dataBitrate: string, loopback: string): string[] {
  const off = (mode: string): string[] => (modes.includes(mode.toUpperCase()) ? [mode, "off"] : []);
  return [
    ...["bitrate", bitrate ? String(Number(bitrate)) : "BITRATE"],
    ...(dataBitrate ? ["dbitrate", String(Number(dataBitrate)), "fd", "on"] : off("fd")),
    ...(loopback ? ["loopback", "on"] : off("loopback")),
    ...off("listen-only"),
  ];
}

export const canLookups: Record<string, Lookup> = {
  /** Of an interface, an id and data: the frame as cansend takes it. */
  "can-frame": {
    script: (name) => `cat /sys/class/net/${quote(name)}/mtu`,
    read(answer, _name, id, data) {
      const frame = frameOf(id, data, parseInt(answer));
      return typeof frame === "string" ? [frame] : frame;
    },
    guess(_name, id, data) {
      const frame = frameOf(id, data, FD_MTU);
      return quote(typeof frame === "string" ? frame : `${id}#${data}`);
    },
  },

  /** Of an interface, a bit rate, a data bit rate and a flag for loopback: the words after `type can`. */
  "can-settings": {
    script: (name) => `ip -details link show ${quote(name)}`,
    read: (answer, _name, bitrate, dataBitrate, loopback) =>
      settingsOf(/^\s+can <(\S+)>/m.exec(answer)?.[1]?.split(",") ?? [], bitrate, dataBitrate, loopback),
    guess: (_name, bitrate, dataBitrate, loopback) => settingsOf([], bitrate, dataBitrate, loopback).join(" "),
  },
};
