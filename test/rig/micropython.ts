import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startPtyShell } from "./console-user";

/** The unix port has no pins, so `machine` is a stand-in. Its root is a real littlefs in RAM, so no file here is in reach. */
const BOOT = `
import sys, vfs, machine as real

class Flash:
    data = bytearray(512 * 256)
    def readblocks(self, block, into, offset=0):
        into[:] = self.data[block * 512 + offset :][: len(into)]
    def writeblocks(self, block, given, offset=0):
        self.data[block * 512 + offset : block * 512 + offset + len(given)] = given
    def ioctl(self, operation, _):
        return {4: 256, 5: 512}.get(operation, 0)

class StandInMachine:
    soft_reset = reset = real.soft_reset
    class Pin:
        IN, OUT = 0, 1
        levels = {}
        def __init__(self, id, mode=None, value=None):
            if id > 29:
                raise ValueError("invalid pin")
            self.id = id
            if value is not None:
                self.levels[id] = value
        def value(self):
            return self.levels.get(self.id, 0)
    class I2C:
        def __init__(self, id=None, scl=None, sda=None):
            self.found = [0x3C, 0x68] if id == 0 else [scl.id] if scl else []
        def scan(self):
            return self.found
    SoftI2C = I2C

sys.modules["machine"] = StandInMachine
vfs.umount("/")
vfs.VfsLfs2.mkfs(Flash())
vfs.mount(vfs.VfsLfs2(Flash()), "/")
del sys, vfs, real, Flash, StandInMachine
`;

/** The real interpreter on a pty. It starts again whenever it ends, which is what a reset comes to there. */
export async function startMicroPython() {
  const folder = mkdtempSync(join(tmpdir(), "boardsay-micropython-"));
  const program = resolve(".rig/micropython/bin/micropython");
  writeFileSync(join(folder, "boot.py"), BOOT);
  // A board's UART neither echoes nor gathers lines while a program runs.
  const loop = `trap : INT; stty -echo -icanon; while [ -e ${folder} ]; do ${program} -i ${folder}/boot.py; done`;
  writeFileSync(join(folder, "board.sh"), loop);
  const pty = await startPtyShell(`/bin/sh ${folder}/board.sh`);
  return {
    settings: { ...pty.settings, shell: "micropython" as const },
    async stop() {
      rmSync(folder, { recursive: true });
      await pty.stop();
    },
  };
}
