// The board is a bash on a pty. Its dmesg is a stand-in that prints a file, and rules write only in its scratch home.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { saveTest, testStepsOf } from "../../agent-core/authoring/save-test";
import { casesOf } from "../../agent-core/board-tests/cases";
import { bootPlot } from "../../agent-core/board-tests/report";
import { RunFolder } from "../../agent-core/board-tests/run-folder";
import { runTests } from "../../agent-core/board-tests/run-tests";
import { allProblems } from "../../agent-core/composition/problems";
import { ask, askAll } from "../rig/ask";
import { startPtyShell } from "../rig/console-user";
import { readJunit } from "../rig/junit";
import { scratchProject } from "../rig/scratch-project";

let shell: Awaited<ReturnType<typeof startPtyShell>>;
const atHome = (name: string) => join(shell.home, name);
beforeAll(async () => {
  shell = await startPtyShell("/bin/bash --norc -i", { PATH: `bin:${process.env.PATH}` });
  mkdirSync(atHome("bin"));
  writeFileSync(atHome("bin/dmesg"), '#!/bin/sh\ncat "$HOME/kernel"\n', { mode: 0o755 });
  return shell.stop;
});
beforeEach(() => {
  writeFileSync(atHome("kernel"), "booted\nOops: from an earlier day\nidle\n");
  rmSync(atHome("count"), { force: true });
});

const COMMANDS = {
  say: "printf 'ready\\r\\nspeed: 42\\nerrors: 0\\n'",
  fail: "sh -c 'echo broke >&2; exit 3'",
  pause: "sleep 0.2",
  count: "echo >>count; wc -l <count",
  binary: "printf '<a>&\\001\\377]]>\\033[31m温度'",
  oops: "echo 'BUG: scheduling while atomic' >>kernel",
  wrap: "printf 'idle\\nBUG: after the ring turned\\n' >kernel",
  "wrap-calmly": "printf 'Oops: from an earlier day\\nidle\\nlink up\\n' >kernel",
};
const testOf = (id: string, ...steps: object[]) => ({ id, keywords: [id], test: true, steps });

function project(tests: object[], board = {}, settings = {}) {
  const rules = [
    ...Object.entries(COMMANDS).map(([id, command]) => ({ id, keywords: [id], command })),
    { id: "endless", keywords: ["endless"], command: "sleep 600", streams: true },
    ...tests,
  ];
  const boards = { evk: { ...shell.settings, ...board } };
  const files = { ".boardsay/project.json": { boards, ...settings }, ".boardsay/a.rules.json": { rules } };
  return scratchProject(files, { BOARDSAY_TRUST: "1" });
}

function run(session, options = {}) {
  const folder = new RunFolder(session.project.userFolder);
  const usual = {
    rounds: 1,
    consent: { upTo: "change" },
    confirm: async () => false,
    signal: new AbortController().signal,
  };
  return runTests(session, casesOf(session.project, [], "evk"), { ...usual, folder, ...options });
}

