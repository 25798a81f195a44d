// From a changed 1 MB program to its first line of output, beside scp and then ssh on a shared connection.
import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import { compile, installGdbserver, SOURCE } from "../rig/programs";
import { startBoard } from "../rig/qemu-board";
import { compare, HEADING } from "./compare";

const MB = 1 << 20;

async function main() {
  const board = await startBoard();
  const [workspace, userFolder] = [join(board.folder, "work"), join(board.folder, "user")];
  for (const folder of [workspace, userFolder]) mkdirSync(folder);
  writeFileSync(join(userFolder, "project.json"), JSON.stringify({ boards: { evk: board.ssh } }));
  writeFileSync(join(workspace, "app.c"), SOURCE);
  compile(workspace, "build/app", "app.c");
  installGdbserver(board);
  const program = join(workspace, "build/app");
  const change = () => (truncateSync(program, MB / 32), appendFileSync(program, randomBytes(MB - MB / 32)));

  const { host, port, user, identityFile } = board.ssh;
  const socket = join(board.folder, "master");
  const alone = ["IdentityAgent=none", "UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no", "LogLevel=error"];
  const flags = [
    "-F",
    "none",
    "-i",
    identityFile,
    ...[...alone, `Port=${port}`, `ControlPath=${socket}`].map((one) => `-o${one}`),
  ];
  const master = spawn("ssh", [...flags, "-MN", `${user}@${host}`], { stdio: "ignore" });
  const person = { ...nobody, trustHostKey: async () => true };
  const session = newSession({
    folder: workspace,
    trusted: () => true,
    environment: { person, userFolder, workspace, env: {} },
  });

  async function ours() {
    change();
    const machine = session.open({ kind: "text", text: "run build/app" }, { upTo: "change" });
    await machine.atRest;
    if (!machine.results[0]?.outcome.output.stdout.includes("42")) throw new Error("The program did not run.");
  }
  async function peer() {
    change();
    await promisify(execFile)("scp", [...flags, "-O", program, `${user}@${host}:/tmp/peer`]);
    await promisify(execFile)("ssh", [...flags, `${user}@${host}`, "/tmp/peer"]);
  }
  try {
    while (!existsSync(socket) && master.exitCode === null) await sleep(20);
    await ours();
    console.log(HEADING);
    await compare("Run a changed 1 MB program; `scp` and `ssh`", 1, 11, ours, peer);
  } finally {
    master.kill();
    await session.close();
    await board.stop();
  }
}

void main();
