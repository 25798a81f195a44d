import { t } from "../../locale";
import type { Parser } from "./parser";

/** e_machine, from elf.h. */
export const MACHINES: Record<number, string> = {
  ...{ 3: "x86", 8: "MIPS", 20: "PowerPC", 21: "PowerPC64", 40: "ARM", 62: "x86-64", 94: "Xtensa" },
  ...{ 183: "AArch64", 243: "RISC-V", 258: "LoongArch" },
};
const MAGIC: Record<string, string> = {
  ...{ "1f8b": "gzip", fd377a585a00: "xz", "425a68": "bzip2", "28b52ffd": "zstd", "504b0304": "zip" },
  ...{ d00dfeed: "DTB/FIT", "27051956": "uImage", "68737173": "SquashFS", "55424923": "UBI" },
  ...{ "89504e47": "PNG", ffd8ff: "JPEG" },
};

/** What hexdump -C or od has dumped. */
export function dumpedBytes(dump: string): Buffer {
  const lines = [...dump.matchAll(/^[\da-f]{6,8}((?: {1,2}[\da-f]{2}\b)+)/gm)].map(([, bytes]) => bytes);
  return Buffer.from(lines.join("").replaceAll(" ", ""), "hex");
}

/** The first bytes of a file, on a board that has no file(1). */
export const fileMagic: Parser = ({ stdout, exitCode }) => {
  if (exitCode !== 0) return undefined;
  const bytes = dumpedBytes(stdout);
  const hex = bytes.toString("hex");
  if (hex.startsWith("7f454c46") && bytes.length >= 20) {
    const machine = bytes[5] === 2 ? bytes.readUInt16BE(18) : bytes.readUInt16LE(18);
    return {
      text: `${t("ELF, {0}-bit, for {1}.", bytes[4] === 2 ? 64 : 32, MACHINES[machine] ?? `e_machine ${machine}`)}\n`,
    };
  }
  const script = /^#! ?([!-~]+)[ \n]/.exec(bytes.toString("latin1"))?.[1];
  if (script) return { text: `${t("A script for {0}.", script)}\n` };
  const format = Object.entries(MAGIC).find(([magic]) => hex.startsWith(magic))?.[1];
  if (format) return { text: `${t("{0} data.", format)}\n` };
  return { summary: t("These are its first bytes. To learn more, install the package file.") };
};
