// test/fixtures/released holds what users and their programs may have from a release. Add to it, and change nothing.
import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Conversation } from "../../agent-core/assistant/conversation";
import { AGENT_TOOLS } from "../../agent-core/assistant/rule-tools";
import { disclose } from "../../agent-core/assistant/setup";
import { newSession } from "../../agent-core/composition/features";
import { allProblems } from "../../agent-core/composition/problems";
import { writeLearnings } from "../../agent-core/insights/learnings";
import { nobody } from "../../agent-core/links/environment";
import { readAcceptedKeys } from "../../agent-core/links/ssh/host-key-file";
import { LastGood } from "../../agent-core/project/last-good";
import { isTrusted } from "../../agent-core/project/trust";
import { builtInRules } from "../../agent-core/rules/built-in";
import { WatchStore } from "../../agent-core/watches/state";
import { watchesOf } from "../../agent-core/watches/watch";
import manifest from "../../package.json";
import answers from "../fixtures/released/1/cli.json";
import names from "../fixtures/released/1/names.json";
import { scratchProject } from "../rig/scratch-project";

const RELEASED = "test/fixtures/released/1";

function opened() {
  const project = scratchProject();
  const { userFolder, workspace } = project;
  cpSync(`${RELEASED}/user`, userFolder, { recursive: true });
  const environment = { person: nobody, userFolder, workspace, env: {} };
  return { ...project, withNoFolder: newSession({ folder: undefined, trusted: () => true, environment }) };
}

test("settings, rules, trust, host keys and last good versions open whole", async () => {
  const { withNoFolder: session, userFolder } = opened();
  expect(allProblems(session.project)).toEqual([]);
  expect(session.plan("last 20 lines of the app log").steps[0]).toMatchObject({
    board: "evk",
    command: "tail -n 20 /data/logs/app.log",
  });
  expect(isTrusted("/", userFolder, {})).toBe(true);
  expect([...(await readAcceptedKeys(userFolder)).keys()]).toEqual(["evk.invalid"]);
  expect(new LastGood(userFolder).recall("/sample/project.json")).toEqual({ defaultBoard: "evk" });
});

test("the journal, a conversation and the assistant's consent open whole", async () => {
  const { withNoFolder: session } = opened();
  const [, ran] = session.journal.latest({ root: undefined }, 9);
  expect(ran).toMatchObject({
    request: "kernel version",
    approval: "person",
    steps: [{ rule: "system.kernel", outcome: { exitCode: 0 } }],
  });
  expect(Conversation.recall(session).question).toBe("is it haunted");
  await expect(
    disclose(session.project, { destination: "http://127.0.0.1:1234/v1" }, async () => false),
  ).resolves.toBeUndefined();
});

test("a watch keeps its grant, its readings and its undelivered alert", () => {
  const { withNoFolder: session, userFolder } = opened();
  const store = new WatchStore(userFolder, watchesOf(session.project)[0]);
  expect(store.granted).toBe(true);
  expect(store.read()).toMatchObject({
    told: ["condition"],
    series: { lines: [{ values: [7] }] },
    outbox: [{ to: "team" }],
  });
});

test("learnings go on from their counts", async () => {
  const { session, workspace } = opened();
  const folder = `${workspace}/.boardsay/learnings`;
  cpSync(`${RELEASED}/learnings`, folder, { recursive: true });
  await writeLearnings(session().project, { insights: [{ key: "0a1b2c3d", kind: "wish", times: [5] }], health: {} });
  expect(readFileSync(`${folder}/FEATURE_REQUESTS.md`, "utf8")).toContain("- Count: 3");
  expect(readFileSync(`${folder}/MEMORY.md`, "utf8")).toContain("calibrate the gyro");
});

/** In the fixture, a value that differs between runs is written as the name of its type. */
function expected(value) {
  if (value === "<string>" || value === "<number>") return expect.any(value === "<string>" ? String : Number);
  if (value === null || typeof value !== "object") return value;
  return Array.isArray(value)
    ? value.map(expected)
    : Object.fromEntries(Object.entries(value).map(([key, one]) => [key, expected(one)]));
}

test.each(answers)("boardsay $args still gives its JSON and exit status", async ({ args, files, status, json }) => {
  const result = await scratchProject(files).cli([...args, "--json"]);
  expect({ status: result.status, json: result.json }).toMatchObject({ status, json: expected(json) });
});

test("every released name is still there", () => {
  const { commands, configuration } = manifest.contributes;
  expect({
    commands: commands.map(({ command }) => command),
    settings: Object.keys(configuration.properties),
    rules: builtInRules.flatMap(({ id, args }) => [id, ...Object.keys(args).map((name) => `${id} ${name}`)]),
    tools: AGENT_TOOLS.flatMap(({ name, inputSchema }) =>
      Object.keys(inputSchema.properties).map((field) => `${name} ${field}`),
    ),
  }).toEqual(
    Object.fromEntries(Object.entries(names).map(([kind, released]) => [kind, expect.arrayContaining(released)])),
  );
});
