import { closeSync, openSync, readSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { ELF_HEAD_BYTES, readElf, type Elf } from "../model/elf";

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function elfOf(path: string): Elf | undefined {
  if (!isFile(path)) return undefined;
  const [file, head] = [openSync(path, "r"), Buffer.alloc(ELF_HEAD_BYTES)];
  try {
    return readElf(head.subarray(0, readSync(file, head)));
  } finally {
    closeSync(file);
  }
}

/** The first of these programs that this computer has, on PATH or at an absolute path. */
export function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? [".exe", ""] : [""];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))))
    .find(isFile);
}
