// The built program on Windows' own Node.js and serialport binding, under Wine. Wine is not Windows: its drives, shares
// and COM ports are folders and ptys of this computer.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startBoard } from "../rig/qemu-board";
import { startWine } from "../rig/wine";

const WORK = "C:\\work";
let board: Awaited<ReturnType<typeof startBoard>>;
let windows: Awaited<ReturnType<typeof startWine>>;
let sshBoard: object;

beforeAll(async () => {
  board = await startBoard();
  const adapter = (id: string, name: string, manufacturer: string) => ({ id, name, manufacturer });
  const cp2102 = adapter("USB\\VID_10C4&PID_EA60\\0001", "Silicon Labs CP210x USB to UART Bridge", "Silicon Labs");
  const ftdi = (channel: string) =>
    adapter(`FTDIBUS\\VID_0403+PID_6010+FT4XK2QA${channel}\\0000`, "USB Serial Port", "FTDI");
  windows = await startWine([
    { name: "COM9", pty: "/dev/null", usb: cp2102 },
    { name: "COM11", pty: "/dev/null", usb: ftdi("A") },
    { name: "COM12", pty: board.serial.path, usb: ftdi("B") },
  ]);
  windows.write(`${windows.home}\\.ssh\\evk`, readFileSync(board.ssh.identityFile, "utf8"));
  sshBoard = { ...board.ssh, identityFile: "~\\.ssh\\evk" };
  windows.write(`${WORK}\\.boardsay\\project.json`, {
    defaultBoard: "evk",
    boards: {
      evk: sshBoard,
      uart: { ...board.serial, path: "usb:FT4XK2QA:1" },
      com: { ...board.serial, path: "com12" },
    },
  });
});
afterAll(() => Promise.all([board?.stop(), windows?.stop()]));

/** One start of the program, which answers each request with a line of JSON. */
async function run(folder: string, requests: string[], { flags = [] as string[], env = {} } = {}) {
  const args = ["run", "--json", "--stdin", "--yes", "--accept-new-host-key", ...flags];
  const all = { BOARDSAY_TRUST: "1", BOARD_PASSWORD: board.password, ...env };
  return windows.boardsay(folder, args, { env: all, input: requests.map((line) => `${line}\r\n`).join("") });
}
const wentWell = (...commands: string[]) => commands.map((command) => ({ results: [{ command, exitCode: 0 }] }));

test("a new user with no board gets this computer's real answers, and is told what needs a board", async () => {
  const requests = ["how much disk is left", "查看内存", "uptime", "what is my ip address", "show the kernel log"];
  const [disk, memory, uptime, addresses, log] = (await run("D:\\", requests)).lines;
  expect(disk.results).toMatchObject([{ board: "local", rule: "disk.usage", exitCode: 0 }]);
  expect(disk.results[0].table.rows.map(({ mount }) => mount)).toEqual(["C:\\", "D:\\"]);
  const total = Number(/^MemTotal: +(\d+)/.exec(readFileSync("/proc/meminfo", "utf8"))![1]) * 1024;
  expect(memory.results[0].table.rows[0].size / total).toBeCloseTo(1);
  expect(uptime.results[0].stdout).toMatch(/^up \d+ d/);
  expect(addresses.results[0].table.rows).toContainEqual(expect.objectContaining({ address: "127.0.0.1/8" }));
  expect(log.steps[0].refusal.message).toMatch(/this computer runs Windows. Add a board/);
});

test("the command line speaks the user's language, with no LANG", async () => {
  const { stdout } = await windows.boardsay("D:\\", ["plan", "memory"], { env: { LC_ALL: "zh_CN.UTF-8" } });
  expect(stdout).toContain("只读");
});

test("COM ports are listed with their USB names, and by serial number where that is their own", async () => {
  expect((await windows.boardsay(WORK, ["ports", "--json"])).lines[0].ports).toEqual([
    { path: "COM9", label: "Silicon Labs CP210x USB to UART Bridge (COM9)" },
    { path: "usb:FT4XK2QA", label: "FTDI USB Serial Port (COM11)" },
    { path: "usb:FT4XK2QA:1", label: "FTDI USB Serial Port (COM12)" },
  ]);
});

test.each(["evk", "uart"])(
  "on %s, files go up from Windows paths, and come down under names that it allows",
  async (on) => {
    const [up, down] = [`/data/${on}`, `/tmp/${on}`];
    const names = { "a:b.log": "a_b.log", "what?.log": "what_.log", "aux.log": "aux_.log", "..\\up.log": ".._up.log" };
    const files = Object.keys(names).map((name) => `printf %s '${name}' >'${down}/${name}'`);
    await board.sh([`mkdir -p ${up} ${down}`, ...files].join(";"));
    windows.write(`${WORK}\\build\\one`, "#!/bin/sh\necho one\n");
    windows.write(`${WORK}\\two`, "two\n");
    windows.write(`${WORK}\\work dir\\三`, "three\n");
    const { lines } = await run(
      "c:\\WORK",
      [
        `send .\\build\\one to ${up}`,
        `upload C:\\work\\two to ${up}`,
        `upload "C:\\work\\work dir\\三" to ${up}`,
        ...Object.keys(names).map((name) => `download "${down}/${name}" to .\\${on}\\`),
        "uname -m",
      ],
      { flags: ["--board", on] },
    );
    expect(
      lines.map(({ results, error, steps }) => results?.map(({ exitCode }) => exitCode) ?? error ?? steps),
    ).toEqual(Array(8).fill([0]));
    expect(lines.at(-1).results[0].stdout).toBe("armv7l\n");
    expect(await board.sh(`cd ${up}; ./one; cat two 三; ls | wc -l`)).toBe("one\ntwo\nthree\n3\n");
    const saved = readdirSync(windows.unix(`${WORK}\\${on}`)).map((name) => [
      windows.read(`${WORK}\\${on}\\${name}`),
      name,
    ]);
    expect(Object.fromEntries(saved)).toEqual(names);
  },
);

