import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { throughSudo } from "../../agent-core/safety/quote";
import { busybox, checkUnprobed, ruleWith, targetWith } from "../rig/gates";

const scratch = mkdtempSync(join(tmpdir(), "boardsay-"));
// Something for an unquoted wildcard to match.
writeFileSync(join(scratch, "a"), "");
afterAll(() => rmSync(scratch, { recursive: true }));

const awkward = [..."'\"\\ *?[]{}()~#!=%,.:/-ab1", "测试", "；", "＄", "😀", "é", "{{value}}", "..", "'\\''", "\u00a0"];
const forbidden = [...";&|<>$`\n\r\t\0\x1b\x7f\x85\u202e\u2066\u2028\ud800"];
const typed = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: fc.constantFrom(...awkward), minLength: 1 }) },
  { weight: 1, arbitrary: fc.string({ unit: fc.constantFrom(...awkward, ...forbidden), minLength: 1 }) },
  { weight: 1, arbitrary: fc.string({ unit: "binary", minLength: 1 }) },
);

const templates = [
  ["{{value}}", (value) => value],
  ["pre{{value}}post", (value) => `pre${value}post`],
  ["'a {{value}} b'", (value) => `a ${value} b`],
  ['"a {{value}} b"', (value) => `a ${value} b`],
  [`"$(printf %s {{value}})"`, (value) => value],
  [`"$(case x in x) printf %s "{{value}}";; esac)"`, (value) => value],
  [`"$(sh -c 'printf %s "$1"' sh {{value}})"`, (value) => value],
] as const;

test.each(["text", "name", "path"])("a %s is refused, or reaches a real BusyBox sh as one unchanged word", (type) => {
  let delivered = 0;
  const property = fc.property(typed, fc.constantFrom(...templates), (value, [template, expected]) => {
    const rule = ruleWith({ args: { value: { type } }, command: `printf '%s\\0' ${template} end` });
    const checked = checkUnprobed(rule, { value });
    if (checked.kind === "refused") return void expect(checked.refusal.gate).toBe("argument");
    const meant = type === "path" ? posix.resolve("/root", value.replace(/^~(\/+|$)/, "./")) : value;
    expect(busybox(checked.text, { cwd: scratch }).split("\0")).toEqual([expected(meant), "end", ""]);
    delivered++;
  });
  fc.assert(property, { seed: 20, numRuns: 400 });
  expect(delivered).toBeGreaterThan(200);
  expect(readdirSync(scratch)).toEqual(["a"]);
});

test("the quoting still holds one shell further in, under sudo", () => {
  const rule = ruleWith({ args: { value: { type: "text" } }, command: ":; printf '%s\\0' {{value}}", needsRoot: true });
  const property = fc.property(typed, (value) => {
    const checked = checkUnprobed(rule, { value }, targetWith({ become: "sudo" }));
    fc.pre(checked.kind === "cleared");
    expect(checked.text).toMatch(/^sudo sh -c /);
    expect(busybox(checked.text.slice("sudo ".length))).toBe(`${value}\0`);
  });
  fc.assert(property, { seed: 21, numRuns: 100 });
});

test.each([
  ["reboot -f", false, "sudo reboot -f"],
  ["kill -9 'my app'", false, "sudo kill -9 'my app'"],
  ["dmesg | awk '/^</ { print }' | tail -n 5", true, "sudo dmesg | awk '/^</ { print }' | tail -n 5"],
  ["dmesg | grep -f /root/words", true, "sudo sh -c 'dmesg | grep -f /root/words'"],
  ["echo 1 | tee value", false, "sudo sh -c 'echo 1 | tee value'"],
  ["echo 1 >/sys/x", false, "sudo sh -c 'echo 1 >/sys/x'"],
  ["cat /root/*", true, "sudo sh -c 'cat /root/*'"],
  ["a || b", true, "sudo sh -c 'a || b'"],
  ["A=1 env", false, "sudo sh -c 'A=1 env'"],
  ["cd /root", false, "sudo sh -c 'cd /root'"],
])("sudo covers all of %s that may need it", (command, onlyReads, expected) => {
  expect(throughSudo(command, onlyReads)).toBe(expected);
});

test.each([
  ...forbidden.map((character) => [{ type: "text" }, `a${character}b`]),
  [{ type: "text" }, "-rf"],
  [{ type: "path" }, "/tmp; rm -rf /"],
  [{ type: "path" }, "--help"],
  [{ type: "text" }, "x".repeat(1025)],
  [{ type: "text", maxLength: 5000 }, "x".repeat(1025)],
  [{ type: "name", maxLength: 3 }, "abcd"],
  [{ type: "name" }, "a/b"],
  [{ type: "name" }, "."],
  [{ type: "name" }, ".."],
  [{ type: "enum", values: ["on", "off"] }, "dim"],
  ...["-1", "1.5", "1e3", "ten", " 1", "11", "9".repeat(400)].map((value) => [{ type: "integer", max: 10 }, value]),
  [{ type: "integer", min: 1 }, "0"],
])("the argument gate refuses case %#", (argument, value) => {
  const checked = checkUnprobed(ruleWith({ args: { value: argument }, command: "echo {{value}}" }), { value });
  expect(checked).toMatchObject({ kind: "refused", refusal: { gate: "argument", argument: "value" } });
  expect(checked.refusal.message).not.toMatch(/[\p{Cc}\p{Cf}]/u);
});

test.each([
  [{ type: "integer" }, "010", "echo 10"],
  [{ type: "integer" }, "0x48", "echo 0x48"],
  [{ type: "integer", min: -20 }, "-5", "echo -5"],
  [{ type: "integer", default: 50 }, undefined, "echo 50"],
  [{ type: "integer", default: 0 }, undefined, "echo 0"],
  [{ type: "name", optional: true }, undefined, "echo"],
  [{ type: "enum", values: ["on", "off"] }, "ON", "echo on"],
  [{ type: "text" }, "😀".repeat(1024), `echo '${"😀".repeat(1024)}'`],
])("an allowed value is rendered, case %#", (argument, value, text) => {
  const rule = ruleWith({ args: { value: argument }, command: "echo {{value}}" });
  expect(checkUnprobed(rule, value ? { value } : {})).toMatchObject({ kind: "cleared", text });
});

test("a digit before a redirection is written, not taken for a file descriptor", () => {
  const file = join(scratch, "a");
  const rule = ruleWith({ args: { level: { type: "integer" } }, command: `echo {{level}}>${file}` });
  busybox(checkUnprobed(rule, { level: "1" }).text);
  expect(readFileSync(file, "utf8")).toBe("1\n");
});

test("a required argument with no value is asked for, whatever its name", () => {
  const rule = ruleWith({
    args: { constructor: { type: "name" }, b: { type: "text" } },
    command: "echo {{constructor}} {{b}}",
  });
  expect(checkUnprobed(rule, { b: "" })).toEqual({ kind: "incomplete", missing: ["constructor", "b"] });
});
