import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { describe, expect, test, vi } from "vitest";
import { Conversation } from "../../agent-core/assistant/conversation";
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

test("with no id, again and resume mean the person's last request, and not a program's", async () => {
  const steps = [{ rule: "system.kernel" }, { rule: "file.read", args: { path: "missing.txt" } }];
  const rules = ["mine", "theirs"].map((id) => ({ id, keywords: [id], steps }));
  const session = scratchProject({ [RULES]: { rules } }).session();
  await approve(await prepare(session, "mine"));
  await approve(
    await prepare(session, { kind: "rules", text: "theirs", by: "mcp", calls: [{ rule: "theirs", args: {} }] }),
  );
  expect(session.plan({ kind: "again" }).request).toBe("mine");
  expect(session.plan({ kind: "resume" }).request).toBe("mine");
});

test("a look's sentence names what the command does, before the board has been asked", () => {
  const session = scratchProject({ [SETTINGS]: { boards, defaultBoard: "one" } }).session();
  const [step] = session.plan("connect to wifi lab with password hunter2-hunter2").steps;
  expect(JSON.stringify(step)).toContain("checks that wlan0 joins lab");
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

describe("a plan that is still running", () => {
  // The first step ends when the test writes to the pipe.
  function blocked() {
    const tasks = { slow: { command: "echo slow >>ran; echo begun; cat gate" }, two: { command: "echo two >>ran" } };
    const rules = [
      ...Object.keys(tasks).map((id) => ({ id, keywords: [`${id} job`], task: id })),
      { id: "rollout", keywords: ["rollout"], steps: [{ rule: "slow" }, { rule: "two" }] },
    ];
    const project = scratchProject({ [SETTINGS]: { tasks }, [RULES]: { rules } }, { BOARDSAY_TRUST: "1" });
    execFileSync("mkfifo", [`${project.workspace}/gate`]);
    const running = project.start(["run", "--yes", "rollout"]);
    return {
      ...{ ...project, running, begun: expect.poll(running.printed, { timeout: 30_000 }).toContain("begun") },
      finish: () => writeFile(`${project.workspace}/gate`, "").then(() => running.done),
      ran: () => readFileSync(`${project.workspace}/ran`, "utf8"),
    };
  }

  test("leaves its rest to the terminal that has gone on with it", async () => {
    const { begun, cli, finish, ran } = blocked();
    await begun;
    await cli(["resume", "--yes", "--skip-unknown"]);
    expect([(await finish()).status, ran()]).toEqual([125, "slow\ntwo\n"]);
  });

  test("is not gone on with by a card that waited while it finished", async () => {
    const { begun, session, finish, ran } = blocked();
    await begun;
    const { machine, id } = await prepare(session(), { kind: "resume" });
    const { proposal } = await machine.answer({ kind: "skip", step: 0, proposal: id });
    await finish();
    await expect(approve({ machine, ...proposal })).rejects.toThrow(/elsewhere/);
    expect(ran()).toBe("slow\ntwo\n");
  });

  test("and is then terminated leaves an unknown outcome", async () => {
    const { begun, running, cli } = blocked();
    await begun;
    running.child.kill("SIGTERM");
    await running.done;
    expect((await cli(["resume", "--yes", "--json"])).json.steps[0].outcomeUnknown).toBe(true);
  });
});

describe("a password", () => {
  const journalOf = (session) => JSON.stringify(session.journal.latest({ root: session.project.root }, 9));
  test.each([
    "show memory and set the root password hunter4444",
    "change the root password to hunterhunter",
    "把root密码设为hunter6666",
    "passwd hunter7777",
  ])("that no rule takes stays out of the journal: %s", async (request) => {
    const session = scratchProject().session();
    await prepare(session, request);
    expect(journalOf(session) + Conversation.begin(session, request).question).not.toContain("hunter");
  });

  test("stays masked once it is corrected on the card", async () => {
    const args = { password: { type: "secret", markers: ["password"] } };
    const rules = [{ id: "unlock", keywords: ["unlock"], args, command: "echo {{password}}" }];
    const session = scratchProject({ [SETTINGS]: { boards }, [RULES]: { rules } }).session();
    const { machine } = await prepare(session, "unlock password hunterhunter");
    const { proposal } = await machine.answer({ kind: "edit", values: [{ password: "another" }] });
    expect(JSON.stringify(proposal) + journalOf(session)).not.toContain("hunter");
  });
});

test("a routine whose argument is needed only without another becomes its steps", () => {
  const args = { a: { type: "name", unless: "b" }, b: { type: "name", optional: true } };
  const rules = [{ id: "either", keywords: ["either"], args, steps: [{ rule: "system.kernel" }] }];
  const calls = [{ rule: "either", args: { b: "one" } }];
  const plan = scratchProject({ [RULES]: { rules } })
    .session()
    .plan({ kind: "rules", text: "", calls });
  expect(plan).toMatchObject({ status: "ready", steps: [{ rule: "system.kernel" }] });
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
