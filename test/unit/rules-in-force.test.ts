import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyEdits } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { teach } from "../../agent-core/authoring/amend";
import { exampleTestsOf, runExample } from "../../agent-core/authoring/example-tests";
import { quickFixesOf } from "../../agent-core/authoring/quick-fixes";
import { packsOf } from "../../agent-core/authoring/references";
import { allProblems } from "../../agent-core/composition/problems";
import { rulesToExport } from "../../agent-core/export/export-agent";
import { guardUnsaved } from "../../agent-core/project/edit";
import { scratchProject } from "../rig/scratch-project";

const [APP, TEAM, SETTINGS] = ["app.rules.json", "team.rules.json", "project.json"].map((name) => `.boardsay/${name}`);
const boards = { evk: { link: "ssh", host: "evk.invalid" } };
const rule = (id, more = {}) => ({ id, keywords: [id], command: `echo ${id}`, risk: "read", ...more });
const projectWith = (files, settings = {}) => scratchProject({ ...files, [SETTINGS]: { boards, ...settings } });
const reasonFor = (session, text) => session.plan(text).reason?.message;

describe("an export", () => {
  test("has one file's rules as they are in force", () => {
    const amendments = [
      { id: "zap", enabled: false },
      { id: "wipe", extend: true, risk: "destructive" },
    ];
    const { session, workspace } = projectWith({
      [APP]: { rules: [rule("zap"), rule("wipe")] },
      [TEAM]: { rules: amendments },
    });
    expect(rulesToExport(session().project, join(workspace, APP))).toMatchObject([{ id: "wipe", risk: "destructive" }]);
  });

  test("works after a request has been taught, and keeps a Makefile that was changed", async () => {
    const { session: open, cli, env, write } = projectWith({ [TEAM]: { rules: [rule("zap")] } });
    const session = open();
    await teach(() => session.project, "how full is the brain", "memory.usage");
    const args = ["export-agent", "--rules", TEAM, "--out"];
    expect((await cli([...args, "~/agent"])).stdout).toMatch(/^Rules exported: 1\./);
    expect(existsSync(join(env.HOME, "agent/table.h"))).toBe(true);
    expect(await cli([...args, " "])).toMatchObject({ status: 125, stderr: expect.stringContaining("No folder") });
    await cli([...args, "agent"]);
    const mine = write("agent/Makefile", "mine");
    await cli([...args, "agent"]);
    expect(readFileSync(`${mine}.bak`, "utf8")).toBe("mine");
  });
});

test("a pack that is off takes with it a rule that was switched on, and stays listed", () => {
  const files = {
    [TEAM]: { rules: [{ id: "system.reboot", enabled: true }] },
    [APP]: { rules: [{ id: "cpu.load", enabled: false }] },
  };
  const session = projectWith(files, { packs: { system: false, app: false } }).session();
  expect(reasonFor(session, "reboot")).toMatch(/system\.reboot is switched off with its pack, system/);
  expect(packsOf(session.project).map(({ pack }) => pack)).toEqual(expect.arrayContaining(["app", "team", "system"]));
  expect(allProblems(session.project)).toEqual([]);
});

test("a request for a rule that is off or broken says so, and goes to no other", () => {
  const rules = [{ id: "service.restart", enabled: false }, rule("frobnicate", { command: "echo {{what}}" })];
  const session = projectWith({ [APP]: { rules } }).session();
  expect(reasonFor(session, "restart nginx")).toMatch(/service\.restart is switched off\./);
  expect(reasonFor(session, "frobnicate")).toMatch(
    /frobnicate cannot be used, because of an error in .*app\.rules\.json/,
  );
  expect(session.plan("stop nginx").status).toBe("ready");
});

