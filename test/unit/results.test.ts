import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../agent-core/results/compare";
import { numbersOf } from "../../agent-core/results/numbers";
import { csvLine } from "../../agent-core/results/csv";
import { tableOf } from "../../agent-core/results/table";

const MB = 2 ** 20;

test.each([
  [
    "disk",
    "Filesystem 1K-blocks Used Available Use% Mounted on\n/dev/mapper/a-long-name\n   2048 1024 1024 50% /mnt/my disk",
    { mount: "/mnt/my disk", percent: 50, size: 2 * MB },
  ],
  [
    "disk",
    "Filesystem Size Used Avail Use% Mounted on\noverlay 1.5G 512M 1.0G 34% /",
    { mount: "/", used: 512 * MB, size: 1536 * MB },
  ],
  [
    "memory",
    "  total used free shared buff/cache available\nMem: 200 50 100 0 50 140\nSwap: 0 0 0",
    { name: "Mem", percent: 25, available: 140 * MB },
  ],
  [
    "memory",
    "  total used free shared buffers cached\nMem: 100 90 10 0 1 2\n-/+ buffers/cache: 87 13",
    { percent: 90, available: null },
  ],
  [
    "processes",
    "USER PID %CPU %MEM VSZ RSS TTY STAT START TIME COMMAND\nroot 7 1.5 0.1 100 2048 ? Ss 07:00 0:01 app -x 1",
    { pid: 7, cpu: 1.5, resident: 2 * MB, command: "app -x 1" },
  ],
  [
    "processes",
    "PID USER RSS STAT COMMAND\n 9 root 12m S < webui --port 80",
    { pid: 9, resident: 12 * MB, state: "S<", command: "webui --port 80" },
  ],
  [
    "addresses",
    "eth0 Link encap:Ethernet HWaddr AA:00:00:00:00:01\n  inet addr:10.0.0.2 Bcast:10.0.0.255\n  UP BROADCAST MULTICAST",
    { interface: "eth0", address: "10.0.0.2", state: "no carrier", mac: "aa:00:00:00:00:01" },
  ],
  [
    "addresses",
    "2: eth0@if9: <BROADCAST,MULTICAST> mtu 1500\n    link/ether aa:00:00:00:00:01",
    { interface: "eth0", address: null, state: "down" },
  ],
  [
    "ports",
    'Netid State Recv-Q Send-Q Local\ntcp LISTEN 0 128 [::]:22 [::]:* users:(("sshd",pid=5,fd=3))',
    { port: 22, address: "[::]", program: "sshd", pid: 5 },
  ],
  ["ports", "udp 0 0 0.0.0.0:53 0.0.0.0:* 12/dnsmasq", { port: 53, protocol: "udp", program: "dnsmasq", pid: 12 }],
  ["temperature", "cpu-thermal: -4.5 C", { sensor: "cpu-thermal", celsius: -4.5 }],
])("%s: %j", (kind, output, row) => {
  expect(tableOf(kind, output, "free -m").rows[0]).toMatchObject(row);
});

test("no output makes a reader throw, or yield a number that is none", () => {
  const pieces = fc.constantFrom(
    "\n",
    " ",
    "PID ",
    "total used ",
    "Mem: ",
    "1.5G ",
    "50% ",
    "/",
    "tcp ",
    ":22 ",
    "inet ",
    "x: <",
    "-",
    ".",
    " C",
    "9",
    "constructor ",
  );
  const kinds = fc.constantFrom("disk", "memory", "processes", "addresses", "ports", "temperature");
  fc.assert(
    fc.property(kinds, fc.array(pieces, { maxLength: 60 }), (kind, parts) => {
      const table = tableOf(kind, parts.join(""));
      expect(table?.rows.flatMap(Object.values) ?? []).not.toContain(NaN);
      expect([...numbersOf(parts.join(""), table).values()].every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  ["load average: 0.10, 0.20\nCPU busy: 3%", { "load average": 0.1, "load average 2": 0.2, "CPU busy": 3 }],
  ["42000\n", { value: 42000 }],
  ["2026-01-02 12:30:01 eth0 10.0.2.15 rssi -71dBm", { value: -71 }],
])("the numbers of %j", (output, numbers) => {
  expect(Object.fromEntries(numbersOf(output))).toEqual(numbers);
});

test("only what differs from most boards is marked", () => {
  const answers = ["a\n1", "a\n1", "a\n2"].map((output, at) => ({ board: `b${at}`, output }));
  expect(compare(answers, "").rows.map(({ differs }) => differs)).toEqual([
    [false, false, false],
    [false, false, true],
  ]);
});

test("a name from the board is no formula in a spreadsheet", () => {
  expect(csvLine(['=cmd("x")', -1, null])).toBe(`"'=cmd(""x"")",-1,\r\n`);
});
