import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import type { BoardSettings } from "../../agent-core/model/settings";
import { startBoard } from "../rig/qemu-board";
import { posix, scratchEnvironment } from "../rig/scripted-person";

let qemu: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => void (qemu = await startBoard()));
afterAll(() => qemu?.stop());

const cleanUps: (() => Promise<void>)[] = [];
afterEach(async () => void (await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()))));

function open(settings: Partial<BoardSettings> = {}, options = {}) {
  const environment = scratchEnvironment(options);
  const board = new Board({ ...qemu.ssh, ...settings } as BoardSettings, environment);
  cleanUps.push(() => board.disconnect().then(environment.remove));
  const say = async (text: string) => (await board.run(posix(text))).output.stdout.toString();
  return { board, say, person: environment.person };
}
const noKey = { identityFile: undefined };

test("the password comes from passwordEnv, and nobody is asked", async () => {
  const { say, person } = open({ ...noKey, passwordEnv: "PW" }, { env: { PW: qemu.password } });
  expect(await say("id -u")).toBe("0\n");
  expect([person.asked, person.kept.size]).toEqual([[], 0]);
});

test("a wrong password is asked for again, and only the right one is kept", async () => {
  const { board, person } = open(noKey, { secrets: ["wrong", qemu.password] });
  await board.connect();
  const key = `ssh:root@127.0.0.1:${qemu.ssh.port}`;
  expect(person.asked).toMatchObject([
    { kind: "password", key, retry: false },
    { kind: "password", key, retry: true },
  ]);
  expect([...person.kept]).toEqual([[key, qemu.password]]);
});

test("a refused login names the variable and not its secret", async () => {
  const { board } = open({ ...noKey, passwordEnv: "PW" }, { env: { PW: "hunter2" } });
  const error = await board.connect().catch((refusal) => refusal);
  expect(error).toMatchObject({ code: "auth", message: expect.stringContaining("password in PW") });
  expect(error.message).not.toContain("hunter2");
  expect(board.state).toBe("disconnected");
});

test("a daemon that keeps writing to its step's output outlives the connection", async () => {
  const { board, say } = open();
  const wait = (file: string) => `until [ -e /tmp/${file} ]; do sleep 0.1; done`;
  await say(`(${wait("go")}; echo out && seq 40000 >&2 && seq 40000 && : >/tmp/survived) &`);
  await board.disconnect();
  const outcome = await board.run(posix(`: >/tmp/go; ${wait("survived")}`, { timeoutMs: 30_000 }));
  expect(outcome).toMatchObject({ kind: "exited", exitCode: 0 });
});

test("a step that kills its own group has no status, and the connection lasts", async () => {
  const { board, say } = open();
  expect(await board.run(posix("kill -9 0"))).toMatchObject({ kind: "link-lost" });
  expect([await say("echo next"), board.generation]).toEqual(["next\n", 1]);
});

test("a shell that is killed between steps is replaced", async () => {
  const { say } = open();
  const pid = Number(await say("echo $$"));
  await open().say(`kill -9 ${pid}; while [ -e /proc/${pid} ]; do sleep 0.1; done`);
  // The news of its end travels on the other connection, and a step that overtakes it has no status.
  await expect.poll(() => say("echo next"), { timeout: 60_000 }).toBe("next\n");
});

test("a reboot command that fails reports its status", async () => {
  const outcome = await open().board.run(posix("echo denied >&2; exit 1", { reboots: true, timeoutMs: 60_000 }));
  expect(outcome).toMatchObject({ kind: "exited", exitCode: 1 });
});

test("a reboot command that only drops the connection is no reboot, and is sent once", async () => {
  const { board, say } = open();
  const outcome = await board.run(posix("echo ran >>/tmp/ran; kill $PPID", { reboots: true, timeoutMs: 10_000 }));
  expect(outcome).toMatchObject({ kind: "timeout", afterMs: 10_000 });
  expect(await say("cat /tmp/ran")).toBe("ran\n");
});

test("reboot -f, which says no goodbye, is followed until the board is back, with no second question", async () => {
  const { board, say, person } = open(noKey, { secrets: [qemu.password] });
  await say(": >/tmp/old-boot");
  const { generation } = board;
  const outcome = await board.run(posix("reboot -f", { reboots: true, timeoutMs: 100_000 }));
  expect(outcome).toMatchObject({ kind: "rebooted", backAfterMs: expect.any(Number) });
  expect([board.state, board.generation, person.asked.length]).toEqual(["connected", generation + 1, 1]);
  expect(await say("ls /tmp")).toBe("");
});

describe("a development image, with blank passwords", () => {
  beforeAll(async () => {
    const { board } = open();
    const script = `set -e
      echo dev:x:1000:1000::/tmp:/bin/sh >>/etc/passwd
      printf '%s::19000:0:99999:7:::\\n' root dev >/etc/shadow
      mkdir -p /opt; cp /bin/busybox /opt/su; chmod 4755 /opt/su
      # A stand-in for sudo, made of su.
      printf '#!/bin/sh\\nshift; exec /opt/su -c "$*"\\n' >/usr/bin/sudo; chmod 755 /usr/bin/sudo
      old=$(cat /var/run/dropbear.pid); kill $old; while [ -e /proc/$old ]; do sleep 0.1; done
      dropbear -B`;
    expect(await board.run(posix(script))).toMatchObject({ exitCode: 0 });
  });

  test("nobody is asked for a password", async () => {
    const { say, person } = open({ ...noKey, user: "dev" });
    expect([await say("id -u"), person.asked]).toEqual(["1000\n", []]);
  });

  test.each([
    ["ends a root process through sudo", "sudo", {}],
    ["admits a root process that it may not end", undefined, { stillRunning: true }],
  ] as const)("Stop %s", async (_, become, admission) => {
    const { board, say } = open({ ...noKey, user: "dev", become });
    const stop = new AbortController();
    const options = { signal: stop.signal, sink: { stdout: () => stop.abort() } };
    const { output, ...ending } = await board.run(posix("sudo -n 'echo $$; exec sleep 600'"), options);
    expect(ending).toEqual({ kind: "cancelled", durationMs: expect.any(Number), ...admission });
    expect(await say(`cat /proc/${Number(output.stdout)}/cmdline`)).toMatch(become ? /^$/ : /sleep/);
  });
});
