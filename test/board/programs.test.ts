import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { debuggerFor } from "../../agent-core/request/debug-server";
import { ask, askAll, prepare } from "../rig/ask";
import { compile, installGdbserver, SOURCE } from "../rig/programs";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

let board: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => (board = await startBoard()).stop);

function bench(link = "ssh", settings = {}) {
  const boards = { evk: link === "ssh" ? board.ssh : board.serial };
  const files = { "src/app.c": SOURCE, ".boardsay/project.json": { boards, ...settings } };
  const project = scratchProject(files, { BOARD_PASSWORD: board.password });
  compile(project.workspace, "build/app");
  return { ...project, session: project.session() };
}

const running = async (name: string) => (await board.sh(`pidof ${name} || :`)).trim();

describe.each(["ssh", "serial"])("over %s", (link) => {
  test("a program of the workspace runs with its arguments, variables and folder, and is sent only once", async () => {
    const { session } = bench(link);
    const first = await ask(session, `run build/app -n "a b" --x=1 in /data with LEVEL=3`);
    expect(first).toMatchObject({ exitCode: 0, stdout: "src/app.c:14: 42 in /data at 3 [-n] [a b] [--x=1]\n" });
    const inode = await board.sh("ls -i /tmp/app");
    await ask(session, "run build/app");
    expect(await board.sh("ls -i /tmp/app")).toBe(inode);
  });

  test("Stop ends it and its children", async () => {
    const { session } = bench(link);
    const stop = new AbortController();
    const onStep = () => ({
      stdout: () =>
        void expect
          .poll(() => running("app"), { timeout: 60_000 })
          .toMatch(/ /)
          .then(() => stop.abort()),
    });
    expect(await ask(session, "run build/app --stay", { signal: stop.signal, onStep })).toMatchObject({
      kind: "cancelled",
    });
    await expect.poll(() => running("app"), { timeout: 60_000 }).toBe("");
  });

  test("a crash is named, and the backtrace that it offers has the right line", async () => {
    const { session } = bench(link);
    const { summary, signal, offer } = await ask(session, "run build/app --crash");
    expect([summary, signal]).toEqual(["app was killed by SIGSEGV.", "SIGSEGV"]);
    const trace = await ask(session, { request: "", steps: [offer] });
    expect(trace).toMatchObject({ exitCode: 0, summary: "SIGSEGV in store, at src/app.c:7." });
    expect(trace.text).toMatch(/in main .* at src\/app\.c:17/);
  });
});

test("a program in the background is found and stopped later", async () => {
  const { session } = bench();
  expect((await ask(session, "start build/app --stay in the background")).summary).toMatch(
    /running as PID \d+.*\/tmp\/app\.log/,
  );
  expect(await board.sh("cat /tmp/app.log")).toContain("[--stay]");
  expect((await ask(session, "what is running in the background")).text).toMatch(/\/tmp\/app --stay > \/tmp\/app\.log/);
  expect(await ask(session, "stop build/app")).toMatchObject({ exitCode: 0 });
  // pidof also lists what has ended and waits for init to reap it.
  await expect.poll(() => running("app"), { timeout: 60_000 }).toBe("");
});

test("a program for another machine is refused before the upload, with both named", async () => {
  const { session, workspace } = bench();
  compile(workspace, "build/host", "src/app.c", "gcc");
  const { status, steps } = await prepare(session, "run build/host");
  expect([status, steps[0].refusal.message]).toEqual([
    "refused",
    expect.stringMatching(/built for \w+.* evk is armv7l/),
  ]);
  expect(await board.sh("ls /tmp")).not.toContain("host");
});

test.each([
  "run /bin/sh -c reboot",
  "run /tmp/linked -c reboot",
  "run /usr/bin/sensord",
  "run /tmp/sh",
  "run build/app with LD_PRELOAD=/lib/libm.so.6",
  "run build/app with PATH=/tmp",
  "run build/app $HOME",
])("%s is no way to a shell", async (text) => {
  await board.sh("ln -sf /bin/busybox /tmp/linked; cp /bin/busybox /tmp/sh");
  expect((await prepare(bench().session, text)).status).toMatch(/^(refused|no-match)$/);
});

