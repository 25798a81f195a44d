import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, type onTestFinished, test, vi } from "vitest";
import { connect, type PortSettings, startPtyShell } from "../rig/console-user";
import { STATIC_BUSYBOX } from "../rig/daemons";
import { SHELLS } from "../rig/pty-bench";
import { scratchEnvironment } from "../rig/scripted-person";
import { freePort } from "../rig/sshd";

type Finished = typeof onTestFinished;
const AWKWARD = { text: "printf '\\377\\r\\0\\r\\n\\377\\373\\1'", bytes: [255, 13, 0, 13, 10, 255, 251, 1] };

/** Starts a server on a port of its own, and gives the way to connect once it listens. */
async function serve(finished: Finished, command: (port: number, folder: string) => string[]) {
  const [environment, port] = [scratchEnvironment({ env: { PASSWORD: "sesame" } }), await freePort()];
  const [program, ...args] = command(port, environment.home);
  const server = spawn(program!, args, { stdio: "ignore", cwd: environment.home, env: environment.env });
  finished(() => (server.kill(), environment.remove()));
  const listening = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
  await vi.waitUntil(() => execFileSync("cat", ["/proc/net/tcp"]).includes(listening), { timeout: 60_000 });
  return async (settings: Partial<PortSettings>) => {
    const board = await connect({ link: "tcp", host: "127.0.0.1", port, ...settings } as PortSettings, environment);
    finished(board.close);
    return board;
  };
}

describe.concurrent("BusyBox's telnetd", () => {
  /** The login is a script, since the real one would log in to this computer. */
  const telnetd = (finished: Finished) =>
    serve(finished, (port, folder) => {
      const ask = `read -p 'evk login: ' u; read -s -p 'Password: ' p; echo`;
      const login = `#!/bin/bash\nuntil ${ask}; [ "$u:$p" = root:sesame ]; do echo Login incorrect; done\nexec ${SHELLS.ash}\n`;
      writeFileSync(join(folder, "login"), login, { mode: 0o755 });
      return [STATIC_BUSYBOX, "telnetd", "-F", "-b", `127.0.0.1:${port}`, "-l", join(folder, "login")];
    });

  test("is logged in to, and carries every byte with no binary mode", async ({ expect, onTestFinished }) => {
    const open = await telnetd(onTestFinished);
    const { run } = await open({ passwordEnv: "PASSWORD", protocol: "telnet" });
    expect(await run("echo out; echo err >&2; exit 3")).toMatchObject({
      exitCode: 3,
      stdout: "out\n",
      stderr: "err\n",
    });
    expect([...(await run(AWKWARD.text)).bytes]).toEqual(AWKWARD.bytes);
    const bytes = Buffer.from([...AWKWARD.bytes, ...Array(256).keys()]);
    expect((await run("cat", { input: Readable.from([bytes]) })).bytes).toEqual(bytes);
  });

  test("is recognised unnamed, and a wrong password is an error", async ({ expect, onTestFinished }) => {
    const open = await telnetd(onTestFinished);
    const { run } = await open({ passwordEnv: "PASSWORD" });
    expect([...(await run(AWKWARD.text)).bytes]).toEqual(AWKWARD.bytes);
    await expect(open({ passwordEnv: "HOME" })).rejects.toMatchObject({ code: "auth" });
  });
});

describe.concurrent("ser2net", () => {
  async function ser2net(accepter: string, finished: Finished) {
    const pty = await startPtyShell(SHELLS.ash);
    finished(pty.stop);
    const open = await serve(finished, (port, folder) => {
      const lines = [
        `accepter: ${accepter},127.0.0.1,${port}`,
        `connector: serialdev,${pty.settings.path},9600n81,local`,
      ];
      writeFileSync(join(folder, "ser2net.yaml"), `connection: &a\n${lines.map((line) => `  ${line}\n`).join("")}`);
      return ["/usr/sbin/ser2net", "-n", "-u", "-c", join(folder, "ser2net.yaml")];
    });
    return { open, stty: () => execFileSync("stty", ["-a", "-F", pty.settings.path], { encoding: "utf8" }) };
  }

  test("sets its port as RFC 2217 asks", async ({ expect, onTestFinished }) => {
    const { open, stty } = await ser2net("telnet(rfc2217),tcp", onTestFinished);
    const { run } = await open({ protocol: "rfc2217", baudRate: 230400, framing: "8N2", flowControl: "rtscts" });
    expect(stty()).toMatch(/speed 230400 baud[^]* cstopb[^]* crtscts/);
    expect([...(await run(AWKWARD.text)).bytes]).toEqual(AWKWARD.bytes);
  });

  test("a setting that its port cannot take is named", async ({ expect, onTestFinished }) => {
    const { open } = await ser2net("telnet(rfc2217),tcp", onTestFinished);
    // A pty has no DTR.
    await expect(open({ baudRate: 57600, dtr: false })).rejects.toMatchObject({
      message: expect.stringContaining("these settings: dtr."),
    });
  });

  test("without RFC 2217, a setting is not quietly left out", async ({ expect, onTestFinished }) => {
    const { open } = await ser2net("telnet,tcp", onTestFinished);
    await expect(open({ framing: "8N2" })).rejects.toMatchObject({ id: "tcp.no-rfc2217" });
  });
});
