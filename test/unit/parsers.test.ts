import fc from "fast-check";
import { expect, test } from "vitest";
import { parsers } from "../../agent-core/results/parsers/table";
import { tableOf } from "../../agent-core/results/table";
import { lookups } from "../../agent-core/safety/lookups/table";

const MIB = 2 ** 20;

function read(parser: string, stdout: string, more = {}) {
  return parsers[parser]!({ stdout, stderr: "", exitCode: 0, command: "", args: {}, found: {}, ...more });
}

test("no number is read from a lean BusyBox's free -m, which prints KiB", () => {
  const printed = (total: number) =>
    `              total        used        free      shared  buff/cache   available\nMem: ${total} 9 9 0 0 9\n`;
  expect(tableOf("memory", printed(111188), "free -m")).toBeUndefined();
  expect(tableOf("memory", printed(111188), "free")?.rows[0]?.size).toBe(111188 * 1024);
  expect(tableOf("memory", printed(108), "free -m")?.rows[0]?.size).toBe(108 * MIB);
  expect(read("free", printed(32000), { command: "free -m" })?.table?.rows[0]?.size).toBe(32000 * MIB);
});

test.each([
  ["df -i", "Filesystem Inodes Used Available Use% Mounted on\ntmpfs 40 4 36 10% /tmp"],
  ["df -hi", "Filesystem Inodes IUsed IFree IUse% Mounted on\ntmpfs 40K 4 36K 10% /tmp"],
  ["df -H", "Filesystem Size Used Avail Use% Mounted on\n/dev/sda 1.1G 1.0G 100M 90% /"],
  ["df", "something else\ntmpfs 40 4 36 10% /tmp"],
])("the output of %s is not taken for bytes", (command, output) => {
  expect(tableOf("disk", output, command)).toBeUndefined();
});

test("a RAM root that du could not count whole gets no row", () => {
  const stdout = "2048\t/\nFilesystem Size Used Available Use% Mounted on\ndevtmpfs 44.0M 0 44.0M 0% /dev\n";
  const found = { rootKiB: ["8192"] };
  expect(read("ram-root", stdout, { found })?.table?.rows[0]).toMatchObject({ mount: "/", percent: 25, free: 6 * MIB });
  const partly = read("ram-root", stdout, { found, stderr: "du: can't open '/root': Permission denied\n" });
  expect(partly?.table?.rows.map(({ mount }) => mount)).toEqual(["/dev"]);
});

test.each([
  ["little", "0100007F", "00000000000000000000000001000000"],
  ["big", "7F000001", "00000000000000000000000000000001"],
])("/proc/net is read on a %s-endian board", (order, four, six) => {
  const line = (file: string, address: string, state: string, inode: number) =>
    `${file}:   0: ${address}:0050 00000000:0000 ${state} 00000000:00000000 00:00000000 00000000     0        0 ${inode} 1\n`;
  const stdout = line("tcp", four, "0A", 77) + line("tcp", four, "07", 1) + line("udp6", six, "07", 78);
  expect(read("proc-ports", stdout, { found: { owners: [order, "77 412 my httpd"] } })?.table?.rows).toEqual([
    { port: 80, protocol: "tcp", program: "my httpd", address: "127.0.0.1", pid: 412 },
    { port: 80, protocol: "udp6", program: null, address: "::1", pid: null },
  ]);
});

test("the CPU's share counts the time of guests once", () => {
  const stdout = "0.10 0.20 0.30 1/60 99\ncpu  100 0 100 700 100 0 0 0 50 0\ncpu  120 0 105 770 105 0 0 0 70 0\n";
  expect(read("cpu-load", stdout)?.measures?.map(({ value }) => value)).toEqual([0.1, 0.2, 0.3, 25]);
});

test("a GPIO chip that sysfs can't tell from its sibling is not guessed", () => {
  const answer = "gpiochip448|32|gpio gpiochip1 gpiochip2|a\ngpiochip480|32|gpio gpiochip1 gpiochip2|b\n";
  const { read: numberOf } = lookups["gpio-number"]!;
  expect(numberOf(answer, "3", "gpiochip2")).toMatchObject({ message: expect.stringContaining("global number") });
  expect([numberOf(answer, "3", "b"), numberOf(answer, "451", "")]).toEqual([["483"], ["451"]]);
});

const WITH_NUMBERS = [
  "ram-root",
  "inodes",
  "cpu-load",
  "cpu-frequency",
  "free",
  "meminfo",
  "temperature",
  "proc-ports",
];

test.each(WITH_NUMBERS)("%s makes nothing of text that it does not know", (parser) => {
  const { table, text, measures } = read(parser, "Welcome!\n1 2 3\n/a/b:c\n", { found: { owners: ["big"] } }) ?? {};
  expect({ table, text, measures }).toEqual({});
});

test("no output makes a parser throw, or give a number that is none", () => {
  const pieces = fc.constantFrom(
    ...[
      "\n",
      " ",
      "\t",
      "/",
      ":",
      "-",
      ".",
      "0",
      "42",
      "cpu ",
      "MemTotal: ",
      "MemFree: ",
      " kB",
      "Filesystem ",
      "50% ",
    ],
    ...["thermal/a/temp:", "cpu0/cpufreq/scaling_cur_freq:", "gpiochip/ngpio:", "lrwxrwxrwx ", "0.1 0.2 0.3 "],
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(parsers)), fc.array(pieces, { maxLength: 40 }), (parser, parts) => {
      const { table, measures = [], text = "" } = read(parser, parts.join("")) ?? {};
      expect([...(table?.rows.flatMap(Object.values) ?? []), ...measures.map(({ value }) => value)]).not.toContain(NaN);
      expect(text).not.toMatch(/NaN|undefined/);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
