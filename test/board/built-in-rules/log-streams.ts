import { expect, test } from "vitest";
import { eventually, forThisTest, kind, output, run, sh, tree } from "./bench";
import { followUntil } from "./follow";
import { lackingCase, matrixCase } from "./matrix";

export function logStreamCases() {
  matrixCase("log.kernel-follow", async ({ login }) => {
    const mark = `plugged-in-${login}`;
    const { seen } = await followUntil("log.kernel-follow", {}, mark, () => sh(`echo ${mark} >/dev/kmsg`));
    expect(seen.includes(mark)).toBe(login !== "user");
  });

  if (kind === "busybox")
    matrixCase("log.system-follow", async () => {
      // Earlier cases leave a log behind, in a file or in syslogd's ring, which outlives a daemon that was killed.
      await sh("rm -f /var/log/messages /var/log/syslog; syslogd -C16");
      await eventually("logread || :").toContain("syslogd started");
      await sh("killall syslogd");
      await eventually("logread 2>&1 || echo gone").toContain("gone");
      const { lacks } = await run("log.system-follow", { duration: "1s" });
      expect(lacks).toContain("keeps no system log");
    });
  else
    matrixCase("log.system-follow", async ({ login }) => {
      const mark = `followed-${login}`;
      // An ordinary user sees only their own entries.
      const log = () => sh(`${login === "user" ? "runuser -u debian " : ""}logger ${mark}`);
      expect((await followUntil("log.system-follow", {}, mark, log)).seen).toContain(mark);
      if (login !== "root") return;
      const own = await followUntil("log.system-follow", { service: "webui" }, "webui", () =>
        sh(`logger -t other ${mark}`),
      );
      expect([own.seen.includes("webui"), own.seen.includes(mark)]).toEqual([true, false]);
    });

  test("the logs go down to a priority, and the kernel's has dates where dmesg can", async () => {
    await sh("echo '<4>only-a-warning' >/dev/kmsg");
    expect((await run("log.kernel-errors", { level: "warn" })).text).toContain("only-a-warning");
    expect((await run("log.kernel-errors", { level: "err" })).text).not.toContain("only-a-warning");
    const dated = await run("log.kernel", { wall_clock: "true", lines: "1" });
    expect(dated.lacks ?? dated.stdout).toMatch(kind === "debian" ? /^\[\w{3} \w{3} .* \d{4}\] / : /util-linux/);
    if (kind === "busybox") return;
    await sh("logger -p user.crit grave; logger -p user.info trivial");
    await eventually("journalctl -n 20 2>/dev/null || logread 2>/dev/null || cat /var/log/messages").toContain(
      "trivial",
    );
    for (const since of [{}, { since: "10m" }]) {
      const errors = await output("log.system", { priority: "err", ...since });
      expect([errors.includes("grave"), errors.includes("trivial")]).toEqual([true, false]);
    }
  });

  matrixCase("log.set-console-level", async ({ login }) => {
    const before = await sh("cut -f 1 /proc/sys/kernel/printk");
    await forThisTest("echo 1 >/proc/sys/kernel/printk", `echo ${before} >/proc/sys/kernel/printk`);
    await run("log.set-console-level", { level: "2" });
    expect(await sh("cut -f 1 /proc/sys/kernel/printk")).toBe(login === "user" ? "1" : "2");
  });

  lackingCase([["log.previous-boot", "no log of the previous boot"]]);

  test("log.previous-boot and system.last-crash read pstore and the watchdog, as made-up files", async () => {
    await tree("/sys/fs", { "pstore/console-ramoops-0": "one\nKernel panic - not syncing: Fatal exception" });
    await tree("/sys/class/watchdog", { "watchdog0/bootstatus": "32" });
    expect(await output("log.previous-boot", { lines: "1" })).toMatch(/^Kernel panic.*\n$/);
    expect((await run("system.last-crash")).summary).toMatch(/^The watchdog reset the board\. .*Fatal exception$/);
  });
}

/** After all cases that read the boot's messages. */
export function logClearCases() {
  matrixCase("log.kernel-clear", async ({ login }) => {
    await sh("echo to-be-cleared >/dev/kmsg");
    await run("log.kernel-clear");
    expect((await sh("dmesg")).includes("to-be-cleared")).toBe(login === "user");
  });
}
