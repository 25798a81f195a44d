import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname, release, userInfo } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { builtInRules } from "../../agent-core/rules/built-in";
import { isRequired } from "../../agent-core/rules/rule";
import { scratchEnvironment } from "../rig/scripted-person";
import { runRule, targetOf } from "./built-in-rules/run-rule";

const environment = scratchEnvironment();
const board = new Board({ link: "local" }, environment);
const target = targetOf(environment.home, { local: true, fences: [{ read: ["~"], write: [] }] });
mkdirSync(join(environment.home, "logs"));
writeFileSync(join(environment.home, "logs/测试 日志.log"), "one\n温度正常\n");
writeFileSync(join(environment.home, "logs/server.key"), "温度正常\n");
const path = "logs/测试 日志.log";

afterAll(async () => {
  await board.disconnect();
  environment.remove();
});

const answered: [string, object, string | RegExp][] = [
  ["file.list", { path: "logs" }, /^-rw.* 17 .* 测试 日志\.log$/m],
  ["file.read", { path }, "one\n温度正常\n"],
  ["file.tail", { path, lines: "1" }, /^温度正常\n$/],
  ["file.search", { text: "温度", path: "logs" }, /^.*测试 日志\.log:2:温度正常\n$/],
  ["file.checksum", { path }, /^[\da-f]{64} .*\n[\da-f]{32} /],
  ["disk.dir-size", { path: "logs" }, /^[\d.]+K?\t/],
  ["disk.largest-files", {}, /^\d+ K?B +\/.*测试 日志\.log\n$/],
  ["disk.usage", {}, /% \/$/m],
  ["disk.inodes", {}, / \/$/m],
  ["disk.deleted-open", {}, /^\d+ bytes, PID |^No deleted file/m],
  ["storage.mounts", {}, " /proc proc "],
  ["cpu.load", {}, /^load average: .*\nCPU busy: \d+%\n$/],
  ["cpu.info", {}, /CPU\(s\): +\d|^processor/m],
  ["memory.usage", {}, /^Mem: +\d+/m],
  ["process.list", {}, new RegExp(`^\\S+ +${process.pid} `, "m")],
  ["process.find", { name: "1" }, /^ *1 /m],
  ["system.uptime", {}, "load average"],
  ["system.kernel", {}, release()],
  ["system.os", {}, /^ID=/m],
  ["system.cmdline", {}, readFileSync("/proc/cmdline", "utf8")],
  ["system.time", {}, /\d\d:\d\d:\d\d/],
  ["system.overview", {}, hostname()],
  ["system.whoami", {}, `uid=${userInfo().uid}(`],
];

test.each(answered)("%s answers on this computer", async (id, args, expected) => {
  const result = await runRule(board, target, id, args);
  expect(result.text ?? result.stdout, result.stderr).toMatch(expected);
  // GNU df exits 1 where a mount may not be looked at, and still lists the others.
  if (!/^disk\.(usage|inodes)$/.test(id)) expect(result.status).toBe(0);
});

// These would reach out to hardware or the network, or never end, so they run only on the emulated board.
const leftOut = ["net.ping", "net.trace", "net.fetch", "net.resolve", "i2c.scan", "register.read"];
const packs = [
  "file",
  "log",
  "net",
  "process",
  "service",
  "storage",
  "system",
  "kernel",
  "bus",
  "pins",
  "cpu",
  "memory",
  "power",
];
const absent = { service: "no-such-service", line: "65535", bus: "1023", address: "0x48", register: "0" };
const dependent = builtInRules.filter(
  ({ id, risk, command, streams, origin, args }) =>
    risk === "read" &&
    command &&
    !streams &&
    packs.includes(origin.pack) &&
    Object.entries(args).every(([name, argument]) => name in absent || !isRequired(argument)) &&
    ![...answered.map(([one]) => one), ...leftOut].includes(id),
);

test.each(dependent)("$id answers, or says why this computer can't", async ({ id, args }) => {
  const given = Object.fromEntries(Object.entries(absent).filter(([name]) => name in args));
  const { status, stdout, stderr, summary, text } = await runRule(board, target, id, given);
  expect(summary ?? text ?? (status === 0 ? stdout : stderr)).toMatch(/\S/);
  expect(stderr).not.toMatch(/syntax error|unexpected|bad substitution|illegal|invalid option|\*/i);
});
