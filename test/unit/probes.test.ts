// Probes, requirements and looks, as a user's rule has them. A real BusyBox on this machine answers, in a scratch folder.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { allProblems } from "../../agent-core/composition/problems";
import { commandFindings } from "../../agent-core/project/command-findings";
import { runCommand, succeeded, type CommandResult } from "../../agent-core/request/run-command";
import { builtInRules } from "../../agent-core/rules/built-in";
import { missingProgramText } from "../../agent-core/rules/programs";
import { lookups } from "../../agent-core/safety/lookups/table";
import { busybox, checkProbed, checkUnprobed, ruleWith, targetWith } from "../rig/gates";
import { scratchProject } from "../rig/scratch-project";

const args = { name: { type: "name" } };

async function run(fields, given = {}, more = {}) {
  const checked = checkProbed(ruleWith(fields), given);
  expect(checked.kind).toBe("cleared");
  const run = async () => {
    const { status, stdout, stderr } = spawnSync("busybox", ["sh", "-c", checked.command.text]);
    const output = { stdout, stderr, exact: true, truncated: false, console: [] };
    return { kind: "exited" as const, exitCode: status!, output, durationMs: 0 };
  };
  return runCommand(checked, { run, ask: async ({ command }) => busybox(command.text), ...more });
}

describe("probes", () => {
  test("what a probe prints stands in the command, and until then the probe itself does", () => {
    const rule = ruleWith({
      args,
      probes: { it: { command: "printf '%s\\n' {{name}} second" } },
      command: "cat {{it}}",
    });
    expect(checkUnprobed(rule, { name: "a" })).toMatchObject({
      kind: "provisional",
      text: "cat $(printf '%s\\n' a second)",
    });
    expect(checkProbed(rule, { name: "a b" })).toMatchObject({ kind: "cleared", text: "cat 'a b'" });
  });

  test.each([
    [{ many: true }, "cat 'a b' c"],
    [{ many: true, join: "|" }, "cat 'a b|c'"],
  ])("several values, with %j", (more, text) => {
    const probes = { it: { command: "printf 'a b\\nc\\n'", ...more } };
    expect(checkProbed(ruleWith({ probes, command: "cat {{it}}" }), {}).text).toBe(text);
  });

  test("what the board answers is one word, and never code or an option", async () => {
    const answering = (text: string) => ({
      probes: { it: { command: `printf '%b\\n' '${text}'` } },
      command: "echo {{it}}",
    });
    expect((await run(answering("$(id); `id` >x"))).outcome.output.stdout.toString()).toBe("$(id); `id` >x\n");
    for (const text of ["-rf", "a\\033[2J"]) expect(checkProbed(ruleWith(answering(text)), {}).unmet).toBeDefined();
  });

  test("where a probe finds nothing, nothing is sent, and its message is the result", async () => {
    const probes = { it: { command: "true", else: "There is no {{name}}.", exitCode: 4 } };
    const never = () => Promise.reject(new Error("It ran"));
    const { outcome } = await run({ args, probes, command: "echo {{it}}" }, { name: "app" }, { run: never });
    expect([outcome.exitCode, outcome.output.stderr.toString()]).toEqual([4, "There is no app.\n"]);
  });

  test("a probe runs only where it is needed, and never on a guess", () => {
    const mark = join(scratchProject().workspace, "ran");
    const probes = {
      none: { command: "true" },
      next: { command: `echo {{none}} >${mark}` },
      idle: { command: `: >${mark}` },
    };
    expect(checkProbed(ruleWith({ probes, command: "echo {{next}}" }), {}).unmet).toBeDefined();
    expect(existsSync(mark)).toBe(false);
  });

  test("a probe is not given a path that the gate refuses", () => {
    const rule = ruleWith({
      args: { path: { type: "path" } },
      probes: { it: { command: "cat {{path}}" } },
      command: "echo {{it}}",
    });
    expect(checkProbed(rule, { path: "/etc/shadow" })).toMatchObject({ refusal: { gate: "path" } });
    expect(checkUnprobed(rule, { path: "/tmp/link" }).probe.command.text).not.toContain("cat");
  });

  test.each([
    { probes: { it: { command: "true" } } },
    { variants: [{ when: { works: ["true"] }, command: "date" }] },
    { requires: [{ works: ["true"] }] },
  ])("an untrusted project runs nothing of its own before a person confirms: %j", (fields) => {
    const rule = { ...ruleWith({ command: "date", ...fields }), definedBy: "project" };
    expect(checkUnprobed(rule, {}, targetWith({ trusted: false }))).toMatchObject({ refusal: { gate: "policy" } });
    expect(checkProbed(rule, {}).kind).toBe("cleared");
  });
});

