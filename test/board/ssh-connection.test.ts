import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import ssh2, { type AuthContext } from "ssh2";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Board } from "../../agent-core/board/board";
import { limits } from "../../agent-core/limits";
import { openSshLink } from "../../agent-core/links/ssh/open";
import type { BoardSettings } from "../../agent-core/model/settings";
import { posix, scratchEnvironment } from "../rig/scripted-person";
import { startSshd } from "../rig/sshd";
import { startRelay } from "../rig/tcp-relay";

let sshd: Awaited<ReturnType<typeof startSshd>>;
beforeAll(async () => void (sshd = await startSshd()));
afterAll(() => sshd?.stop());

function open(settings: BoardSettings = sshd.settings) {
  const environment = scratchEnvironment();
  const board = new Board(settings, environment);
  onTestFinished(() => board.disconnect().then(environment.remove));
  return { board, ...environment };
}

async function throughRelay() {
  const relay = await startRelay(sshd.port);
  onTestFinished(relay.stop);
  return { relay, ...open({ ...sshd.settings, port: relay.port }) };
}

test("callers share one connection, which one of them leaving does not end", async () => {
  const { board, relay } = await throughRelay();
  const states: string[] = [];
  board.onStateChange((state) => states.push(state));
  const leave = new AbortController();
  const all = Promise.allSettled([board.connect(leave.signal), board.connect(), board.run(posix("true"))]);
  leave.abort();
  expect(await all).toMatchObject([{ reason: { name: "AbortError" } }, { value: "posix" }, { value: { exitCode: 0 } }]);
  await board.disconnect();
  expect([relay.connections(), board.generation]).toEqual([1, 1]);
  expect(states).toEqual(["connecting", "connected", "busy", "connected", "disconnected"]);
});

test("a command cancelled while a fingerprint is shown never runs, and a late yes is not kept", async () => {
  const { board, person, home, userFolder } = open();
  const stop = new AbortController();
  let answer!: (trusted: boolean) => void;
  person.trustHostKey = () => (stop.abort(), new Promise((resolve) => (answer = resolve)));
  expect(await board.run(posix(`: >${home}/ran`), { signal: stop.signal })).toMatchObject({ kind: "cancelled" });
  expect(board.state).toBe("disconnected");
  answer(true);
  await open().board.connect();
  expect([existsSync(join(home, "ran")), existsSync(userFolder)]).toEqual([false, false]);
});

test("a server that says nothing can be given up on", async () => {
  const mute = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  onTestFinished(() => void mute.close());
  await once(mute, "listening");
  const { board } = open({ ...sshd.settings, port: (mute.address() as AddressInfo).port });
  const outcome = board.run(posix("true"));
  const [socket] = await once(mute, "connection");
  await Promise.all([board.disconnect(), once(socket, "close")]);
  expect(await outcome).toMatchObject({ kind: "cancelled" });
});

test.each([
  ["cut", "closed the connection"],
  ["silence", "stopped answering"],
] as const)("a link's %s is link-lost, and the command is not sent again", async (fault, cause) => {
  const { board, relay, home } = await throughRelay();
  const text = `echo ran >>${home}/count; echo started; while [ -e ${home} ]; do sleep 0.2; done`;
  const outcome = await board.run(posix(text), { sink: { stdout: () => void relay[fault]() } });
  expect(outcome).toMatchObject({ kind: "link-lost", cause: expect.stringContaining(cause) });
  expect([`${outcome.output.stdout}`, board.state]).toEqual(["started\n", "disconnected"]);
  expect(`${(await board.run(posix(`cat ${home}/count`))).output.stdout}`).toBe("ran\n");
  expect(board.generation).toBe(2);
});

