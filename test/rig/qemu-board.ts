import { execFile } from "node:child_process";
import { mkdtemp, readdir, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

/** BusyBox with every option on, BusyBox as Yocto and as Buildroot configure it, and Debian 12 with systemd. */
export const BOARD_KINDS = ["busybox", "yocto", "buildroot", "debian"] as const;
export type BoardKind = (typeof BOARD_KINDS)[number];

const arm = (image: string, action = "start") => ({ script: "board.sh", image, action });
const BOARDS = {
  busybox: arm("board"),
  yocto: arm("yocto"),
  buildroot: arm("buildroot"),
  debian: { script: "debian-board.sh", image: "debian", action: "start" },
  "start-uboot": arm("board", "start-uboot"),
  "start-uboot-linux": arm("board", "start-uboot-linux"),
};

/**
 * Boots an emulated board of its own. Each Linux has the services sensord and webui, and sample files in /data.
 * Debian also has the login `debian`, with the same key and password, whose sudo asks for that password.
 */
export async function startBoard(kind: keyof typeof BOARDS = "busybox", env = {}) {
  const { script, image, action } = BOARDS[kind];
  const built = resolve(".rig", image);
  const folder = await mkdtemp(join(tmpdir(), "boardsay-board-"));
  for (const name of await readdir(built)) await symlink(join(built, name), join(folder, name));
  const call = (verb: string) =>
    promisify(execFile)(resolve("test/rig", script), [verb, folder], { env: { ...process.env, ...env } });
  const { pty, host, sshPort, user, password, key, pid } = JSON.parse((await call(action)).stdout);
  return {
    folder,
    pid: pid as number,
    password: password as string,
    /** Everything that the console has printed. */
    consoleLog: join(folder, action === "start-uboot" ? "uboot.log" : "linux.log"),
    ssh: { link: "ssh" as const, host, port: sshPort, user, identityFile: key },
    serial: { link: "serial" as const, path: pty, user, passwordEnv: "BOARD_PASSWORD" },
    /** Looks at the board with OpenSSH, so that Boardsay is not its own witness. */
    async sh(command: string) {
      const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentityAgent=none"];
      options.push("ConnectTimeout=120", "ServerAliveInterval=40");
      const args = ["-F", "none", ...options.map((option) => `-o${option}`), "-i", key, "-p", `${sshPort}`];
      return (await promisify(execFile)("ssh", [...args, `${user}@${host}`, command])).stdout;
    },
    async stop() {
      await call("stop");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
