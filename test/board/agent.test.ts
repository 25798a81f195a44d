import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { rulesToExport, tableFor } from "../../agent-core/export/export-agent";
import { marks } from "../../agent-core/export/pattern";
import { simulate } from "../../agent-core/export/simulate";
import { textOf } from "../../agent-core/project/rule-file";
import { ask } from "../rig/ask";
import { busybox, checkProbed, ruleWith, targetWith } from "../rig/gates";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

const SEVEN = resolve("test/fixtures/seven.rules.json");
const TARGETS = [
  ["gcc", []],
  ["arm-linux-gnueabihf-gcc", ["qemu-arm"]],
  ["aarch64-linux-gnu-gcc", ["qemu-aarch64"]],
  ["riscv64-linux-gnu-gcc", ["qemu-riscv64"]],
];

async function exported(project, args: string[]) {
  const { json: report } = await project.cli(["export-agent", "--json", "--out", "agent", ...args]);
  const folder = join(project.workspace, "agent");
  function build(variables: string[], name = "agent", runner: string[] = []) {
    const { status, stderr } = spawnSync("make", ["-s", "-C", folder, name, ...variables], { encoding: "utf8" });
    expect([status, stderr]).toEqual([0, ""]);
    const [program, ...before] = [...runner, join(folder, name)];
    const run = (words: string[], input = "") =>
      spawnSync(program, [...before, ...words], { input, encoding: "utf8", env: project.env });
    return Object.assign(run, { size: statSync(join(folder, name)).size });
  }
  return { report, build };
}

test.each(TARGETS)("with %s, seven rules fit 3,072 bytes and answer", async (compiler, runner) => {
  const project = scratchProject({ "it's 日志.txt": "hello\n" });
  const agent = (await exported(project, ["--rules", SEVEN])).build([`CC=${compiler}`], "agent", runner);
  expect(agent.size).toBeLessThanOrEqual(3072);
  expect(
    agent(["-n"], "\ufeffMEMORY\r\n磁盘还剩多少\nzip it\nlist /tmp; rm -rf /\n别重启\ncat /etc/../etc/shadow\n"),
  ).toMatchObject({
    stdout: "free -m\ndf -h\n",
    stderr: "refused: no match\nrefused: bad character\nrefused: unclear\nrefused: path\n",
  });
  expect(agent([`read "${project.workspace}/it's 日志.txt"`])).toMatchObject({
    stdout: "hello\n",
    stderr: "exit 0\n",
    status: 0,
  });
  expect(agent(["list /no/such"])).toMatchObject({ status: 2, stderr: expect.stringMatching(/exit 2\n$/) });
  expect(agent([`memory ${"x".repeat(250)}`])).toMatchObject({
    status: 125,
    stderr: expect.stringContaining("too long"),
  });
  expect(agent([`read "/${"'".repeat(200)}"`])).toMatchObject({
    status: 125,
    stderr: expect.stringContaining("too long"),
  });
});

test("a change runs only after a yes, and a rule that cannot be exported is named", async () => {
  const rules = [
    { id: "mark", keywords: ["mark"], args: { path: { type: "path" } }, command: "touch {{path}}" },
    { id: "pair", keywords: ["pair"], args: { a: { type: "path" }, b: { type: "path" } }, command: "cmp {{a}} {{b}}" },
    { id: "echo", keywords: ["echo"], examples: ["echo", "say something"], command: "echo hi", risk: "read" },
  ];
  const project = scratchProject({ "my.rules.json": { rules } });
  const { report, build } = await exported(project, ["--rules", "my.rules.json"]);
  expect(report).toMatchObject({ omitted: [{ rule: "pair" }], wrong: [{ rule: "echo", example: "say something" }] });
  const [agent, file] = [build([]), join(project.workspace, "marked")];
  for (const answer of ["", "\n", "n\n", "yikes\n"]) expect(agent([`mark ${file}`], answer).status).toBe(125);
  expect(existsSync(file)).toBe(false);
  expect(agent([`mark ${file}`], "y\n").status).toBe(0);
  expect(existsSync(file)).toBe(true);
  expect(agent(["-n", "mark /etc/x"]).stderr).toBe("refused: path\n");
});

test("a folder with a Makefile of its own is left alone", async () => {
  const { status, stderr } = await scratchProject({ Makefile: "mine" }).cli(["export-agent", "--out", "."]);
  expect([status, stderr]).toEqual([125, expect.stringContaining("would be overwritten")]);
});

test("the report on the built-in rules says what the agent itself does", async () => {
  const project = scratchProject();
  const { report, build } = await exported(project, []);
  const agent = build([]);
  // The agent is made to refuse the examples that it would misread.
  const refused = new Set(report.wrong.map(({ example }) => example));
  const { table, meanings } = tableFor(rulesToExport(project.session().project, undefined));
  const plain = table.filter(({ rule, command }) => command && Object.keys(rule.args).length === 0);
  const all = plain.flatMap(({ rule }) => rule.examples.map(textOf));
  // Each starts the agent once, so an even sample stands for them.
  const examples = all.filter((_, at) => at % Math.ceil(all.length / 420) === 0);
  expect(examples.length).toBeGreaterThan(200);
  const disagreements = examples.filter((text) => {
    const read = refused.has(text) ? undefined : simulate(text, table, meanings);
    const told = table.find(({ rule }) => rule.id === read?.rule);
    if (told && !plain.includes(told)) return false;
    const branches = told?.command.split(marks.ELSE).map((branch) => branch.split(marks.THEN).at(-1)) ?? [""];
    const { stdout } = agent(["-n", text]);
    return !branches.some((one) => stdout === (one && `${Buffer.from(one, "latin1")}\n`));
  });
  expect(disagreements).toEqual([]);
});

