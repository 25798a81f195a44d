import { isIP } from "node:net";
import { toDuration } from "./duration";

const SIZE_UNITS = "BKMGT";

function toCidr(text: string): string | undefined {
  const [, address = "", prefix] = /^([^/]+)(?:\/(.+))?$/.exec(text) ?? [];
  const version = isIP(address);
  if (version === 0 || prefix === undefined) return version === 0 ? undefined : address;
  const bits =
    isIP(prefix) === 4
      ? prefix
          .split(".")
          .map((byte) => Number(byte).toString(2).padStart(8, "0"))
          .join("")
      : "";
  const length =
    /^1*0*$/.test(bits) && bits !== "" && version === 4
      ? bits.replaceAll("0", "").length
      : /^\d{1,3}$/.test(prefix)
        ? Number(prefix)
        : NaN;
  return length <= (version === 4 ? 32 : 128) ? `${address}/${length}` : undefined;
}

function toSize(text: string): string | undefined {
  const [, number, letter = "B"] =
    /^(\d{1,15}(?:\.\d{1,3})?) ?(?:([KMGT])(?:I?B)?|B|BYTES?)?$/.exec(text.toUpperCase()) ?? [];
  let [count, power] = [Number(number), SIZE_UNITS.indexOf(letter)];
  // No program takes 1.5G everywhere, and all take 1536M.
  for (; power > 0 && !Number.isInteger(count); power--) count *= 1024;
  const isWhole = Number.isInteger(count) && count * 1024 ** power <= Number.MAX_SAFE_INTEGER;
  return isWhole ? `${count}${power > 0 ? SIZE_UNITS[power] : ""}` : undefined;
}

/** A password in it would reach the journal, and any other scheme could name a file behind the path gate. */
function toUrl(text: string): string | undefined {
  const isPlain = /^(https?|t?ftp):\/\/[^/\s@]+(\/\S*)?$/i.test(text) && !/[;|<>$`\\]/.test(text);
  return isPlain && URL.canParse(text) ? text : undefined;
}

/** The types whose values have one fixed shape. Each gives the usual way to write the value, or nothing if it is none. */
export const VALUE_TYPES = {
  duration: toDuration,
  ip: (text) => (isIP(text) ? text : undefined),
  cidr: toCidr,
  mac: (text) => (/^[\da-f]{2}([:-])([\da-f]{2}\1){4}[\da-f]{2}$/i.test(text) ? text.replaceAll("-", ":") : undefined),
  hex: (text) => (/^(0x)?[\da-f]{1,128}$/i.test(text) ? `0x${text.replace(/^0x/i, "")}` : undefined),
  size: toSize,
  url: toUrl,
  flag: (text) => (/^(true|yes|on|1)$/i.test(text) ? "true" : /^(false|no|off|0)$/i.test(text) ? "false" : undefined),
} satisfies Record<string, (text: string) => string | undefined>;

/** For a value of the type size. */
export function bytesIn(size: string): number {
  return parseInt(size) * 1024 ** Math.max(SIZE_UNITS.indexOf(size.at(-1)!), 0);
}
