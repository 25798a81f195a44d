import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { diagnoseTool } from "../../agent-core/assistant/rule-tools";
import { allProblems } from "../../agent-core/composition/problems";
import { newWatcher } from "../../agent-core/composition/watcher";
import { attemptOf } from "../../agent-core/request/attempt";
import { diagnosisParsers } from "../../agent-core/results/parsers/diagnosis";
import { builtInRules } from "../../agent-core/rules/built-in";
import { readActionOf } from "../../agent-core/rules/reads";
import { fullText } from "../../agent-core/watches/notifiers";
import { benchOf, SHELLS } from "../rig/pty-bench";
import { scratchProject } from "../rig/scratch-project";

const actions = builtInRules.flatMap((rule) => readActionOf(rule) ?? []);

async function run(session, rule: string, args = {}) {
  const machine = session.open({ kind: "rules", text: rule, calls: [{ rule, args }] }, { upTo: "read" });
  await machine.atRest;
  return machine;
}

/** A workspace with a script that was saved on Windows. */
function withCrlfScript(files = {}) {
  const project = scratchProject({ "run.sh": "#!/bin/sh\r\necho hi\r\n", ...files });
  chmodSync(`${project.workspace}/run.sh`, 0o755);
  return project;
}

test("a built-in read is one line of at most 120 characters", () => {
  const reads = actions.flatMap(({ reads = {} }) =>
    Object.values(reads).flatMap((read) => [read, ...(read.variants ?? [])]),
  );
  const commands = reads
    .flatMap(({ command }) => command ?? [])
    .map((text) => text.replace(/\{\{.*?\}\}/g, "/data/app"));
  expect([commands.length > 50, commands.filter((text) => !/^.{1,120}$/.test(text))]).toEqual([true, []]);
});

test("each built-in finding speaks both languages, and its next step is a rule with those arguments", () => {
  const findings = actions.flatMap(({ checks = [] }) => checks.flatMap((check) => check.findings));
  const names = (text) => [...new Set(text.match(/\{\{.*?\}\}/g))].sort();
  const hasArguments = ({ rule, args = {} }) =>
    builtInRules.some((one) => one.id === rule && Object.keys(args).every((name) => name in one.args));
  expect(findings.filter(({ message }) => `${names(message.en)}` !== `${names(message.zh)}`)).toEqual([]);
  expect(findings.filter(({ suggest }) => suggest && !hasArguments(suggest))).toEqual([]);
  const named = builtInRules.flatMap((rule) => [
    ...(rule.diagnose?.offers ?? []).flatMap(({ failed = [] }) => failed),
    ...(readActionOf(rule)?.include ?? []),
  ]);
  expect(named.filter((rule) => !hasArguments({ rule }))).toEqual([]);
});

test("run --json gives the findings, each with a line that one of the results printed", async () => {
  const { cli, workspace } = withCrlfScript();
  const { status, json } = await cli(["run", "--json", "--yes", `why won't ${workspace}/run.sh run`]);
  expect([status, json.steps]).toMatchObject([0, [{ rule: "diagnose.program", kind: "diagnose", risk: "read" }]]);
  expect(json.findings[0]).toEqual({
    ...{ id: "program.crlf", severity: "problem", message: expect.stringContaining("CRLF"), board: "local" },
    evidence: { rule: "diagnose.program", line: expect.stringContaining("0d") },
    suggest: { rule: "file.edit", args: { path: `${workspace}/run.sh` } },
  });
  expect(json.results.slice(1).some(({ stdout }) => stdout.includes(json.findings[0].evidence.line))).toBe(true);
});

test("nothing is read before the one confirmation, and a denied path is refused", async () => {
  const session = withCrlfScript().session();
  const machine = session.open({
    kind: "rules",
    text: "",
    calls: [{ rule: "diagnose.program", args: { path: "run.sh" } }],
  });
  expect([await machine.atRest, machine.results]).toMatchObject([
    { kind: "awaiting", confirmation: { risk: "read" } },
    [],
  ]);
  const { state } = await run(session, "diagnose.program", { path: "id_rsa" });
  expect(state.proposal.steps).toMatchObject([{ refusal: { gate: "path" } }]);
});

