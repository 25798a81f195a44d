// Ten times the usual load. In the core it prints the heap and the open files, early and late; in the editor, the
// time from a key to its hint. STRESS_SECONDS sets how long the log floods (default: 600).
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import { openEditor } from "../rig/editor";
import { startBoard } from "../rig/qemu-board";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const SECONDS = Number(process.env.STRESS_SECONDS ?? 600);
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

const rules = [
  ...Array.from({ length: 5000 }, (_, at) => ({
    id: `unit${at}.status`,
    keywords: [`unit${at} status`],
    command: `echo ${at}`,
    risk: "read",
  })),
  { id: "flood", keywords: ["flood"], command: "yes 'a line of a log that never ends'", risk: "read", streams: true },
];

async function held() {
  // Buffers are freed a turn after they are collected.
  for (let times = 0; times < 3; times++) await new Promise((resolve) => setImmediate(resolve, collect()));
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return `${((heapUsed + arrayBuffers) / 1e6).toFixed(0)} MB, ${readdirSync("/proc/self/fd").length} files`;
}

async function inCore(board, settings) {
  const userFolder = join(board.folder, "user");
  mkdirSync(userFolder);
  writeFileSync(join(userFolder, "project.json"), JSON.stringify(settings));
  writeFileSync(join(userFolder, "many.rules.json"), JSON.stringify({ rules }));
  const environment = {
    person: { ...nobody, trustHostKey: async () => true },
    userFolder,
    workspace: board.folder,
    env: process.env,
  };
  const session = newSession({ folder: undefined, trusted: () => true, environment });
  const ask = async (request: string, options = {}) => {
    const machine = session.open({ kind: "text", text: request }, { ...options, upTo: "destructive" });
    await machine.atRest;
    return machine.results;
  };
  async function repeat(name: string, count: number, work: (at: number) => Promise<unknown>) {
    let early;
    for (let at = 1; at <= count; at++) {
      await work(at);
      if (at === Math.ceil(count / 10)) early = await held();
    }
    console.log(`| ${name} | ${early} | ${await held()} |`);
  }
  console.log("| With 5,000 rules and 50 boards | After a tenth | At the end |\n| --- | --- | --- |");
  await repeat(
    "10,000 requests",
    10_000,
    (at) => session.open({ kind: "text", text: `unit${at % 5000} status` }).atRest,
  );
  await repeat("200 reconnects", 200, async (at) => {
    assert.equal((await ask(`unit${at} status`))[0].outcome.output.stdout.toString(), `${at}\n`);
    await session.board("b0").disconnect();
  });
  // Dropbear takes only five logins at a time from one address, and here it is all fifty boards.
  for (const name of Object.keys(settings.boards)) await session.board(name).connect();
  await repeat("10 requests to all boards", 10, async () =>
    assert.equal((await ask("unit7 status on all boards")).length, 50),
  );
  await session.connections.close();
  const stop = new AbortController();
  const flood = ask("flood", { signal: stop.signal });
  await repeat(
    `A log that floods for ${SECONDS} s`,
    10,
    () => new Promise((resolve) => setTimeout(resolve, SECONDS * 100)),
  );
  stop.abort();
  assert.equal((await flood)[0].outcome.kind, "cancelled");
  await session.close();
  return userFolder;
}

async function inEditor(userFolder: string) {
  // The same user's folder: its rules, its boards, and the journal of 10,000 entries that a window with no folder shows.
  const editor = await openEditor({ folder: false, env: { BOARDSAY_HOME: userFolder } });
  const { chat } = editor;
  async function keyToHint() {
    const times = [];
    for (let at = 100; at < 121; at++) {
      await chat.box.fill(`unit${at} statu`);
      const start = performance.now();
      await chat.box.fill(`unit${at + 1000} status`);
      await chat.view
        .getByText(`unit${at + 1000}.status`)
        .last()
        .waitFor();
      times.push(performance.now() - start);
    }
    return median(times);
  }
  try {
    const quiet = await keyToHint();
    await chat.ask("flood");
    await chat.start();
    await (await chat.card("running")).getByText("never ends").first().waitFor();
    const busy = await keyToHint();
    console.log(
      `\nFrom a key to its hint, driver included: ${quiet.toFixed(0)} ms, and ${busy.toFixed(0)} ms during the flood.`,
    );
  } finally {
    await editor.stop();
  }
}

async function main() {
  const board = await startBoard();
  // Boards with the same settings would share a connection, so each names another variable.
  const boards = Object.fromEntries(
    Array.from({ length: 50 }, (_, at) => [`b${at}`, { ...board.ssh, passwordEnv: `UNSET_${at}` }]),
  );
  try {
    await inEditor(await inCore(board, { defaultBoard: "b0", boards }));
  } finally {
    await board.stop();
  }
}

void main();
