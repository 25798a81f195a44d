import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ask, askAll, prepare } from "../rig/ask";
import { connect, sitAt } from "../rig/console-user";
import { startMicroPython } from "../rig/micropython";
import { startRelay } from "../rig/relay";
import { scratchProject } from "../rig/scratch-project";
import { scratchEnvironment } from "../rig/scripted-person";

async function bench(files = {}) {
  const { settings, stop } = await startMicroPython();
  const environment = scratchEnvironment();
  onTestFinished(() => (environment.remove(), stop()));
  const project = scratchProject({ ".boardsay/project.json": { boards: { pico: settings } }, ...files });
  async function person(keys: string, expected: RegExp) {
    const seated = await sitAt(settings, environment);
    return seated.type(keys, expected).finally(seated.leave);
  }
  await person("\x03", />>> $/);
  return { settings, environment, project, person, session: project.session() };
}

test("it answers in both languages, and leaves the normal prompt and no names behind", async () => {
  const { session, person } = await bench();
  expect(await ask(session, "what version")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/MicroPython/),
  });
  expect((await ask(session, "还剩多少内存")).stdout).toMatch(/^free: \d+ bytes\nused: \d+ bytes\n$/);
  expect((await ask(session, "how much flash is left")).stdout).toMatch(/size: 131072 bytes/);
  await ask(session, "set pin 25 high");
  expect([(await ask(session, "read pin 25")).stdout, (await ask(session, "读取引脚4")).stdout]).toEqual([
    "1\n",
    "0\n",
  ]);
  expect((await ask(session, "scan i2c")).stdout).toBe("0x3c 0x68\n");
  expect((await ask(session, "scan i2c with scl 9 sda 8")).stdout).toBe("0x9\n");
  await session.close();
  expect(await person("print('_boardsay' in globals(), 6*7)\r", /42/)).toContain("False 42");
});

test("an exception is a failure with its traceback, and stops the plan", async () => {
  const { session } = await bench();
  const results = await askAll(session, "read pin 99, then show the version");
  expect(results).toMatchObject([
    { exitCode: 1, stderr: expect.stringMatching(/^Traceback[^]*ValueError: invalid pin\n$/) },
  ]);
});

test("a file goes there and back whole, under any name", async () => {
  const bytes = randomBytes(5000);
  const { session, project } = await bench({ "out/温度 's.bin": bytes, "main.py": "print('hi')\n" });
  expect((await ask(session, `upload "out/温度 's.bin" to /lib/data/`)).stdout).toMatch(/5000 bytes, sha256/);
  await ask(session, "upload main.py");
  await ask(session, "upload main.py");
  expect((await ask(session, "list the files")).stdout).toMatch(/^ +0 lib\/\n +12 main\.py\n$/);
  expect((await ask(session, "cat /main.py")).stdout).toBe("print('hi')\n");
  await ask(session, `download "/lib/data/温度 's.bin"`);
  expect(readFileSync(join(project.workspace, "downloads/温度 's.bin")).equals(bytes)).toBe(true);
  expect(await ask(session, "download /nope.py")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("no such file"),
  });
  await ask(session, "delete /main.py");
  expect((await ask(session, "ls")).stdout).not.toContain("main.py");
});

test("an upload that does not fit leaves the old file, and nothing else", async () => {
  const { session, project } = await bench({ "app.py": "old" });
  await ask(session, "upload app.py");
  project.write("app.py", randomBytes(140_000));
  expect(await ask(session, "upload app.py")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("flash is full"),
  });
  expect((await ask(session, "ls")).stdout).toMatch(/^ +3 app\.py\n$/);
});

test.each([
  ["\ufeffprint('温度')\r\nprint('\\x04\\x04>')\r\n", { exitCode: 0, stdout: "温度\n\x04\x04>\n" }],
  ["print(1)\n\n1/0\n", { exitCode: 1, stdout: "1\n", stderr: expect.stringContaining('File "src/app.py", line 3') }],
  ["import sys\nsys.exit(3)", { exitCode: 3, stderr: "" }],
  ["def (", { exitCode: 1, stderr: expect.stringContaining("SyntaxError") }],
])("the script %j", async (script, result) => {
  const { session } = await bench({ "src/app.py": script });
  expect(await ask(session, "run src/app.py")).toMatchObject(result);
  expect(await ask(session, "ls")).toMatchObject({ exitCode: 0, stdout: "" });
});

test("Stop ends a script, whose output was live", async () => {
  const { session } = await bench({ "blink.py": "import time\nprint('on')\nwhile 1: time.sleep(0.05)\n" });
  const stop = new AbortController();
  const options = { signal: stop.signal, onStep: () => ({ stdout: () => stop.abort() }) };
  const result = await ask(session, "run blink.py", options);
  expect([result.kind, result.stillRunning, result.stdout.trim()]).toEqual(["cancelled", undefined, "on"]);
  expect(await ask(session, "what version")).toMatchObject({ exitCode: 0 });
});

test("a soft reset forgets what was defined", async () => {
  const { session } = await bench({ "set.py": "kept = 1", "get.py": "print(kept)" });
  await ask(session, "run set.py");
  expect((await ask(session, "run get.py")).stdout).toBe("1\n");
  expect(await ask(session, "soft reset")).toMatchObject({ kind: "rebooted", backAfterMs: expect.any(Number) });
  expect((await ask(session, "run get.py")).stderr).toContain("NameError");
});

test.each(["ran = 1", "if 1:\rran = 1\r"])("what was left half typed, %j, is dropped and never runs", async (keys) => {
  const { session, person } = await bench({ "look.py": "print('ran' in globals())" });
  await person(keys, /ran = 1/);
  expect((await ask(session, "run look.py")).stdout).toBe("False\n");
});

test("a program's question is not answered, and the program is left running", async () => {
  const { session, person } = await bench();
  await person("print('got', repr(input('Erase' + '? ')))\r", /Erase\? $/);
  await expect(prepare(session, "what version", { upTo: "read" })).rejects.toMatchObject({ id: "python.held" });
  await session.close();
  expect(await person("no\r", />>> $/)).toContain("got 'no'");
});

test.each([
  ["a loop", "exec('print(6*7)\\nwhile 1: pass')\r", /42/],
  ["a raw REPL that another tool left open", "\x01", /exit\r*\n>/],
])("%s is interrupted once the person agrees", async (_, keys, shown) => {
  const { settings, environment, person } = await bench();
  await person(keys, shown);
  let asked = 0;
  const agreeing = { ...environment, person: { ...environment.person, mayInterrupt: async () => ++asked > 0 } };
  const board = await connect(settings, agreeing);
  onTestFinished(board.close);
  expect([(await board.run("print(2)")).stdout, asked]).toEqual(["2\n", 1]);
});

test("code that is damaged on its way does not run, and is sent again", async () => {
  const { settings, environment } = await bench();
  const relay = await startRelay(settings.path, { baudRate: 2_000_000 });
  const board = await connect({ ...settings, path: relay.path }, environment);
  onTestFinished(() => board.close().then(relay.stop));
  relay.noise.toBoard = (text) => (relay.sent.split("~").length === 2 ? text.replace("~", "!") : text);
  expect(await board.run("print('~')")).toMatchObject({ exitCode: 0, stdout: "~\n", exact: true });
  expect(relay.sent.split("~")).toHaveLength(3);
});
