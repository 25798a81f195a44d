import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Board } from "../../agent-core/board/board";
import { builtInRules } from "../../agent-core/rules/built-in";
import { scratchProject } from "../rig/scratch-project";

// Thousands of steps, and crashes in the middle of them, need a fake board. Each command says what it is, so that what
// reaches the board can be judged with no help from the code under test: `echo RISK NAME [VALUE]`.
const rule = (id, risk, more = {}) => ({ id, keywords: [id], risk, command: `echo ${risk} ${id}`, ...more });
const valued = (id, risk) =>
  rule(id, risk, { command: `echo ${risk} ${id} {{name}}`, args: { name: { type: "name" } } });
const steps = (name, ...ids) => ids.map((id) => ({ rule: id, args: { name } }));
const rules = [
  ...[valued("glance", "read"), valued("poke", "change"), valued("prod", "change"), valued("smash", "destructive")],
  ...[rule("left", "change", { keywords: ["wibble"] }), rule("right", "change", { keywords: ["wibble"] })],
  { id: "rollout", keywords: ["rollout"], risk: "change", steps: steps("rollout", "poke", "glance", "prod") },
  { id: "wipe", keywords: ["wipe"], risk: "destructive", steps: steps("wipe", "glance", "poke", "prod") },
  { id: "gap", keywords: ["gap"], risk: "destructive", steps: [...steps("wipe", "prod"), { rule: "poke" }] },
];
const boards = { one: { link: "ssh", host: "one.invalid" }, two: { link: "ssh", host: "two.invalid" } };
const packs = Object.fromEntries(builtInRules.map(({ origin }) => [origin.pack, false]));
const RISKS = ["read", "change", "destructive"];

const policy = fc.record({
  read: fc.constantFrom("confirm", "auto"),
  change: fc.constantFrom("confirm", "confirm", "deny"),
  destructive: fc.constantFrom("confirm", "deny"),
});
const some = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const step = fc.nat(1);
const move = fc.oneof(
  { weight: 24, arbitrary: some("fitting", { choice: fc.nat(5) }) },
  some("read-and-approve"),
  { weight: 1, arbitrary: some("board", { board: fc.constantFrom("one", "two", "both") }) },
  some("go-on"),
  { weight: 2, arbitrary: some("settings", { policy }) },
  { weight: 2, arbitrary: some("value", { step, name: fc.constant("name"), text: fc.constantFrom("a", "b") }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom("repeat", "skip"), step }) },
  some("candidate", { rule: fc.constantFrom("left", "right", "smash") }),
  some("edit", { values: fc.constantFrom([{ name: "c" }, { name: "c" }], [{ name: "a;b" }]) }),
  ...["approve-unseen", "approve-at-once", "approve-earlier", "stop", "check-again"].map((kind) => some(kind)),
);
const scenario = fc.record({
  text: fc.constantFrom("glance", "poke", "smash", "wibble", "rollout", "rollout", "wipe", "wipe", "gap"),
  by: fc.constantFrom(undefined, undefined, "assistant"),
  upTo: fc.constantFrom(undefined, undefined, undefined, ...RISKS),
  policy,
  endings: fc.array(fc.oneof(fc.constantFrom("ok", "ok", "fails", "link-lost", "crash"), policy), { maxLength: 4 }),
  moves: fc.array(move, { minLength: 12, maxLength: 24 }),
});

/** What a person might well do in this state. Answers drawn blindly would seldom come as far as a second try. */
function fittingMove({ kind, proposal }, choice) {
  const [question] = proposal?.questions ?? [];
  if (kind === "awaiting") return { kind: "read-and-approve" };
  if (kind !== "asking") return { kind: "go-on" };
  if (question?.kind === "board") return { kind: "board", board: ["one", "two", "both"][choice % 3] };
  if (question?.kind === "value") return { ...question, text: "a" };
  if (question?.kind === "unknown-outcome") return { kind: choice % 2 ? "repeat" : "skip", step: question.step };
  return { kind: "candidate", rule: choice % 2 ? "left" : "right" };
}

afterEach(() => void vi.restoreAllMocks());

