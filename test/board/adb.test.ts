import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { openTerminalConsole } from "../../agent-core/board/raw-console";
import type { AdbSettings } from "../../agent-core/links/adb/settings";
import { clearTransfer } from "../../agent-core/safety/cleared";
import { startAdb } from "../rig/adb";
import { scratchProject } from "../rig/scratch-project";
import { posix, scratchEnvironment } from "../rig/scripted-person";
import { freePort } from "../rig/sshd";

const PATIENCE = { timeout: 60_000 };
let adb: Awaited<ReturnType<typeof startAdb>>;
beforeAll(async () => (adb = await startAdb()).stop);

function open(settings: AdbSettings, env = {}) {
  const environment = scratchEnvironment({ env });
  const board = new Board(settings, environment);
  onTestFinished(() => board.disconnect().then(environment.remove));
  async function run(text: string, more = {}, options = {}) {
    const { output, ...ending } = await board.run(posix(text, more), options);
    return { ...ending, bytes: output.stdout, stdout: `${output.stdout}`, stderr: `${output.stderr}` };
  }
  return { board, run, here: environment.home };
}

test("with no serial number, the only device is used, and none or several is an error", async () => {
  const only = () => open({ link: "adb" }, { ADB_SERVER_SOCKET: `tcp:${adb.address}` });
  await expect(only().board.connect()).rejects.toMatchObject({ id: "adb.no-device" });
  await adb.plug("current");
  expect(await only().run("echo in")).toMatchObject({ stdout: "in\n" });
  await adb.plug("old");
  await expect(only().board.connect()).rejects.toMatchObject({
    id: "adb.several",
    message: expect.stringMatching(/:7001, .*:7002/),
  });
});

