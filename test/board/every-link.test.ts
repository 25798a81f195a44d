import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { clear } from "../../agent-core/safety/cleared";
import { startBoard } from "../rig/qemu-board";
import { posix, scratchEnvironment } from "../rig/scripted-person";

let qemu: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => void (qemu = await startBoard()));
afterAll(() => qemu?.stop());

describe.each(["ssh", "serial", "local"] as const)("over %s", (link) => {
  let board: Board;
  let environment: ReturnType<typeof scratchEnvironment>;
  let scratch: string;
  beforeAll(() => {
    environment = scratchEnvironment({ env: { BOARD_PASSWORD: qemu.password } });
    board = new Board(link === "local" ? { link } : qemu[link], environment);
    scratch = link === "local" ? environment.home : `/tmp/${link}`;
    return async () => {
      await board.disconnect();
      environment.remove();
    };
  });
  beforeAll(() => run(`mkdir -p ${scratch}`));

  async function run(text: string, more = {}) {
    const { output, ...ending } = await board.run(posix(text, more));
    return { ...ending, ...output, stdout: output.stdout.toString(), stderr: output.stderr.toString() };
  }
  /** Names a process so that it can be looked for, on a computer that runs other tests too. */
  let sleeps = 0;
  const uniqueSleep = () => `sleep 9${process.pid}${++sleeps}`;
  const isRunning = async (command: string) =>
    (await run("cat /proc/[0-9]*/cmdline")).stdout.replaceAll("\0", " ").includes(`${command} `);

  test("stdout, stderr and the exit status arrive apart and exact", async () => {
    expect(await run("echo out; echo err >&2; exit 3")).toMatchObject({
      kind: "exited",
      exitCode: 3,
      stdout: "out\n",
      stderr: "err\n",
      exact: true,
      truncated: false,
    });
    expect([board.state, board.shellName]).toEqual(["connected", "posix"]);
  });

  test.each([
    ["no final newline", "printf abc", "abc"],
    ["no output", "true", ""],
    ["a prompt in the output", "echo 'root@board:~# '; echo more", "root@board:~# \nmore\n"],
    ["Chinese, quotes and a tab", `printf %s '温度\t"正常"'\\''!'`, `温度\t"正常"'!`],
    ["a closing comment", "echo a # b", "a\n"],
    ["several lines", "for i in 1 2\ndo\n  echo $i\ndone\ncat <<END\n3\nEND", "1\n2\n3\n"],
    ["a command that reads stdin", "cat; read line || echo none", "none\n"],
    ["a command of over 9,000 bytes", `printf %s ${"x".repeat(9500)} | wc -c`, "9500\n"],
  ])("%s", async (_, text, stdout) => {
    expect(await run(text)).toMatchObject({ kind: "exited", exitCode: 0, stdout, stderr: "" });
  });

  test("every byte value comes through", async () => {
    const bytes = Buffer.from(Array.from({ length: 256 }, (_, value) => value));
    const { output } = await board.run(posix(`printf '${[...bytes].map((b) => `\\${b.toString(8)}`).join("")}'`));
    expect(output.stdout).toEqual(bytes);
  });

  test("a missing program exits 127 with the shell's message", async () => {
    expect(await run("no-such-program")).toMatchObject({
      exitCode: 127,
      stdout: "",
      stderr: expect.stringMatching(/no-such-program: (command )?not found\n$/),
    });
  });

  test("an open quote fails the step and not the next one", async () => {
    expect(await run("echo 'open")).toMatchObject({ kind: "exited", exitCode: 2 });
    expect((await run("echo next")).stdout).toBe("next\n");
  });

  test("a step starts at home with sbin in its PATH, whatever the last one did", async () => {
    await run("cd /; PATH=/nowhere; export LEFT=over; exec >/dev/null; exit 1");
    const [folder, left, path] = (await run('pwd; echo "$LEFT"; echo "$PATH"')).stdout.split("\n");
    expect([folder, left]).toEqual([link === "local" ? environment.workspace : "/root", ""]);
    expect(path!.split(":")).toEqual(expect.arrayContaining(["/sbin", "/usr/sbin"]));
  });

  test("output streams while the command runs, and Stop ends the whole pipeline", async () => {
    const [first, second, stop] = [uniqueSleep(), uniqueSleep(), new AbortController()];
    const outcome = await board.run(posix(`${first} | { echo started; ${second}; }; echo after >${scratch}/after`), {
      signal: stop.signal,
      sink: { stdout: () => stop.abort() },
    });
    expect(outcome.kind).toBe("cancelled");
    expect(outcome).not.toHaveProperty("stillRunning");
    expect(outcome.output.stdout.toString()).toMatch(/^s/);
    expect([await isRunning(first), await isRunning(second)]).toEqual([false, false]);
    expect(await run(`test -e ${scratch}/after`)).toMatchObject({ exitCode: 1 });
  });

  test("a time-out ends a command that ignores polite signals", async () => {
    const sleep = uniqueSleep();
    const outcome = await run(`trap '' TERM INT HUP; ${sleep} | cat`, { timeoutMs: 700 });
    expect(outcome.kind).toBe("timeout");
    expect(outcome).not.toHaveProperty("stillRunning");
    expect(await isRunning(sleep)).toBe(false);
  });

  test("a daemon does not hold up its step, and outlives it and a later Stop", async () => {
    const daemon = uniqueSleep();
    const started = await run(`${daemon} & echo $!`);
    expect(started).toMatchObject({ kind: "exited", exitCode: 0 });
    try {
      expect((await run(uniqueSleep(), { timeoutMs: 200 })).kind).toBe("timeout");
      expect(await isRunning(daemon)).toBe(true);
    } finally {
      await run(`kill ${Number(started.stdout)}`);
    }
  });

  test("what an earlier step's job prints later is not in the next step's output", async () => {
    const wait = (file: string) => `until [ -e ${scratch}/${file} ]; do sleep 0.05; done`;
    await run(`(trap '' PIPE; ${wait("go")}; echo late; echo late >&2; : >${scratch}/said) &`);
    expect(await run(`: >${scratch}/go; ${wait("said")}; echo own`)).toMatchObject({ stdout: "own\n", stderr: "" });
  });

  test("commands run one at a time in order, and one cancelled in the queue never runs", async () => {
    const stop = new AbortController();
    const append = (word: string, signal?: AbortSignal) =>
      board.run(posix(`echo ${word} >>${scratch}/order; echo ${word} >>${scratch}/order`), { signal });
    const all = Promise.all([append("a"), append("b", stop.signal), append("c")]);
    stop.abort();
    expect((await all).map((outcome) => outcome.kind)).toEqual(["exited", "cancelled", "exited"]);
    expect((await run(`cat ${scratch}/order`)).stdout).toBe("a\na\nc\nc\n");
  });

  if (link !== "serial")
    test("streams run beside later commands, six at most", async () => {
      const [stop, sleep, heard] = [new AbortController(), uniqueSleep(), [] as string[]];
      const text = `until [ -e ${scratch}/news ]; do sleep 0.2; done; cat ${scratch}/news; ${sleep}`;
      const sink = { stdout: (chunk: Buffer) => void heard.push(`${chunk}`) };
      const follow = (signal?: AbortSignal) => board.run(posix(text, { streams: true }), { sink, signal });
      const [first, ...others] = [follow(stop.signal), ...Array.from({ length: 5 }, () => follow())];
      await expect(follow()).rejects.toMatchObject({ code: "limit" });
      expect(await run(`echo news >${scratch}/n; mv ${scratch}/n ${scratch}/news`)).toMatchObject({ exitCode: 0 });
      await expect.poll(() => heard, { timeout: 60_000 }).toEqual(Array(6).fill("news\n"));
      stop.abort();
      expect([(await first).kind, board.state, await isRunning(sleep)]).toEqual(["cancelled", "connected", true]);
      await board.disconnect();
      for (const outcome of await Promise.all(others)) expect(outcome).not.toHaveProperty("stillRunning");
      expect(await isRunning(sleep)).toBe(false);
    });

  test("a command quoted for another shell is not sent", async () => {
    const other = board.run(clear({ text: `: >${scratch}/other`, shell: "uboot" }));
    await expect(other).rejects.toMatchObject({ code: "connect" });
    expect(await run(`test -e ${scratch}/other`)).toMatchObject({ exitCode: 1 });
  });

  test("disconnecting stops the running command, and the next one connects again", async () => {
    const [sleep, { generation }] = [uniqueSleep(), board];
    let disconnected: Promise<void> | undefined;
    const sink = { stdout: () => void (disconnected ??= board.disconnect()) };
    expect((await board.run(posix(`echo started; ${sleep}`), { sink })).kind).toBe("cancelled");
    await disconnected;
    expect([board.state, board.shellName]).toEqual(["disconnected", "posix"]);
    expect(await isRunning(sleep)).toBe(false);
    expect(board.generation).toBe(generation + 1);
  });
});
