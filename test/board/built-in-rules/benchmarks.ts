import { expect } from "vitest";
import { background, eventually, failure, forThisTest, kind, output, run, sh, tree } from "./bench";
import { followUntil } from "./follow";
import { lackingCase, matrixCase } from "./matrix";

/** On a quick computer, a small test is over before BusyBox's time can count it. */
const speedOf = (megabytes: number) => new RegExp(`^[\\d.]+ MiB/s: ${megabytes} MiB in |too quick`);
const userTicks = async () => Number(await sh("awk '/^cpu / { print $2 }' /proc/stat"));

export function benchmarkCases() {
  matrixCase(["bench.disk-write", "bench.disk-read"], async () => {
    await forThisTest("mkdir -p /tmp/t; mount -t tmpfs -o size=24m t /tmp/t", "umount -l /tmp/t");
    expect((await run("bench.disk-write", { path: "/tmp/t", megabytes: "16" })).summary).toMatch(speedOf(16));
    expect(await sh("ls /tmp/t")).toBe("");
    expect(await run("bench.disk-write", { path: "/tmp/t" })).toMatchObject(failure("Only 24 MB are free"));
    await sh("dd if=/dev/zero of=/tmp/t/speed.tmp bs=1M count=8");
    expect(await run("bench.disk-write", { path: "/tmp/t", megabytes: "1" })).toMatchObject(failure("overwritten"));
    const loop = await sh("modprobe loop || insmod /lib/modules/loop.ko || :; losetup -f");
    await forThisTest(`losetup ${loop} /tmp/t/speed.tmp`, `losetup -d ${loop}`);
    expect((await run("bench.disk-read", { device: loop })).summary).toMatch(speedOf(8));
  });

  matrixCase("bench.cpu", async () => {
    const before = await userTicks();
    await output("bench.cpu", { seconds: "2" });
    expect(await userTicks()).toBeGreaterThan(before + 10);
    expect(await sh("pidof awk stress-ng || :")).toBe("");
  });

  if (kind !== "debian")
    return lackingCase([
      ["bench.net-client", "no iperf3", { host: "127.0.0.1" }],
      ["bench.net-server", "no iperf3"],
      ["bench.memory", "no memtester", { size: "1M" }],
    ]);

  matrixCase("bench.net-server", async () => {
    const client = () => sh("iperf3 -c 127.0.0.1 -p 5202 -n 1M || :");
    const { seen } = await followUntil("bench.net-server", { port: "5202" }, "receiver", client);
    expect(seen).toContain("Accepted connection from 127.0.0.1");
  });

  matrixCase("bench.net-client", async () => {
    await background("iperf3 -s -B 127.0.0.1");
    await eventually("ss -tln").toContain(":5201 ");
    const args = { host: "127.0.0.1", seconds: "1" };
    expect((await run("bench.net-client", args)).summary).toMatch(/^[\d.]+ Mbit\/s arrived\.$/);
    expect((await run("bench.net-client", { ...args, udp: "true", reverse: "true" })).summary).toContain("% was lost");
    expect((await run("bench.net-client", { ...args, port: "5203" })).summary).toContain("No iperf3 server");
  });

  matrixCase("bench.memory", async () => {
    const { summary, text } = await run("bench.memory", { size: "1M" });
    expect([summary, text]).toEqual(["No fault was found in 1 MB.", expect.stringMatching(/Stuck Address +: .*ok$/m)]);
    expect(await run("bench.memory", { size: "2G" })).toMatchObject(failure("MB are free"));
  });
}

export function debugCases() {
  matrixCase("debug.libraries", async () => {
    const program = kind === "debian" ? "/bin/gzip" : "/usr/sbin/dropbear";
    const whole = await run("debug.libraries", { path: program });
    expect(whole).toMatchObject({ stdout: expect.stringContaining("libc.so.6 =>"), summary: "No library is missing." });
    await tree("/tmp/t", { script: "#!/bin/sh\ntouch /tmp/t/ran" });
    await sh(`cd /tmp/t; sed 's/libc[.]so[.]6/libq.so.6/' ${program} >app; chmod +x app script`);
    expect(await run("debug.libraries", { path: "/tmp/t/app" })).toMatchObject({
      status: 1,
      summary: "Missing: libq.so.6.",
    });
    const script = await run("debug.libraries", { path: "/tmp/t/script" });
    expect(script.lacks ?? script.summary).toContain("not a dynamically linked program");
    expect(await sh("ls /tmp/t")).toBe("app\nscript");
  });

  matrixCase(["debug.enable-cores", "debug.cores"], async () => {
    await tree("/tmp/t", { other: "" });
    await forThisTest(":", "echo core >/proc/sys/kernel/core_pattern");
    expect((await run("debug.cores")).summary).toContain("the folder that the program ran in");
    expect((await run("debug.enable-cores", { path: "/tmp/t" })).summary).toContain("ulimit -c unlimited");
    expect((await run("debug.cores")).summary).toBe("Core dumps go to /tmp/t, and it holds none.");
    await sh("ulimit -c unlimited; sh -c 'kill -SEGV $$' || :");
    expect(await output("debug.cores")).toMatch(/^-.* \/tmp\/t\/core\.\w+\.\d+\n$/);
  });

  if (kind !== "debian") return lackingCase([["debug.strace", "no strace", { process: "sensord" }]]);

  matrixCase("debug.strace", async () => {
    await tree("/tmp/t", { log: "" });
    const pid = await background("tail -f /tmp/t/log");
    const { seen } = await followUntil("debug.strace", { process: pid }, "traced", () =>
      sh("echo traced >>/tmp/t/log"),
    );
    expect(seen).toMatch(/read\(3, ".*traced/);
    await eventually(`grep TracerPid /proc/${pid}/status`).toMatch(/\s0$/);
  });
}
