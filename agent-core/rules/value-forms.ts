import { secondsOf } from "./duration";
import type { Argument } from "./schema";
import { bytesIn } from "./value-types";

const prefixOf = (cidr: string): string => cidr.split("/")[1] ?? "";

function netmaskOf(cidr: string): string {
  const bits = "1".repeat(Math.min(Number(prefixOf(cidr)), 32)).padEnd(32, "0");
  return prefixOf(cidr) && bits.replace(/.{8}/g, (byte) => `${parseInt(byte, 2)}.`).slice(0, -1);
}

/** The other ways to write a value, as in `{{bus:decimal}}`, each with the types that have it. */
export const VALUE_FORMS: Record<string, { types: Argument["type"][]; write: (value: string) => string }> = {
  decimal: { types: ["integer", "hex"], write: (value) => BigInt(value).toString() },
  hex: { types: ["integer"], write: (value) => `0x${Number(value).toString(16)}` },
  digits: { types: ["hex"], write: (value) => value.slice(2) },
  seconds: { types: ["duration"], write: (value) => String(secondsOf(value)) },
  minutes: { types: ["duration"], write: (value) => String(Math.ceil(secondsOf(value) / 60)) },
  bytes: { types: ["size"], write: (value) => String(bytesIn(value)) },
  megabytes: { types: ["size"], write: (value) => String(Math.ceil(bytesIn(value) / 2 ** 20)) },
  ip: { types: ["cidr"], write: (value) => value.split("/")[0]! },
  prefix: { types: ["cidr"], write: prefixOf },
  netmask: { types: ["cidr"], write: netmaskOf },
  name: { types: ["path", "device"], write: (value) => /[^/]*(?=\/*$)/.exec(value)![0] },
  number: { types: ["device"], write: (value) => /\d*$/.exec(value)![0] },
};

/** A value as `{{name:form}}` writes it. */
export function inForm(value: string, form: string | undefined): string {
  return form !== undefined && value !== "" && Object.hasOwn(VALUE_FORMS, form)
    ? VALUE_FORMS[form]!.write(value)
    : value;
}
