import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { scratchProject } from "../rig/scratch-project";
import { onTerminal } from "../rig/terminal";

const SETTINGS = ".boardsay/project.json";
// A board that hangs up at once, and counts its callers.
let calls = 0;
const deadBoard = createServer((socket) => {
  calls++;
  socket.destroy();
}).listen(0, "127.0.0.1");
await once(deadBoard, "listening");
afterAll(() => void deadBoard.close());
beforeEach(() => void (calls = 0));
const evk = { link: "ssh", host: "127.0.0.1", port: deadBoard.address().port };
const withBoard = () => scratchProject({ [SETTINGS]: { version: 1, boards: { evk } } });

describe("plan", () => {
  test("gives the rule, its arguments and its command, and connects to nothing", async () => {
    const { status, json } = await withBoard().cli(["plan", "--json", "restart nginx"]);
    expect([status, calls]).toEqual([0, 0]);
    expect(json).toMatchObject({
      status: "ready",
      steps: [{ rule: "service.restart", kind: "command", args: { service: "nginx" }, risk: "change" }],
    });
    expect(json.steps[0].command).toContain("nginx");
    expect(json.candidates[0]).toEqual({ rule: "service.restart", score: expect.any(Number) });
  });

  test.each([
    ["read /etc/shadow", "path"],
    ['read "/tmp/a;b"', "argument"],
  ])("lists the step of %j with its refusal and no command", async (request, gate) => {
    const { status, json } = await withBoard().cli(["plan", "--json", request]);
    expect([status, json.status, json.steps.length]).toEqual([0, "refused", 1]);
    expect(json.steps[0].refusal).toEqual({ gate, message: expect.stringContaining(gate) });
    expect(json.steps[0]).not.toHaveProperty("command");
  });

  test("a line is not cut down to its harmless half: its second step is refused, and so is the plan", async () => {
    const { json } = await withBoard().cli(["plan", "--json", "list /tmp; rm -rf /"]);
    expect(json).toMatchObject({ status: "refused", steps: [{ rule: "file.list" }, { refusal: { gate: "path" } }] });
  });

  test("answers each line of --stdin with one line, as it arrives", async () => {
    const { child, done, printed } = withBoard().start(["plan", "--stdin"]);
    child.stdin.write("\ufeffrestart nginx\r\n");
    await expect.poll(printed, { timeout: 30_000 }).toContain("\n");
    child.stdin.end(`again\n\nread "/tmp/a\rb"\n${"x".repeat(1_000_000)}\nrestart the service`);
    const answers = (await done).stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(answers.map((one) => one.status ?? one.error.code)).toEqual([
      "ready",
      "ready",
      "no-match",
      "refused",
      "limit",
      "needs-input",
    ]);
    expect(answers[1].steps).toEqual(answers[0].steps);
  });

  test("takes the board from the request, then --board, then defaultBoard, and else asks", async () => {
    const boards = { evk, rack: evk, spare: evk };
    const project = scratchProject({ [SETTINGS]: { boards } });
    const planned = async (...args) => (await project.cli(["plan", "--json", ...args])).json;
    expect(await planned("memory usage")).toMatchObject({
      status: "needs-input",
      chooseBoard: ["evk", "rack", "spare", "local"],
    });
    project.write(SETTINGS, { boards, defaultBoard: "spare" });
    expect((await planned("memory usage")).steps[0].board).toBe("spare");
    expect((await planned("--board", "rack", "memory usage")).steps[0].board).toBe("rack");
    expect((await planned("--board", "rack", "memory usage on evk")).steps[0].board).toBe("evk");
    expect((await planned("--board", "nope", "memory usage")).error.code).toBe("settings");
  });

  test("explain prints the parts of the score, and each gate's verdict", async () => {
    const project = withBoard();
    const { json } = await project.cli(["explain", "--json", "read /etc/shadow"]);
    const { stdout } = await project.cli(["explain", "read /etc/shadow"]);
    for (const part of json.trace.clauses[0].scores[0].parts)
      expect(stdout).toContain(`${part.points.toFixed(2)} ${part.label}`);
    expect(stdout).toMatch(/✓ argument.*\n {2}✗ path/);
  });
});

