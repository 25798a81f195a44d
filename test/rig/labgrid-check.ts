// The built program against a real labgrid coordinator and exporter, with the emulated board as their one place.
// It needs labgrid 25 or later in PATH, which no Debian 12 package has:  npm run build && npx tsx test/rig/labgrid-check.ts
import assert from "node:assert/strict";
import { exec, execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startSwitchedBoard } from "./switched-board";

async function listening(server: ReturnType<typeof createServer>) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function main() {
  const board = await startSwitchedBoard();
  const cwd = board.folder;
  const relay = createServer((request, response) =>
    request.url!.endsWith("/1")
      ? exec(board.power, () => response.end())
      : void board.freeze().then(() => response.end()),
  );
  const spare = createServer();
  const [relayPort, coordinator] = [await listening(relay), `127.0.0.1:${await listening(spare)}`];
  await once(spare.close(), "close");
  const env = {
    ...{ PATH: process.env.PATH, HOME: cwd, LG_COORDINATOR: coordinator, LG_HOSTNAME: "desk", LG_USERNAME: "anna" },
    ...{ BOARD_PASSWORD: board.password, BOARDSAY_TRUST: "1", BOARDSAY_HOME: join(cwd, "home") },
  };
  const run = (program: string, args: string[], more = {}) =>
    new Promise<{ status: unknown; text: string }>((done) =>
      execFile(program, args, { cwd, env: { ...env, ...more } }, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, text: stdout + stderr }),
      ),
    );
  const client = (args: string, more = {}) => run("labgrid-client", ["-p", "evk-1", ...args.split(" ")], more);
  const holder = async () => /^ {2}acquired: (.*)/m.exec((await client("show")).text)![1];
  async function boardsay(args: string[], status: number, said: RegExp) {
    const flags = ["--yes", "--allow-destructive", "--accept-new-host-key"];
    const done = await run(process.execPath, [resolve("dist/cli.js"), ...args, ...flags]);
    console.log(`$ boardsay ${args.join(" ")}\n${done.text}`);
    assert.equal(done.status, status);
    assert.match(done.text, said);
  }
  const until = async (holds: () => Promise<boolean>) => {
    for (let tries = 0; !(await holds()); tries++) assert(tries < (await sleep(500, 120)));
  };

  const write = (name: string, value: object) => writeFileSync(join(cwd, name), JSON.stringify(value, null, 2));
  mkdirSync(join(cwd, ".boardsay"));
  write("exporter.yaml", {
    evk: {
      RawSerialPort: { port: board.serial.path, speed: 115200 },
      NetworkService: { address: "127.0.0.1", port: board.ssh.port, username: "root" },
      NetworkPowerPort: { model: "simplerest", host: `http://127.0.0.1:${relayPort}/{index}/{value}`, index: 0 },
    },
  });
  write(".boardsay/project.json", {
    boards: {
      farm: {
        link: "labgrid-ssh",
        place: "evk-1",
        coordinator,
        identityFile: board.ssh.identityFile,
        fallback: "uart",
      },
      uart: { link: "labgrid", place: "evk-1", coordinator, passwordEnv: "BOARD_PASSWORD" },
      partial: { link: "labgrid", place: "evk", coordinator },
    },
    tasks: { holder: { command: "labgrid-client -p evk-1 show" } },
  });
  const held = { rule: "build.target", args: { target: "holder" }, expect: { contains: "acquired: desk/anna" } };
  const steps = [{ rule: "power.cycle" }, held, { rule: "system.reboot" }, held, { rule: "system.uptime" }];
  write(".boardsay/farm.rules.json", { rules: [{ id: "cold", keywords: ["cold test"], test: true, steps }] });

  const servers: ChildProcess[] = [];
  const serve = (program: string, ...args: string[]) =>
    servers.push(spawn(program, args, { cwd, env, stdio: "ignore" }));
  try {
    serve("labgrid-coordinator", "-l", coordinator);
    await until(async () => (await client("create")).status === 0);
    serve("labgrid-exporter", "-c", coordinator, "-n", "rack", "--hostname", "127.0.0.1", "exporter.yaml");
    await client("add-match rack/evk/*");
    await until(async () => (await client("show")).text.split("Matching resource").length === 4);
    console.log((await client("show")).text);

    await boardsay(["run", "--board", "uart", "uptime"], 0, /load average/);
    assert.equal(await holder(), "None");
    await boardsay(["run", "--board", "partial", "uptime"], 125, /No labgrid place is named "evk"/);
    await board.freeze();
    await boardsay(["test", "--board", "farm"], 0, /1 passed/);
    assert.equal(await holder(), "None");

    await client("acquire", { LG_USERNAME: "ben" });
    await boardsay(["run", "--board", "uart", "power cycle"], 125, /acquired by desk\/ben/);
    await client("allow desk/anna", { LG_USERNAME: "ben" });
    await boardsay(["run", "--board", "uart", "power cycle"], 0, /Rebooted, back after/);
    assert.equal(await holder(), "desk/ben");
    console.log((await client("show")).text);
    await client("release", { LG_USERNAME: "ben" });
    console.log("All of it holds against the real coordinator.");
  } finally {
    for (const server of servers.reverse()) server.kill("SIGINT");
    relay.close();
    await board.stop();
  }
}

void main();
