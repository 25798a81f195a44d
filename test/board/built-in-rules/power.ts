import { expect, test } from "vitest";
import { background, failure, forThisTest, install, kind, output, qemu, reconnect, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const rows = async (id: string, args = {}) => (await run(id, args)).table?.rows;

export function cpuAndPowerCases() {
  lackingCase([
    ["cpu.set-governor", "can't change its CPU frequency", { governor: "performance" }],
    ["cpu.set-frequency", "can't change its CPU frequency", { khz: "800000" }],
  ]);

  matrixCase("power.throttling", async () => {
    const { lacks, table } = await run("power.throttling");
    if (kind !== "debian") return expect(lacks).toBe("This board has no cooling devices.");
    expect(table?.rows).toMatchObject([{ entry: "cooling_device0", type: "Processor", cur_state: 0 }]);
  });

  // The kernel's debugfs is mounted by now.
  matrixCase("power.regulators", async () => {
    const name = await sh("cat /sys/class/regulator/regulator.0/name");
    expect(await output("power.regulators", { text: name })).toMatch(new RegExp(`^ ${name} +\\d+ .*\n$`));
    await tree("/sys/kernel/debug");
    expect(await rows("power.regulators")).toMatchObject([{ entry: "regulator.0", name }]);
  });

  matrixCase("power.suspend", async () => {
    const sleeps = async () => Number(await sh("cat /sys/power/suspend_stats/success"));
    const before = await sleeps();
    // In this mode the kernel goes through a whole suspend of its processes, and wakes by itself.
    await forThisTest(
      "echo freezer >/sys/power/pm_test; echo 0 >/sys/module/suspend/parameters/pm_test_delay",
      "echo none >/sys/power/pm_test",
    );
    await output("power.suspend");
    expect(await sleeps()).toBe(before + 1);
    if (await sh("ls /sys/class/rtc/rtc0/wakealarm 2>/dev/null || :")) await output("power.suspend", { seconds: "60" });
    else expect(await run("power.suspend", { seconds: "60" })).toMatchObject(failure("no clock that can wake it"));
    await tree("/sys/class", { "rtc/rtc0/wakealarm": "" });
    await output("power.suspend", { seconds: "60" }, { without: ["rtcwake"] });
    expect(await sh("cat /sys/class/rtc/rtc0/wakealarm")).toBe("+60");
  });

  if (kind !== "busybox") return;

  test("cpu.load tells each core's share", async () => {
    await background("yes");
    const busy = expect.toSatisfy((percent) => percent >= 90);
    expect(await rows("cpu.load", { per_core: "true" })).toEqual(
      ["all", "cpu0"].map((core) => ({ core, percent: busy })),
    );
  });

  test("the governor and the limit are set for every policy, in made-up files", async () => {
    const files = ["policy0", "policy4"].flatMap((policy) => [
      [`${policy}/scaling_governor`, "ondemand"],
      [`${policy}/scaling_max_freq`, "1200000"],
      [`${policy}/cpuinfo_min_freq`, "396000"],
    ]);
    await tree("/sys/devices/system/cpu", Object.fromEntries(files.map(([path, text]) => [`cpufreq/${path}`, text])));
    await output("cpu.set-governor", { governor: "powersave" });
    await output("cpu.set-frequency", { khz: "792000" });
    expect(await run("cpu.set-frequency", { khz: "80000" })).toMatchObject(failure("below the lowest"));
    expect(await sh("cat /sys/devices/system/cpu/cpufreq/*/scaling_* | xargs")).toBe(
      "powersave 792000 powersave 792000",
    );
  });

  test("power.throttling words the bits of vcgencmd, here a stand-in", async () => {
    await install({ "/usr/bin/vcgencmd": "#!/bin/sh\necho throttled=0x50001" });
    expect((await run("power.throttling")).text).toBe("Under-voltage: now\nThrottled: earlier in this boot\n");
  });
}

/** This restarts the board. */
export function watchdogCases() {
  matrixCase(["watchdog.status", "watchdog.test"], async () => {
    await sh(
      kind === "debian"
        ? "rmmod i6300esb; modprobe i6300esb heartbeat=2"
        : "insmod /lib/modules/softdog.ko soft_margin=2",
    );
    expect(await rows("watchdog.status")).toMatchObject([{ entry: "watchdog0", state: "inactive", timeout: 2 }]);
    const before = await sh("cat /proc/sys/kernel/random/boot_id");
    expect(await run("watchdog.test")).toMatchObject({ status: "rebooted" });
    expect(await qemu.sh("cat /proc/sys/kernel/random/boot_id")).not.toContain(before);
    await reconnect();
  });
}