describe("run", () => {
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, i) => i));
  const read = (path) => ["--rule", "file.read", "--arg", `path=${path}`];

  test("gives a pipe exactly the board's bytes, also past the limit of what is kept", async () => {
    const big = Buffer.concat(Array(50_000).fill(everyByte));
    const project = scratchProject({ "big.bin": big });
    const { status, bytes } = await project.cli(["run", "--yes", ...read("big.bin")]);
    expect([status, bytes.equals(big)]).toEqual([0, true]);
    const [result] = (await project.cli(["run", "--yes", "--json", ...read("big.bin")])).json.results;
    expect(result).toMatchObject({
      board: "local",
      rule: "file.read",
      outcome: "exited",
      exitCode: 0,
      truncated: true,
      exact: true,
    });
    expect(Buffer.from(result.stdoutBase64, "base64").length).toBeLessThan(10.1 * 2 ** 20);
  });

  test("exits with the board's status, and stops at the step that fails", async () => {
    const { status, json } = await scratchProject().cli([
      "run",
      "--yes",
      "--json",
      "read ./missing.txt, then show memory usage",
    ]);
    expect(json.steps).toHaveLength(2);
    expect(json.results).toMatchObject([{ exitCode: 1, stdout: "", stderr: expect.stringContaining("missing.txt") }]);
    expect(status).toBe(1);
  });

  test("refuses a link that leads out of the workspace", async () => {
    const project = scratchProject();
    symlinkSync("/etc/passwd", join(project.workspace, "users"));
    const { status, json } = await project.cli(["run", "--yes", "--json", ...read("users")]);
    expect([status, json.steps[0].refusal.gate, json.results]).toEqual([125, "path", []]);
  });

  test.each([
    [[], "memory usage", "--yes"],
    [["--yes"], "reboot", "--allow-destructive"],
    [["--allow-destructive"], "reboot", "--yes"],
  ])("with %j and no terminal, %j is unconfirmed", async (flags, request, fix) => {
    const { status, json } = await withBoard().cli(["run", "--json", ...flags, request]);
    expect([status, calls]).toEqual([125, 0]);
    expect(json).toMatchObject({ results: [], error: { code: "unconfirmed", message: expect.stringContaining(fix) } });
  });

  test("names a board that cannot be reached", async () => {
    const { status, json } = await withBoard().cli(["run", "--json", "--yes", "memory usage"]);
    expect([status, json.status, json.error.code, calls]).toEqual([125, "ready", "connect", 1]);
  });

  test("a project's auto counts only once it is trusted", async () => {
    const project = scratchProject({ [SETTINGS]: { policy: { read: "auto" } } });
    const run = (env = {}) => project.cli(["run", "memory usage"], { env });
    expect(await run()).toMatchObject({ status: 125, stdout: "", stderr: expect.stringContaining("boardsay trust") });
    expect((await run({ BOARDSAY_TRUST: "1" })).status).toBe(0);
    await project.cli(["trust"]);
    expect((await run()).stdout).toContain("Mem");
    await project.cli(["trust", "--revoke"]);
    expect((await run()).status).toBe(125);
  });

  test("Ctrl-C stops the command and exits 130", async () => {
    const project = scratchProject();
    execFileSync("mkfifo", [join(project.workspace, "pipe")]);
    const feeder = spawn("sh", ["-c", "exec >pipe; echo started; exec cat"], { cwd: project.workspace });
    onTestFinished(() => void feeder.kill());
    const { child, done, printed } = project.start(["run", "--yes", ...read("pipe")]);
    await expect.poll(printed, { timeout: 30_000 }).toBe("started\n");
    child.kill("SIGINT");
    expect((await done).status).toBe(130);
  });

  test.each([
    [["run"]],
    [["run", "--rule", "file.raed"]],
    [["run", "--rule", "file.read", "--arg", "x"]],
    [["run", "--nope", "a"]],
  ])("%j says what is wrong and exits 125", async (args) => {
    expect(await scratchProject().cli(args)).toMatchObject({
      status: 125,
      stdout: "",
      stderr: expect.stringMatching(/\w/),
    });
  });
});

test("the chat, on a real terminal, asks for what is missing, confirms, and keeps escapes from the screen", async () => {
  const project = scratchProject({ "note.txt": "\x1b]0;title\x07\x1b[2Jhello \x1b[31mred\n" });
  const at = onTerminal(project);
  await at(/local.*> /, "read a file\r");
  await at(/Still needed[^]*: /, "note.txt\r");
  await at(/Run it\? \[Y\/n\]/, "\r");
  const output = await at(/Exit 0[^]*> /, "memory usage\r");
  expect(output).toContain("hello \x1b[31mred");
  expect(output).not.toMatch(/\x1b\]0|\x1b\[2J/);
  await at(/Run it\?/, "n\r");
  expect(await at(/local.*> /, "\x04")).not.toContain("Exit");
});
