import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ask } from "../rig/ask";
import { sitAt } from "../rig/console-user";
import { startBoard } from "../rig/qemu-board";
import { startRelay } from "../rig/relay";
import { scratchProject } from "../rig/scratch-project";
import { scratchEnvironment } from "../rig/scripted-person";

let qemu;
beforeAll(async () => void (qemu = await startBoard("start-uboot-linux")));
afterAll(() => qemu?.stop());

const rule = (id, command, more = {}) => ({ id, keywords: [id], command, risk: "read", shell: "uboot", ...more });
const rules = [
  rule("parrot", "echo {{text}}", { args: { text: { type: "text" } } }),
  rule("tally", "setenv tally x${tally}\nprintenv tally"),
  rule("doze", "sleep 100", { timeoutSeconds: 2 }),
  rule("crc", "crc32 0x40000000 0x10"),
];

function open(more = {}) {
  const files = {
    ".boardsay/project.json": { boards: { evk: { ...qemu.serial, ...more } } },
    ".boardsay/test.rules.json": { rules },
  };
  return scratchProject(files, { BOARD_PASSWORD: "board" }).session();
}

test("a board is followed from Linux into U-Boot, and only the rules of its present shell apply", async () => {
  const session = open();
  expect(await ask(session, "what version")).toMatchObject({ rule: "system.os", exitCode: 0 });
  const stopped = await ask(session, "reboot into U-Boot");
  expect(stopped).toMatchObject({ kind: "rebooted", backAfterMs: expect.any(Number) });
  expect(stopped).not.toHaveProperty("missedUBoot");
  const version = await ask(session, "what version");
  expect(version).toMatchObject({ rule: "uboot.version", exitCode: 0, stdout: expect.stringMatching(/^U-Boot 20/) });
  expect(session.plan("restart sensord").steps.map(({ rule }) => rule)).not.toContain("service.restart");
});

test("U-Boot's rules answer, with its exit status, after a half-typed line", async () => {
  const person = await sitAt(qemu.serial, scratchEnvironment());
  await person.type("setenv spoilt yes", /yes/).finally(person.leave);
  const session = open();
  for (const [request, exitCode, stdout] of [
    ["printenv spoilt", 1, /not defined/],
    ["查看环境变量", 0, /^bootdelay=2$/m],
    ["set bootdelay to 3", 0, /^$/],
    ["what is the value of bootdelay", 0, /^bootdelay=3\n$/],
    ["board info", 0, /DRAM bank/],
    ["show 20 words of memory at 0x40000000", 0, /^(4000.*\n){5}$/],
    ["list the devices", 0, /pl01x/],
    ["flinfo", 0, /CFI/],
    ["what is the ip address", 0, /ipaddr=/],
    ["setenv greet 'echo hello'", 0, /^$/],
    ["run the script greet", 0, /^hello\n$/],
    ["get an address by dhcp", 0, /bound to address 10\.0\.2\.15/],
    // The emulated board has no TFTP folder and no card, so these show only that U-Boot reads the line as it was meant.
    ["download board.dtb by tftp to address 0x43000000", 1, /Filename 'board\.dtb'[^]*Load address: 0x43000000/],
    ["list the files on mmc 0:1", 1, /partition mmc 0:1|Bad device specification mmc 0/],
    ["恢复默认环境变量", 0, /Resetting to default/],
    ["printenv greet", 1, /not defined/],
    ["crc", 0, /^crc32 for .* ==> \w{8}\n$/],
    [`parrot "a  b # (c)"`, 0, /^a {2}b # \(c\)\n$/],
  ]) {
    expect(await ask(session, request), request).toMatchObject({
      exitCode,
      exact: true,
      stdout: expect.stringMatching(stdout),
    });
  }
  expect(await ask(session, "doze")).toEqual(expect.not.objectContaining({ stillRunning: true }));
  expect(await ask(session, "重启到uboot")).toMatchObject({ kind: "rebooted" });
  expect(session.board("evk").shellName).toBe("uboot");
});

test("a command runs once, with CRLF, lost keys, and a person's Enter after it", async () => {
  const relay = await startRelay(qemu.serial.path);
  const session = open({ path: relay.path, lineEnding: "crlf", shell: "uboot" });
  try {
    await session.board("evk").connect();
    let losses = 2;
    relay.noise.toBoard = (text) => (text.includes("x") && losses-- > 0 ? text.replace("x", "") : text);
    expect((await ask(session, "tally")).stdout).toBe("tally=x\n");
    await ask(session, { request: "", steps: [{ rule: "parrot", args: { text: "once" } }] });
    await session.close();
    const person = await sitAt({ ...qemu.serial, path: relay.path }, scratchEnvironment());
    await person.type("\recho en''d\r", /^end/m).finally(person.leave);
    expect(readFileSync(qemu.consoleLog, "utf8").match(/^once/gm)).toHaveLength(1);
  } finally {
    await relay.stop();
  }
});

test("boot leads back to Linux, and logs in", async () => {
  const session = open({ shell: "uboot" });
  expect(await ask(session, "boot")).toMatchObject({ kind: "rebooted", backAfterMs: expect.any(Number) });
  expect(await ask(session, "内存还剩多少")).toMatchObject({ rule: "memory.usage", exitCode: 0 });
});
