import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { insightsOf } from "../../agent-core/composition/insights";
import { newEntryId } from "../../agent-core/journal/journal";
import { ask, prepare } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";

function bench() {
  const project = scratchProject({ ".boardsay/project.json": {} });
  const session = project.session();
  return {
    ...project,
    session,
    listed: () => insightsOf(session).insights.map(({ count, kind, action }) => `${count} ${kind} ${action.type}`),
    read: (name) => readFileSync(`${project.workspace}/.boardsay/learnings/${name}.md`, "utf8"),
  };
}

test("like signals are merged and counted, each with its action", async () => {
  const { session, listed } = bench();
  for (const request of ["calibrate the gyro", "please calibrate gyro 2", "Calibrate the GYRO!", "brew coffee"])
    await prepare(session, request);
  for (let times = 0; times < 2; times++) await ask(session, "cat ./missing.txt");
  for (let times = 0; times < 5; times++) await ask(session, "uptime");
  expect(listed()).toEqual(["5 habit make-watch", "3 wish write-rule", "2 failure open-rule", "1 wish write-rule"]);
  expect(insightsOf(session).health).toMatchObject({ requests: 11, matched: 7 / 11, failed: 2 / 7 });
});

test("a correction is applied only when asked, and is then gone", async () => {
  const { session, cli } = bench();
  await ask(session, { kind: "text", text: "wibble the frobnicator", pick: "cpu.info" });
  const [{ key, kind }] = (await cli(["insights", "--json"])).json.insights;
  expect([kind, session.plan("wibble the frobnicator").status]).toEqual(["correction", "no-match"]);
  expect((await cli(["insights", "--json", "--apply", key])).json.insights).toEqual([]);
  expect(session.plan("wibble the frobnicator").steps[0].rule).toBe("cpu.info");
});

test("steps that are repeated become one routine", async () => {
  const { session, cli, listed, workspace } = bench();
  const loop = [
    ["service.stop", "change"],
    ["service.start", "change"],
    ["service.logs", "read"],
  ];
  for (const [rule, risk] of [...loop, ...loop, ...loop, ...loop]) {
    const [id, steps] = [newEntryId(), [{ rule, risk, args: { service: "webui" }, board: "evk" }]];
    session.journal.write(id, {
      type: "request",
      first: true,
      request: rule,
      root: workspace,
      status: "ready",
      steps,
      candidates: [],
    });
    session.journal.write(id, { type: "outcome", step: 0, outcome: { kind: "exited", exitCode: 0, durationMs: 1 } });
  }
  expect(listed()).toEqual(["4 habit save-routine"]);
  await cli(["insights", "--apply", insightsOf(session).insights[0].key, "--as", "bounce the ui"]);
  expect(session.plan("bounce the ui").steps.map(({ rule }) => rule)).toEqual(loop.map(([rule]) => rule));
  expect(listed()).toEqual([]);
});

test("learnings keep what a person edited, count nothing twice, and are promoted once at three", async () => {
  const { session, cli, read, write } = bench();
  const askInVain = async () => (await prepare(session, "calibrate the <b>gyro</b>"), cli(["insights", "--write"]));
  await askInVain();
  expect(read("FEATURE_REQUESTS")).toMatch(
    /## FEAT-\d{8}-001\n[^]*- Summary: .*\\<b\\>.*\n- Details: .+\n- Suggested action: .+\n- Count: 1\n/,
  );
  const edited =
    `\ufeff${read("FEATURE_REQUESTS").replace(/Details: .*/, "Details: needs the jig")}\nA note.\n`.replaceAll(
      "\n",
      "\r\n",
    );
  write(".boardsay/learnings/FEATURE_REQUESTS.md", edited);
  await cli(["insights", "--write"]);
  await askInVain();
  expect([read("FEATURE_REQUESTS"), read("MEMORY").includes("FEAT")]).toEqual([
    edited.replace("Count: 1", "Count: 2"),
    false,
  ]);
  await askInVain().then(askInVain);
  expect(read("MEMORY").match(/FEAT-.*needs the jig/g)).toHaveLength(1);
  expect(read("LEARNINGS")).toMatch(/Health: Requests: 4\. Matched: 0%/);
});
