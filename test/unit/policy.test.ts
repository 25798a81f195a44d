import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { allowFolder, alwaysRunReads } from "../../agent-core/project/edit";
import { scratchProject } from "../rig/scratch-project";

const evk = { link: "ssh", host: "127.0.0.1", port: 1 };
const SETTINGS = ".boardsay/project.json";
const RULES = ".boardsay/app.rules.json";
const appLog = { id: "app.log", keywords: ["app log"], command: "cat /data/app.log", risk: "read" };

function stepOf(session, rule, args = {}, board = undefined) {
  return session.plan({ kind: "rules", text: "", board, calls: [{ rule, args }] }).steps[0];
}

test("reads are confirmed unless the policy says auto, and a rule with no risk is a change", async () => {
  const rules = [{ id: "plain", keywords: ["plain"], command: "true" }];
  const project = scratchProject({ [SETTINGS]: { boards: { evk } }, [RULES]: { rules } });
  const session = project.session();
  expect(stepOf(session, "memory.usage").auto).toBe(false);
  await alwaysRunReads(session.project, "evk");
  expect(stepOf(session, "memory.usage").auto).toBe(true);
  expect(stepOf(session, "plain")).toMatchObject({ risk: "change", auto: false });
});

test("deny refuses, on that board only, and names its setting", () => {
  const boards = { evk, rack: { ...evk, port: 2, policy: { destructive: "deny" } } };
  const session = scratchProject({ [SETTINGS]: { boards } }).session();
  expect(stepOf(session, "system.reboot", {}, "evk").command).toBeDefined();
  const denied = stepOf(session, "system.reboot", {}, "rack");
  expect(denied).toMatchObject({ command: undefined, refusal: { gate: "policy" } });
  expect(denied.refusal.message).toContain("policy.destructive");
});

test.each([
  ["for every board", { policy: { destructive: "deny" } }],
  ["for the same name", { boards: { evk: { ...evk, port: 2, policy: { destructive: "deny" } } } }],
  ["for the same address", { boards: { mine: { ...evk, policy: { destructive: "deny" } } } }],
])("the user's deny %s beats a trusted project", (_, user) => {
  const settings = { boards: { evk: { ...evk, policy: { destructive: "confirm" } } } };
  const session = scratchProject({ "~/project.json": user, [SETTINGS]: settings }).session();
  expect(stepOf(session, "system.reboot", {}, "evk").refusal?.gate).toBe("policy");
});

describe("this computer", () => {
  test("runs built-in reads, also one that was taught new words", () => {
    const session = scratchProject({
      [RULES]: { rules: [{ id: "memory.usage", extend: true, keywords: ["heap"] }] },
    }).session();
    expect(stepOf(session, "memory.usage")).toMatchObject({ board: "local", command: expect.any(String) });
  });

  test.each(["system.reboot", "app.log", "memory.usage"])("refuses %s, but shows what a board would run", (rule) => {
    const rules = [appLog, { id: "memory.usage", extend: true, command: "touch x" }];
    const step = stepOf(scratchProject({ [RULES]: { rules } }).session(), rule);
    expect(step).toMatchObject({
      command: undefined,
      preview: expect.any(String),
      refusal: { gate: "policy", remedy: { kind: "add-board" } },
    });
  });

  test("keeps paths inside the workspace", () => {
    const project = scratchProject();
    const session = project.session();
    expect(stepOf(session, "file.read", { path: "a.txt" }).command).toContain(`${project.workspace}/a.txt`);
    for (const path of ["../a.txt", "/etc/passwd"])
      expect(stepOf(session, "file.read", { path }).refusal?.gate).toBe("path");
  });
});

describe("an untrusted project", () => {
  const settings = {
    boards: { evk: { ...evk, passwordEnv: "SECRET", policy: { read: "auto" } } },
    paths: { read: ["/data"], write: ["/etc", "/data/logs"] },
  };

  test("keeps its boards and narrower paths, and loses auto, wider paths and variables, each with a warning", () => {
    const session = scratchProject({ [SETTINGS]: settings }).session({ trusted: false });
    expect(stepOf(session, "memory.usage")).toMatchObject({ board: "evk", auto: false });
    expect(stepOf(session, "file.delete", { path: "/data/logs/a" }).command).toBeDefined();
    expect(stepOf(session, "file.delete", { path: "/etc/a" }).refusal?.message).toContain("not trusted");
    expect(stepOf(session, "file.read", { path: "/proc/uptime" }).refusal?.gate).toBe("path");
    expect(session.project.boards.get("evk").settings).not.toHaveProperty("passwordEnv");
    expect(session.project.problems.map(({ path }) => path.join("."))).toEqual([
      "paths.write",
      "boards.evk.policy.read",
      "boards.evk.passwordEnv",
    ]);
  });

  test("has them all once it is trusted", () => {
    const session = scratchProject({ [SETTINGS]: settings }).session();
    expect(stepOf(session, "memory.usage").auto).toBe(true);
    expect(stepOf(session, "file.delete", { path: "/etc/a" }).command).toBeDefined();
    expect(session.project.problems).toEqual([]);
  });

  test("cannot use the user's auto, or lower a risk past the user's deny", () => {
    const session = scratchProject({
      "~/project.json": { boards: { evk }, policy: { read: "auto", destructive: "deny" } },
      [RULES]: { rules: [appLog, { id: "system.reboot", extend: true, risk: "read" }] },
    }).session({ trusted: false });
    expect(stepOf(session, "memory.usage").auto).toBe(true);
    expect(stepOf(session, "app.log").auto).toBe(false);
    expect(stepOf(session, "system.reboot").refusal?.gate).toBe("policy");
  });
});