test.each([
  [{ works: ["ls -d /"] }, true],
  [{ works: ["ls --no-such-option"] }, false],
  [{ files: ["/pro*/self"] }, true],
  [{ files: ["/{{name}}/self"] }, true],
  [{ files: ["/{{name}}/none*"] }, false],
  [{ is: { name: "proc" } }, true],
  [{ is: { it: "b" } }, false],
  [{ found: ["it"], is: { it: "a" } }, true],
  [{ found: ["none"] }, false],
])("the condition %j holds: %s", (when, holds) => {
  const probes = { it: { command: "echo a" }, none: { command: "true" } };
  const rule = ruleWith({ args, probes, command: "usual", variants: [{ when, command: "variant" }] });
  expect(checkProbed(rule, { name: "proc" }).text).toBe(holds ? "variant" : "usual");
});

test("a missing program is named with what provides it, before the run or after", async () => {
  const before = checkProbed(ruleWith({ command: "x", requires: [{ programs: ["no-such-program"] }] }), {});
  expect(before.unmet).toEqual({ exitCode: 127, message: missingProgramText("no-such-program") });
  expect(missingProgramText("netstat")).toMatch(/package net-tools, or build BusyBox with CONFIG_NETSTAT/);
  expect(await run({ command: "no-such-program | cat" })).toMatchObject({
    outcome: { exitCode: 127 },
    summary: expect.stringContaining("no no-such-program"),
  });
});

describe("the look afterwards", () => {
  test("the result comes first, and a look that fails makes it a failure", async () => {
    const early: CommandResult[] = [];
    const verify = { command: "echo 0", prints: "{{name}}" };
    const result = await run({ args, command: "true", verify }, { name: "1" }, { onLook: (one) => early.push(one) });
    expect(early).toMatchObject([{ outcome: { exitCode: 0 }, look: { state: "running" } }]);
    expect(result).toMatchObject({ outcome: { exitCode: 1 }, commandExitCode: 0, look: { state: "failed" } });
    expect(succeeded(result, false)).toBe(false);
  });

  test("it tries again for an effect that takes a while", async () => {
    const file = join(scratchProject().workspace, "tries");
    const verify = { command: `echo >>${file}; [ $(wc -l <${file}) = 2 ]`, withinSeconds: 600 };
    expect(succeeded(await run({ command: "true", verify }), false)).toBe(true);
  });

  test("a command that failed has none, and keeps its own status", async () => {
    const result = await run({ command: "exit 3", verify: { command: "true" } });
    expect([result.outcome.exitCode, result.look]).toEqual([3, undefined]);
  });

  test("one that cannot be taken is unknown, and nothing follows it", async () => {
    const lost = { ask: () => Promise.reject(new Error("The link was lost")) };
    const result = await run({ command: "true", verify: { command: "true" } }, {}, lost);
    expect([result.look?.state, succeeded(result, false)]).toEqual(["unknown", false]);
  });
});

test.each([
  [{}, "dmesg"],
  [{ lines: "5" }, "dmesg | tail -n 5"],
  [{ lines: "5", since: "２ Hours" }, "dmesg --since -2h -s 7200 | tail -n 5"],
])("optional words, given %j", (given, text) => {
  const optional = { lines: { type: "integer", optional: true }, since: { type: "duration", optional: true } };
  const command = "dmesg [--since -{{since}} -s {{since:seconds}}] [| tail -n {{lines}}]";
  expect(checkUnprobed(ruleWith({ args: optional, command }), given).text).toBe(text);
});

