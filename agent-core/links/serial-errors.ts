import { readFile, stat } from "node:fs/promises";
import { BoardsayError, messageOf } from "../errors/error";
import { t } from "../locale";
import { portBusy } from "./serial-owner";

/** serialport gives no error codes, only the system's words. */
export async function explainOpenFailure(path: string, error: unknown): Promise<BoardsayError> {
  const reason = messageOf(error);
  // "Access denied" is how Windows says that a port is open elsewhere.
  if (/cannot lock port|resource busy|access denied/i.test(reason)) return portBusy(path);
  if (/permission denied/i.test(reason)) {
    const group = await groupOf(path).catch(() => "dialout");
    return new BoardsayError(
      "connect",
      t("Can't open {0}: permission denied. Run `sudo usermod -aG {1} $USER`, then log out and in.", path, group),
    );
  }
  if (/no such (file|device)|file not found/i.test(reason)) {
    return new BoardsayError(
      "connect",
      t("Can't open {0}: there is no such port. Plug the board in, or correct its `path` setting.", path),
    );
  }
  return new BoardsayError(
    "connect",
    t("Can't open {0} as a serial port ({1}). Check the board's `path` and `baudRate` settings.", path, reason),
  );
}

async function groupOf(path: string): Promise<string> {
  const gid = String((await stat(path)).gid);
  const groups = (await readFile("/etc/group", "utf8")).split("\n").map((line) => line.split(":"));
  return groups.find((fields) => fields[2] === gid)?.[0] ?? gid;
}