describe.each(["current", "old"] as const)("on the %s adbd", (device) => {
  beforeAll(() => adb.plug(device));
  const onBoard = (name: string) => join(adb.home, name);

  test("stdout, stderr, stdin and the exit status are exact, and no stream is a terminal", async () => {
    const { run } = open(adb.settings(device));
    expect(await run("echo out; echo err >&2; exit 3")).toMatchObject({
      exitCode: 3,
      stdout: "out\n",
      stderr: "err\n",
    });
    expect(await run("no-such-program")).toMatchObject({ exitCode: 127, stderr: expect.stringContaining("not found") });
    expect(await run("[ -t 0 -o -t 1 -o -t 2 ]")).toMatchObject({ exitCode: 1 });
    expect(await run(`pwd; echo '温度 -100% \\n' # ${"x".repeat(9000)}`)).toMatchObject({
      stdout: "/root\n温度 -100% \n\n",
    });
    const bytes = Buffer.concat([Buffer.from([...Array(256).keys()]), Buffer.from("\r\n\r\0"), randomBytes(20_000)]);
    const echoed = await run("cat; echo end >&2", { input: Readable.from([bytes]) });
    expect([echoed.bytes.equals(bytes), echoed.stderr, echoed.kind]).toEqual([true, "end\n", "exited"]);
    expect(await run("kill -9 0")).toMatchObject({ kind: "link-lost" });
    expect(await run("echo again")).toMatchObject({ stdout: "again\n" });
    expect(adb.services.filter((service) => !/^(shell|sync):/.test(service))).toEqual([]);
  });

  test("a stream runs beside a command, Stop ends it, and a daemon outlives the connection", async () => {
    const { run, board } = open(adb.settings(device));
    const stop = new AbortController();
    const stream = run("sleep 7001 | cat", { streams: true }, { signal: stop.signal });
    const daemon = `(until [ -e go-${device} ]; do sleep 0.1; done; echo late; echo late; : >alive-${device}) &`;
    expect(await run(daemon)).toMatchObject({ exitCode: 0 });
    stop.abort();
    expect(await stream).toEqual(expect.not.objectContaining({ stillRunning: true }));
    expect((await run("cat /proc/[0-9]*/cmdline")).stdout).not.toContain("sleep\x007001");
    await board.disconnect();
    await run(`: >go-${device}`);
    await expect.poll(() => existsSync(onBoard(`alive-${device}`)), PATIENCE).toBe(true);
  });

  test("a file goes up and comes down whole, with its mode", async () => {
    const { board, here } = open(adb.settings(device));
    const [bytes, name] = [randomBytes(1_500_000), `程序 ${device}`];
    writeFileSync(join(here, "up"), bytes, { mode: 0o750 });
    const carry = (direction: "upload" | "download", local: string, remote = `/root/${name}`) =>
      board.run(clearTransfer({ direction, local: join(here, local), remote, asRoot: false }));
    expect(await carry("upload", "up")).toMatchObject({ exitCode: 0 });
    expect(await carry("download", "down")).toMatchObject({ exitCode: 0 });
    expect([onBoard(name), join(here, "down")].map((file) => readFileSync(file).equals(bytes))).toEqual([true, true]);
    expect(statSync(onBoard(name)).mode & 0o777).toBe(0o750);
    expect(await carry("download", "none", "/root/none")).toMatchObject({ exitCode: 1 });
    expect(readdirSync(adb.home).filter((file) => file.startsWith(".boardsay"))).toEqual([]);
    if (device === "old") expect(adb.services.filter((service) => service.startsWith("sync:"))).toHaveLength(2);
  });

  test("the console is a terminal, which ends with its shell", async () => {
    const { board } = open(adb.settings(device));
    const seen = { text: "", ended: false };
    const screen = { text: (text: string) => void (seen.text += text), notice() {}, crash() {} };
    const console = await openTerminalConsole(board, screen, new AbortController().signal, () => (seen.ended = true));
    console.resize(101, 33);
    console.type("tty; stty size\r");
    await expect.poll(() => seen.text, PATIENCE).toMatch(device === "old" ? /dev\/pts/ : /dev\/pts[^]*33 101/);
    console.type("exit\r");
    await expect.poll(() => seen.ended, PATIENCE).toBe(true);
  });

  test("an unplugged device, or a server that has gone, loses the link and gives no status", async () => {
    const { run, board } = open(adb.settings(device));
    const during = (fault: () => void) => run("echo begun; sleep 60", {}, { sink: { stdout: () => void fault() } });
    expect(await during(() => adb.unplug(device))).toMatchObject({ kind: "link-lost", stdout: "begun\n" });
    await expect.poll(() => board.state, PATIENCE).toBe("disconnected");
    await adb.plug(device);
    expect(await during(adb.cutServer)).toMatchObject({ kind: "link-lost" });
    await expect.poll(() => board.state, PATIENCE).toBe("disconnected");
    expect(await run("echo back")).toMatchObject({ stdout: "back\n" });
  });

  test("the command line runs a request, and then exits", async () => {
    const { cli } = scratchProject({ ".boardsay/project.json": { boards: { rk: adb.settings(device) } } });
    writeFileSync(onBoard("notes.txt"), "one\r\ntwo\n");
    expect(await cli(["run", "--yes", "show /root/notes.txt"])).toMatchObject({ status: 0, stdout: "one\r\ntwo\n" });
  });
});

test.each([
  ["unauthorized", "auth"],
  ["offline", "connect"],
] as const)("a device that is %s is called so", async (device, code) => {
  await adb.plug(device);
  const message = expect.stringMatching(`127.0.0.1:700. is ${device}.*adb reconnect`);
  await expect(open(adb.settings(device)).board.connect()).rejects.toMatchObject({ code, message });
});

test("a wrong serial number lists the devices, and a missing server says how to start it", async () => {
  await expect(open({ ...adb.settings("old"), serial: "c3d9" }).board.connect()).rejects.toMatchObject({
    message: expect.stringMatching(/no device c3d9.*127.0.0.1:7001/),
  });
  await expect(open({ link: "adb", server: `127.0.0.1:${await freePort()}` }).board.connect()).rejects.toMatchObject({
    message: expect.stringContaining("adb start-server"),
  });
});
