import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { comparisonsOf } from "../../agent-core/request/comparisons";
import { learnAddresses } from "../../agent-core/request/learn-address";
import { approve, ask, askAll, prepare } from "../rig/ask";
import { deployProject, deploySettings } from "../rig/deploy-project";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

let qemu;
beforeAll(async () => void (qemu = await startBoard()));
afterAll(() => qemu?.stop());

function bench(settings = {}, files = {}) {
  const all = { ".boardsay/project.json": { boards: { evk: qemu.ssh }, ...settings }, ...files };
  const project = scratchProject(all, { BOARD_PASSWORD: "board", BOARDSAY_TRUST: "1" });
  return { ...project, session: project.session(), anotherSession: project.session };
}

/** A port that takes connections and never says a word, or with `closed` refuses them. */
async function deadBoard(closed = false) {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  if (closed) server.close();
  else onTestFinished(() => void server.close());
  return { ...qemu.ssh, port };
}

describe("files", () => {
  test("an upload makes its folder, and the card warns of RAM and of a CRLF shebang", async () => {
    const { session } = bench({}, { "build/app": "#!/bin/sh\r\necho hi\r\n" });
    const shown = await prepare(session, "put build/app in /data/bin");
    const { steps } = shown;
    expect(steps).toMatchObject([{ kind: "upload", command: "build/app → evk:/data/bin/app", risk: "change" }]);
    expect(steps[0].notes.join()).toMatch(/CRLF.*will be made.*in RAM/);
    await approve(shown);
    expect(await qemu.sh("cat /data/bin/app")).toBe("#!/bin/sh\r\necho hi\r\n");
  });

  test("a download lands in downloads/, and is confirmed if it would replace a file", async () => {
    const { session, workspace } = bench({ policy: { read: "auto" } });
    const request = "把 /data/logs/测试日志.log 下载下来";
    expect(session.plan(request).steps[0].auto).toBe(true);
    await ask(session, request);
    expect(readFileSync(join(workspace, "downloads/测试日志.log"), "utf8")).toBe("温度正常\n");
    expect(session.plan(request).steps[0].auto).toBe(false);
  });

  test.each([
    ["file.upload", "../outside", "/tmp"],
    ["file.upload", "way-out/passwd", "/tmp"],
    ["file.upload", "keys/id_rsa", "/tmp"],
    ["file.upload", "a.txt", "/etc/a.txt"],
    ["file.download", "/etc/shadow", "downloads/"],
    ["file.download", "/etc/passwd", ".git/hooks/pre-commit"],
    ["file.download", "/etc/passwd", ".Boardsay/x.rules.json"],
    ["file.download", "/etc/passwd", "src/main.c"],
    ["file.download", "/etc/passwd", "dangling"],
  ])("%s from %s to %s is refused by the path gate", async (rule, source, target) => {
    const { session, workspace } = bench({ workspace: { readOnly: ["src"] } }, { "a.txt": "a" });
    symlinkSync("/etc", join(workspace, "way-out"));
    symlinkSync("../not-there-yet", join(workspace, "dangling"));
    const { steps } = await prepare(session, { request: "", steps: [{ rule, args: { source, target } }] });
    expect(steps[0].refusal?.gate).toBe("path");
  });

  test("a pattern is expanded on the board, and only the list that was confirmed is deleted", async () => {
    await qemu.sh("mkdir /tmp/g; cd /tmp/g; touch a.1 'b c.1' keep.2");
    const { session } = bench();
    const shown = await prepare(session, "delete /tmp/g/*.1");
    expect(shown.steps[0].command).toBe("rm /tmp/g/a.1 '/tmp/g/b c.1'");
    await qemu.sh("touch /tmp/g/late.1");
    const { results, again } = await approve(shown);
    expect(results).toEqual([]);
    await approve(again);
    expect(await qemu.sh("ls /tmp/g; ln -s /etc/shadow /tmp/g/trap.1")).toBe("keep.2\n");
    for (const request of ["delete /tmp/g/*.1", "delete /tmp/g/*.none"])
      expect((await prepare(session, request)).steps[0].refusal?.gate).toBe("path");
  });

  test("a followed log streams only the lines with the text, or all", async () => {
    const { session } = bench();
    for (const [request, first] of [
      ["follow /data/logs/app.log for ERROR", /^ERROR i2c/],
      ["tail -f /data/logs/app.log", /^INFO/],
    ]) {
      const stop = new AbortController();
      const result = await ask(session, request, {
        signal: stop.signal,
        onStep: () => ({ stdout: () => stop.abort() }),
      });
      expect(result).toMatchObject({ kind: "cancelled", stdout: expect.stringMatching(first) });
    }
  });
});

