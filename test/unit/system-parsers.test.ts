// Output that no emulated board gives, written from each program's documented format.
import { expect, test } from "vitest";
import { parsers } from "../../agent-core/results/parsers/table";
import { lookups } from "../../agent-core/safety/lookups/table";

function read(parser: string, stdout: string, more = {}) {
  return parsers[parser]!({ stdout, stderr: "", exitCode: 0, command: "", args: {}, found: {}, ...more });
}

test.each([
  ["opkg list-installed", "kmod-i2c-core - 5.15.137-1", "5.15.137-1"],
  ["rpm -qa", "kmod-i2c-core-5.15.137-r0.cortexa53", "5.15.137-r0"],
  ["apk info -v", "kmod-i2c-core-5.15.137-r1", "5.15.137-r1"],
  ["dpkg -l", "rc  gone  1  all  x\nii  kmod-i2c-core  1:5.15-1  arm64  A driver", "1:5.15-1"],
])("%s gives names and versions", (command, stdout, version) => {
  expect(read("packages", `${stdout}\n`, { command })?.table?.rows).toEqual([{ name: "kmod-i2c-core", version }]);
});

test("a package manager that failed and exited with 0 has failed", () => {
  const stderr = "W: Some index files failed to download. They have been ignored, or old ones used instead.\n";
  expect(read("package-index", "", { stderr })?.exitCode).toBe(1);
  expect(read("package-change", "No packages removed.\n")?.exitCode).toBe(1);
});

test.each([
  ["  PID  PPID USER     STAT   VSZ %VSZ %CPU COMMAND", "  412     1 root     S <   2m   2%  37% app -n 5"],
  ["  PID  PPID USER     STAT   VSZ %VSZ CPU %CPU COMMAND", "  412     1 root     S    1234m120.5   3 37.0 app -n 5"],
  [
    "    PID USER      PR  NI    VIRT    RES    SHR S  %CPU  %MEM     TIME+ COMMAND",
    "    412 root      20   0    1.2g  12345   1234 S  37.0   1.2   0:01.00 app -n 5",
  ],
])("top's second round is read under %s", (header, line) => {
  const stdout = [header, line.replace("37", "99"), header, line].join("\n");
  expect(read("top", stdout, { args: { count: "5" } })?.table?.rows).toEqual([
    { pid: 412, cpu: 37, command: "app -n 5" },
  ]);
});

test("a disk's speed counts the sync after dd, and a full disk gives none", () => {
  const stderr = "64+0 records in\n64+0 records out\nreal\t0m 1.00s\nuser\t0m 0.01s\nreal\t0m 7.00s\n";
  expect(read("disk-speed", "", { stderr })?.summary).toBe("8 MiB/s: 64 MiB in 8 s.");
  const full = `dd: error writing 'speed.tmp': No space left on device\n${stderr}`;
  expect(read("disk-speed", "", { stderr: full })).toEqual({ exitCode: 1 });
});

test("musl's ldd names what is missing", () => {
  const stderr = "Error loading shared library libgpiod.so.2: No such file or directory (needed by app)\n";
  expect(read("libraries", "", { stderr, exitCode: 127 })).toEqual({ exitCode: 1, summary: "Missing: libgpiod.so.2." });
});

test.each([
  ["7f 45 4c 46 02 01 01 00  00 00 00 00 00 00 00 00  |.ELF|\n00000010  03 00 b7 00", "ELF, 64-bit, for AArch64.\n"],
  ["7f 45 4c 46 01 02 01 00  00 00 00 00 00 00 00 00  |.ELF|\n00000010  00 02 00 08", "ELF, 32-bit, for MIPS.\n"],
  ["23 21 2f 62 69 6e 2f 73  68 0a  |#!/bin/sh.|", "A script for /bin/sh.\n"],
])("a file is told by its first bytes (%#)", (bytes, text) => {
  expect(read("file-magic", `00000000  ${bytes}\n`)?.text).toBe(text);
});

test("a written time is put in one notation, unless no calendar has it", () => {
  const written = (text: string) => lookups["written-time"]!.read("", text);
  expect(["2028/2/29", "9:05", "2030-06-01T12:00"].flatMap<unknown>(written)).toEqual([
    "2028-02-29 00:00:00",
    "09:05:00",
    "2030-06-01 12:00:00",
  ]);
  for (const text of ["2030-02-29", "2030-13-01", "24:00", "now"]) expect(written(text)).toMatchObject({ exitCode: 1 });
});
