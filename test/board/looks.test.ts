// Probes, parsers and looks from the command line's side, on Buildroot's board.
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

let qemu: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => {
  qemu = await startBoard("buildroot");
  await qemu.sh(`printf '#!/bin/sh\\nsleep 1 & echo $! >/var/run/crash.pid; echo OK\\n' >/etc/init.d/S60crash
    chmod +x /etc/init.d/S60crash`);
});
afterAll(() => qemu?.stop());

function bench({ rules = [], watches = [], env = {} } = {}) {
  const project = scratchProject(
    { "~/project.json": { boards: { evk: qemu.ssh }, watches }, "~/a.rules.json": { rules } },
    env,
  );
  const flags = ["--yes", "--accept-new-host-key"];
  return { ...project, run: (...args: string[]) => project.cli(["run", ...flags, ...args]), flags };
}

test("a service that dies after its script said OK fails the run, and the routine goes no further", async () => {
  const steps = [{ rule: "service.start", args: { service: "crash" } }, { rule: "system.uptime" }];
  const { status, json } = await bench({ rules: [{ id: "go", keywords: ["go"], steps }] }).run(
    "--json",
    "--rule",
    "go",
  );
  expect(status).toBe(1);
  expect(json.results).toMatchObject([
    {
      command: "/etc/init.d/S60crash start",
      stdout: "OK\n",
      exitCode: 1,
      commandExitCode: 0,
      look: { state: "failed" },
    },
  ]);
});

test("a pipe gets the script's own output, and the look is told apart from it", async () => {
  const { status, stdout, stderr } = await bench().run("restart sensord");
  const pid = (await qemu.sh("cat /var/run/sensord.pid")).trim();
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Stopping sensord: OK\nStarting sensord: OK\n$/)]);
  expect(stderr).toContain(`sensord is running (PID ${pid}).`);
});

test("a step whose command depends on the step before it still runs", async () => {
  const steps = ["start", "status"].map((verb) => ({ rule: `service.${verb}`, args: { service: "webui" } }));
  await qemu.sh("/etc/init.d/S*webui stop");
  const { status, json } = await bench({ rules: [{ id: "go", keywords: ["go"], steps }] }).run(
    "--json",
    "--rule",
    "go",
  );
  expect([status, json.results.map(({ rule }) => rule)]).toEqual([0, ["service.start", "service.status"]]);
});

test("a service that is not there has the status that it always had, and a sentence in the person's language", async () => {
  const { status, stdout, stderr } = await bench({ env: { LANG: "zh_CN.UTF-8" } }).run(
    "--rule",
    "service.status",
    "--arg",
    "service=none",
  );
  expect([status, stdout, stderr]).toEqual([4, "", expect.stringContaining("没有名为 none 的服务")]);
});

test.each(["C", "zh_CN.UTF-8"])(
  "with LANG=%s, a watch's pattern finds the words that the rule always said",
  async (LANG) => {
    const watch = { id: "up", rule: "service.status", args: { service: "crash" }, schedule: "* * * * *" };
    const project = bench({ watches: [{ ...watch, when: { output: "crash is not running" } }], env: { LANG } });
    const { json } = await project.cli(["watch", "--once", "--json", ...project.flags]);
    expect(JSON.stringify(json)).toContain('"cause":"condition"');
  },
);
