import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { approve, prepare } from "../rig/ask";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

let board;
beforeAll(async () => void (board = await startBoard()));
afterAll(() => board?.stop());

const SETTINGS = ".boardsay/project.json";
const RULES = ".boardsay/test.rules.json";
const rule = (id, command, more = {}) => ({ id, keywords: [id], command, ...more });
const path = { type: "path" };
const rules = [
  rule("count", "echo x >>/tmp/count; wc -l </tmp/count"),
  rule("link", "ln -sfn {{to}} {{path}}", { args: { to: { type: "text" }, path } }),
  rule("unlink", "rm -f /tmp/swap /tmp/count"),
  rule("nap", "sleep 600", { timeoutSeconds: 0.5 }),
  rule("choose", "echo fallback", {
    variants: [
      { when: { init: "systemd" }, command: "echo systemd" },
      { when: { programs: ["no-such-program"] }, command: "echo missing" },
      { when: { init: "sysv", programs: ["awk"], files: ["/data/logs"] }, command: "echo fits" },
    ],
  }),
];

describe.each(["ssh", "serial"])("over %s", (link) => {
  function open() {
    const env = { BOARD_PASSWORD: board.password, BOARDSAY_TRUST: "1" };
    const project = scratchProject({ [SETTINGS]: { boards: { evk: board[link] } }, [RULES]: { rules } }, env);
    const session = project.session();
    const propose = (id, args = {}) => prepare(session, { request: id, steps: [{ rule: id, args }] });
    const run = async (id, args = {}) =>
      (await approve(await propose(id, args))).results[0].outcome.output.stdout.toString();
    return { project, session, propose, run };
  }

  test("an approval runs its plan once, and not at all if a rule changed meanwhile", async () => {
    const { project, propose, run } = open();
    await run("unlink");
    const once = await propose("count");
    await approve(once);
    expect((await approve(once)).results).toHaveLength(1);

    const shown = await propose("count");
    project.write(RULES, { rules: [rule("count", "wc -l </tmp/count")] });
    const { results, again } = await approve(shown);
    expect([results, again.steps[0].command]).toEqual([[], "wc -l </tmp/count"]);
    expect((await approve(again)).results[0].outcome.output.stdout.toString()).toBe("1\n");
  });

  test("a link that is turned between the card and the run is caught", async () => {
    const { propose, run } = open();
    await run("unlink");
    await run("link", { to: "/data/logs/app.log", path: "/tmp/swap" });
    const shown = await propose("file.read", { path: "/tmp/swap" });
    expect(shown.status).toBe("ready");
    await run("link", { to: "/etc/shadow", path: "/tmp/swap" });
    expect(await approve(shown)).toMatchObject({
      results: [],
      again: { steps: [{ refusal: { gate: "path" } }] },
    });
  });

  test("the card shows the variant that the board's facts choose", async () => {
    const { session, propose, run } = open();
    expect(session.plan("choose").steps[0].command).toBe("echo fallback");
    expect((await propose("choose")).steps[0].command).toBe("echo fits");
    expect(await run("choose")).toBe("fits\n");
  });

  test("arguments are completed from a connected board, and typing never connects", async () => {
    const { session } = open();
    expect(await session.complete("restart sen")).toBeUndefined();
    expect(session.board("evk").state).toBe("disconnected");
    await session.board("evk").connect();
    expect(await session.complete("restart sen")).toEqual({ start: 8, items: ["sensord"] });
    expect(await session.complete("查看/data/logs/测")).toEqual({ start: 2, items: ["/data/logs/测试日志.log"] });
    expect((await session.complete("read /data/logs/o")).items).toEqual(['"/data/logs/old run.log"']);
    expect((await session.complete("read /etc/sh")).items).toEqual(["/etc/shells"]);
  });

  test("the command line answers many requests on one connection, and exits 124 on a time-out", async () => {
    const { project } = open();
    const input = '查看文件 /data/logs/测试日志.log 的内容\nshow file "/data/logs/old run.log"\nnap\n';
    const { status, stdout } = await project.cli(["run", "--stdin", "--yes", "--accept-new-host-key"], { input });
    expect(
      stdout
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line).results),
    ).toMatchObject([
      [
        {
          board: "evk",
          outcome: "exited",
          exitCode: 0,
          stdout: "温度正常\n",
          stderr: "",
          exact: true,
          truncated: false,
        },
      ],
      [{ stdout: "name with spaces\n" }],
      [{ outcome: "timeout", exitCode: null }],
    ]);
    expect(status).toBe(124);
  });
});

test("a host key that was never seen needs its flag, and is then remembered", async () => {
  const project = scratchProject({ [SETTINGS]: { boards: { evk: board.ssh } } });
  const run = (...flags) => project.cli(["run", "--json", "--yes", ...flags, "uptime"]);
  expect((await run()).json.error).toEqual({
    code: "host-key",
    message: expect.stringMatching(/SHA256:[^]*--accept-new-host-key/),
  });
  expect((await run("--accept-new-host-key")).status).toBe(0);
  expect((await run()).status).toBe(0);
});
