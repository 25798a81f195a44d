import { readFile, realpath, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type BoardsayError, boardsayError } from "../../errors/error";
import { t } from "../../locale";

/**
 * Opening a port sets its speed and flushes its input before the lock is even tried, which would harm the owner.
 * So an owner that can be seen from outside is looked for first.
 */
export async function refuseIfHeld(path: string): Promise<void> {
  if (await ownerOf(path)) throw await portBusy(path);
}

export async function portBusy(path: string): Promise<BoardsayError> {
  const owner = (await ownerOf(path)) ?? t("another program");
  return boardsayError("serial.busy", path, owner);
}

/** Only Linux tells. Boardsay and picocom use flock; minicom and ser2net use lock files. */
async function ownerOf(path: string): Promise<string | undefined> {
  for (const find of [flockHolder, lockFileHolder]) {
    const owner = await find(path).then(describe, () => undefined);
    if (owner) return owner;
  }
  return undefined;
}

async function flockHolder(path: string): Promise<string | undefined> {
  const { dev, ino } = await stat(path);
  const hex = (part: number): string => part.toString(16).padStart(2, "0");
  const file = `${hex((dev >> 8) & 0xfff)}:${hex((dev & 0xff) | ((dev >> 12) & 0xfff00))}:${ino}`;
  return new RegExp(`^\\d+: FLOCK +\\w+ +WRITE +(\\d+) ${file} `, "m").exec(await readFile("/proc/locks", "utf8"))?.[1];
}

async function lockFileHolder(path: string): Promise<string | undefined> {
  return /^\s*(\d+)/.exec(await readFile(`/var/lock/LCK..${basename(await realpath(path))}`, "utf8"))?.[1];
}

/** Names the program and its script only: further arguments may hold a secret. */
async function describe(pid: string | undefined): Promise<string | undefined> {
  const commandLine = pid && (await readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => undefined));
  if (!pid || !commandLine) return undefined;
  const [program = "", script = ""] = commandLine.split("\0");
  const name = script.includes("/") && !script.startsWith("-") ? [program, script] : [program];
  return t("{0} (process {1})", name.map((part) => basename(part)).join(" "), pid);
}