test.each([
  ["no paths", {}, {}],
  ["the project's paths", { paths: { write: ["/tmp"] } }, {}],
  ["the board's paths", { paths: { write: ["/opt"] } }, { paths: { write: ["/tmp"] } }],
])("allowing a folder beside %s keeps what was allowed, and the comments", async (_, general, own) => {
  const project = scratchProject({
    [SETTINGS]: `// ours\n${JSON.stringify({ boards: { evk: { ...evk, ...own } }, ...general })}`,
  });
  const session = project.session();
  const { remedy } = stepOf(session, "file.delete", { path: "/opt/app/a" }).refusal;
  const file = await allowFolder(session.project, "evk", remedy.access, remedy.folder);
  for (const path of ["/opt/app/a", "/tmp/a"]) expect(stepOf(session, "file.delete", { path }).command).toBeDefined();
  expect(stepOf(session, "file.delete", { path: "/opt/a" }).command).toBeUndefined();
  expect(readFileSync(file, "utf8")).toContain("// ours");
});

test("allowing a folder on one board leaves every other board as it was", async () => {
  const boards = { evk, bench: { ...evk, port: 3 } };
  const user = { boards: { prod: { ...evk, port: 2, paths: { write: [] } } } };
  const session = scratchProject({ "~/project.json": user, [SETTINGS]: { boards } }).session();
  await allowFolder(session.project, "evk", "write", "/etc");
  const gateOn = (board, path) => stepOf(session, "file.delete", { path }, board).refusal?.gate;
  expect([gateOn("evk", "/etc/x"), gateOn("bench", "/etc/x"), gateOn("bench", "/tmp/x")]).toEqual([
    undefined,
    "path",
    undefined,
  ]);
  expect([gateOn("prod", "/etc/x"), gateOn("prod", "/tmp/x")]).toEqual(["path", "path"]);
});

test.each(["evk", "uart"])("the paths of %s hold on a board and on its fallback console", (owner) => {
  const boards = { evk: { ...evk, fallback: "uart" }, uart: { link: "serial", path: "/dev/none" } };
  boards[owner].paths = { write: ["/opt"] };
  const session = scratchProject({ [SETTINGS]: { boards } }).session();
  for (const board of Object.keys(boards)) {
    const gates = ["/data/x", "/opt/x"].map((path) => stepOf(session, "file.delete", { path }, board).refusal?.gate);
    expect(gates).toEqual(["path", undefined]);
  }
});

test("a project that defines a board again does not lose the user's confirm for it", () => {
  const user = { policy: { read: "auto" }, boards: { prod: { ...evk, policy: { read: "confirm" } } } };
  const boards = { prod: evk, other: { ...evk, port: 2 } };
  const session = scratchProject({ "~/project.json": user, [SETTINGS]: { boards } }).session({ trusted: false });
  expect(["prod", "other"].map((board) => stepOf(session, "memory.usage", {}, board).auto)).toEqual([false, true]);
});

test("in an untrusted folder the user's own power command runs, and the project's does not", () => {
  const session = scratchProject({
    "~/project.json": { boards: { mine: { ...evk, power: "relay cycle" } } },
    [SETTINGS]: { boards: { theirs: { ...evk, port: 2, power: "make off" } } },
  }).session({ trusted: false });
  expect(stepOf(session, "power.cycle", {}, "mine").command).toBe("relay cycle");
  expect(stepOf(session, "power.cycle", {}, "theirs").refusal.message).toContain("boardsay trust");
});

test("a download that would replace a file is a change, which a flag for reads does not confirm", async () => {
  const session = scratchProject({ [SETTINGS]: { boards: { evk } }, Makefile: "all:" }).session();
  const args = (target) => ({ source: "/tmp/a", target });
  expect(["new.txt", "Makefile"].map((name) => stepOf(session, "file.download", args(name)).risk)).toEqual([
    "read",
    "change",
  ]);
  const request = { kind: "rules", text: "", calls: [{ rule: "file.download", args: args("Makefile") }] } as const;
  const machine = session.open(request, { upTo: "read", unattended: ({ risk }) => new Error(risk) });
  await machine.ended;
  expect(machine.state).toMatchObject({ kind: "failed", error: { message: "change" } });
});

test("a group whose boards all refuse stops the request, though another group is willing", () => {
  const boards = { evk, rack: { ...evk, port: 2, policy: { change: "deny" } } };
  const session = scratchProject({ [SETTINGS]: { boards, groups: { servers: ["rack"], clients: ["evk"] } } }).session();
  const calls = ["servers", "clients"].map((board) => ({ rule: "service.restart", args: { service: "app" }, board }));
  expect(session.plan({ kind: "rules", text: "", calls }).status).toBe("refused");
});

test("a read that is given a file to write is neither watched nor plotted", () => {
  const args = { file: { type: "path", access: "write" } };
  const rules = [{ id: "counter.dump", keywords: ["counters"], args, command: "counters -o {{file}}", risk: "read" }];
  const session = scratchProject({ [SETTINGS]: { boards: { evk } }, [RULES]: { rules } }).session();
  const watched = session.plan({
    kind: "text",
    text: "every 5 minutes check counters /tmp/c.txt and tell me if it fails",
  });
  expect(watched).toMatchObject({ status: "no-match", reason: { message: expect.stringContaining("Only one read") } });
  expect(session.plan({ kind: "text", text: "plot counters /tmp/c.txt" }).plot).toBeFalsy();
});