test("the C gates accept nothing that the editor's refuse, and the sanitizers find no fault", async () => {
  const project = scratchProject();
  const top = project.workspace;
  for (const name of ["ok/sub", "ok2"]) mkdirSync(join(top, name), { recursive: true });
  for (const [name, to] of [
    ["out", "../ok2"],
    ["in", "sub"],
    ["secret", "/etc/shadow"],
    ["loop", "loop"],
  ])
    symlinkSync(to, join(top, "ok", name));
  const types = {
    path: { type: "path" },
    name: { type: "name", maxLength: 12 },
    integer: { type: "integer", min: 2, max: 300 },
  };
  const rules = Object.entries(types).map(([id, value]) => ({
    id,
    keywords: [`take${id}`],
    args: { value },
    command: "printf '%s\\0' {{value}}",
    risk: "read",
  }));
  const fence = { read: [join(top, "ok")], write: [] };
  project.write(".boardsay/project.json", { paths: fence });
  const { build } = await exported(project, ["--rules", project.write("gates.rules.json", { rules })]);
  const agents = [build([]), build(["CFLAGS=-fsanitize=address,undefined -fno-sanitize-recover=all"], "agent-libc")];

  const pieces = [
    ..."/////.-' *?;&|<$`\\\t0129x",
    "..",
    "../",
    "out/",
    "in/",
    "secret",
    "loop/",
    "id_rsa",
    "a.key",
    "日志",
    "\u202e",
    "\u200b",
    "\x1b",
    "0x1f",
    "sub",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(""));
  const requests = fc
    .sample(fc.tuple(fc.constantFrom(...rules), text, fc.boolean()), { seed: 7, numRuns: 3000 })
    .map(([rule, value, quoted]) => {
      const typed = rule.id === "path" ? `${top}/ok${value.length % 7 ? "/" : ""}${value}` : value;
      return `take${rule.id} ${quoted ? `"${typed}"` : typed}\ntakename ID${rule.id}\n`;
    });
  const [bare, checked] = agents.map((agent) => agent(["-n"], requests.join("")));
  expect([checked.stdout, checked.stderr]).toEqual([bare.stdout, bare.stderr]);

  const words = busybox("sh", { input: bare.stdout }).split("\0").slice(0, -1);
  expect(words).toHaveLength(bare.stdout.split("\n").length - 1);
  const accepted = new Set(
    words.flatMap((word, at) => (word.startsWith("ID") ? [] : `${words[at + 1].slice(2)} ${word}`)),
  );
  expect(accepted.size).toBeGreaterThan(200);
  for (const one of accepted) {
    const [, id, value] = /^(\w+) (.*)$/.exec(one);
    const verdict = checkProbed(
      ruleWith(rules.find((rule) => rule.id === id)),
      { value },
      targetWith({ fences: [fence] }),
    );
    expect(verdict.kind, one).toBe("cleared");
  }
});

test("on the emulated board, it answers in both languages, and finds scripts and logs by itself", async () => {
  const qemu = await startBoard();
  onTestFinished(qemu.stop);
  const project = scratchProject({ ".boardsay/project.json": { boards: { evk: qemu.ssh } } });
  await exported(project, ["--rules", SEVEN]);
  execFileSync("make", ["-s", "-C", join(project.workspace, "agent"), "CC=arm-linux-gnueabihf-gcc"]);
  await ask(project.session(), "upload agent/agent to /tmp");
  const answers = await qemu.sh("printf 'how much memory\\n查看 /data/logs/测试日志.log 的内容\\n' | /tmp/agent 2>&1");
  expect(answers).toMatch(/Mem: +1\d\d [^]*exit 0\n温度正常\nexit 0\n$/);

  const full = scratchProject({ ".boardsay/project.json": { boards: { evk: qemu.ssh } } });
  await exported(full, []);
  execFileSync("make", ["-s", "-C", join(full.workspace, "agent"), "CC=arm-linux-gnueabihf-gcc"]);
  await ask(full.session(), "upload agent/agent to /tmp");
  const say = (lines: string) => qemu.sh(`printf '${lines}\\n' | /tmp/agent 2>&1 || :`);
  const before = await qemu.sh("cat /var/run/webui.pid");
  expect(await say("restart webui\\ny")).toMatch(/Starting webui: OK\nexit 0\n$/);
  const after = await qemu.sh("cat /var/run/webui.pid");
  expect(after).not.toBe(before);
  expect(await say("status of webui")).toContain(`Pid:\t${after}exit 0`);
  expect(await say("status of nothing")).toMatch(/exit 4\n$/);
  expect(await say("dmesg 2")).toBe(`${await qemu.sh("dmesg | tail -n 2")}exit 0\n`);
  expect(await say("syslog")).toBe("This board keeps no system log.\nexit 1\n");
});
