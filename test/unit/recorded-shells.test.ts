import { expect, test } from "vitest";
import { builtInRules } from "../../agent-core/rules/built-in";
import { check } from "../../agent-core/safety/check";
import { dialectOf } from "../../agent-core/shells/prompt/dialects";
import { PromptShell } from "../../agent-core/shells/prompt/prompt-shell";
import { shown } from "../../agent-core/shells/prompt/screen";
import { Terminal } from "../../agent-core/shells/terminal";
import { recordedConsole } from "../rig/recorded-console";

const { signal } = new AbortController();
const policy = { read: "confirm", change: "confirm", destructive: "confirm" };
const target = { name: "mcu", likelyHomes: ["/root"], policy, fences: [{ read: ["/"], write: [] }], trusted: true };

/** Each recording starts with a line that somebody left half typed. */
async function attach(recording: string, name: string) {
  const link = await recordedConsole(recording);
  const terminal = new Terminal(link);
  const type = async (keys: string) => {
    await terminal.settle(100);
    await terminal.send(keys);
    await terminal.settle(200);
  };
  await type("half typed");
  terminal.take();
  const shell = new PromptShell(terminal, dialectOf(name, undefined));
  await shell.reachPrompt(signal);

  async function run(text: string, reboots = false) {
    const said = { stdout: "", console: [] as string[] };
    const stdout = (bytes: Buffer) => void (said.stdout += bytes.toString());
    const sink = { stdout, stderr: stdout, console: (line: string) => void said.console.push(line) };
    const ending = await shell.run({ text, reboots, timeoutMs: 20_000 }, sink, signal);
    return { command: text, ...ending, ...said };
  }
  const answers = new Map<string, string>();
  async function runRule(id: string, args = {}) {
    const rule = builtInRules.find((one) => one.id === `${name}.${id}`)!;
    const checked = check(rule, args, target, { shell: name, answers, now: 0 });
    if (checked.kind === "cleared") return run(checked.text, rule.reboots);
    answers.set(checked.probe.command.text, (await run(checked.probe.command.text)).stdout);
    return runRule(id, args);
  }
  return { type, run, runRule, [Symbol.asyncDispose]: () => link.close() };
}

const gave = (stdout: string | RegExp, command = expect.any(String)) => ({
  command,
  kind: "finished",
  stdout: typeof stdout === "string" ? stdout : expect.stringMatching(stdout),
  console: [],
  exact: true,
});
const back = { kind: "rebooted", backAfterMs: expect.any(Number) };

test.concurrent.each(["nuttx-12.8-cle", "nuttx-12.8-readline"])("%s", async (recording) => {
  await using board = await attach(recording, "nuttx");
  const { run, runRule, type } = board;
  expect(await runRule("version")).toEqual(gave(/^NuttX .* sim sim\n$/));
  expect(await runRule("list")).toEqual(gave("/:\n bin/\n dev/\n proc/\n tmp/\n"));
  expect(await runRule("memory")).toEqual(gave(/total +used +free/));
  expect(await runRule("threads")).toEqual(gave(/nsh_main/));
  expect(await runRule("read", { path: "/no such" })).toMatchObject({ complaint: "nsh: cat: open failed: 2" });
  await type("rm /tmp/a\x02\x02\x02");
  expect(await run("echo -n no newline")).toEqual(gave("no newline"));
  expect(await run(`echo "${"long ".repeat(11)}"`)).toEqual(gave(`${"long ".repeat(11)}\n`));
  expect(await run('echo "nsh> ls"')).toEqual(gave("nsh> ls\n"));
});