describe("teaching", () => {
  test("passes over a file that is off, and refuses if the team's own is", async () => {
    const files = { [APP]: { rules: [{ id: "memory.usage", extend: true, examples: ["old"] }] } };
    const { session: open, write } = projectWith(files, { packs: { app: false } });
    const session = open();
    await teach(() => session.project, "how is the tank", "memory.usage");
    expect(session.plan("how is the tank").steps[0].rule).toBe("memory.usage");
    write(SETTINGS, { boards, packs: { app: false, team: false } });
    await expect(teach(() => session.project, "and the well", "memory.usage")).rejects.toThrow(/Nothing was saved/);
  });

  test("never writes under unsaved edits", async ({ onTestFinished }) => {
    const session = projectWith({}).session();
    guardUnsaved(() => true);
    onTestFinished(() => guardUnsaved(() => false));
    await expect(teach(() => session.project, "how is the tank", "memory.usage")).rejects.toThrow(/unsaved changes/);
  });
});

test.each([
  ["between two rules", /\},\{/, "} {", ["one", "two"]],
  ["inside a rule", /"two",/, '"two" ', ["one"]],
])("in a new file, a comma that is missing %s costs no other rule", (_, comma, without, loaded) => {
  const text = JSON.stringify({ rules: [rule("one"), rule("two")] }).replace(comma, without);
  const { project } = projectWith({ [APP]: text }).session();
  expect(["one", "two"].filter((id) => project.rules.has(id))).toEqual(loaded);
  expect(project.problems).toMatchObject([{ severity: "error", message: "A comma is missing before this." }]);
});

test.each([
  ["/etc/shadow", {}, undefined],
  ["/opt/a.log", { paths: { read: ["/data"] } }, "warning"],
])("an example with %s, which a gate refuses, fails", (path, settings, severity) => {
  const peek = rule("peek", { args: { path: { type: "path" } }, command: "cat {{path}}", examples: [`peek ${path}`] });
  const { project } = projectWith({ [APP]: { rules: [peek] } }, settings).session();
  const failure = runExample(project, exampleTestsOf(project)[0]);
  expect([failure?.message, failure?.severity]).toEqual([expect.stringContaining("path gate"), severity]);
});

const lines = { lines: { type: "integer" } };

test.each([
  [
    "one keyword in two rules",
    [rule("a.one", { keywords: ["frob"] }), rule("b.two", { keywords: ["Frob"] })],
    '"Frob"',
  ],
  ["a placeholder with one brace", [rule("a", { args: lines, command: "tail -n {{lines} x" })], "{{lines}"],
  ["a placeholder that opens with one", [rule("a", { args: lines, command: "tail -n {lines}} x" })], "{lines}}"],
  [
    "a misspelt placeholder in a variant",
    [
      rule("a", {
        args: lines,
        command: "x {{lines}}",
        variants: [{ when: { init: "systemd" }, command: "y {{linse}}" }],
      }),
    ],
    "{{linse}}",
  ],
  ["an unknown shell", [rule("a", { shell: "zefyr" })], '"zefyr"'],
  [
    "a wrong argument in a step",
    [
      {
        id: "a",
        keywords: ["a"],
        args: { it: { type: "name" } },
        steps: [{ rule: "service.stop", args: { servce: "{{it}}" } }],
      },
    ],
    '"servce"',
  ],
  ["a keyword that takes a built-in rule's requests", [rule("widget.pool", { keywords: ["memory"] })], '"keywords"'],
])("%s is reported, and its quick fix ends the fault", (_, rules, text) => {
  const { session: open, workspace, write } = projectWith({ [APP]: { rules } });
  const [session, source] = [open(), readFileSync(join(workspace, APP), "utf8")];
  const [problem] = allProblems(session.project);
  expect(source.slice(problem.offset, problem.offset + problem.length)).toBe(text);
  write(APP, applyEdits(source, [quickFixesOf(problem, source)[0].edit]));
  expect(allProblems(session.project).map(({ message }) => message)).toEqual([]);
  expect(session.plan("memory").steps[0].rule).toBe("memory.usage");
});

test("a default above the maximum is an error", () => {
  const rules = [rule("a", { args: { n: { type: "integer", max: 5, default: 9 } }, command: "x {{n}}" })];
  expect(allProblems(projectWith({ [APP]: { rules } }).session().project)).toMatchObject([
    { severity: "error", path: ["rules", 0, "args", "n", "default"] },
  ]);
});
