import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { Board } from "../../../agent-core/board/board";
import { singleQuoted } from "../../../agent-core/safety/quote";
import { startBoard, type BoardKind } from "../../rig/qemu-board";
import { posix, scratchEnvironment } from "../../rig/scripted-person";
import { runRule, targetOf, type Pretence } from "./run-rule";

/** How a rule reaches the board. `sudo` is an ordinary login on a board that sets "become", and `user` one that does not. */
export interface Way {
  link: "ssh" | "serial";
  login: "root" | "sudo" | "user";
}

const USUAL_WAY: Way = { link: "ssh", login: "root" };

/** The board of this test file. It is known while tests are being declared. */
export let kind: BoardKind;
export let qemu: Awaited<ReturnType<typeof startBoard>>;
let environment: ReturnType<typeof scratchEnvironment>;
let way = USUAL_WAY;
const connections = new Map<string, Board>();

export function useBoard(wanted: BoardKind) {
  kind = wanted;
  beforeAll(async () => {
    qemu = await startBoard(kind);
    const secrets = Array<string>(20).fill(qemu.password);
    environment = scratchEnvironment({ secrets, env: { BOARD_PASSWORD: qemu.password } });
    if (kind === "debian") return;
    await sh(`echo user:x:1000:1000::/home/user:/bin/sh >>/etc/passwd
      mkdir -p /home/user; cp -r /root/.ssh /home/user; chown -R 1000 /home/user`);
  });
  afterAll(async () => {
    await reconnect();
    await qemu?.stop();
    environment?.remove();
  });
}

/** Drops every connection, as is needed once the board has restarted behind its back. */
export async function reconnect() {
  for (const board of connections.values()) await board.disconnect();
  connections.clear();
}

function connect({ link, login }: Way) {
  const user = login === "root" ? "root" : kind === "debian" ? "debian" : "user";
  return new Board({ ...qemu[link], user, ...(login === "sudo" && { become: "sudo" as const }) }, environment);
}

function connection(name: string, by: Way) {
  if (!connections.has(name)) connections.set(name, connect(by));
  return connections.get(name)!;
}

const targetFor = ({ login }: Way) => targetOf("/root", login === "sudo" ? { become: "sudo" } : {});

/** Makes `run` go this way until the test is over. */
export function goBy(wanted: Way) {
  way = wanted;
  onTestFinished(() => void (way = USUAL_WAY));
}

export const run = (id: string, args = {}, pretence?: Pretence) =>
  runRule(connection(`${way.link} ${way.login}`, way), targetFor(way), id, args, pretence);

/** Over SSH, on a connection of its own, so that rules which wait can wait side by side. */
export async function runApart(id: string, args = {}, login = way.login) {
  const own = connect({ link: "ssh", login });
  try {
    return await runRule(own, targetFor({ link: "ssh", login }), id, args);
  } finally {
    await own.disconnect();
  }
}

/** The stdout of a rule that must succeed. */
export async function output(id: string, args = {}, pretence?: Pretence) {
  const result = await run(id, args, pretence);
  expect(result, result.stderr).toMatchObject({ status: 0 });
  return result.stdout;
}

/** A failure with one sentence and nothing else. */
export const only = (sentence: string, status = 1) =>
  expect.objectContaining({ status, stdout: "", stderr: `${sentence}\n` });
export const failure = (cause: string, status = 1) => ({ status, stderr: expect.stringContaining(cause) });

/** Sets the board up, or reads the truth from it: as root, on a connection that no rule uses. */
export async function sh(text: string) {
  const outcome = await connection("witness", USUAL_WAY).run(posix(`set -e\n${text}`));
  expect(outcome, outcome.output.stderr.toString()).toMatchObject({ kind: "exited", exitCode: 0 });
  return outcome.output.stdout.toString().trim();
}

export const eventually = (text: string) => expect.poll(() => sh(text), { timeout: 60_000 });

export async function forThisTest(setUp: string, undo: string) {
  onTestFinished(async () => void (await sh(undo)));
  return sh(setUp);
}

function writing(files: Record<string, string>) {
  return Object.entries(files)
    .map(([path, text]) => `f=${singleQuoted(path)}; mkdir -p "\${f%/*}"; printf '%s\\n' ${singleQuoted(text)} >"$f"`)
    .join("\n");
}

/** Hides a folder, for this test, under one that holds only these files. */
export function tree(folder: string, files: Record<string, string> = {}) {
  const inside = Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
  return forThisTest(
    `mkdir -p ${folder}; mount -t tmpfs tree ${folder}\n${writing(Object.fromEntries(inside))}`,
    `umount -l ${folder}`,
  );
}

/** Executable files, for this test. */
export function install(files: Record<string, string>) {
  const paths = Object.keys(files).map(singleQuoted).join(" ");
  return forThisTest(`${writing(files)}\nchmod +x ${paths}`, `rm -f ${paths}`);
}

export const standIn = (name: string) => readFileSync(`test/fixtures/stand-ins/${name}.sh`, "utf8");

/** Stand-ins that print how they were called. */
export function echoing(...programs: string[]) {
  return install(Object.fromEntries(programs.map((name) => [`/usr/bin/${name}`, `#!/bin/sh\necho "${name} $*"`])));
}

/** Starts a process outside Boardsay's session, and resolves to its PID once it runs its own program. */
export async function background(command: string) {
  const pid = await sh(`setsid ${command} >/dev/null 2>&1 & echo $!`);
  onTestFinished(async () => void (await sh(`kill -9 ${pid} 2>/dev/null || :`)));
  await eventually(`tr '\\0' ' ' </proc/${pid}/cmdline`).not.toMatch(/^(sh|setsid .*)?$/);
  return pid;
}

export const isAlive = async (pid: string) => (await sh(`grep -s '^State:.[^Z]' /proc/${pid}/status || :`)) !== "";