test.concurrent.each(["esp-idf-5.4-editing", "esp-idf-5.4-plain"])("%s", async (recording) => {
  await using board = await attach(recording, "esp-idf");
  const { run, runRule, type } = board;
  expect(await runRule("version")).toEqual(gave("IDF Version:v5.4.1\n"));
  expect(await runRule("commands")).toEqual(gave(/Print the summary of all registered commands/));
  await type("restart");
  expect(await run("echo")).toEqual(gave(""));
  expect(await run(`echo ${"x".repeat(120)} "a b"`)).toEqual(gave(`${"x".repeat(120)}\na b\n`));
  expect(await run("chatty")).toEqual({ ...gave("first\nsecond\n"), console: ["I (5120) app: tick"] });
  expect(await run("nope")).toMatchObject({ complaint: "Unrecognized command" });
  expect(await run("fail")).toMatchObject({ complaint: "Command returned non-zero error code: 0x1 (ERROR)" });
  expect(await run("crash")).toMatchObject({ kind: "rebooted" });
  expect(await runRule("memory")).toEqual(gave("301234\n"));
  expect(await runRule("reboot")).toMatchObject(back);
});

test.concurrent("zephyr-2.5", async () => {
  await using board = await attach("zephyr-2.5", "zephyr");
  const { run, runRule } = board;
  expect(await runRule("version")).toEqual(gave("Zephyr version 2.5.0\n"));
  expect(await runRule("threads")).toEqual(gave(/shell_uart/, "kernel threads"));
  expect(await runRule("stacks")).toEqual(gave(/usage \d+ \/ \d+/, "kernel stacks"));
  expect(await runRule("devices")).toEqual(gave(/UART_0/));
  // The first fills Zephyr's row of 80 exactly.
  for (const word of ["x".repeat(67), "y".repeat(170)]) expect(await run(`echo ${word}`)).toEqual(gave(`${word}\n`));
  expect(await run("chatty")).toMatchObject({ stdout: "first\nsecond\n" });
  expect(await run("kernel thread list")).toMatchObject({ complaint: "Subcommands:" });
  expect(await run("crash")).toMatchObject({ kind: "rebooted", stdout: "working\n" });
  expect(await runRule("reboot")).toMatchObject(back);
});

test.concurrent("rt-thread-3.1.5", async () => {
  await using board = await attach("rt-thread-3.1.5", "rt-thread");
  const { run, runRule, type } = board;
  expect(await runRule("version")).toEqual(gave(/3\.1\.5 build/));
  expect(await runRule("threads")).toEqual(gave(/tshell/, "list_thread"));
  expect(await runRule("objects", { kind: "sem" })).toEqual(gave(/shrx/, "list_sem"));
  await type("echo reboot\x1b[D\x1b[D\x1b[D\x1b[D\x1b[D\x1b[D");
  expect(await run('echo "a b"')).toEqual(gave("a b\n"));
  expect(await run("list sem")).toMatchObject({ complaint: "list: command not found." });
  expect(await runRule("reboot")).toMatchObject(back);
});

test.concurrent("rt-thread-5.3", async () => {
  await using board = await attach("rt-thread-5.3", "rt-thread");
  const { runRule } = board;
  expect(await runRule("version")).toEqual(gave(/5\.3\.0 build/));
  expect(await runRule("threads")).toEqual(gave(/tshell/, "ps"));
  expect(await runRule("devices")).toEqual(gave(/uart0/, "list device"));
  expect(await runRule("objects", { kind: "sem" })).toEqual(gave(/shrx/, "list sem"));
  expect(await runRule("list", { path: "/x" })).toMatchObject({ complaint: "No such directory" });
  expect(await runRule("read", { path: "/x" })).toMatchObject({ complaint: "Open /x failed" });
});

test.each([
  ["\x1b[1;32muart:~$ \x1b[m\x1b[8D\x1b[Jlog\r", "log"],
  ["10%\r100%\r", "100%"],
  ["\x1b[Ka\tb \xce\xc2\x9b ", "a\tb \xce\xc2\x9b "],
  ["\x1b]cut short", ""],
  [`\x1b[K${"wide ".repeat(300)}`, "wide ".repeat(300)],
])("a terminal shows line %#", (raw, text) => expect(shown(raw)).toBe(text));