test("the assistant may not run a program until the user's own settings say so", async () => {
  const { session, write } = bench("ssh", { programs: { forAgents: true } });
  const request = {
    kind: "rules",
    text: "",
    by: "assistant",
    calls: [{ rule: "program.run", args: { path: "build/app" } }],
  };
  expect(session.plan(request).status).toBe("refused");
  write("~/project.json", { programs: { forAgents: true } });
  expect(session.plan(request).status).toBe("ready");
});

describe("debugging", () => {
  /** Makes the request, and gives what a real gdb prints for these commands. */
  async function debug({ session }, request: string, commands: string[]) {
    const listening = once(session.connections.debugServers, "listening");
    const results = askAll(session, request);
    const [server] = await Promise.race([
      listening,
      results.then((early) => Promise.reject(new Error(JSON.stringify(early)))),
    ]);
    const { gdb, args } = debuggerFor(server, session.project);
    const said = await promisify(execFile)(gdb, ["-nx", "-batch", ...args, ...commands.flatMap((one) => ["-ex", one])]);
    return { said: said.stdout, result: (await results).at(-1) };
  }

  test("a missing gdbserver is named, with how to get it", async () => {
    expect(await ask(bench().session, "debug build/app")).toMatchObject({
      exitCode: 127,
      stderr: expect.stringContaining("BR2_PACKAGE_GDB_SERVER"),
    });
  });

  test("the program stops at a breakpoint, and nothing is left on the board", async () => {
    installGdbserver(board);
    const { said, result } = await debug(bench(), "debug build/app --stay", [
      "break app.c:14",
      "continue",
      "print answer",
    ]);
    expect(said).toMatch(/Breakpoint 1, main .* at src\/app\.c:14[^]*\$1 = 42/);
    expect(result.kind).toBe("exited");
    await expect.poll(() => running("app gdbserver"), { timeout: 60_000 }).toBe("");
  });

  test("a running process is attached to, and goes on afterwards", async () => {
    const project = bench();
    await ask(project.session, "start build/app --stay in the background");
    const [pid] = (await running("app")).split(" ");
    const { said } = await debug(project, `attach to pid ${pid} with symbols from build/app`, ["bt"]);
    expect(said).toMatch(/in main .* at src\/app\.c:19/);
    expect(await board.sh(`grep State /proc/${pid}/status`)).toContain("sleeping");
    await ask(project.session, "stop build/app");
  });

  test("an oops resolves to source lines in a stand-in vmlinux, but only if that is the board's kernel", async () => {
    const { session, write, workspace } = bench("ssh", { debug: { vmlinux: "vmlinux" } });
    expect(await ask(session, "decode the oops")).toMatchObject({
      exitCode: 0,
      summary: "The kernel's log holds no oops.",
    });
    const build = (banner: string) => {
      write(
        "k.c",
        `const char linux_banner[] = ${JSON.stringify(banner)};\nvoid probe(void) {\n}\nint main() { probe(); }\n`,
      );
      compile(workspace, "vmlinux", "k.c");
    };
    await board.sh(
      "for l in 'Internal error: Oops: 5' 'PC is at probe+0x0/0x10' 'LR is at x+0x4/0x8 [mod]'; do echo $l >/dev/kmsg; done",
    );
    build("Linux version 1.0\n");
    expect(await ask(session, "decode the oops")).toMatchObject({
      exitCode: 1,
      summary: expect.stringContaining("not the kernel"),
    });
    build(await board.sh("cat /proc/version"));
    expect(await ask(session, "decode the oops")).toMatchObject({ exitCode: 0, text: "probe+0x0 at k.c:2\n" });
  });
});
