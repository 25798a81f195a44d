import { expect, test } from "vitest";
import { eventually, forThisTest, install, isAlive, kind, only, output, run, runApart, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

/** By the board's own account: "" or "0" where the service has no process. */
export const pidOf = (name: string) =>
  sh(kind === "debian" ? `systemctl show --value -p MainPID ${name}` : `cat /var/run/${name}.pid 2>/dev/null || :`);

export const lookFailed = (cause: string) => ({
  status: 1,
  commandExitCode: 0,
  look: { state: "failed", message: expect.stringContaining(cause) },
});
export const lookPassed = { status: 0, look: { state: "passed" } };

/** In Buildroot's manner: no status, and a PID file that is named after the program. */
const initScript = (daemon: string) => `#!/bin/sh
DAEMON="${daemon}"
PIDFILE="/var/run/$DAEMON.pid"
case $1 in
  start) start-stop-daemon -S -b -m -p $PIDFILE -x /tmp/$DAEMON; echo OK;;
  stop) start-stop-daemon -K -q -p $PIDFILE; rm -f $PIDFILE; echo OK;;
  restart) $0 stop; $0 start;;
esac`;

function usualCommand(verb: string, service: string) {
  if (kind === "debian") return `systemctl ${verb} ${service}`;
  return expect.stringMatching(`^/etc/init.d/${kind === "buildroot" ? "S\\d\\d" : ""}${service} ${verb}$`);
}

export function serviceCases() {
  matrixCase("service.status", async () => {
    const { status, text, summary } = await run("service.status", { service: "webui" });
    expect([status, summary ?? text?.trim()]).toEqual([0, `webui is running (PID ${await pidOf("webui")}).`]);
    expect((await run("service.status", { service: "none" })).status).toBe(4);
  });

  matrixCase("service.list", async () => {
    const { stdout, text } = await run("service.list");
    if (kind === "debian") expect(stdout).toMatch(/^ +webui.service +loaded +active +running/m);
    else expect(text).toMatch(new RegExp(`^webui +running, PID ${await pidOf("webui")}$`, "m"));
  });

  matrixCase("service.restart", async ({ login }) => {
    const before = await pidOf("sensord");
    const result = await run("service.restart", { service: "sensord" });
    const after = await pidOf("sensord");
    if (login === "user") return expect([result.summary, after]).toEqual([expect.stringContaining("become"), before]);
    expect(result).toMatchObject({
      status: 0,
      command: login === "sudo" ? "sudo systemctl restart sensord" : usualCommand("restart", "sensord"),
      look: { state: "passed", message: `sensord is running (PID ${after}).` },
    });
    expect([await isAlive(before), await isAlive(after)]).toEqual([false, true]);
  });

  matrixCase(["service.stop", "service.start"], async ({ login }) => {
    const pid = await pidOf("webui");
    const stopped = await run("service.stop", { service: "webui" });
    expect(await isAlive(pid)).toBe(login === "user");
    if (login === "user") return expect((await run("service.start", { service: "webui" })).status).not.toBe(0);
    expect(stopped).toMatchObject(lookPassed);
    const { status, text, summary } = await run("service.status", { service: "webui" });
    expect([status, summary ?? text?.trim()]).toEqual([3, "webui is not running."]);
    if (kind !== "debian") expect((await run("service.list")).text).toMatch(/^webui +no process found$/m);
    expect(await run("service.start", { service: "webui" })).toMatchObject(lookPassed);
    expect(await isAlive(await pidOf("webui"))).toBe(true);
  });

  matrixCase("service.enable", async ({ login }) => {
    if (kind === "debian") {
      await forThisTest("rm /etc/systemd/system/*.wants/webui.service", "systemctl -q --no-reload enable webui");
      await run("service.enable", { service: "webui" });
      return expect(await sh("systemctl is-enabled webui || :")).toBe(login === "user" ? "disabled" : "enabled");
    }
    if (kind === "busybox")
      return expect((await run("service.enable", { service: "webui" })).summary).toContain("already names webui");
    if (kind === "yocto") {
      await sh("rm /etc/rc5.d/S50webui");
      await output("service.enable", { service: "webui" });
      await output("service.enable", { service: "webui" });
      return expect(await sh("readlink -f /etc/rc5.d/S*webui")).toBe("/etc/init.d/webui");
    }
    await tree("/etc/init.d", { rcS: await sh("cat /etc/init.d/rcS"), app: '#!/bin/sh\necho "${0##*/} $1"' });
    await output("service.enable", { service: "app" });
    await output("service.enable", { service: "app" });
    expect(await sh("sh /etc/init.d/rcS")).toBe("app start");
  });

  if (kind === "debian") unitCases();
  if (kind === "buildroot") scriptCases();
  if (kind === "busybox") oddScriptCases();
}

function unitCases() {
  test("the unit's process decides the result, whatever systemctl says", async () => {
    const units = {
      crash: "ExecStart=/bin/sh -c 'sleep 2; exit 1'",
      flapping: "ExecStart=/bin/sleep 2\nRestart=always",
      once: "Type=oneshot\nExecStart=/bin/true",
    };
    await tree(
      "/run/systemd/system",
      Object.fromEntries(Object.entries(units).map(([name, text]) => [`${name}.service`, `[Service]\n${text}`])),
    );
    await forThisTest(":", "systemctl stop flapping");
    expect(await run("service.start", { service: "crash" })).toMatchObject(lookFailed("crash did not stay up"));
    expect(await run("service.restart", { service: "flapping" })).toMatchObject(lookFailed("did not stay up"));
    expect(await run("service.start", { service: "once" })).toMatchObject(lookPassed);
    expect(await run("service.start", { service: "none" })).toMatchObject({ status: 5 });
  });
}

function scriptCases() {
  test("the process decides the result, whatever the script prints", async () => {
    await install({
      "/etc/init.d/S50hub": initScript("sensor-hub"),
      "/tmp/sensor-hub": "#!/bin/sh\nexec sleep 600",
      "/etc/init.d/S60crash": initScript("crash"),
      "/tmp/crash": "#!/bin/sh\nexec sleep 1",
      "/etc/init.d/S70deaf": initScript("deaf"),
      "/tmp/deaf": "#!/bin/sh\ntrap '' TERM; exec sleep 600",
      "/etc/init.d/S80idle": "#!/bin/sh\n# /var/run/deaf.pid\necho OK",
    });
    await forThisTest("/etc/init.d/S70deaf start; cp /var/run/deaf.pid /tmp", "rm -f /var/run/crash.pid");
    await eventually("cat /proc/$(cat /var/run/deaf.pid)/comm || :").toBe("sleep");
    const deaf = await pidOf("deaf");
    expect(
      await Promise.all([
        runApart("service.start", { service: "hub" }),
        runApart("service.start", { service: "crash" }),
        runApart("service.restart", { service: "idle" }),
      ]),
    ).toMatchObject([lookPassed, lookFailed("crash did not stay up"), lookFailed(`PID ${deaf} still runs.`)]);
    expect(await run("service.status", { service: "crash" })).toMatchObject({ status: 3 });
    expect(await run("service.stop", { service: "deaf" })).toMatchObject(lookFailed("deaf is still running"));
    await sh(`kill -9 ${deaf}`);
    const hub = await pidOf("sensor-hub");
    expect((await run("service.list")).text).toMatch(new RegExp(`^hub +running, PID ${hub}$`, "m"));
    expect(await run("service.stop", { service: "S50hub" })).toMatchObject(lookPassed);
    expect(await isAlive(hub)).toBe(false);
  });
}

function oddScriptCases() {
  test("a script with no daemon runs only when it is asked to", async () => {
    await tree("/tmp/t");
    await install({ "/etc/init.d/S40network": '#!/bin/sh\necho "$1" >>/tmp/t/calls; status=$?' });
    await output("service.list");
    expect(await run("service.status", { service: "network" })).toMatchObject({ status: 3 });
    expect(await run("service.start", { service: "network" })).toMatchObject(lookPassed);
    expect(await sh("cat /tmp/t/calls")).toBe("start");
  });

  test.each(["status", "start", "stop", "restart", "enable"])("service.%s knows what is no service", async (verb) => {
    for (const service of ["none", "rcS", "web*"]) {
      expect(await run(`service.${verb}`, { service })).toEqual(only(`No service is named ${service}.`, 4));
    }
  });

  test("service.enable does not edit a board's own boot script", async () => {
    await install({ "/etc/init.d/web": "#!/bin/sh" });
    expect((await run("service.enable", { service: "web" })).lacks).toContain("add web to its boot script");
  });
}
