import { expect, test } from "vitest";
import { background, eventually, failure, install, isAlive, kind, only, output, run, runApart, sh } from "./bench";
import { matrixCase } from "./matrix";
import { lookFailed, pidOf } from "./service";

// With no child, so that no second process has the script's name for a moment.
const WAITS = "#!/bin/sh\nread -r line <>/tmp/never";

async function waiting(...names: string[]) {
  await sh("[ -p /tmp/never ] || mkfifo /tmp/never");
  await install(Object.fromEntries(names.map((name) => [`/tmp/${name}`, WAITS])));
}

export function processCases() {
  matrixCase("process.list", async () => {
    const { table } = await run("process.list");
    const row = { pid: Number(await pidOf("sensord")), user: "root", command: expect.stringContaining("sensord") };
    expect(table?.rows).toContainEqual(expect.objectContaining(row));
  });

  matrixCase(["process.find", "process.kill"], async () => {
    await waiting("camera-streaming-server");
    const pid = await background("/tmp/camera-streaming-server front-door");
    for (const name of ["streaming-server", pid]) {
      const lines = (await output("process.find", { name })).match(/^ *\d.*/gm);
      expect(lines).toEqual([expect.stringMatching(`^ *${pid} .*camera-streaming-server front-door`)]);
    }
    expect(await run("process.find", { name: "front-door" })).toEqual(only("No process matches front-door."));
    expect(await run("process.kill", { process: "camera-streaming-server" })).toMatchObject({
      command: `kill ${pid}`,
      look: { state: "passed", message: `Ended PID ${pid}.` },
    });
    expect(await isAlive(pid)).toBe(false);
  });

  matrixCase(["program.list", "program.stop"], async () => {
    await waiting("collector");
    const pid = (await sh("/tmp/collector -v </dev/null >/tmp/collector.out 2>&1 & echo $!")).trim();
    await eventually(`cat /proc/${pid}/comm`).toBe("collector");
    expect((await run("program.list")).text).toContain(`${pid}  /bin/sh /tmp/collector -v > /tmp/collector.out`);
    expect(await run("program.stop", { program: "/tmp/collector" })).toMatchObject({ command: `kill ${pid}` });
    expect(await isAlive(pid)).toBe(false);
  });

  if (kind !== "busybox") return;

  test("process.kill takes whole names only, however long, and scripts given to a shell", async () => {
    const names = ["collector-daemon-one", "collector-daemon-two", "job.sh", "my app"];
    await waiting(...names);
    const pids = [
      await background("/tmp/collector-daemon-one"),
      await background("/tmp/collector-daemon-two"),
      await background("sh -e /tmp/job.sh"),
      await background("'/tmp/my app'"),
    ];
    const viewer = await background("tail -f /tmp/job.sh");
    for (const process of ["collector", "collector-daemo", "job*"]) {
      expect(await run("process.kill", { process })).toMatchObject(failure("No other process"));
    }
    for (const [i, process] of names.entries()) {
      expect((await run("process.kill", { process })).look?.message).toBe(`Ended PID ${pids[i]}.`);
      expect(await isAlive(pids[i]!)).toBe(false);
    }
    expect(await runApart("process.kill", { process: viewer }, "user")).toMatchObject(failure("not permitted"));
    expect((await run("process.kill", { process: viewer, signal: "15" })).look?.message).toBe(`Ended PID ${viewer}.`);
  });

  test.each(["0", "1", "init"])("process.kill refuses %s", async (process) => {
    expect(await run("process.kill", { process })).toEqual(only("PID 0 and PID 1 are never killed."));
  });

  test("process.kill says when the process survived, and sends the signal that was asked for", async () => {
    await install({ "/tmp/stubborn": "#!/bin/sh\ntrap '' TERM; exec sleep 600" });
    const pid = await background("/tmp/stubborn");
    await eventually(`cat /proc/${pid}/comm`).toBe("sleep");
    expect(await run("process.kill", { process: pid })).toMatchObject(lookFailed(`PID ${pid} is still running 5 s`));
    expect(await run("process.kill", { process: pid, signal: "stop" })).toMatchObject({ status: 0 });
    await eventually(`grep State /proc/${pid}/status`).toContain("stopped");
    expect(await run("process.kill", { process: pid, signal: "9" })).toMatchObject({
      status: 0,
      command: `kill -9 ${pid}`,
    });
    expect(await isAlive(pid)).toBe(false);
  });
}
