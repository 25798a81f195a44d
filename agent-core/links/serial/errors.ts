import { readFile, stat } from "node:fs/promises";
import { type BoardsayError, boardsayError, messageOf } from "../../errors/error";
import { portBusy } from "./owner";

/** serialport gives no error codes, only the system's words. */
export async function explainOpenFailure(path: string, error: unknown): Promise<BoardsayError> {
  const reason = messageOf(error);
  // "Access denied" is how Windows says that a port is open elsewhere.
  if (/cannot lock port|resource busy|access denied/i.test(reason)) return portBusy(path);
  if (/permission denied/i.test(reason)) {
    const group = await groupOf(path).catch(() => "dialout");
    return boardsayError("serial.permission", path, group);
  }
  if (/no such (file|device)|file not found/i.test(reason)) {
    return boardsayError("serial.missing", path);
  }
  return boardsayError("serial.open", path, reason);
}

async function groupOf(path: string): Promise<string> {
  const gid = String((await stat(path)).gid);
  const groups = (await readFile("/etc/group", "utf8")).split("\n").map((line) => line.split(":"));
  return groups.find((fields) => fields[2] === gid)?.[0] ?? gid;
}
