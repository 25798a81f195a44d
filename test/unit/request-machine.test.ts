import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { allProblems } from "../../agent-core/composition/problems";
import { approve, ask, prepare } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";
import { onTerminal } from "../rig/terminal";

const [SETTINGS, RULES] = [".boardsay/project.json", ".boardsay/a.rules.json"];
const boards = { one: { link: "ssh", host: "one.invalid" }, two: { link: "ssh", host: "two.invalid" } };
const poke = { id: "poke", keywords: ["poke"], command: "echo poke", risk: "change" };
const wipe = { id: "wipe", keywords: ["factory wipe"], risk: "destructive", steps: [{ rule: "poke" }] };
const denying = () =>
  scratchProject({ [SETTINGS]: { boards, policy: { destructive: "deny" } }, [RULES]: { rules: [poke, wipe] } });

describe("a step keeps its routine and its asker", () => {
  test("a destructive routine is refused by the policy gate after the terminal has asked which board", async () => {
    const at = onTerminal(denying());
    await at(/> /, "factory wipe\r");
    await at(/Board:/, "one\r");
    const screen = await at(/policy gate refused poke[^]*> /);
    expect(screen).toContain("destructive rules are denied on one");
    expect(screen).not.toMatch(/Run it\?|type the board's name/);
  });

  test('so it is when "again" follows the answer', async () => {
    const session = denying().session();
    const { machine } = await prepare(session, "factory wipe");
    await machine.answer({ kind: "board", board: "one" });
    expect(session.plan("again")).toMatchObject({ status: "refused", steps: [{ routine: "wipe", board: "one" }] });
  });

  test.each(["again", "resume"])("what a model proposed is still the model's after %s", async (kind) => {
    const steps = [{ rule: "system.kernel" }, { rule: "file.read", args: { path: "missing.txt" } }];
    const session = scratchProject({ [RULES]: { rules: [{ id: "both", keywords: ["both"], steps }] } }).session();
    const first = await prepare(session, {
      kind: "rules",
      text: "both",
      by: "assistant",
      calls: [{ rule: "both", args: {} }],
    });
    await approve(first);
    const { by, steps: offered } = await prepare(session, { kind, entry: first.entry });
    expect([by, offered.at(-1).routine]).toEqual(["assistant", "both"]);
  });
});

describe("an approval needs a plan that could be read", () => {
  test("one that comes within a quarter of a second of the card counts for nothing", async ({ onTestFinished }) => {
    const { machine, id: proposal } = await prepare(scratchProject().session({ readingMs: null }), "kernel version");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const approveAfter = (ms) => (vi.advanceTimersByTime(ms), machine.answer({ kind: "approve", proposal }));
    void approveAfter(5000);
    void machine.answer({ kind: "shown", proposal });
    void approveAfter(250);
    expect(machine.state.kind).toBe("awaiting");
    const ended = approveAfter(250);
    vi.useRealTimers();
    expect((await ended).kind).toBe("done");
  });

  test("in a terminal, a doubled Enter sends a request and does not confirm it", async () => {
    const at = onTerminal(scratchProject());
    await at(/> /, "kernel version\r");
    await at(/uname/, "\r");
    await at(/Run it\?/, "n\r");
    expect(await at(/local.*> /)).not.toContain("Exit");
  });

  test("Ctrl-D at a question leaves it unanswered", async () => {
    const at = onTerminal(scratchProject());
    await at(/> /, "kernel version\r");
    await at(/Run it\?/, "\x04");
    expect(await at(/local.*> /)).not.toContain("Exit");
  });
});

describe("a change that was under way when Boardsay was killed", () => {
  async function killedInSecondStep() {
    const names = ["first", "second", "third"];
    // The second step kills Boardsay, its parent, the first time that it runs.
    const kill = "mkdir once 2>/dev/null && kill -9 $PPID; :";
    const tasks = Object.fromEntries(
      names.map((name) => [name, { command: `echo ${name} >>ran; ${name === "second" ? kill : ":"}` }]),
    );
    const rules = [
      ...names.map((id) => ({ id, keywords: [`${id} job`], task: id })),
      { id: "rollout", keywords: ["rollout"], steps: names.map((rule) => ({ rule })) },
    ];
    const project = scratchProject({ [SETTINGS]: { tasks }, [RULES]: { rules } }, { BOARDSAY_TRUST: "1" });
    expect((await project.cli(["run", "--yes", "rollout"])).status).toBe(null);
    return { ...project, ran: () => readFileSync(`${project.workspace}/ran`, "utf8").trim().split("\n") };
  }

  test("is named, and --yes does not repeat it, however often it is given", async () => {
    const { cli, ran } = await killedInSecondStep();
    for (const flags of [["--yes"], ["--yes", "--allow-destructive"]]) {
      const { status, json } = await cli(["resume", "--json", ...flags]);
      expect([status, json.status, json.steps[0].outcomeUnknown]).toEqual([125, "needs-input", true]);
      expect(json.error).toEqual({
        code: "unconfirmed",
        message: expect.stringMatching(/second.*unknown.*--skip-unknown/),
      });
    }
    expect(ran()).toEqual(["first", "second"]);
  });

  test.each([
    ["--skip-unknown", ["first", "second", "third"]],
    ["--repeat-unknown", ["first", "second", "second", "third"]],
  ])("is settled by %s, once", async (flag, expected) => {
    const { cli, ran } = await killedInSecondStep();
    expect((await cli(["resume", "--yes", flag])).status).toBe(0);
    expect((await cli(["resume", "--yes", flag])).stderr).toContain("No unfinished step");
    expect(ran()).toEqual(expected);
  });

  test("is asked about on a terminal, where Enter alone is no answer", async () => {
    const project = await killedInSecondStep();
    const at = onTerminal(project, "resume --yes");
    await at(/Outcome unknown[^]*skip it \(s\)\?/, "\r");
    const again = onTerminal(project, "resume --yes");
    await again(/skip it \(s\)\?/, "s\r");
    await again(/Exit 0/);
    expect(project.ran()).toEqual(["first", "second", "third"]);
  });

  test("and running the resumed plan again runs all of it", async () => {
    const { cli, ran } = await killedInSecondStep();
    await cli(["resume", "--yes", "--skip-unknown"]);
    await cli(["again", "--yes"]);
    expect(ran().slice(3)).toEqual(["first", "second", "third"]);
  });
});

describe("check reports what run would refuse", () => {
  const needy = { args: { name: { type: "name" } } };
  test.each([
    ["a routine inside a routine", { steps: [{ rule: "wipe" }] }, /wipe is a routine/],
    [
      "the same, where the outer one takes an argument",
      { ...needy, steps: [{ rule: "wipe", args: { x: "{{name}}" } }] },
      /wipe is a routine/,
    ],
    ["an argument that the step's rule does not have", { steps: [{ rule: "poke", args: { hard: "yes" } }] }, /hard/],
    ["a step whose rule is switched off", { steps: [{ rule: "system.uptime" }] }, /switched off/],
  ])("%s", async (_, fields, message) => {
    const rules = [
      poke,
      wipe,
      { id: "system.uptime", enabled: false },
      { id: "outer", keywords: ["outer"], ...fields },
    ];
    const session = scratchProject({ [SETTINGS]: { boards, defaultBoard: "one" }, [RULES]: { rules } }).session();
    const errors = allProblems(session.project).filter(({ severity }) => severity === "error");
    expect(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
    await expect(ask(session, "outer")).rejects.toThrow(message);
  });
});