test("a port opens by its COM name too, and RTS is raised", async () => {
  const { lines, stderr } = await run(WORK, ["uname -m on com"], { env: { WINEDEBUG: "-all,+comm" } });
  expect(lines).toMatchObject(wentWell("uname -m"));
  // A pty has no such line, so this is what the driver was last asked.
  expect(stderr.match(/IOCTL_SERIAL_(SET|CLR)_RTS/g)?.at(-1)).toBe("IOCTL_SERIAL_SET_RTS");
});

test.each([
  ["D:\\work dir", 'upload "D:\\work dir\\app" to /data'],
  ["\\\\nas\\share\\li", "upload \\\\nas\\share\\li\\app to /data"],
  ["\\\\wsl$\\Ubuntu\\home\\li", "upload \\\\wsl$\\Ubuntu\\home\\li\\app to /data"],
])("a project in %s uploads and downloads", async (folder, request) => {
  windows.write(`${folder}\\.boardsay\\project.json`, { boards: { evk: sshBoard } });
  windows.write(`${folder}\\app`, folder);
  const { lines } = await run(folder, [request, "download /data/app", "upload C:\\work\\two to /data"]);
  expect(lines).toMatchObject([
    ...wentWell("app → evk:/data/app", "evk:/data/app → downloads/app"),
    { status: "refused", steps: [{ refusal: { gate: "path" } }] },
  ]);
  expect([await board.sh("cat /data/app"), windows.read(`${folder}\\downloads\\app`)]).toEqual([folder, folder]);
});

test("no spelling gets a step past the workspace's gate", async () => {
  windows.write(`${WORK}\\.SSH\\evk`, "a key");
  const targets = [".GIT\\config", ".\\two:stream", ".\\logs\\NUL.txt", "..\\work2\\a", "\\\\nas\\share\\li\\a"];
  const input = [...targets.map((to) => `download /data/app to "${to}"`), "upload .\\.ssh\\evk to /tmp"].join("\n");
  const { lines } = await windows.boardsay(WORK, ["plan", "--json", "--stdin"], { input });
  expect(lines.map(({ steps }) => steps[0].refusal?.gate)).toEqual(Array(6).fill("path"));
});

test("the home folder is no project, however its drive is spelt", async () => {
  windows.write(`${windows.home}\\.boardsay\\project.json`, { policy: { read: "auto" } });
  const folder = `c${windows.home.slice(1)}\\notes`;
  windows.write(`${folder}\\a.txt`, "");
  // As a project's, the same file would be untrusted, and its "auto" would be warned of.
  expect((await windows.boardsay(folder, ["check", "--json"])).lines).toMatchObject([{ problems: [] }]);
  rmSync(windows.unix(`${windows.home}\\.boardsay\\project.json`));
});

test("trust, grants and history are one, whichever spelling the last release stored them under", async () => {
  const [editors, nodes] = ["c:\\Lab", "C:\\Lab"];
  const watches = [{ id: "up", rule: "system.uptime", schedule: "* * * * *" }];
  windows.write(`${nodes}\\.boardsay\\project.json`, { boards: { evk: sshBoard }, watches });
  await windows.boardsay(editors, ["trust"]);
  const granted = await windows.boardsay(editors, ["watch", "--once", "--yes", "--json", "--accept-new-host-key"]);
  expect(granted.status, granted.stdout + granted.stderr).toBe(0);
  await run(editors, ["uname -m"]);

  // The last release named a watch's files after the folder as it was spelt.
  const folder = windows.unix(`${windows.home}\\.boardsay\\watches`);
  const key = createHash("sha256")
    .update(JSON.stringify([editors, "up", "evk"]))
    .digest("hex")
    .slice(0, 24);
  for (const name of readdirSync(folder)) renameSync(join(folder, name), join(folder, name.replace(/^\w+/, key)));
  expect(existsSync(join(folder, `${key}.grant.json`))).toBe(true);

  const again = await windows.boardsay(nodes, ["watch", "--once", "--json"]);
  expect([again.status, again.lines]).toMatchObject([0, [{ watches: [{ id: "up" }] }]]);
  expect((await windows.boardsay(nodes, ["history"])).stdout).toContain("uname -m");
  await windows.boardsay(nodes, ["trust", "--revoke"]);
  expect(JSON.parse(windows.read(`${windows.home}\\.boardsay\\trust.json`)).folders).toEqual([]);
});

test("a key in the agent behind OpenSSH's named pipe logs in", async () => {
  const agent = windows.start(["C:\\node\\node.exe", `Z:${join(import.meta.dirname, "../rig/stand-in-agent.cjs")}`], {
    KEY: `${windows.home}\\.ssh\\evk`,
  });
  await vi.waitUntil(() => agent.read().stdout.includes("listening"), 120_000);
  windows.write("C:\\keyless\\.boardsay\\project.json", { boards: { evk: { ...sshBoard, identityFile: undefined } } });
  // As in Git Bash, SSH_AUTH_SOCK may name an agent that is of no use.
  const { lines } = await run("C:\\keyless", ["uname -m"], { env: { SSH_AUTH_SOCK: "\\\\.\\pipe\\gone" } });
  expect(lines).toMatchObject(wentWell("uname -m"));
  expect(agent.read().stdout).toContain("signed");
});
