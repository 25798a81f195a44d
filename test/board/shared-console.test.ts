import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, type ExpectStatic, type onTestFinished, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { openSharedConsole } from "../../agent-core/board/raw-console";
import { SHELLS, startBench } from "../rig/pty-bench";
import { posix } from "../rig/scripted-person";

const PATIENCE = { timeout: 60_000 };

/** A person at the console of a board that the chat also uses. */
async function sharing(shell: string, expect: ExpectStatic, finished: typeof onTestFinished) {
  const bench = await startBench(shell, { env: { PS1: "board# " } });
  const board = new Board(bench.port, bench.environment);
  const life = new AbortController();
  finished(async () => (life.abort(), await board.disconnect(), bench.stop()));
  const seen = { text: "", notices: [] as string[] };
  const screen = {
    text: (text: string) => void (seen.text += text),
    notice: (text: string) => void seen.notices.push(text),
    crash() {},
  };
  const { type } = openSharedConsole(board, screen, life.signal);
  const shows = (shown: RegExp) => expect.poll(() => board.port!.log.text(false), PATIENCE).toMatch(shown);
  const see = (keys: string, shown: RegExp) => (type(keys), shows(shown));
  await see("echo $((1+1))\r", /2\nboard# \n$/);
  const file = (name: string) => join(bench.home, name);
  return {
    ...{ board, seen, type, see, shows, file },
    files: () => readdirSync(bench.home).filter((name) => !/^(\.|tty$|go$)/.test(name)),
    ask: async (text: string) => (await board.run(posix(text))).output.stdout.toString(),
    written: (name: string) => expect.poll(() => existsSync(file(name)) && `${readFileSync(file(name))}`, PATIENCE),
    /** Starts a request, and gives the way to end it once it runs. */
    async longRequest() {
      let begun!: () => void;
      const running = new Promise<void>((resolve) => (begun = resolve));
      const text = "echo begun; until [ -e go ]; do sleep 0.1; done";
      const outcome = board.run(posix(text), { sink: { stdout: () => begun() } });
      await running;
      return async () => (writeFileSync(file("go"), ""), expect(await outcome).toMatchObject({ exitCode: 0 }));
    },
  };
}

describe.concurrent.for(["ash", "bash", "dash"] as const)("on %s", (name) => {
  test("a half-typed line outlasts a request, and no probe shows", async ({ expect, onTestFinished }) => {
    const { see, ask, type, shows, written, seen, board } = await sharing(SHELLS[name], expect, onTestFinished);
    await see("echo first hax\x7flf", /first ha.*lf\n$/);
    expect(await ask("echo chat")).toBe("chat\n");
    type(" and the rest >out\r");
    await written("out").toBe("first half and the rest\n");

    await shows(/board# \n$/);
    await see("echo second", /second\n$/);
    expect(await ask("echo chat")).toBe("chat\n");
    await shows(/\nboard# echo second\n$/);
    type(" >out\r");
    await written("out").toBe("second\n");
    expect(seen.text + board.port!.log.text(false)).not.toMatch(/6\*7|,42|_b|\^[LAE]|\x1b\[H|,/);
  });

  test("a line typed across a request arrives whole", async ({ expect, onTestFinished }) => {
    const { type, longRequest, written, files, seen } = await sharing(SHELLS[name], expect, onTestFinished);
    const end = await longRequest();
    for (const key of "# tou") type(key);
    await expect.poll(() => seen.notices.at(-1), PATIENCE).toContain("is sent afterwards");
    await end();
    for (const key of "ch x\recho done >out\r") type(key);
    await written("out").toBe("done\n");
    expect(files()).toEqual(["out"]);
  });
});

describe.concurrent("on BusyBox", () => {
  test("a line that Tab has completed is put back as it stood", async ({ expect, onTestFinished }) => {
    const { see, ask, type, written, file } = await sharing(SHELLS.ash, expect, onTestFinished);
    writeFileSync(file("sensor.log"), "21.5\n");
    await see("cat sen\t", /sensor\.log \n$/);
    expect(await ask("echo chat")).toBe("chat\n");
    type(">out\r");
    await written("out").toBe("21.5\n");
  });

  test("a request waits for a command of several lines", async ({ expect, onTestFinished }) => {
    const { see, ask, type, board, files } = await sharing(SHELLS.ash, expect, onTestFinished);
    await see("cat >out <<END\r", /\n> \n$/);
    const answer = ask("cat out");
    await expect.poll(() => board.port!.keyboard.awaitsLine, PATIENCE).toBe(true);
    type("touch x\rEND\r");
    expect([await answer, files(), board.port!.keyboard.awaitsLine]).toEqual(["touch x\n", ["out"], false]);
  });

  test("a request waits for a line that was typed ahead of a program", async ({ expect, onTestFinished }) => {
    const { see, ask, type, board, file } = await sharing(SHELLS.ash, expect, onTestFinished);
    await see("until [ -e go ]; do sleep 0.1; done\recho whole", /done\n$|whole\n$/);
    const answer = ask("cat out");
    writeFileSync(file("go"), "");
    await expect.poll(() => board.port!.keyboard.awaitsLine, PATIENCE).toBe(true);
    type(" line >out\r");
    expect(await answer).toBe("whole line\n");
  });

  test("the rest of a discarded line is not sent", async ({ expect, onTestFinished }) => {
    const { see, ask, type, board, files, written, seen } = await sharing(SHELLS.ash, expect, onTestFinished);
    await see("echo ab\x1b[D", /echo ab/);
    const answer = ask("echo chat");
    await expect.poll(() => board.port!.keyboard.awaitsLine, PATIENCE).toBe(true);
    board.port!.keyboard.discardLine();
    expect([await answer, seen.notices.at(-1)]).toEqual(["chat\n", expect.stringContaining("was not sent")]);
    type("touch x\recho done >out\r");
    await written("out").toBe("done\n");
    expect(files()).toEqual(["out"]);
  });

  test("Ctrl-C discards held keys, and leaves the request running", async ({ expect, onTestFinished }) => {
    const { see, type, longRequest, written, files } = await sharing(SHELLS.ash, expect, onTestFinished);
    await see("touch x", /touch x\n$/);
    const end = await longRequest();
    type(" y\r\x03echo done >out\r");
    await end();
    await written("out").toBe("done\n");
    expect(files()).toEqual(["out"]);
  });

  test("a line is not finished on a port that was closed in its middle", async ({ expect, onTestFinished }) => {
    const { see, type, board, written, files, seen } = await sharing(SHELLS.ash, expect, onTestFinished);
    await see("touch x", /touch x\n$/);
    await board.lend(() => expect.poll(() => seen.notices.at(-1), PATIENCE).toContain("was not sent"));
    await expect.poll(() => seen.notices.at(-1), PATIENCE).toContain("is open");
    type(" y\recho done >out\r");
    await written("out").toBe("done\n");
    expect(files()).toEqual(["out"]);
  });

  test("a key that a program took is no half-typed line", async ({ expect, onTestFinished }) => {
    const { see, ask, type, written } = await sharing(SHELLS.ash, expect, onTestFinished);
    await see("read -s -n1 -p $((6*6)) key; echo\r", /36\n$/);
    await see("q", /36\nboard# \n$/);
    expect(await ask("echo chat")).toBe("chat\n");
    type("echo $key >out\r");
    await written("out").toBe("q\n");
  });
});