test.each([
  ["cp: can't create '/data/a.bin': No space left on device", "diagnose.disk", { path: "/data/a.bin" }],
  ["touch: cannot touch '/etc/x': Read-only file system", "diagnose.disk", { path: "/etc/x" }],
  ["curl: (6) Could not resolve host: example.org", "diagnose.network", { host: "example.org" }],
  ["[ 812.332100] Out of memory: Killed process 412 (app) total-vm:90000kB", "diagnose.slow", {}],
  ["-sh: /data/app: cannot execute binary file: Exec format error", "diagnose.program", { path: "/data/app" }],
  [
    "/data/app: /lib/libc.so.6: version `GLIBC_2.38' not found (required by /data/app)",
    "diagnose.program",
    { path: "/data/app" },
  ],
  [
    "Job for nginx.service failed because the control process exited with error code.",
    "diagnose.service",
    { service: "nginx" },
  ],
  ["[    5.102200] usb 1-1: device descriptor read/64, error -71", "diagnose.device", { kind: "usb" }],
  [
    "insmod: ERROR: could not insert module /tmp/a.ko: Invalid module format",
    "diagnose.module",
    { module: "/tmp/a.ko" },
  ],
  ["[   81.200100] Kernel panic - not syncing: Attempted to kill init!", "diagnose.reboot", {}],
])("the pasted %s gives no step, and offers its diagnosis", (text, rule, args) => {
  const session = scratchProject().session();
  const { steps, candidates } = session.plan(text);
  expect([steps, candidates[0]?.rule]).toEqual([[], rule]);
  expect(session.plan({ kind: "text", text, pick: rule }).steps.map((step) => [step.rule, step.args])).toEqual([
    [rule, args],
  ]);
});

test("the tool for models lists the diagnoses, runs one, and runs no other rule", async () => {
  const session = withCrlfScript().session();
  const carryOut = async ({ calls: [{ rule, args }] }) => attemptOf(await run(session, rule, args));
  const call = (input) =>
    diagnoseTool.call(input, { session, carryOut, most: 4000, signal: new AbortController().signal });
  expect((await call({})).diagnoses).toHaveLength(11);
  expect((await call({ rule: "diagnose.program", args: { path: "run.sh" } })).findings[0].id).toBe("program.crlf");
  await expect(call({ rule: "system.reboot" })).rejects.toThrow(/diagnose\.health/);
});

test.each([
  { rule: "diagnose.program", args: { path: "run.sh" } },
  {
    rule: "file.read",
    args: { path: "run.sh" },
    when: { output: "hi" },
    findings: { rule: "diagnose.program", args: { path: "run.sh" } },
  },
])("the alert of a watch on $rule carries findings", async (settings) => {
  const watches = [{ id: "app", board: "local", schedule: "* * * * *", ...settings }];
  const watcher = newWatcher(withCrlfScript({ ".boardsay/project.json": { watches } }).session(), { show() {} });
  watcher.store(watcher.watches[0]).grant();
  const { alerts } = await watcher.check(watcher.watches[0]).finally(() => watcher.close());
  expect(alerts).toMatchObject([{ event: "alert", findings: [{ id: "program.crlf" }] }]);
  expect(fullText(alerts[0]).match(/CRLF/g)).toHaveLength(1);
});

test("an interrupt's rate is summed over the cores, and per second", () => {
  const sample = (seconds, count) =>
    `${seconds} 9.00\n CPU0 CPU1 \n 57: ${count} ${count} GICv3 35 Level 30a20000.i2c\nIPI0: 1 1 Rescheduling\n`;
  const { table } = diagnosisParsers["interrupt-rates"]({ stdout: sample("10.00", 100) + sample("12.00", 50_100) });
  expect(table.rows).toMatchObject([{ irq: "57", name: "30a20000.i2c", rate: 50_000 }]);
});