test("whatever the answers, no step runs that the policy denies, that was not shown, or twice", async () => {
  const project = scratchProject({ ".boardsay/a.rules.json": { rules } }, {});
  const seen = { commands: 0, repeats: 0, resumes: 0, crashes: 0 };
  vi.spyOn(Board.prototype, "connect").mockResolvedValue("posix");
  const run = vi.spyOn(Board.prototype, "run");
  const session = project.session({ readingMs: 1 });

  const property = fc.asyncProperty(scenario, async ({ text, by, upTo, policy: first, endings, moves }) => {
    let inForce;
    const configure = (policy) =>
      project.write(".boardsay/project.json", {
        boards,
        packs,
        groups: { both: ["one", "two"] },
        policy: (inForce = policy),
      });
    configure(first);
    const [approved, finished, unknown, faults] = [new Set(), new Set(), new Set(), []];
    let crash;
    const script = [...endings];
    run.mockImplementation(async function ({ text: command }) {
      const board = Object.keys(boards).find((name) => session.board(name) === this);
      const [, own, id, value] = command.split(" ");
      const risk = own !== "read" && (text === "wipe" || text === "gap") ? "destructive" : own;
      const [key, shown] = [`${board} ${id}`, `${board} ${id} ${value}`];
      const unasked = (risk === "read" && inForce.read === "auto") || RISKS.indexOf(risk) <= RISKS.indexOf(upTo);
      if (inForce[risk] === "deny") faults.push(`denied: ${shown}`);
      if (!approved.delete(shown) && !unasked) faults.push(`not shown: ${shown}`);
      if (finished.has(key) || unknown.has(key)) faults.push(`twice: ${shown}`);
      seen.commands++;

      const ending = script.shift() ?? "ok";
      if (typeof ending === "object") configure(ending);
      if (ending === "link-lost" || ending === "crash") void (own !== "read" && unknown.add(key));
      else if (ending !== "fails") finished.add(key);
      if (ending === "crash") return new Promise(() => (seen.crashes++, crash()));
      const output = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0), exact: true, truncated: false, console: [] };
      const end =
        ending === "link-lost" ? { kind: ending, cause: "" } : { kind: "exited", exitCode: Number(ending === "fails") };
      return { ...end, output, durationMs: 1 };
    });

    // A crashed machine is never heard from again, and nor are the other boards of its group.
    let [machine, crashed, entry, earlier] = [];
    const settle = (atRest) => Promise.race([atRest, crashed.then(() => new Promise(setImmediate))]);
    const open = (request) => {
      crashed = new Promise((resolve) => (crash = resolve));
      machine = session.open(request, { upTo });
      return settle(machine.atRest);
    };
    await open({ kind: "text", text, by });
    for (const drawn of moves) {
      const move = drawn.kind === "fitting" ? fittingMove(machine.state, drawn.choice) : drawn;
      const { kind, proposal } = machine.state;
      if (proposal && proposal.by !== by) faults.push("its asker was lost");
      entry = proposal?.entry ?? entry;
      const say = (answer) => settle(machine.answer(answer));
      if (move.kind === "settings") configure(move.policy);
      else if (move.kind === "go-on") {
        if (kind === "asking" || kind === "awaiting") continue;
        approved.clear();
        if ((await open({ kind: "resume", entry }))?.proposal?.resumed) seen.resumes++;
      } else if (kind === "running") continue;
      else if (move.kind === "approve-unseen") await say({ kind: "approve", proposal: proposal?.id });
      else if (move.kind === "approve-earlier") await say({ kind: "approve", proposal: earlier });
      else if (move.kind === "approve-at-once") {
        void machine.answer({ kind: "shown", proposal: proposal?.id });
        void machine.answer({ kind: "approve", proposal: proposal?.id });
        // It has now been shown, and only a check makes a new proposal of it.
        await say({ kind: "check-again" });
      } else if (move.kind === "read-and-approve") {
        if (kind !== "awaiting") continue;
        await say({ kind: "shown", proposal: (earlier = proposal.id) });
        for (const { board, rule, args } of proposal.steps) approved.add(`${board} ${rule} ${args.name}`);
        await say({ kind: "approve", proposal: proposal.id });
        if (machine.state.kind !== "running") approved.clear();
      } else {
        const asked = proposal?.questions?.some((one) => one.kind === "unknown-outcome" && one.step === move.step);
        const { board, rule } = proposal?.steps[move.step] ?? {};
        if (move.kind === "repeat" && asked && unknown.delete(`${board} ${rule}`)) seen.repeats++;
        await say(move.kind === "repeat" || move.kind === "skip" ? { ...move, proposal: proposal?.id } : move);
      }
    }
    if (machine.state.kind !== "running") await machine.answer({ kind: "stop" });
    expect(faults).toEqual([]);
  });
  await fc.assert(property, { seed: 13, numRuns: 150 });
  // The answers must have led somewhere, or the property would hold of a machine that runs nothing.
  expect(Object.entries(seen).filter(([, count]) => count < 3)).toEqual([]);
});