describe("routines", () => {
  test("one that fails goes on after a restart, and repeats no finished step", async () => {
    const files = deployProject("1.1");
    files.Makefile = files.Makefile.replace("\tchmod", "\techo built >>builds\n\tchmod");
    const { session, anotherSession, workspace } = bench(deploySettings, files);
    await qemu.sh("chmod -x /etc/init.d/sensord");
    expect((await askAll(session, "部署")).map(({ exitCode }) => exitCode)).toEqual([0, 0, 126]);
    await qemu.sh("chmod +x /etc/init.d/sensord");

    const later = anotherSession();
    const [{ id: entry }] = later.journal.latest({ root: workspace }, 1);
    expect(await askAll(later, { kind: "resume" })).toMatchObject([
      { rule: "service.restart" },
      { stdout: "sensord version 1.1\n" },
    ]);
    expect(readFileSync(join(workspace, "builds"), "utf8")).toBe("built\n");
    await expect(prepare(later, { kind: "resume", entry })).rejects.toThrow(/No unfinished step/);
  });

  test.each([
    ["an old line does not count", "echo other >>/tmp/w.log", "timeout", 3],
    ["a line in a log that was emptied does", "echo ready again >/tmp/w.log", "exited", 200],
  ])("in a wait, %s", async (_, command, kind, timeoutSeconds) => {
    await qemu.sh("echo 'ready, long ago' >/tmp/w.log");
    const rules = [
      { id: "poke", keywords: ["poke"], command },
      { id: "await", keywords: ["await"], wait: { file: "/tmp/w.log", text: "ready" }, timeoutSeconds },
    ];
    const { session } = bench({}, { ".boardsay/a.rules.json": { rules } });
    expect(await ask(session, "poke, then await")).toMatchObject({ rule: "await", kind });
  });

  test("the serial port is free for the flasher, and is taken back", async () => {
    const tasks = {
      flash: { command: `flock -n ${qemu.serial.path} echo flashed` },
      size: { command: `flock -n ${qemu.serial.path} true` },
    };
    const { session } = bench({ boards: { evk: qemu.serial }, tasks });
    await ask(session, "uptime");
    expect(await ask(session, "make size")).toMatchObject({ exitCode: 1 });
    expect(await ask(session, "flash the board")).toMatchObject({ exitCode: 0, stdout: "flashed\n" });
    await expect.poll(() => session.board("evk").state, { timeout: 30_000 }).toBe("connected");
  });
});

