import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { type Bench, benchOf, SHELLS } from "../rig/pty-bench";
import { seededBytes } from "../rig/relay";

const from = (...chunks: Buffer[]) => Readable.from(chunks);
const md5 = (bytes: Buffer) => `${createHash("md5").update(bytes).digest("hex")}  -\n`;
const EVERY_BYTE = Buffer.from(Array.from({ length: 512 }, (_, at) => (at % 2 ? 0x31 : at >> 1)));
const TRICKY = Buffer.concat([Buffer.from("-n %s\\c\nKernel panic - \nlogin: \n"), EVERY_BYTE, seededBytes(3000)]);

async function arrives(bench: Bench, bytes: Buffer) {
  const result = await bench.run("/usr/bin/md5sum", { input: from(bytes) });
  expect(result).toMatchObject({ kind: "exited", exitCode: 0, stdout: md5(bytes), exact: true });
}

describe.each(["ash", "bash", "dash"] as const)("stdin on %s", (name) => {
  const bench = benchOf(SHELLS[name]);

  test.each([
    ["nothing", Buffer.alloc(0)],
    ["every byte value", TRICKY],
  ])("%s arrives, then its end", (_, bytes) => arrives(bench, bytes));

  test("a secret arrives with the echo off, and the echo comes back", async () => {
    let echoed = "";
    bench.relay.noise = { fromBoard: (text) => ((echoed += text), text) };
    const secret = Buffer.from("sés'ame %s\n");
    const result = await bench.run("/usr/bin/md5sum # sum", { input: from(secret), secretInput: true });
    bench.relay.noise = {};
    expect(result).toMatchObject({ exitCode: 0, stdout: md5(secret) });
    expect([/_Z=|#~\+~/.test(echoed), echoed.includes("md5sum")]).toEqual([false, true]);
  });

  test("more than a pipe holds goes in while as much comes out", async () => {
    const bytes = seededBytes(200_000);
    const result = await bench.run("cat", { input: from(bytes.subarray(0, 7), bytes.subarray(7)) });
    expect([result.kind, md5(result.bytes)]).toEqual(["exited", md5(bytes)]);
  });

  test("a command that reads only the start ends, and the source is let go", async () => {
    const input = Readable.from(
      (function* () {
        for (;;) yield Buffer.alloc(10_000, "y");
      })(),
    );
    expect(await bench.run("head -c 3", { input })).toMatchObject({ exitCode: 0, stdout: "yyy" });
    await expect.poll(() => input.destroyed, { timeout: 60_000 }).toBe(true);
    expect((await bench.run("cat; echo none")).stdout).toBe("none\n");
  });

  test.each(["cancelled", "link-lost"])("cut short as %s, the command never sees an end", async (kind) => {
    const stop = new AbortController();
    async function* input() {
      yield Buffer.from("half");
      await expect.poll(() => existsSync(`${bench.home}/${kind}`), { timeout: 20_000 }).toBe(true);
      if (kind === "link-lost") throw new Error("the disk failed");
      stop.abort();
      await new Promise(() => {});
    }
    const text = `head -c 4 >/dev/null; : >${kind}; cat; : >ended`;
    expect(await bench.run(text, { input: input(), signal: stop.signal })).toMatchObject({ kind });
    expect((await bench.run("test -e ended")).exitCode).toBe(1);
  });
});

describe.each([
  ["no base64", ["gzip", "od", "tr"]],
  ["only md5sum to check with", ["md5sum", "hexdump"]],
  ["nothing to check with", ["od", "tr"]],
])("stdin on a board with %s", (_, programs) => {
  const bench = benchOf(SHELLS.bash, { programs: ["dd", "sleep", ...programs] });

  test("arrives over a noisy line", async () => {
    await arrives(bench, Buffer.from("a"));
    bench.relay.noise = { drop: 3e-4, flip: 3e-4, stamped: 3e-4 };
    await arrives(bench, TRICKY);
    expect(bench.relay.counts.dropped + bench.relay.counts.flipped).toBeGreaterThan(0);
  });
});

describe.each([
  ["base64", SHELLS.ash, undefined],
  ["no base64", SHELLS.bash, ["dd", "sleep", "gzip", "od", "tr"]],
])("seven bits and %s", (_, shell, programs) => {
  const bench = benchOf(shell, { programs, settings: { framing: "7E1", flowControl: "xonxoff" } });

  test("carry every byte both ways", async () => {
    const strip = (text: string) =>
      text.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(byte.charCodeAt(0) - 128));
    bench.relay.noise = { toBoard: strip, fromBoard: strip };
    expect((await bench.run("/bin/cat", { input: from(TRICKY) })).bytes).toEqual(TRICKY);
    expect(await bench.run("printf '温度\\21\\23'")).toMatchObject({ stdout: "温度\x11\x13", exact: true });
  });
});
