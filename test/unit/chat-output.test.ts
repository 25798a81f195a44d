import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { END_BYTES, excerptOf, LiveEnd } from "../../extension/chat/excerpt";
import { plainLabel } from "../../extension/plain-label";
import { styledRuns } from "../../media/chat/ansi";
import { pieces } from "../../media/scores/pieces";

const seeded = { seed: 7, numRuns: 150 };
const stretch = fc.tuple(fc.constantFrom("a", "温", "😀", "\n", "line\n", "温度正常\n"), fc.nat(9000));
const outputs = fc.array(stretch, { maxLength: 6 }).map((all) => all.map(([text, n]) => text.repeat(n)).join(""));

describe("what a card shows of a stream", () => {
  test("is its true start and end, is bounded, and counts every byte between them", () => {
    const property = fc.property(outputs, (output) => {
      const { start, leftOut, end } = excerptOf(Buffer.from(output));
      expect(output.startsWith(start) && output.endsWith(end)).toBe(true);
      expect(Buffer.byteLength(start + end) + leftOut).toBe(Buffer.byteLength(output));
      expect(Buffer.byteLength(start + end)).toBeLessThanOrEqual(2 * END_BYTES);
      expect((start + end).split("\n").length).toBeLessThanOrEqual(802);
    });
    fc.assert(property, seeded);
  });

  test("is all of a short one", () => {
    const output = "line\n".repeat(500) + "no newline";
    expect(excerptOf(Buffer.from(output))).toEqual({ start: output, leftOut: 0, end: "" });
  });

  test("is its latest part while it arrives, wherever the chunks are cut", () => {
    const property = fc.property(outputs, fc.integer({ min: 500, max: 40_000 }), (output, size) => {
      const bytes = Buffer.from(output);
      const live = new LiveEnd();
      for (let at = 0; at < bytes.length; at += size) live.add(bytes.subarray(at, at + size));
      const { leftOut, end } = live.excerpt();
      expect(output.endsWith(end)).toBe(true);
      expect(Buffer.byteLength(end) + leftOut).toBe(bytes.length);
      expect(Buffer.byteLength(end)).toBeLessThanOrEqual(END_BYTES);
      expect(end === "").toBe(output === "");
    });
    fc.assert(property, seeded);
  });

  test("holds back half a character", () => {
    const live = new LiveEnd();
    live.add(Buffer.from("ok 温").subarray(0, -1));
    expect(live.excerpt().end).toBe("ok ");
  });
});

describe("a board's escape sequences", () => {
  test.each([
    ["\x1b[31mx", { color: "var(--vscode-terminal-ansiRed)" }],
    ["\x1b[1;94mx", { color: "var(--vscode-terminal-ansiBrightBlue)", fontWeight: "bold" }],
    ["\x1b[42mx", { backgroundColor: "var(--vscode-terminal-ansiGreen)" }],
    ["\x1b[38;5;196mx", { color: "rgb(255, 0, 0)" }],
    ["\x1b[38;2;1;2;3mx", { color: "rgb(1, 2, 3)" }],
    ["\x1b[8mx", {}],
  ])("%j styles the text", (output, style) => {
    expect(styledRuns(output)).toEqual([{ content: "x", style }]);
  });

  test.each([
    ["FAIL\rok\r\n", "FAIL\nok\n"],
    ["FAIL\x1b[2K\x1b[1Aok", "FAILok"],
    ["\x1b]0;title\x07\x1b]8;;http://a.invalid\x1b\\link\x1b]8;;\x1b\\", "link"],
    ["no\b\bok\0\tend", "no␈␈ok␀\tend"],
    ["a\u202eb", "a\ufffdb"],
    ["<b>&amp;</b>", "<b>&amp;</b>"],
  ])("%j hides no text", (output, shown) => {
    expect(styledRuns(output).reduce((text, run) => text + run.content, "")).toBe(shown);
  });
});

test("a prompt from a board cannot become a link", () => {
  expect(plainLabel("[Continue](command:a.b) $(lock)")).not.toMatch(/\]\(|\$\(/);
});

test("the score panel marks words that only partly overlap a span", () => {
  const span = { start: 0, end: 4, role: "keyword" as const };
  expect(pieces("free disk", [span], [{ start: 2, end: 7 }])).toEqual([
    { text: "fr", span, pointed: false },
    { text: "ee", span, pointed: true },
    { text: " di", span: undefined, pointed: true },
    { text: "sk", span: undefined, pointed: false },
  ]);
});
