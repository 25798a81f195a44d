import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ask } from "../rig/ask";
import { readJunit } from "../rig/junit";
import { scratchProject } from "../rig/scratch-project";
import { startSwitchedBoard } from "../rig/switched-board";

let board: Awaited<ReturnType<typeof startSwitchedBoard>>;
beforeAll(async () => (board = await startSwitchedBoard()).stop);

const rule = (id: string, command: string) => ({ id, keywords: [id], command });
const routine = (id: string, ...steps: object[]) => ({ id, keywords: [id], test: true, steps });
const rules = [
  // At the lowest level the console stays quiet, and only the kernel's log has it.
  rule("oops", "dmesg -n 1; echo '<4>Internal error: Oops: 5 [#1] SMP ARM' >/dev/kmsg; dmesg -n 7"),
  rule("panic", "echo c >/proc/sysrq-trigger"),
  routine(
    "reboots",
    { rule: "system.reboot", expect: { withinSeconds: 600 } },
    { rule: "service.status", args: { service: "sensord" } },
  ),
  routine("oopses", { rule: "oops" }, { rule: "system.uptime" }),
  routine(
    "calm",
    { rule: "log.kernel", args: { lines: 1 } },
    { rule: "log.kernel", expect: { contains: "Linux version" } },
  ),
  routine("panics", { rule: "panic" }),
  routine("cold", { rule: "power.cycle" }, { rule: "log.kernel", expect: { lacks: "Oops" } }),
];

function project() {
  const boards = { evk: { ...board.ssh, power: board.power }, uart: { ...board.serial, power: board.power } };
  const files = { ".boardsay/project.json": { boards }, ".boardsay/board.rules.json": { rules } };
  const made = scratchProject(files, { BOARD_PASSWORD: board.password, BOARDSAY_TRUST: "1" });
  const flags = ["--yes", "--allow-destructive", "--accept-new-host-key", "--junit", "out/junit.xml"];
  const run = async (name: string, ...args: string[]) => {
    const { status, stdout, stderr } = await made.cli(["test", ...flags, "--board", name, ...args]);
    return { status, stdout: stdout + stderr, cases: readJunit(join(made.workspace, "out/junit.xml")) };
  };
  return { ...made, run };
}

const boots = () => readFileSync(board.consoleLog, "utf8").split("Booting Linux on").length - 1;

test.each(["evk", "uart"])("on %s, an oops fails the test that it fell in, and no later one", async (name) => {
  const { status, cases, stdout } = await project().run(name, "oopses", "calm");
  expect([status, cases.map((one) => one.status)], stdout).toEqual([1, ["Failure", "Passed"]]);
  expect(cases[0].message).toMatch(/^The kernel crashed: .*Internal error: Oops/);
  expect(cases[0].text).not.toContain("Linux version");
});

test("three reboots over serial are three cases, with their boot times", async () => {
  const before = boots();
  const { status, cases, stdout } = await project().run("uart", "--repeat", "3", "reboots");
  expect([status, boots() - before], stdout).toEqual([0, 3]);
  expect(cases.map(({ name, status }) => `${name} ${status}`)).toEqual([1, 2, 3].map((n) => `reboots #${n} Passed`));
  expect(stdout).toMatch(/0 of 3 rounds failed\.\nBoot time: least [\d.]+ s.*\n.* s │/);
  expect(readFileSync(/Boot times: (.*)/.exec(stdout)![1], "utf8").match(/,"passed",[\d.]+/g)).toHaveLength(3);
});

test("a real panic fails its test with the trace, its console is kept, and the next test waits for the boot", async () => {
  const { status, cases, stdout } = await project().run("uart", "panics", "calm");
  expect([status, cases.map((one) => one.status)], stdout).toEqual([1, ["Failure", "Passed"]]);
  expect(cases[0].message).toContain("Kernel panic - not syncing: sysrq triggered crash");
  expect(readFileSync(/Log: (.*)/.exec(stdout)![1], "utf8")).toMatch(/Console:\n[^]*Kernel panic[^]*dump_stack/);
});

test("a test that begins with a power cycle passes on a frozen board", async () => {
  await board.freeze();
  const before = boots();
  const { status, stdout } = await project().run("uart", "cold");
  expect([status, boots() - before], stdout).toEqual([0, 1]);
});

test("over SSH, a power cycle does not wait behind a command that the frozen board never answers", async () => {
  const session = project().session();
  const bootId = () => board.sh("cat /proc/sys/kernel/random/boot_id");
  const before = await bootId();
  await ask(session, "uptime on evk");
  await board.freeze();
  const stuck = ask(session, "uptime on evk").catch(() => undefined);
  expect(await ask(session, "power cycle evk")).toMatchObject({ kind: "rebooted", backAfterMs: expect.any(Number) });
  await stuck;
  expect(await bootId()).not.toBe(before);
});