test.each([
  [{ command: "{{it}} restart", probes: { it: { command: "true" } } }, "stands as the program"],
  [{ command: "sh -c {{it}}", probes: { it: { lookup: "init-script" } } }, "reads it as code"],
  [{ probes: { a: { command: "echo {{b}}" }, b: { command: "echo" } } }, "{{b}} has no argument"],
  [{ probes: { a: {} } }, 'either "command" or "lookup"'],
  [{ probes: { name: { command: "true" } } }, "already an argument"],
  [{ probes: { a: { lookup: "init-scrip" } } }, "is not known here"],
  [{ parser: "constructor" }, "is not known here"],
  [{ verify: { look: "service-started", of: ["nothing"] } }, "neither an argument nor"],
  [{ verify: { command: "eval {{name}}" } }, "reads it as code"],
  [{ shell: "uboot", verify: { command: "true" } }, "Only a rule for Linux"],
  [{ command: "sed [-e {{n}}p] {{name}}" }, "reads it as its script"],
])("%j is a fault in the rule", (fields, message) => {
  const rule = ruleWith({ args: { ...args, n: { type: "integer", optional: true } }, command: "true", ...fields });
  expect(commandFindings(rule, rule.args, []).map((one) => one.message)).toEqual([expect.stringContaining(message)]);
});

test("a probe that looks like a change is warned of, also in a rule that is one", () => {
  const rules = [{ id: "a", keywords: ["zork"], probes: { it: { command: "rm /tmp/a" } }, command: "touch {{it}}" }];
  const { project } = scratchProject({ "~/a.rules.json": { rules } }).session();
  expect(allProblems(project)).toMatchObject([{ message: expect.stringContaining("before anyone confirms") }]);
});

test("a recursive rule names only the denied files that are there", () => {
  const project = scratchProject({ "open/a": "open", "mixed/a": "open", "mixed/b.KEY": "secret" });
  const rule = ruleWith({
    args: { path: { type: "path", recursive: true } },
    command: "find -H {{path}} {{path:skip}} -type f -exec cat {} +",
  });
  const textFor = (folder: string) => checkProbed(rule, { path: join(project.workspace, folder) }).text;
  expect(textFor("open")).toBe(`find -H ${project.workspace}/open -type f -exec cat {} +`);
  expect(textFor("mixed")).toContain("/mixed -iname '*.key' -prune -o -type f");
  mkdirSync(join(project.workspace, "mixed/line\nend"));
  project.write("mixed/line\nend/id_rsa", "secret");
  expect(busybox(textFor("mixed"))).toBe("open");
});

test("a link to a folder of keys does not hide what that folder is", () => {
  const project = scratchProject({ "home/.ssh/work": "secret" });
  symlinkSync("home/.ssh", join(project.workspace, "link"));
  const rule = ruleWith({
    args: { path: { type: "path", recursive: true } },
    command: "find -H {{path}} {{path:skip}} -type f -exec cat {} +",
  });
  expect(busybox(checkProbed(rule, { path: join(project.workspace, "link") }).text)).toBe("");
});

test("the shells through which Boardsay asks are never among the processes found", () => {
  const lookup = lookups["pids-named"];
  const answer = busybox(`echo $$; /bin/sh -c 'echo $$; eval "$1"; :' sh "$SCRIPT"; :`, {
    env: { ...process.env, SCRIPT: `exec 2>/dev/null;${lookup.script("sh")}` },
  });
  const [, inner] = answer.split("\n");
  expect(answer).toMatch(new RegExp(`^process ${inner} `, "m"));
  expect([lookup.read(answer, "sh")].flat()).not.toContain(inner);
});

test.each([
  ["service.restart", { service: "app" }, "/etc/init.d/app restart"],
  ["service.status", { service: "app" }, "/etc/init.d/app status"],
  ["process.kill", { process: "412" }, "kill 412"],
  ["process.kill", { process: "app", signal: "SIGKILL" }, "kill -9 $(pidof app)"],
  ["log.system", { lines: "5" }, "tail -n 5 /var/log/messages"],
  ["log.system", { since: "10m" }, "journalctl --no-pager --since -10m"],
])("before any board is asked, %s %j reads as a person would type it", (id, given, text) => {
  expect(
    checkUnprobed(
      builtInRules.find((rule) => rule.id === id),
      given,
    ).text,
  ).toBe(text);
});
