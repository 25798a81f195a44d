import { readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { teach } from "../../agent-core/authoring/amend";
import { allProblems } from "../../agent-core/composition/problems";
import { switchPack } from "../../agent-core/project/edit";
import { scratchProject } from "../rig/scratch-project";

const [FILE, SETTINGS] = [".boardsay/app.rules.json", ".boardsay/project.json"];
const boards = { evk: { link: "ssh", host: "evk.invalid" } };
const rule = { id: "app.log", keywords: ["app log"], command: "cat /data/app.log", risk: "read" };
const withRules = (...rules) => scratchProject({ [FILE]: { version: 1, rules }, [SETTINGS]: { boards } });
const commandOf = (session, text = "app log") => session.plan(text).steps[0]?.command;

test.each([
  ["a duplicate id", [rule, rule], /app\.log/, '"app.log"'],
  ["a placeholder with no argument", [{ ...rule, command: "cat {{name}}" }], /no argument/, "{{name}}"],
  ["an argument with no placeholder", [{ ...rule, args: { n: { type: "integer" } } }], /never used/, '"n"'],
  ["a placeholder under eval", [{ ...rule, args: { n: { type: "text" } }, command: "eval {{n}}" }], /eval/, "{{n}}"],
  ["a misspelt field", [{ ...rule, exmples: [] }], /Did you mean "examples"/, '"exmples"'],
  ["a read that changes", [{ ...rule, command: "rm /tmp/a" }], /looks like a change/, '"read"'],
  [
    "an example that another rule wins",
    [
      { ...rule, examples: ["a b"] },
      { ...rule, id: "b", keywords: ["b"], examples: ["a b"] },
    ],
    /./,
    '"a b"',
  ],
  [
    "a step that names no rule",
    [{ id: "r", keywords: ["r"], steps: [{ rule: "cpu.laod" }] }],
    /cpu\.load/,
    '"cpu.laod"',
  ],
])("%s is reported on its exact range", (_, rules, message, text) => {
  const { session, workspace } = withRules(...rules);
  const source = readFileSync(`${workspace}/${FILE}`, "utf8");
  const found = allProblems(session().project).map((one) => [
    one.message,
    source.slice(one.offset, one.offset + one.length),
  ]);
  expect(found).toContainEqual([expect.stringMatching(message), text]);
});

test("the project's rule beats the user's, which beats the built-in, and config says where each came from", async () => {
  const memory = (command) => ({ rules: [{ id: "memory.usage", keywords: ["memory"], command, risk: "read" }] });
  const { session: open, write, cli } = scratchProject({ [SETTINGS]: { boards } });
  const session = open();
  const seen = [commandOf(session, "memory")];
  for (const [file, command] of [
    ["~/my.rules.json", "mine"],
    [FILE, "ours"],
  ])
    seen.push((write(file, memory(command)), commandOf(session, "memory")));
  expect(seen).toEqual(["free -m", "mine", "ours"]);
  expect((await cli(["config", "--json"])).json.rules).toContainEqual(
    expect.objectContaining({ id: "memory.usage", from: FILE }),
  );
});

test("a rule is extended or switched off by id, and a pack as a whole", async () => {
  const session = withRules(
    { id: "memory.usage", extend: true, keywords: ["brain"] },
    { id: "cpu.info", enabled: false },
  ).session();
  expect(["brain", "memory"].map((text) => commandOf(session, text))).toEqual(["free -m", "free -m"]);
  await switchPack(session.project, "net", false);
  expect(["cpu.info", "net.ping", "cpu.load"].map((id) => session.project.rules.has(id))).toEqual([false, false, true]);
});

test("teaching takes effect at once, and keeps the file's comments, BOM and line endings", async () => {
  const { session: open, workspace } = scratchProject({
    [FILE]: `\ufeff// ours\r\n{ "rules": [\r\n  ${JSON.stringify(rule)}, // why\r\n] }\r\n`,
  });
  const session = open();
  await teach(() => session.project, "how much memory is free", "app.log");
  expect(session.plan("How much memory is free?").steps[0].rule).toBe("app.log");
  const text = readFileSync(`${workspace}/${FILE}`, "utf8");
  expect([text.startsWith("\ufeff// ours"), text.includes("// why"), /(?<!\r)\n/.test(text)]).toEqual([
    true,
    true,
    false,
  ]);
});

describe("a broken file", () => {
  test("keeps its last good version with a warning, also after a restart", () => {
    const { session, write } = withRules(rule);
    session();
    write(FILE, '{ "rules": [');
    expect(commandOf(session())).toBe(rule.command);
    expect(
      session()
        .project.problems.map(({ message }) => message)
        .join(),
    ).toMatch(/last good/);
  });

  test("loses only its broken rule", () => {
    expect(commandOf(withRules({ id: "bad", keywords: 5 }, rule).session())).toBe(rule.command);
  });

  test("never makes a policy looser", () => {
    const { session, write, userFolder } = scratchProject({ [SETTINGS]: { boards, policy: { destructive: "deny" } } });
    session();
    write(SETTINGS, "{ oops");
    expect(session().plan("reboot").status).toBe("refused");
    rmSync(userFolder, { recursive: true });
    expect(() => session().plan("reboot")).toThrow(/Nothing can run/);
  });
});

test.each([
  ["from a newer version", '{ "version": 2, "rules": [] }', /newer/],
  ["over 5 MB", `{ "rules": [] }${" ".repeat(6 << 20)}`, /5 MB/],
  ["nested too deep", "[".repeat(100_000), /32/],
])("a file %s is refused by name", async (_, text, why) => {
  const { status, json } = await scratchProject({ [FILE]: text }).cli(["check", "--json"]);
  expect([status, json.problems[0]]).toEqual([
    1,
    expect.objectContaining({ file: FILE, message: expect.stringMatching(why) }),
  ]);
});

test("a default in quotes is read as its number", () => {
  const args = { n: { type: "integer", default: "50" } };
  expect(commandOf(withRules({ ...rule, args, command: "tail -n {{n}} /a" }).session())).toBe("tail -n 50 /a");
});

test("one fault in the settings is reported as one", () => {
  const settings = { defaultBoard: "evk", boards: { evk: { ...boards.evk, port: null } } };
  expect(allProblems(scratchProject({ [SETTINGS]: settings }).session().project)).toHaveLength(1);
});
