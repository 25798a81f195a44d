import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BoundedOutput } from "../../agent-core/board/bounded-output";
import { Recording } from "../../agent-core/board/recording";
import { MarkedStream } from "../../agent-core/shells/piped/marked-stream";

const seeded = { seed: 1, numRuns: 300 };

test("kept output is the whole stream, or its two ends around a count of the rest", () => {
  const property = fc.property(
    fc.array(fc.uint8Array({ maxLength: 40 })),
    fc.integer({ min: 2, max: 60 }),
    (chunks, limit) => {
      const kept = new BoundedOutput(limit);
      for (const chunk of chunks) kept.add(Buffer.from(chunk));
      const all = Buffer.concat(chunks);
      const cut = Buffer.from(`\n[… ${all.length - limit} bytes left out …]\n`);
      const ends = [all.subarray(0, Math.floor(limit / 2)), cut, all.subarray(-Math.ceil(limit / 2))];
      expect(kept.truncated).toBe(all.length > limit);
      expect(kept.toBuffer()).toEqual(all.length > limit ? Buffer.concat(ends) : all);
    },
  );
  fc.assert(property, seeded);
});

test("a flood of console lines is passed on whole, and kept as its two ends", () => {
  let passed = 0;
  const recording = new Recording({ console: () => passed++ }, () => undefined);
  for (let line = 1; line <= 5000; line++) recording.console(`${line}`);
  const lines = recording.output(true).console;
  expect([passed, lines.length, lines[0], lines.at(-1)]).toEqual([5000, 1001, "1", "5000"]);
  expect(lines.slice(499, 502)).toEqual(["500", "[… 4000 lines left out …]", "4501"]);
});

test("a marker is found however the stream is split, and near misses stay output", async () => {
  const nearMisses = fc.array(fc.constantFrom("\x1e", "\x1em", "\x1emar", "a", "\n")).map((parts) => parts.join(""));
  const property = fc.asyncProperty(
    nearMisses,
    nearMisses,
    fc.integer({ min: 1, max: 9 }),
    async (first, last, size) => {
      const chunks = `${first}\x1emark 7\n${last}`.match(new RegExp(`[^]{1,${size}}`, "g"))!;
      const stream = new MarkedStream(Readable.from(chunks.map((chunk) => Buffer.from(chunk))));
      const read = async () => {
        let output = "";
        const rest = await stream.readTo(Buffer.from("\x1emark"), (chunk) => void (output += chunk));
        return [output, rest];
      };
      expect(await read()).toEqual([first, " 7"]);
      expect(await read()).toEqual([last, undefined]);
    },
  );
  await fc.assert(property, seeded);
});