test("each kind of expectation holds where it should, and else says what was expected and what came", async () => {
  const cases: [string, object | undefined, RegExp?][] = [
    [
      "say",
      { contains: ["ready", "42"], lacks: "Ready", matches: "^ready$", above: 41, below: 43, withinSeconds: 600 },
    ],
    ["say", { contains: "steady" }, /Expected output with "steady"\. Got: ready speed: 42/],
    ["say", { lacks: ["x", "speed"] }, /without "speed"\. Got: speed: 42$/],
    ["say", { matches: "^speed$" }, /matches \/\^speed\$\//],
    ["say", { above: 42 }, /a number > 42\. Got: speed = 42/],
    ["say", { number: "Errors", below: 1 }],
    ["say", { number: "drops", below: 1 }, /no such number.*errors = 0/],
    ["say", { exitCode: 3 }, /exit status 3\. Got: Exit 0/],
    ["fail", { exitCode: 3, contains: "broke" }],
    ["fail", undefined, /exit status 0\. Got: Exit 3.*broke/],
    ["fail", { lacks: "Oops" }, /exit status 0/],
    ["pause", { withinSeconds: 0.1 }, /within 0\.1 s/],
    ["endless", { withinSeconds: 0.5 }, /Timed out/],
  ];
  const results = await run(project(cases.map(([rule, expect], at) => testOf(`t${at}`, { rule, expect }))).session());
  expect(results.map(({ status, failure }) => failure?.message ?? status)).toEqual(
    cases.map(([, , message]) => (message ? expect.stringMatching(message) : "passed")),
  );
});

test("a step with no exit status that misses its expectation has failed, also for a resume", async () => {
  const args = { seconds: { type: "integer", default: 1 } };
  const listen = {
    id: "listen",
    keywords: ["listen"],
    args,
    command: "sleep 600",
    streams: true,
    stopsAfter: "seconds",
  };
  const steps = [{ rule: "listen", expect: { contains: "ready" } }, { rule: "say" }];
  const { cli, session } = project([listen, { id: "flow", keywords: ["flow"], steps }]);
  const { status, json } = await cli(["run", "--yes", "--json", "flow"]);
  expect([status, json.results]).toMatchObject([1, [{ outcome: "finished", exitCode: null }]]);
  expect(
    session()
      .plan({ kind: "resume" })
      .steps.map(({ rule }) => rule),
  ).toEqual(["listen", "say"]);
});

test("an expectation decides in the chat too, and again after a resume", async () => {
  const steps = [{ rule: "fail", expect: { exitCode: 3 } }, { rule: "count", expect: { above: 2 } }, { rule: "say" }];
  const session = project([testOf("flow", ...steps)]).session();
  const statuses = async (request) =>
    (await askAll(session, request)).map(({ rule, exitCode }) => `${rule} ${exitCode}`);
  expect(await statuses("flow")).toEqual(["fail 0", "count 1"]);
  expect(await statuses({ kind: "resume" })).toEqual(["count 1"]);
  expect(await statuses({ kind: "resume" })).toEqual(["count 0", "say 0"]);
});

test.each([
  ["say", "passed", undefined],
  ["oops", "failed", ["BUG: scheduling while atomic"]],
  ["wrap", "failed", ["BUG: after the ring turned"]],
  ["wrap-calmly", "passed", undefined],
])("with %s, only the kernel's new lines count", async (rule, status, kernel) => {
  const [result] = await run(project([testOf("t", { rule })]).session());
  expect([result.status, result.failure?.kernel, result.warnings]).toEqual([status, kernel, []]);
});

test("a kernel log that may not be read is a warning", async () => {
  rmSync(atHome("kernel"));
  const [result] = await run(project([testOf("t", { rule: "say" })]).session());
  expect(result).toMatchObject({ status: "passed", warnings: [expect.stringContaining("may not read")] });
});

describe("a person", () => {
  const tests = [testOf("one", { rule: "count" }), testOf("two", { rule: "say" })];

  test("confirms all tests and rounds once, and again when the rules have changed", async () => {
    const made = project(tests);
    const asked: string[][] = [];
    const results = await run(made.session(), {
      ...{ rounds: 3, consent: {}, confirm: async (all) => asked.push(all.map(({ request }) => request)) > 0 },
      onResult: ({ round, rule }) =>
        round === 2 && rule === "two" && made.write(".boardsay/b.rules.json", { rules: [] }),
    });
    expect(asked).toEqual([["one", "two"], ["one"], ["two"]]);
    expect(results.map(({ status }) => status)).toEqual(Array(6).fill("passed"));
  });

  test("who declines has nothing run", async () => {
    await expect(run(project(tests).session(), { consent: {} })).rejects.toMatchObject({ id: "request.declined" });
    expect(existsSync(atHome("count"))).toBe(false);
  });

  test("who stops a run gets no pass for the test under way", async () => {
    const stop = new AbortController();
    const session = project([testOf("t", { rule: "endless" })]).session();
    const results = await run(session, { rounds: 5, signal: stop.signal, onStep: () => stop.abort() });
    expect(results.map(({ status }) => status)).toEqual(["stopped"]);
  });
});

describe("boardsay test", () => {
  const flaky = testOf("flaky", { rule: "count", expect: { matches: "^[134]$" } });

  test("counts the failures of a soak, and keeps a log of each", async () => {
    const { cli, workspace } = project([flaky]);
    const { status, stdout } = await cli(["test", "--yes", "--repeat", "5", "--logs", "logs"]);
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/2 of 5 rounds failed\. Rounds: 2, 5\.\n\n3 passed, 2 failed\n$/),
    ]);
    expect(readFileSync(join(workspace, "logs/flaky.evk.5.log"), "utf8")).toMatch(/Got: 5\nStep 1: count[^]*Console:/);
  });

  test("stops at the first with --bail, and its JUnit file holds any output", async () => {
    const { cli, workspace } = project([testOf("odd", { rule: "binary", expect: { contains: "no" } }), flaky]);
    const { status, json } = await cli(["test", "--yes", "--bail", "--json", "--junit", "j.xml"]);
    expect([status, json]).toMatchObject([
      1,
      { passed: 0, failed: 1, tests: [{ failure: { step: 0, rule: "binary" } }] },
    ]);
    expect(readJunit(join(workspace, "j.xml"))).toMatchObject([
      { suite: "evk", name: "odd", status: "Failure", text: expect.stringContaining("<a>&\ufffd\ufffd]]>温度") },
      { name: "flaky", status: "Skipped" },
    ]);
  });

  test("runs nothing unless every test is confirmed", async () => {
    const { status, json } = await project([flaky, testOf("cold", { rule: "power.cycle" })], { power: "true" }).cli([
      "test",
      "--yes",
      "--json",
    ]);
    expect([status, json.error]).toMatchObject([
      125,
      { code: "unconfirmed", message: expect.stringContaining("--allow-destructive") },
    ]);
    expect(existsSync(atHome("count"))).toBe(false);
  });

  test("runs the sound tests, and is not green where one was left out for a fault", async () => {
    const typo = testOf("typo", { rule: "say", expect: { contain: "x" } });
    const { status, json } = await project([flaky, typo]).cli(["test", "--yes", "--json"]);
    expect([status, json.passed, json.error.message]).toEqual([125, 1, expect.stringContaining("may be left out")]);
  });
});