describe.each(["ssh", "local"] as const)("over %s", (link) => {
  const settings = () => (link === "ssh" ? sshd.settings : { link });

  test("a slow reader holds the command back, gets every byte, and the outcome keeps both ends", async () => {
    const { board, home } = open(settings());
    const size = 3 * limits.outputBytes;
    let received = 0;
    let finishedEarly = false;
    const stdout = async (chunk: Buffer) => {
      // A second connection's round trip gives the command time to run ahead, if it can.
      if (received === 0) await open().board.run(posix(`head -c ${2 * size} /dev/zero | cksum`));
      if (received < size / 2) finishedEarly ||= existsSync(join(home, "done"));
      received += chunk.length;
    };
    const text = `printf head; head -c ${size - 8} /dev/zero; printf tail; : >${home}/done`;
    const { output } = await board.run(posix(text), { sink: { stdout } });
    expect([received, finishedEarly, output.truncated]).toEqual([size, false, true]);
    const leftOut = size - limits.outputBytes;
    expect(`${output.stdout}`.replaceAll("\0", "")).toBe(`head\n[… ${leftOut} bytes left out …]\ntail`);
  });

  test("a time-out ends a flood whose reader is stuck, and a reader that fails cancels it", async () => {
    const { board } = open(settings());
    const stuck = await board.run(posix("yes", { timeoutMs: 500 }), { sink: { stdout: () => new Promise(() => {}) } });
    const failed = await board.run(posix("yes"), { sink: { stdout: () => Promise.reject(new Error("EPIPE")) } });
    expect([stuck.kind, failed.kind]).toEqual(["timeout", "cancelled"]);
    for (const outcome of [stuck, failed]) expect(outcome).not.toHaveProperty("stillRunning");
  });

  test("after disconnect, Node exits although a daemon lives on", async () => {
    const { home } = open();
    const script = `
      const { Board } = require("./agent-core/board/board.ts");
      const { posix, scratchEnvironment } = require("./test/rig/scripted-person.ts");
      const environment = scratchEnvironment();
      const board = new Board(${JSON.stringify(settings())}, environment);
      board.run(posix("(while [ -e ${home} ]; do sleep 0.2; done) &", { timeoutMs: 600000 }))
        .then(({ kind }) => board.disconnect().then(() => console.log(kind)))
        .finally(environment.remove);`;
    const node = promisify(execFile)(process.execPath, ["--import", "tsx", "-e", script], { timeout: 60_000 });
    expect((await node).stdout).toBe("exited\n");
  });
});

describe("against ssh2's server, a stand-in for PAM", () => {
  async function logIn(authenticate: (context: AuthContext) => void, secrets: string[], slowPerson = false) {
    const server = new ssh2.Server({ hostKeys: [readFileSync(sshd.hostKey)] }, (client) =>
      client.on("authentication", authenticate).on("error", () => undefined),
    ).listen(0, "127.0.0.1");
    const environment = scratchEnvironment({ secrets });
    onTestFinished(() => (server.close(), environment.remove(), void vi.useRealTimers()));
    await once(server, "listening");
    if (slowPerson) {
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      environment.person.trustHostKey = async () => (await vi.advanceTimersByTimeAsync(60_000), true);
    }
    const settings = { link: "ssh" as const, host: `dev@127.0.0.1:${(server.address() as AddressInfo).port}` };
    const link = await openSshLink(settings, environment, { remembered: new Map() }, new AbortController().signal);
    await link.close();
    return environment.person;
  }

  test("keyboard-interactive takes a password and a code, and only the password is kept", async () => {
    const prompts = ["Password: ", "\x1b[1mVerification code: "].map((prompt) => ({ prompt, echo: false }));
    const person = await logIn(
      (context) => {
        if (context.method !== "keyboard-interactive") return context.reject(["keyboard-interactive"]);
        context.prompt(prompts, (answers) => (`${answers}` === "secret,123456" ? context.accept() : context.reject()));
      },
      ["secret", "123456"],
    );
    expect(person.asked).toMatchObject([{ kind: "password" }, { kind: "challenge" }]);
    expect(person.asked[1]!.prompt).toMatch(/^dev@[^\x1b]+Verification code:$/);
    expect([...person.kept.values()]).toEqual(["secret"]);
  });

  test("with nobody there, the empty password is tried, also after keyboard-interactive asked nothing", async () => {
    const person = await logIn((context) => {
      if (context.method === "password" && context.password === "") context.accept();
      else context.reject(["keyboard-interactive", "password"]);
    }, []);
    expect([person.asked.length, person.kept.size]).toEqual([1, 0]);
  });

  test("a minute spent reading the fingerprint does not time the connection out", async () => {
    await expect(logIn((context) => context.accept(), [], true)).resolves.toMatchObject({ asked: [] });
  });
});
