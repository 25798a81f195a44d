import { readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Conversation } from "../../agent-core/assistant/conversation";
import { endpointModel } from "../../agent-core/assistant/endpoint";
import { proposeEdit } from "../../agent-core/assistant/file-tools";
import { withinBudget } from "../../agent-core/assistant/message";
import { proxyFor } from "../../agent-core/assistant/proxy";
import { AGENT_TOOLS } from "../../agent-core/assistant/rule-tools";
import { attemptOf, confirmWith } from "../../agent-core/request/attempt";
import manifest from "../../package.json";
import { scratchProject } from "../rig/scratch-project";
import {
  breaksOff,
  calls,
  callsWithObject,
  fails,
  hangs,
  runs,
  says,
  scriptedModel,
  streamed,
} from "../rig/scripted-model";
import { webServer } from "../rig/web-server";

const QUESTION = "is this thing haunted";

async function assisted(script, { settings = {}, files = {}, env = {} } = {}) {
  const model = await scriptedModel(...script);
  const project = scratchProject(
    { "~/project.json": { assistant: { ...model.settings, ...settings } }, ...files },
    env,
  );
  return { ...project, model, ask: (...flags) => project.cli(["ask", "--json", ...flags, QUESTION]) };
}

test("a request that a rule matches costs no model call, and loads neither SDK", async () => {
  const { cli, model, write } = await assisted([]);
  const spy = write("spy.cjs", 'process.on("exit", () => console.error(Object.keys(require.cache).join()))');
  const env = { NODE_OPTIONS: `--require ${spy}` };
  const matched = await cli(["ask", "--yes", "--json", "uptime"], { env });
  expect([matched.json.results[0].rule, model.requests]).toEqual(["system.uptime", []]);
  expect(matched.stderr).not.toMatch(/-sdk\.js/);
  expect((await cli(["ask", QUESTION], { env })).stderr).toMatch(/openai-sdk\.js/);
});

test("a workspace cannot set the assistant, even when it is trusted", async () => {
  const model = await scriptedModel(says("Hello"));
  const { cli } = scratchProject({ ".boardsay/project.json": { assistant: model.settings } }, { BOARDSAY_TRUST: "1" });
  expect((await cli(["ask", "--json", QUESTION])).json.error.message).toMatch(/not set up/);
  expect(model.requests).toEqual([]);
});

test("the first use says what goes where, and the answer comes with its tokens", async () => {
  const { ask, model } = await assisted([runs("system.uptime"), says("No ghost."), says("Still none.")]);
  const first = await ask("--allow-reads");
  expect(first.json).toMatchObject({
    answer: "No ghost.",
    tokens: 200,
    results: [{ rule: "system.uptime", exitCode: 0 }],
  });
  expect([first.stderr, (await ask()).stderr].map((text) => text.includes(model.settings.baseUrl))).toEqual([
    true,
    false,
  ]);
});

test("a model's reasoning and Gemini's signature go back with its calls", async () => {
  const extra_content = { google: { thought_signature: "c2ln" } };
  const call = { index: 0, id: "a", extra_content, function: { name: "find_rules", arguments: "{}" } };
  const thinks = streamed(
    [{ reasoning_content: "Let me " }, { reasoning_content: "see." }, { tool_calls: [call] }],
    "tool_calls",
  );
  const { ask, model } = await assisted([thinks, says("No ghost.")]);
  expect((await ask()).json.answer).toBe("No ghost.");
  expect(model.requests.at(-1).body.messages.find(({ role }) => role === "assistant")).toMatchObject({
    reasoning_content: "Let me see.",
    tool_calls: [{ extra_content }],
  });
});

test("a model that refuses max_tokens gets the newer name", async () => {
  const refusal = fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
  const { ask, model } = await assisted([refusal, says("No ghost.")], { settings: { maxTokens: 99 } });
  expect((await ask()).json.answer).toBe("No ghost.");
  expect(model.requests.map(({ body }) => [body.max_tokens, body.max_completion_tokens])).toEqual([
    [99, undefined],
    [undefined, 99],
  ]);
});

test("an endpoint that asks for a long wait is not tried again before it", async () => {
  const { ask, model } = await assisted([fails(429, "Slow down", { "retry-after": "600" }), says("Too soon.")]);
  expect([(await ask()).json.error.message, model.requests.length]).toEqual([expect.stringContaining("600"), 1]);
});

