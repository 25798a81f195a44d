import { expect, test } from "vitest";
import { forThisTest, install, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";
import { lookPassed } from "./service";

export function serviceBootCases() {
  matrixCase("service.disable", async ({ login }) => {
    const disable = (service = "webui") => run("service.disable", { service });
    if (kind === "debian") {
      const wanted = "/etc/systemd/system/multi-user.target.wants";
      await forThisTest(":", `ln -sf /etc/systemd/system/webui.service ${wanted}`);
      await disable();
      return expect((await sh(`ls ${wanted}`)).includes("webui")).toBe(login === "user");
    }
    if (kind === "busybox") return expect((await disable()).lacks).toContain("Edit that file");
    if (kind === "yocto") {
      await forThisTest(":", "ln -s ../init.d/webui /etc/rc5.d/S50webui");
      expect(await disable()).toMatchObject(lookPassed);
      expect(await sh("ls /etc/rc5.d")).not.toContain("webui");
      return expect((await disable()).lacks).toBe("webui does not start at boot.");
    }
    await tree("/etc/init.d", { rcS: await sh("cat /etc/init.d/rcS"), S50app: '#!/bin/sh\necho "app $1"' });
    await sh("chmod +x /etc/init.d/*");
    for (const removed of ["its own script", "the script that enabling made"]) {
      expect(await disable("app"), removed).toMatchObject({ status: 0 });
      expect(await sh("sh /etc/init.d/rcS || :; ls /etc/init.d")).toBe("app\nrcS");
      await output("service.enable", { service: "app" });
      expect(await sh("sh /etc/init.d/rcS")).toBe("app start");
    }
  });

  matrixCase("service.failed", async () => {
    if (kind === "debian") {
      await forThisTest("systemd-run -q --wait -u doomed false || :", "systemctl reset-failed doomed");
      return expect(await output("service.failed")).toMatch(/doomed\.service +loaded +failed/);
    }
    await install({ "/etc/init.d/doomed": "#!/bin/sh\nPIDFILE=/var/run/doomed.pid", "/var/run/doomed.pid": "32000" });
    const { text } = await run("service.failed");
    expect(text).toContain("doomed has a PID file, but its process has gone.");
    expect(text).not.toContain("sensord");
    const running = (await run("service.list", { state: "running" })).text;
    expect([running?.includes("sensord"), running?.includes("doomed")]).toEqual([true, false]);
  });

  matrixCase(["service.timers", "service.boot-time"], async ({ login }) => {
    await tree("/etc/cron.d", { rotate: "# never\n*/5 * * * * root rotate-logs" });
    const { stdout } = await run("service.timers");
    expect([stdout.includes("rotate-logs"), stdout.includes("never")]).toEqual([true, false]);
    if (kind === "debian") expect(stdout).toContain("systemd-tmpfiles-clean.timer");
    const time = await run("service.boot-time", { count: "2" });
    if (kind === "debian")
      return expect(time.stdout, login).toMatch(/^Startup finished in .*\n.*\n(.*\d+m?s \S+\n){2}$/);
    const seconds = /([\d.]+)\] Run \S+ as init/.exec(await sh("dmesg | grep 'as init'"))![1];
    expect(time.summary).toContain(`The kernel took ${Number(seconds).toFixed(1)} s.`);
  });

  test("service.list shows those that start at boot", async () => {
    const { stdout, text = stdout } = await run("service.list", { state: "enabled" });
    expect(text).toContain(kind === "busybox" ? "/etc/init.d/rcS says" : "sensord");
  });

  if (kind !== "debian") {
    test("service.enable with now says that it takes two steps", async () => {
      expect((await run("service.enable", { service: "webui", now: "true" })).lacks).toContain("two steps");
    });
    return lackingCase([["service.reload-units", "does not run systemd"]]);
  }

  matrixCase("service.reload-units", async ({ login }) => {
    const file = "/etc/systemd/system/webui.service";
    await forThisTest(
      `cp ${file} /tmp/unit; printf '[Unit]\\nDescription=by ${login}\\n' >>${file}`,
      `mv /tmp/unit ${file}`,
    );
    await run("service.reload-units");
    expect((await sh("systemctl show -p Description webui")).endsWith(`by ${login}`)).toBe(login !== "user");
  });

  test("service.enable with now also starts it, and service.disable says when a unit cannot be", async () => {
    await sh("systemctl stop webui");
    expect(await run("service.enable", { service: "webui", now: "true" })).toMatchObject(lookPassed);
    expect(await output("service.list", { state: "running" })).toContain("webui.service");
    expect((await run("service.disable", { service: "systemd-journald" })).look?.message).toContain("still set");
  });
}