describe("many boards", () => {
  test("a silent board delays no other, and one table marks the differences", async () => {
    const { session } = bench({
      boards: { mute: await deadBoard(), gone: await deadBoard(true), a: qemu.ssh, b: qemu.serial },
    });
    const stop = new AbortController();
    const run = { results: [], failures: [] };
    const options = {
      signal: stop.signal,
      onFailure: (one) => run.failures.push(one),
      onResult: (one) => run.results.push(one) === 2 && stop.abort(),
    };
    const proposal = await prepare(session, "check memory on all boards", options);
    await approve(proposal);
    expect(proposal.machine.state).toMatchObject({ kind: "interrupted", cause: "stopped" });
    expect(run.failures).toMatchObject([{ board: "gone", error: { code: "connect" } }]);
    const { boards, rows } = comparisonsOf(proposal, run).get(0);
    expect(boards).toEqual(["mute", "gone", "a", "b"]);
    expect(rows[0].differs).toEqual([true, true, false, false]);
    expect(rows[1]).toMatchObject({
      name: "Mem percent",
      cells: ["", "", expect.stringMatching(/%$/), expect.stringMatching(/%$/)],
    });
  });

  test("a step for one group does not start after the step for another has failed", async () => {
    const { cli } = bench({ boards: { a: qemu.ssh, b: qemu.ssh }, groups: { servers: ["a"], clients: ["b"] } });
    const request = "restart nginx on servers, then restart sensord on clients";
    const { json } = await cli(["run", "--json", "--yes", "--accept-new-host-key", request]);
    expect([json.steps.length, json.results.map(({ board }) => board)]).toEqual([2, ["a"]]);
  });

  test("a board that denies the step is left out, and the command line says so", async () => {
    const boards = { a: qemu.ssh, b: { ...qemu.ssh, policy: { change: "deny" } } };
    const { cli } = bench({ boards, groups: { rack: ["a", "b"] } });
    const { json, status } = await cli([
      "run",
      "--json",
      "--yes",
      "--accept-new-host-key",
      "copy /etc/passwd to /tmp/h on rack",
    ]);
    expect([status, json.results, json.failures]).toMatchObject([125, [{ board: "a", exitCode: 0 }], [{ board: "b" }]]);
  });

  test("a board and its fallback count as one, under the stricter policy, and the console tells the address", async () => {
    const boards = {
      evk: { ...(await deadBoard(true)), fallback: "uart" },
      uart: { ...qemu.serial, policy: { destructive: "deny" } },
    };
    const { session } = bench({ boards });
    expect(session.plan("uptime on all boards").steps.map(({ board }) => board)).toEqual(["evk"]);
    expect(session.plan("reboot").steps[0]).toMatchObject({ board: "evk", refusal: { gate: "policy" } });
    await expect(prepare(session, "uptime")).rejects.toMatchObject({ code: "connect", fallback: "uart" });
    expect(await learnAddresses(session, "evk")).toEqual(["10.0.2.15"]);
  });
});

describe("results", () => {
  test.each([
    ["disk usage", { mount: "/", percent: expect.any(Number), size: expect.any(Number) }],
    ["memory", { name: "Mem", size: expect.any(Number) }],
    ["list processes", { pid: 1, command: expect.stringContaining("init"), user: "root" }],
    ["show the ip address", { interface: "eth0", address: "10.0.2.15/24", state: "up" }],
    ["listening ports", { port: 22, protocol: "tcp" }],
  ])("BusyBox's answer to %s is a table", async (request, row) => {
    expect((await ask(bench().session, request)).table.rows).toContainEqual(expect.objectContaining(row));
  });

  test("a plot prints CSV until it is stopped", async () => {
    const { start } = bench();
    const { child, printed, done } = start(["run", "--yes", "--accept-new-host-key", "plot memory"]);
    await expect.poll(() => printed().split("\n").length, { timeout: 60_000 }).toBeGreaterThan(3);
    child.kill("SIGINT");
    expect((await done).stdout).toMatch(/^"time","[^"]*%[^"]*"\r\n("20[^"]+Z",[\d.]+\r\n){2,}$/);
  });
});

test("a step that was running at a kill -9 has an unknown outcome in the journal", async () => {
  const rules = [{ id: "linger", keywords: ["linger"], command: "echo begun; sleep 20" }];
  const { start, cli, userFolder } = bench({}, { ".boardsay/a.rules.json": { rules } });
  const { child, printed, done } = start(["run", "--yes", "--accept-new-host-key", "uptime, then linger"]);
  await expect.poll(printed, { timeout: 60_000 }).toContain("begun");
  child.kill("SIGKILL");
  await done;
  expect(existsSync(join(userFolder, "journal"))).toBe(true);
  expect((await cli(["history", "linger"])).stdout).toMatch(/system.uptime {2}Exit 0[^]*linger {2}Outcome unknown/);
  expect((await cli(["resume", "--json"])).json).toMatchObject({
    steps: [{ rule: "linger" }],
    error: { code: "unconfirmed" },
  });
});