test("a test that cannot start is an error once, and is not repeated", async () => {
  const refused = testOf("refused", { rule: "file.read", args: { path: "/etc/shadow" } });
  const results = await run(project([refused, testOf("t", { rule: "say" })], { path: "/nowhere/tty" }).session(), {
    rounds: 9,
  });
  expect(results).toMatchObject([
    { status: "error", failure: { message: expect.stringContaining("path gate") } },
    { status: "error", failure: { message: expect.stringContaining("/nowhere/tty") } },
  ]);
});

test.each([
  [testOf("t", { rule: "say", expect: { matches: "(" } }), /regular expression/],
  [testOf("t", { rule: "say", expect: { above: 5, below: 5 } }), /No number/],
  [testOf("t", { rule: "say", expect: { lacks: "{{name}}" } }), /cannot use an argument/],
  [{ id: "t", keywords: ["t"], test: true, command: "true" }, /Only a routine/],
])("check reports %j", (rule, message) => {
  expect(allProblems(project([rule]).session().project).map((one) => one.message)).toContainEqual(
    expect.stringMatching(message),
  );
});

test("a board is given the tests of its shell, and a test that names its boards runs once", () => {
  const tests = [
    testOf("linux", { rule: "say" }),
    testOf("rtos", { rule: "zephyr.uptime" }),
    testOf("own", { rule: "say", board: "evk" }),
  ];
  const boards = { evk: shell.settings, mcu: { link: "serial", path: "/nowhere", shell: "zephyr" } };
  const loaded = project(tests, {}, { boards }).session().project;
  expect(casesOf(loaded, [], "all").map(({ rule, board }) => `${rule} ${board}`)).toEqual([
    "linux evk",
    "rtos mcu",
    "own evk",
  ]);
  expect(() => casesOf(loaded, ["say"], "evk")).toThrow("The tests are: linux, rtos, own");
});

test("cards that are saved as a test pass as they ran, a typed command as it was typed", async () => {
  const session = project([]).session();
  await ask(session, "fail");
  await ask(session, "uname -s");
  const steps = session.journal
    .latest({ root: session.project.root }, 2)
    .reverse()
    .flatMap((entry) => testStepsOf(session.project, entry));
  expect(await saveTest(() => session.project, "smoke", steps)).toBe("team.smoke");
  const commands: string[] = [];
  expect(await run(session, { onStep: ({ command }) => commands.push(command) })).toMatchObject([{ status: "passed" }]);
  expect([commands, allProblems(session.project).filter(({ severity }) => severity === "error")]).toEqual([
    [COMMANDS.fail, "uname -s"],
    [],
  ]);
});

test("one slow boot among many shows in the plot", () => {
  const boots = Array.from({ length: 200 }, (_, at) => ({ bootMs: [at === 101 ? 30_000 : 10_000] }));
  expect(bootPlot(boots, 4)).toEqual([" 30.0 s │  █", "        │  █", "        │  █", " 10.0 s │▁▁█▁"]);
});

describe("power", () => {
  const refusalOf = (session) => session.plan("power cycle").steps[0].refusal?.message;

  test("is refused, and nothing proposed in its place, with no command, no trust or a deny", () => {
    expect(refusalOf(project([]).session())).toMatch(/evk has no power command.*ask for "reboot"/);
    const untrusted = project([], { power: "relay" }).session({ trusted: false });
    expect(refusalOf(untrusted)).toContain("trust");
    expect(untrusted.project.problems).toMatchObject([
      { message: expect.stringContaining("boards.evk.power is ignored") },
    ]);
    expect(refusalOf(project([], { power: "relay", policy: { destructive: "deny" } }).session())).toContain("denied");
  });

  test("is destructive whatever a rule says, and is shared with the fallback console", () => {
    const boards = {
      evk: { link: "ssh", host: "evk.invalid", fallback: "uart" },
      uart: { ...shell.settings, power: "relay 3" },
    };
    const session = project(
      [{ id: "blip", keywords: ["blip"], power: "cycle", risk: "read" }],
      {},
      { boards },
    ).session();
    expect(session.plan("blip").steps).toMatchObject([{ command: "relay 3", risk: "destructive", reboots: true }]);
  });

  test("gives a failed command's own status and words", async () => {
    const session = project([], { power: "echo no such hub >&2; exit 4" }).session();
    expect(await ask(session, "断电重启")).toMatchObject({ exitCode: 4, stderr: "no such hub\n" });
  });

  test("never calls a board rebooted that has kept running", async () => {
    const session = project([{ id: "power.cycle", extend: true, timeoutSeconds: 2 }], { power: "true" }).session();
    expect(await ask(session, "power cycle")).toMatchObject({ kind: "timeout" });
  });
});
