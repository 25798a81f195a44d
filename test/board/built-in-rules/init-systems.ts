import { expect, test } from "vitest";
import { forThisTest, install, isAlive, kind, only, output, run, runApart, sh, standIn, tree } from "./bench";
import { lookFailed, lookPassed } from "./service";

async function pretendProcd() {
  await tree("/run");
  await install({ "/sbin/procd": "", "/usr/bin/ubus": standIn("ubus") });
}

export function initSystemCases() {
  if (kind === "busybox") procdCases();
  if (kind === "debian") debianCases();
}

function procdCases() {
  test("procd, as a stand-in: services start, stay up, stop and are enabled", async () => {
    await pretendProcd();
    await install(
      Object.fromEntries(["app", "db", "crash"].map((name) => [`/etc/init.d/${name}`, standIn("procd-service")])),
    );
    const started = await Promise.all([
      runApart("service.start", { service: "app" }),
      runApart("service.restart", { service: "db" }),
      runApart("service.start", { service: "crash" }),
      run("service.start", { service: "none" }),
    ]);
    const unknown = only("No service is named none.", 4);
    expect(started).toMatchObject([lookPassed, lookPassed, lookFailed("did not stay up"), unknown]);
    const pid = await sh("cat /run/app.instance");
    expect((await run("service.status", { service: "app" })).text).toBe(`app is running (PID ${pid}).\n`);
    for (const service of ["app", "db"]) await output("service.stop", { service });
    expect(await isAlive(pid)).toBe(false);
    expect(await run("service.status", { service: "app" })).toMatchObject({ status: 3 });
    expect(await run("service.enable", { service: "app" })).toMatchObject(lookPassed);
    expect(await sh("ls /run/app.*")).toBe("/run/app.enabled");
    expect(await run("service.disable", { service: "app" })).toMatchObject(lookPassed);
    expect(await sh("ls /run")).not.toContain("app.enabled");
  });

  test("procd: net.dns shows the servers behind dnsmasq", async () => {
    await pretendProcd();
    await tree("/tmp/resolv.conf.d", { "resolv.conf.auto": "# wan\nnameserver 192.0.2.53" });
    expect(await output("net.dns")).toContain("nameserver 192.0.2.53");
  });
}

const openRcScript = (seconds: number) => `#!/sbin/openrc-run
command=/bin/sleep
command_args=${seconds}
command_background=true
pidfile="/run/\${RC_SVCNAME}.pid"`;

/** Debian then looks like a board with SysVinit, to Boardsay and to its own tools. */
const hideSystemd = () =>
  forThisTest("mv /run/systemd/system /run/systemd/hidden", "mv /run/systemd/hidden /run/systemd/system");

function debianCases() {
  test("SysVinit: update-rc.d enables a service", async () => {
    const header = [
      "BEGIN INIT INFO",
      "Provides: app",
      "Default-Start: 2 3 4 5",
      "Default-Stop: 0 1 6",
      "END INIT INFO",
    ];
    await install({
      "/etc/init.d/app": `#!/bin/sh\n${header.map((line) => (line.includes(":") ? "# " : "### ") + line).join("\n")}`,
    });
    await forThisTest(":", "rm -f /etc/rc?.d/*app");
    await hideSystemd();
    expect(await run("service.enable", { service: "app" })).toMatchObject(lookPassed);
    expect(await sh("readlink /etc/rc3.d/S*app")).toBe("../init.d/app");
    expect(await run("service.disable", { service: "app" })).toMatchObject(lookPassed);
    expect(await sh("ls /etc/rc3.d")).toMatch(/^K\d\dapp$/m);
  });

  // Debian's own OpenRC manages these services. It is not PID 1 here, and on most boards that use it, it is not either.
  test("OpenRC: services start, stay up, stop and are enabled", async () => {
    await forThisTest(
      `for deb in /opt/openrc/*.deb; do dpkg --fsys-tarfile $deb | tar -x -C / --keep-directory-symlink; done
      mkdir -p /run/openrc /etc/runlevels/default; echo default >/run/openrc/softlevel`,
      "rm -r /run/openrc",
    );
    await hideSystemd();
    await tree("/etc/init.d", { app: openRcScript(600), crash: openRcScript(2) });
    await sh("chmod +x /etc/init.d/*; openrc default");
    const start = await run("service.start", { service: "app" });
    expect(start, start.stderr).toMatchObject({ ...lookPassed, command: "rc-service app start" });
    const first = await sh("cat /run/app.pid");
    expect(
      await Promise.all([
        runApart("service.restart", { service: "app" }),
        runApart("service.start", { service: "crash" }),
        run("service.start", { service: "none" }),
      ]),
    ).toMatchObject([lookPassed, lookFailed("did not stay up"), only("No service is named none.", 4)]);
    const second = await sh("cat /run/app.pid");
    expect([await isAlive(first), await isAlive(second)]).toEqual([false, true]);
    expect(await run("service.status", { service: "app" })).toMatchObject({ status: 0, summary: "app is running." });
    expect(await run("service.status", { service: "crash" })).toMatchObject({ status: 3 });
    expect(await run("service.list")).toMatchObject({
      stdout: expect.stringMatching(/^ app +\[ +started/m),
      summary: expect.stringContaining("gone: crash."),
    });
    await output("service.enable", { service: "app" });
    expect(await sh("ls /etc/runlevels/default")).toMatch(/^app$/m);
    expect(await output("service.list", { state: "enabled" })).toMatch(/^ +app \| +default/m);
    expect(await output("service.list", { state: "running" })).toMatch(/^ app +\[ +started/m);
    await output("service.disable", { service: "app" });
    expect(await sh("ls /etc/runlevels/default")).not.toMatch(/^app$/m);
    expect(await run("service.stop", { service: "app" })).toMatchObject(lookPassed);
    expect(await isAlive(second)).toBe(false);
  });
}
