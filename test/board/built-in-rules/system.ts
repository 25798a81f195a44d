import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import {
  background,
  failure,
  forThisTest,
  kind,
  only,
  output,
  qemu,
  reconnect,
  run,
  runApart,
  sh,
  tree,
} from "./bench";
import { matrixCase } from "./matrix";

const MIB = 2 ** 20;

const kernel = (name: string) => sh(`cat /proc/sys/kernel/${name}`);
const meminfo = async (name: string) => 1024 * Number(await sh(`awk '/^${name}:/ { print $2 }' /proc/meminfo`));
const within = (margin: number, truth: number) => expect.toSatisfy((value) => Math.abs(value - truth) <= margin);

export function systemCases() {
  const arm = kind !== "debian";
  const model = arm ? "linux,dummy-virt" : "Standard PC (Q35 + ICH9, 2009)";
  const system = { busybox: "Test Board", yocto: "Poky", buildroot: "Buildroot", debian: "Debian GNU/Linux" }[kind];

  matrixCase("cpu.info", async () => {
    const { stdout, summary } = await run("cpu.info");
    expect(summary ?? stdout).toMatch(arm ? /^armv7l, cores: 1$/ : /x86_64[^]*^CPU\(s\): +1$/m);
    expect(stdout).toContain(await sh("sed -n 's/^model name.: //p' /proc/cpuinfo"));
  });

  matrixCase("cpu.load", async () => {
    await background("yes");
    const { text, measures } = await run("cpu.load");
    expect(text).toMatch(/^load average: [\d.]+, [\d.]+, [\d.]+\nCPU busy: (9\d|100)%\n$/);
    expect(measures?.[2]).toEqual({
      name: "load average 3",
      value: within(0.2, Number(await sh("cut -d' ' -f3 /proc/loadavg"))),
    });
  });

  matrixCase("cpu.frequency", async () => {
    const result = await run("cpu.frequency");
    if (arm) return expect(result).toEqual(only("This board does not report its CPU frequency."));
    expect(result.stdout).toBe(`${await sh("sed -n '/^cpu MHz/p' /proc/cpuinfo")}\n`);
  });

  matrixCase("memory.usage", async () => {
    const { table } = await run("memory.usage");
    expect(table?.rows).toMatchObject([
      {
        name: "Mem",
        size: within(MIB, await meminfo("MemTotal")),
        available: within(16 * MIB, await meminfo("MemAvailable")),
      },
      { name: "Swap", size: 0 },
    ]);
  });

  matrixCase("system.uptime", async () => {
    const minutes = async () => Math.floor(parseFloat(await sh("cat /proc/uptime")) / 60);
    const [before, printed, after] = [await minutes(), await output("system.uptime"), await minutes()];
    expect(Number(/ up (\d+) min/.exec(printed)?.[1])).toSatisfy((up) => up >= before && up <= after);
  });

  matrixCase("system.kernel", async () => {
    expect(await output("system.kernel")).toContain(`Linux ${await kernel("hostname")} ${await kernel("osrelease")} `);
  });

  matrixCase(["system.os", "system.model", "system.cmdline", "system.interrupts", "system.whoami"], async () => {
    expect(await output("system.os")).toMatch(new RegExp(`^NAME="?${system}"?$`, "m"));
    expect(await output("system.model")).toBe(`${model}\n`);
    expect(await output("system.cmdline")).toMatch(/console=tty(AMA|S)0,115200 .*panic=1\n$/);
    expect(await output("system.interrupts")).toMatch(/[1-9]\d* .*(arch_timer|Local timer)/);
    expect(await output("system.whoami")).toMatch(/^uid=0\(root\)/);
  });

  matrixCase("system.temperature", async () => {
    expect(await run("system.temperature")).toEqual(only("This board has no temperature sensor that can be read."));
    await tree("/sys/class", {
      "thermal/thermal_zone0/temp": "48520",
      "thermal/thermal_zone0/type": "cpu-thermal",
      "thermal/cooling_device0/type": "fan",
      "hwmon/hwmon0/temp1_input": "-500",
      "hwmon/hwmon0/name": "lm75",
      "hwmon/hwmon0/temp1_label": "case",
    });
    expect(await run("system.temperature")).toMatchObject({
      status: 0,
      text: "cpu-thermal: 48.5 C\nlm75 case: -0.5 C\n",
      table: { rows: [{ sensor: "cpu-thermal", celsius: 48.5 }, { celsius: -0.5 }] },
    });
  });

  matrixCase("system.overview", async () => {
    const { text = "" } = await run("system.overview");
    const rows = Object.fromEntries(text.split("\n").map((line) => line.split(/ {2,}(.*)/)));
    expect(rows).toMatchObject({
      Host: await kernel("hostname"),
      Model: model,
      System: expect.stringContaining(system),
      Kernel: `${await kernel("osrelease")} ${arm ? "armv7l" : "x86_64"}`,
      Uptime: expect.stringContaining("load average"),
      Memory: expect.stringContaining(` of ${Math.round((await meminfo("MemTotal")) / MIB)} MB available`),
      Root: expect.stringMatching(arm ? /^\d\d MB of 44 MB available$/ : /^[\d.]+ [MG]B of 1\.4 GB available$/),
      Address: "eth0 10.0.2.15/24",
    });
  });

  matrixCase(["system.set-clock", "system.time"], async () => {
    const { status, summary, look } = await run("system.set-clock", { seconds: "2000000000" });
    expect([status, summary, look?.state]).toEqual([0, undefined, "passed"]);
    expect(await output("system.time")).toMatch(/^Wed May 18 03:3\d:\d\d UTC 2033\n$/);
    expect(await sh("cat /sys/class/rtc/rtc0/date")).toBe("2033-05-18");
    // By default it takes this computer's time.
    const before = Math.floor(Date.now() / 1000);
    await output("system.set-clock");
    expect(Number(await sh("date +%s"))).toSatisfy((seconds) => seconds >= before && seconds < before + 3600);
  });

  if (kind !== "busybox") return;

  test("cpu.frequency reads cpufreq, where a core may be switched off", async () => {
    await tree("/sys/devices/system/cpu", {
      "cpu0/cpufreq/scaling_cur_freq": "792000",
      "cpu0/cpufreq/scaling_governor": "ondemand",
      "cpu1/cpufreq/scaling_cur_freq/unreadable": "",
    });
    expect(await run("cpu.frequency")).toMatchObject({ status: 0, text: "cpu0: 792 MHz, ondemand\n" });
  });

  test("system.os and system.model take what else there is, or say that nothing names the system", async () => {
    await forThisTest("mv /etc/os-release /tmp", "mv /tmp/os-release /etc");
    expect(await run("system.os")).toEqual(only("This board does not name its operating system."));
    await tree("/sys/firmware");
    expect(await output("system.model")).toMatch(/^Hardware\s*: Generic DT based system\n$/);
  });

  test("system.set-clock fails where BusyBox's date is refused and exits with 0", async () => {
    expect(await runApart("system.set-clock", {}, "user")).toMatchObject(failure("not permitted"));
  });

  test("system.set-clock says when there is no hardware clock", async () => {
    await forThisTest("mv /dev/rtc0 /dev/hidden", "mv /dev/hidden /dev/rtc0");
    expect(await run("system.set-clock")).toMatchObject({ status: 0, summary: expect.stringContaining("No hardware") });
  });
}

export function powerCases() {
  matrixCase("system.reboot", async () => {
    const before = await kernel("random/boot_id");
    expect(await run("system.reboot")).toMatchObject({ status: "rebooted" });
    await expect.poll(() => qemu.sh("cat /proc/sys/kernel/random/boot_id"), { timeout: 120_000 }).not.toContain(before);
    await reconnect();
  });

  matrixCase("system.poweroff", async () => {
    await run("system.poweroff");
    await expect.poll(() => existsSync(`/proc/${qemu.pid}/fd/0`), { timeout: 120_000 }).toBe(false);
  });
}
