import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { startBoard } from "./qemu-board";

/** The emulated board with QEMU's monitor on a socket, which stands in for a relay: it resets even a frozen machine. */
export async function startSwitchedBoard() {
  const folder = mkdtempSync(join(tmpdir(), "boardsay-switch-"));
  const socket = join(folder, "monitor");
  const qemu = execFileSync("sh", ["-c", "command -v qemu-system-arm"], { encoding: "utf8" }).trim();
  const wrapper = `#!/bin/sh\nexec ${qemu} "$@" -monitor unix:${socket},server,nowait\n`;
  writeFileSync(join(folder, "qemu-system-arm"), wrapper, { mode: 0o755 });
  const board = await startBoard("busybox", { PATH: `${folder}:${process.env.PATH}` });
  const monitor = (...orders: string[]) =>
    `printf '%s\\n' ${orders.join(" ")} | socat -t 5 - UNIX:${socket} >/dev/null`;
  return {
    ...board,
    /** A command for this computer. */
    power: monitor("system_reset", "cont"),
    freeze: () => promisify(execFile)("sh", ["-c", monitor("stop")]),
    async stop() {
      await board.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
