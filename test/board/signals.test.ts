import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BYTE_COUNT } from "../../agent-core/board/transfer/checksums";
import { FOLLOWS, temporaryFor, uploadScript } from "../../agent-core/board/transfer/upload-script";
import { benchOf, SHELLS } from "../rig/pty-bench";

describe.each(["ash", "bash", "dash"] as const)("on %s", (name) => {
  const bench = benchOf(SHELLS[name]);

  test("an upload leaves nothing behind, however many signals stop it", async () => {
    const folder = fs.mkdtempSync(join(tmpdir(), "boardsay-signals-"));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const place = { path: join(folder, "app"), folder: "open", checksum: BYTE_COUNT } as const;
    const script = uploadScript({ place, temporary: temporaryFor(place.path), sum: "9", mode: 0o644 });
    for (let round = 0; round < 150; round++) {
      const shell = spawn(SHELLS[name].split(" ")[0], ["-c", script], { argv0: "sh", detached: true });
      const closed = once(shell, "close");
      await new Promise((written) => shell.stdin.write(`${FOLLOWS}\nhalf`, written));
      const sizes = () => fs.readdirSync(folder).map((file) => fs.statSync(join(folder, file)).size);
      await expect.poll(sizes, { interval: 1 }).toEqual([4]);
      for (let signals = 0; signals < 2000; signals++) process.kill(-shell.pid!, "SIGTERM");
      await closed;
      expect(fs.readdirSync(folder)).toEqual([]);
    }
  });

  test("Stop on a console sends one TERM", async () => {
    const stop = new AbortController();
    const children = "sleep 600 & ".repeat(40);
    const text = `${children}trap 'echo >>terms' TERM; : >counting; while :; do :; done`;
    const running = bench.run(text, { signal: stop.signal });
    await expect.poll(() => fs.existsSync(`${bench.home}/counting`)).toBe(true);
    stop.abort();
    expect(await running).toMatchObject({ kind: "cancelled" });
    expect(fs.readFileSync(`${bench.home}/terms`, "utf8")).toBe("\n");
  });

  test("after hang-ups, a command does not take half of its input for all of it", async () => {
    async function* input() {
      yield Buffer.from("half");
      await new Promise(() => {});
    }
    // Spelt in two halves, $$ still names the loop that serves the console.
    const hangUps = `(eval 'loop=$''$'; while kill -HUP $loop; do :; done) </dev/null &`;
    const text = `head -c 4 >/dev/null; ${hangUps} cat; : >ended`;
    expect(await bench.run(text, { input: input() })).toMatchObject({ kind: "link-lost" });
    expect((await bench.run("test -e ended")).exitCode).toBe(1);
  });
});