test.each([
  ["https://api.example.invalid/v1", { HTTPS_PROXY: "proxy.invalid:3128" }, "http://proxy.invalid:3128"],
  ["http://api.example.invalid/v1", { HTTPS_PROXY: "proxy.invalid:3128" }, undefined],
  ["https://api.example.invalid/v1", { https_proxy: "http://p.invalid", no_proxy: "a, .example.invalid" }, undefined],
  ["http://127.0.0.1:1234/v1", { http_proxy: "http://p.invalid" }, undefined],
])("the proxy for %s under %j is %s", (url, env, proxy) => expect(proxyFor(url, env)).toBe(proxy));

test("calls are understood as objects and in the text, and faults go back to the model", async () => {
  const { ask, model } = await assisted([
    callsWithObject("run_rule", { rule: "system.kernel" }),
    says('<think>hm</think><tool_call>{"name": "find_rules", "arguments": {"query": "memory"}}</tool_call>'),
    calls("run_rule", '{"rule": "cpu'),
    calls("run_rule", { command: "id" }),
    calls("shell", { command: "id" }),
    runs("file.read", { path: "/etc/shadow" }),
    says("Done."),
  ]);
  expect((await ask("--yes")).json.results).toHaveLength(1);
  const expected = [
    /"exitCode":0/,
    /memory\.usage/,
    /not valid JSON/,
    /do not fit/,
    /no tool "shell"/,
    /"gate":"path"/,
  ];
  expect(model.told()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  const ids = model.requests.at(-1).body.messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
  expect(new Set(ids).size).toBe(6);
});

test("a dropped stream and a 429 are tried again, and no tool runs twice", async () => {
  const { ask } = await assisted([
    runs("system.uptime"),
    breaksOff,
    fails(429, "slow down", { "retry-after": "0.1" }),
    says("Fine."),
  ]);
  expect((await ask("--yes")).json).toMatchObject({ answer: "Fine.", results: [{ rule: "system.uptime" }] });
});

test.each([
  [
    "a repeated call",
    [runs("cpu.info"), calls("run_rule", '{ "args": {}, "board": "local", "rule":  "cpu.info" }')],
    {},
    "repeat",
    1,
  ],
  ["the last round", [runs("cpu.info"), runs("system.os"), says("Too late.")], { maxRounds: 2 }, "rounds", 2],
])("it stops at %s", async (_, script, settings, stopped, steps) => {
  const { status, json } = await (await assisted(script, { settings })).ask("--yes");
  expect([status, json.stopped, json.answer, json.results.length]).toEqual([125, stopped, null, steps]);
});

test.each([
  [fails(404, "model not found"), /has no model "qwen3-8b"/],
  [fails(400, "gemma does not support tools"), /cannot call tools/],
  [fails(401, "bad key sk-12345678"), /refused the API key/],
])("a refusal is explained and not tried again (%#)", async (reply, why) => {
  const { ask, model } = await assisted([reply], { settings: { apiKeyEnv: "KEY" }, env: { KEY: "sk-12345678" } });
  const { json, stdout } = await ask();
  expect([json.error.message, model.requests.length, stdout.includes("sk-1")]).toEqual([
    expect.stringMatching(why),
    1,
    false,
  ]);
});

test("silence ends at the read time-out, and Ctrl-C ends it at once", async () => {
  const timed = await assisted([hangs, hangs, hangs], { settings: { readTimeoutSeconds: 0.1 } });
  expect((await timed.ask()).json.error.message).toMatch(/timed out/);
  const { start, model } = await assisted([hangs]);
  const { child, done } = start(["ask", QUESTION]);
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBe(1);
  child.kill("SIGINT");
  expect((await done).status).toBe(130);
});

test("after a failure it goes on from the journal, and what worked is saved as a routine", async () => {
  const { ask, cli, model } = await assisted([
    runs("system.kernel"),
    fails(400, "oops"),
    runs("cpu.info"),
    says("No."),
  ]);
  expect((await ask("--yes")).json.stopped).toBe("error");
  const resumed = await cli(["ask", "--json", "--yes", "--resume", "--save"]);
  expect(resumed.json).toMatchObject({ answer: "No.", results: [{ rule: "cpu.info" }] });
  expect(model.told()[0]).toContain("Linux");
  expect((await cli(["plan", "--json", QUESTION])).json.steps.map(({ rule }) => rule)).toEqual([
    "system.kernel",
    "cpu.info",
  ]);
});

test("a question that is taken up again stays on its board", async () => {
  const { cli, model, write } = await assisted([fails(400, "oops"), runs("cpu.info"), says("No.")]);
  write(".boardsay/project.json", { boards: { other: { link: "serial", path: "unplugged" } } });
  await cli(["ask", "--board", "local", QUESTION]);
  expect((await cli(["ask", "--json", "--yes", "--resume"])).json.results).toMatchObject([{ board: "local" }]);
  expect(model.requests).toHaveLength(3);
});

test("a step that ended just before a stop is not run again", async () => {
  const { session: open, model } = await assisted([runs("system.kernel"), says("Linux.")]);
  const [session, stop] = [open(), new AbortController()];
  const endpoint = await endpointModel(model.settings, {});
  let steps = 0;
  const carryOut = async (request) => {
    const machine = session.open(request, { fixed: true });
    await confirmWith(machine, async () => ++steps > 0).finally(() => stop.abort());
    return attemptOf(machine);
  };
  const listener = { onRound() {}, onText() {}, onCall() {}, carryOut };
  await expect(Conversation.begin(session, QUESTION).run(endpoint, listener, stop.signal)).rejects.toThrow();
  await Conversation.recall(session).run(endpoint, listener, new AbortController().signal);
  expect([steps, model.told()]).toEqual([1, [expect.stringMatching(/Exit 0[^]*Linux/)]]);
});

test("long output is cut and marked, and no secret is sent", async () => {
  const files = { "big.log": `first sk-12345678\n${"x".repeat(9000)}\nlast\n`, ".env": "TOKEN=hunter2" };
  const env = { KEY: "sk-12345678", OPENAI_API_KEY: "sk-other", OPENAI_ORG_ID: "org-other" };
  const script = [
    runs("file.read", { path: "big.log" }),
    calls("read_file", { path: ".env" }),
    runs("file.read", { path: ".env" }),
    runs("file.search", { text: "TOKEN", path: "." }),
    says("Ok."),
  ];
  const { ask, model } = await assisted(script, { files, env, settings: { apiKeyEnv: "KEY" } });
  await ask("--yes");
  expect(JSON.parse(model.told()[0]).results[0].stdout).toMatch(
    /^first \[secret\]\nx{900,1000}\n\[… \d+ characters left out …\]\nx{900,1000}\nlast\n$/,
  );
  const { raw, headers } = model.requests.at(-1);
  expect(raw).not.toMatch(/sk-1|hunter2/);
  expect([headers.authorization, JSON.stringify(headers).includes("other")]).toEqual(["Bearer sk-12345678", false]);
});

test("an agent gets no secret in any field of a result", async () => {
  const steps = [{ rule: "file.read", args: { path: "a.txt" }, expect: { contains: "ready" } }];
  const files = {
    "a.txt": 'key sk-1"2345678\n',
    "~/project.json": { assistant: { model: "any", apiKeyEnv: "KEY" } },
    "~/a.rules.json": { rules: [{ id: "peek", keywords: ["peek"], steps }] },
  };
  const session = scratchProject(files, { KEY: 'sk-1"2345678' }).session();
  const carryOut = async (request) => {
    const machine = session.open(request);
    await confirmWith(machine, async () => true);
    return attemptOf(machine);
  };
  const answer = await AGENT_TOOLS.find(({ name }) => name === "run_rule").call(
    { rule: "peek" },
    { session, carryOut, most: 1000 },
  );
  expect(answer.results[0].look.message).toContain("Got: key [secret]");
  expect(JSON.stringify(answer)).not.toContain("2345678");
});

test("old turns are dropped, and a call stays with its result", () => {
  const round = (id) => [
    { role: "assistant", text: "", calls: [{ id }] },
    { role: "tool", call: id, text: "x".repeat(1000) },
  ];
  const question = { role: "user", text: "?" };
  const all = [question, ...round("a"), ...round("b"), ...round("c")];
  expect(withinBudget(all, 2500)).toEqual([question, ...round("b"), ...round("c")]);
  expect(withinBudget(all, 10)).toEqual([question, ...round("c")]);
});

describe("tools", () => {
  test("files are listed to a depth and read by lines, inside the workspace only", async () => {
    const files = {
      "src/a/b/deep.c": "",
      "src/main.c": "one\r\ntwo\r\nthree\r\n",
      ".boardsay/learnings/MEMORY.md": "- the fan is loose",
    };
    const read = (path) => calls("read_file", { path, from: 2, to: "2" });
    const script = [
      calls("list_files"),
      read("src/main.c"),
      read("out/project.json"),
      read("../user/project.json"),
      calls("read_memory"),
      says("Ok."),
    ];
    const { ask, model, workspace, userFolder } = await assisted(script, { files });
    symlinkSync(userFolder, `${workspace}/out`);
    await ask();
    const refused = expect.stringContaining("path gate");
    expect(model.told()).toEqual([
      "out\nsrc/\nsrc/a/\nsrc/main.c",
      "2: two\n[the file has 4 lines]",
      refused,
      refused,
      "- the fan is loose",
    ]);
  });

  test("only those that are on, and have somewhere to go, are offered", async () => {
    const { ask, model } = await assisted([calls("read_file", { path: "a" }), says("Ok.")], {
      settings: { tools: { read_file: false } },
    });
    await ask();
    expect(model.requests[0].body.tools.map((tool) => tool.function.name)).toEqual([
      "find_rules",
      "run_rule",
      "diagnose",
      "list_files",
      "read_memory",
    ]);
    expect(model.told()[0]).toMatch(/no tool/);
  });

  test("a page comes only from an allowed host, also after a redirect", async () => {
    const other = await webServer();
    const allowed = await webServer((response, { url }) =>
      url.pathname === "/away"
        ? response.writeHead(302, { location: other.url }).end()
        : response.setHeader("content-type", "text/html").end("<script>x()</script><p>Errata 12</p>"),
    );
    const script = [allowed.url, `${allowed.url}/away`, other.url].map((url) => calls("fetch_page", { url }));
    const { ask, model } = await assisted([...script, says("Ok.")], { settings: { allowedHosts: [allowed.host] } });
    await ask();
    const refused = expect.stringContaining("allowedHosts");
    expect([model.told(), other.requests]).toEqual([["HTTP 200\nErrata 12", refused, refused], []]);
  });

  test("an edit needs a writable folder and a person; --yes is not one", async () => {
    const files = {
      "conf/a.ini": "a=1\r\nb=2\r\n",
      "main.c": "a=1",
      ".boardsay/project.json": { workspace: { writable: ["conf"] } },
    };
    const edit = (path) => ({ path, find: "a=1\nb", replace: "a=$&\nb" });
    const script = [calls("propose_edit", edit("conf/a.ini")), calls("propose_edit", edit("main.c")), says("Ok.")];
    const { ask, model, session, workspace } = await assisted(script, { files, env: { BOARDSAY_TRUST: "1" } });
    expect((await ask("--yes")).stderr).toContain("+a=$&");
    expect(model.told()).toEqual([
      expect.stringMatching(/did not approve/),
      expect.stringMatching(/workspace\.writable/),
    ]);
    await proposeEdit.call(edit("conf/a.ini"), {
      session: session(),
      signal: new AbortController().signal,
      approveEdit: async () => true,
    });
    expect(readFileSync(`${workspace}/conf/a.ini`, "utf8")).toBe("a=$&\r\nb=2\r\n");
  });

  test("the manifest describes the editor's tools as the registry does", () => {
    expect(manifest.contributes.languageModelTools).toMatchObject(
      JSON.parse(
        JSON.stringify(
          AGENT_TOOLS.map(({ name, description, inputSchema }) => ({
            name: `boardsay_${name}`,
            modelDescription: description,
            inputSchema,
          })),
        ),
      ),
    );
  });
});

test("the connection test lists the models, and explains a name that is not among them", async () => {
  const { cli } = await assisted([], { settings: { model: "qwen3-8" } });
  const { status, stdout } = await cli(["ask", "--test"]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/Model not found.*Did you mean "qwen3-8b"/)]);
});