describe("a team's own diagnosis, on a BusyBox shell", () => {
  const bench = benchOf(SHELLS.ash);
  const finding = { id: "app.stale", when: { read: "lock", line: "^(?<pid>\\d+)$" }, message: "Locked by {{pid}}." };
  const diagnosis = (changes = {}) => ({
    reads: {
      log: { command: "cat app.log" },
      lock: { command: "cat {{file}}", after: { read: "log", line: "waiting for (?<file>.*)" } },
      absent: { command: "no-such-program" },
    },
    checks: [
      {
        id: "app.start",
        title: "The start",
        findings: [{ id: "app.crash", when: { read: "log", line: "crash" }, message: "It crashed." }],
      },
      {
        id: "app.tool",
        title: "The tool",
        findings: [{ id: "app.bad", when: { read: "absent", line: "bad" }, message: "Bad." }],
      },
      {
        id: "app.lock",
        title: "The lock",
        findings: [{ ...finding, suggest: { rule: "process.kill", args: { process: "{{pid}}" } } }],
      },
    ],
    offers: [{ error: "E4711" }],
    ...changes,
  });
  const projectWith = (changes?, more = []) =>
    scratchProject({
      ".boardsay/project.json": { boards: { pty: bench.port } },
      ".boardsay/app.rules.json": {
        rules: [{ id: "app.why", keywords: ["app trouble"], risk: "read", diagnose: diagnosis(changes) }, ...more],
      },
    });
  const plant = (files) =>
    Object.entries(files).forEach(([name, text]) => writeFileSync(`${bench.home}/${name}`, text));

  test("a later read gets what an earlier one found, and one that fails is unknown", async () => {
    plant({ "app.log": "waiting for my app.lock\n", "my app.lock": "412\n" });
    const { state, results } = await run(projectWith().session(), "app.why");
    expect(state.proposal.steps[0].command).toBe("cat app.log\ncat <file>\nno-such-program");
    expect(results[0].findings).toMatchObject([
      { id: "app.stale", severity: "problem", message: "Locked by 412.", suggest: { args: { process: "412" } } },
      { id: "app.tool", severity: "unknown", message: expect.stringContaining("no-such-program") },
      { id: "app.start", severity: "ok" },
    ]);
  });

  test("what the board printed passes the argument gate before it stands in a command", async () => {
    plant({ "app.log": "waiting for x; echo y >app.log\n" });
    const { results } = await run(projectWith().session(), "app.why");
    expect(results[0].findings).toContainEqual({
      id: "app.lock",
      severity: "unknown",
      message: expect.stringContaining("argument gate"),
    });
    expect(readFileSync(`${bench.home}/app.log`, "utf8")).toContain("waiting");
  });

  test("a step that fails offers it", async () => {
    const failing = { id: "app.ping", keywords: ["app ping"], risk: "read", command: "echo E4711 >&2; false" };
    const { results } = await run(projectWith({}, [failing]).session(), "app.ping");
    expect(results[0].offer).toMatchObject({ rule: "app.why", args: {} });
  });

  test("a rule that changes the board is no read of a diagnosis", () => {
    const session = projectWith({ reads: { ...diagnosis().reads, absent: { rule: "system.reboot" } } }).session();
    expect(session.plan("app trouble").steps).toMatchObject([{ refusal: { gate: "template" } }]);
  });

  test("in a project that is not trusted, it runs nothing before the confirmation", () => {
    const reads = { ...diagnosis().reads, absent: { command: "true", when: { works: ["true"] } } };
    const session = projectWith({ reads }).session({ trusted: false });
    expect(session.plan("app trouble").steps).toMatchObject([{ refusal: { gate: "policy" } }]);
  });

  test.each([
    [{ when: { read: "lok", line: "x" }, message: "x" }, /no earlier read "lok"/],
    [{ when: { read: "lock", line: "(" }, message: "x" }, /not a regular expression/],
    [{ message: "Locked by {{pod}}." }, /"pod" is neither/],
    [{ suggest: { rule: "process.kil" } }, /Did you mean "process.kill"/],
  ])("check reports the finding %j", (change, message) => {
    const checks = [{ id: "app.lock", title: "The lock", findings: [{ ...finding, ...change }] }];
    expect(allProblems(projectWith({ checks }).session().project)).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  });
});
