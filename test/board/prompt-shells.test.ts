import { describe, expect, test } from "vitest";
import { ask, askAll, prepare, requestOf } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";
import { startStandInFirmware } from "../rig/stand-in-firmware";

async function benchWith(kind, { typed = "", shell = kind } = {}) {
  const firmware = await startStandInFirmware(kind, typed);
  const rule = (id, command, more = {}) => ({ id, keywords: [id], command, risk: "read", shell: kind, ...more });
  const project = scratchProject({
    ".boardsay/project.json": { boards: { mcu: { link: "tcp", host: "127.0.0.1", port: firmware.port, shell } } },
    ".boardsay/test.rules.json": {
      rules: [
        rule("parrot", "echo {{text}}", { args: { text: { type: "text" } } }),
        rule("frobnicate", "nope"),
        rule("wipe", "erase", { timeoutSeconds: 1 }),
        rule("chatty", "chatty"),
        rule("crash", "crash"),
        rule("sulk", "crash quietly"),
        rule("menu", "kernel"),
        rule("hang", "hang", { timeoutSeconds: 1 }),
      ],
    },
  });
  return { firmware, project, session: project.session() };
}

const parrot = (text: string) => requestOf({ request: "", steps: [{ rule: "parrot", args: { text } }] });

describe.each(["zephyr", "nuttx", "rt-thread", "esp-idf"])("a stand-in for %s", (kind) => {
  test("answers the words that Linux does, and never runs what was left half typed", async () => {
    const { firmware, session } = await benchWith(kind, { typed: "erase all" });
    const ending = kind === "zephyr" ? { kind: "exited", exitCode: 0 } : { kind: "finished" };
    expect(await ask(session, "what version")).toMatchObject({ ...ending, stdout: "v1.2.3\n", exact: true });
    expect(await ask(session, "重启")).toMatchObject({ kind: "rebooted", backAfterMs: expect.any(Number) });
    expect(await ask(session, parrot("a b"))).toMatchObject({ stdout: '"a b"\n' });
    expect(firmware.ran).toHaveLength(3);
  });

  test("a command that it does not know stops the plan", async () => {
    const { session } = await benchWith(kind);
    const results = await askAll(session, "frobnicate, then show the version");
    expect(results).toMatchObject([
      kind === "zephyr" ? { exitCode: -8 } : { complaint: expect.stringMatching(/command/) },
    ]);
  });

  test("a line that it would cut, or a value that it would change, is refused", async () => {
    const { session } = await benchWith(kind);
    for (const text of ["x".repeat(260), "温度", 'a"b'])
      expect(session.plan(parrot(text)).steps[0].refusal?.gate).toBe("argument");
  });
});

test.each(["zephyr", "rt-thread"])("on %s, a lost space is noticed before Enter", async (kind) => {
  const { firmware, session } = await benchWith(kind);
  await session.board("mcu").connect();
  let losses = 2;
  firmware.loses = (key) => key === " " && losses-- > 0;
  expect(await ask(session, parrot("word"))).toMatchObject({ stdout: "word\n", exact: false });
  expect(firmware.ran).toEqual(["echo word"]);
});

test("a prompt in mid-output does not end the command, and a log line is no output", async () => {
  const { session } = await benchWith("zephyr");
  expect(await ask(session, "chatty")).toMatchObject({
    exitCode: 0,
    stdout: "first\nsecond\n",
    console: ["[00:00:01.000,000] <inf> app: tick"],
  });
});

test.each(["crash", "sulk"])("a restart of the nRF Connect SDK is no exit 0: %s", async (request) => {
  const { session } = await benchWith("zephyr");
  expect(await ask(session, request)).toMatchObject({ kind: "rebooted" });
});

test("the shell's help chooses the spelling, and is asked once", async () => {
  const { firmware, session } = await benchWith("zephyr");
  for (let round = 0; round < 2; round++) expect(await ask(session, "list the threads")).toMatchObject({ exitCode: 0 });
  expect(firmware.ran).toEqual(["kernel", "kernel thread list", "kernel thread list"]);
});

test.each([
  ["nuttx", "frobnicate"],
  ["zephyr", "menu"],
])("on %s, a line that means failure makes the program exit 1, whatever the status", async (kind, request) => {
  const { project } = await benchWith(kind);
  const { status, json } = await project.cli(["run", "--yes", "--json", request]);
  expect([status, json.results[0]]).toMatchObject([1, { outcome: "finished", complaint: expect.any(String) }]);
});

test("a time-out admits that the command may still run", async () => {
  const { session } = await benchWith("nuttx");
  await session.board("mcu").connect();
  expect(await ask(session, "hang")).toMatchObject({ kind: "timeout", stillRunning: true });
});

test("a firmware of one's own is described in the settings", async () => {
  const shell = { name: "own", prompt: "fw% ", longestLine: 32, failures: ["ERR *"] };
  const { session } = await benchWith("own", { shell });
  expect(await ask(session, parrot("hi"))).toMatchObject({ kind: "finished", stdout: "hi\n" });
  expect(await ask(session, "frobnicate")).toMatchObject({ complaint: "ERR nope" });
  expect(session.plan(parrot("a b")).status).toBe("refused");
  expect(session.plan("how much memory is free").status).toBe("no-match");
});

test("a wrong prompt is named", async () => {
  const { session } = await benchWith("own", { shell: "nuttx" });
  await expect(prepare(session, "what version")).rejects.toThrow(/does not show the prompt "nsh>"/);
});

test("a firmware's question is not taken for its prompt, and gets no key", async () => {
  const { firmware, session } = await benchWith("esp-idf", { shell: { name: "esp-idf", prompt: "*>" } });
  expect(await ask(session, "wipe")).toMatchObject({ kind: "timeout", stillRunning: true });
  const { received } = firmware;
  await expect(ask(session, "what version")).rejects.toThrow("Really erase? [Y/n]");
  expect([firmware.received, firmware.ran]).toEqual([received, ["erase"]]);
});
