import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newWatcher } from "../../agent-core/composition/watcher";
import { ask } from "../rig/ask";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";
import { webServer } from "../rig/web-server";

let board;
beforeAll(async () => void (board = await startBoard()));
afterAll(() => board.stop());

const rules = [
  { id: "spool.clear", keywords: ["clear spool"], command: "rm -f /spool/*", risk: "change" },
  { id: "stall", keywords: ["stall"], command: "sleep 60", risk: "change", timeoutSeconds: 1 },
  { id: "slow", keywords: ["slow"], command: "touch /tmp/slow; sleep 100", risk: "read", timeoutSeconds: 110 },
];
const args = { service: "webui" };
const service = { id: "webui", rule: "service.status", args, repair: { rule: "service.restart", args } };

async function watching(...watches) {
  const hook = await webServer();
  const project = scratchProject(
    {
      ".boardsay/app.rules.json": { rules },
      ".boardsay/project.json": {
        boards: { evk: board.ssh, uart: board.serial, gone: { link: "serial", path: `${board.folder}/unplugged` } },
        watches: watches.map((watch) => ({ board: "evk", schedule: "* * * * *", notify: ["team"], ...watch })),
        notifiers: { team: { kind: "webhook", urlEnv: "HOOK" } },
      },
    },
    { HOOK: hook.url, BOARDSAY_TRUST: "1", BOARD_PASSWORD: board.password },
  );
  const session = project.session();
  const watcher = newWatcher(session);
  onTestFinished(() => watcher.close());
  for (const watch of watcher.watches) watcher.store(watch).grant();
  return {
    ...project,
    session,
    watcher,
    check: () => watcher.check(watcher.watches[0]),
    once: () => project.cli(["watch", "--once", "--json", "--accept-new-host-key"]),
    told: () => hook.requests.map(({ body }) => `${body.watch} ${body.event}`),
  };
}

const kill = () => board.sh("p=$(cat /var/run/webui.pid); kill -9 $p; while [ -d /proc/$p ]; do :; done");

test("a killed service and a full folder: one alert each, a repair, and a recovery", async () => {
  await board.sh("mkdir /spool && mount -t tmpfs -o size=1m none /spool");
  const disk = { id: "spool", rule: "disk.usage", when: { above: 90, number: "/spool" }, repair: "spool.clear" };
  const { once, told, watcher, session } = await watching(service, disk);
  expect((await once()).status).toBe(0);
  await kill();
  await board.sh("head -c 1000000 /dev/zero >/spool/core");
  expect((await once()).status).toBe(1);
  expect((await once()).status).toBe(0);
  expect(told().sort()).toEqual(["spool alert", "spool recovery", "webui alert", "webui recovery"]);
  expect(await board.sh("ls /spool; /etc/init.d/webui status")).toBe("webui is running\n");
  expect(watcher.store(watcher.watches[1]).read().series.lines).toContainEqual({
    name: "/spool",
    unit: "%",
    values: [0, 96, 0],
  });
  const journalled = session.journal
    .latest({ root: session.project.root }, 20)
    // An alert has an entry too, with no step.
    .filter(({ steps }) => steps.length > 0)
    .map(({ steps, approval }) => `${steps[0].rule} ${approval}`);
  expect(journalled.sort()).toEqual(["service.restart grant", "spool.clear grant"]);
});

test("a service that keeps dying ends in a repair-loop report, until a person resumes", async () => {
  const { check, told, cli } = await watching(service);
  for (let death = 0; death < 3; death++) {
    await kill();
    expect((await check()).repair).toMatch(/Exit 0/);
    await check();
  }
  await kill();
  for (let times = 0; times < 2; times++)
    expect(await check()).toMatchObject({ repair: undefined, repairsStopped: true });
  expect(told()).toEqual(["webui alert", "webui recovery", "webui alert", "webui repair-loop"]);
  await cli(["watch", "--resume", "webui"]);
  expect((await check()).repair).toMatch(/Exit 0/);
});

test("one repair with an unknown outcome is the last", async () => {
  const { check, told } = await watching({ ...service, args: { service: "none" }, repair: "stall" });
  await check();
  expect((await check()).repair).toBeUndefined();
  expect(told()).toEqual(["webui alert", "webui repair-loop"]);
});

test.each(["evk", "uart"])("on %s, a person does not wait behind a check", async (name) => {
  const { check, session, told } = await watching({ id: "slow", rule: "slow", board: name });
  await board.sh("rm -f /tmp/slow");
  const checking = check();
  await expect.poll(() => board.sh("ls /tmp"), { timeout: 60_000 }).toContain("slow");
  const patience = AbortSignal.timeout(60_000);
  expect(await ask(session, { request: "uptime", board: name }, { signal: patience })).toMatchObject({ exitCode: 0 });
  if (name === "uart") expect((await checking).status).toBe("skipped");
  expect(told()).toEqual([]);
});

test("a watch stays off a console that a person types in, or has disconnected", async () => {
  const { check, session } = await watching({ id: "up", rule: "system.uptime", board: "uart" });
  expect((await check()).status).toBe("ok");
  await session.board("uart").disconnect();
  expect([(await check()).status, session.board("uart").port.isOpen]).toEqual(["skipped", false]);
  await session.board("uart").connect();
  expect((await check()).status).toBe("ok");
  session.board("uart").port.noteTyping();
  expect((await check()).status).toBe("skipped");
});

test("a board that does not answer is told of once", async () => {
  const { check, told } = await watching({
    id: "up",
    rule: "system.uptime",
    board: "gone",
    when: { unreachable: true },
  });
  await check();
  expect([(await check()).cause, told()]).toEqual(["unreachable", ["up alert"]]);
});

test("a reboot is told of only where nobody asked for it", async () => {
  const { check, session, told } = await watching({
    id: "up",
    rule: "system.uptime",
    board: "uart",
    when: { rebooted: true },
  });
  await check();
  expect(await ask(session, { request: "reboot", board: "uart" })).toMatchObject({ kind: "rebooted" });
  expect((await check()).status).toBe("ok");
  const bootId = () => board.sh("cat /proc/sys/kernel/random/boot_id");
  const before = await bootId();
  await board.sh("reboot").catch(() => "The board may go down before ssh has its status.");
  await expect.poll(() => bootId().catch(() => before), { timeout: 90_000 }).not.toBe(before);
  expect([(await check()).cause, told()]).toEqual(["rebooted", ["up alert"]]);
}, 240_000);
