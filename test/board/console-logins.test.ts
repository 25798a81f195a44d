import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { sitAt } from "../rig/console-user";
import { startBoard } from "../rig/qemu-board";
import { startRelay } from "../rig/relay";
import { posix, scratchEnvironment } from "../rig/scripted-person";

let qemu: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => void (qemu = await startBoard()));
afterAll(() => qemu?.stop());

const log = () => readFileSync(qemu.consoleLog, "utf8");
const shadow = () => qemu.sh("cat /etc/shadow");
const GETTY = "respawn:/sbin/getty -L 115200 ttyAMA0 vt100";

/** Has init start something anew on the console, and waits until that has printed `shown`. */
async function restartConsole({ profile = "", inittab = GETTY, shown = "board login: " } = {}) {
  const before = log().length;
  const onConsole =
    "for p in /proc/[0-9]*; do [ $p != /proc/1 ] && [ $p/fd/0 -ef /dev/ttyAMA0 ] && echo ${p#/proc/}; done";
  await qemu.sh(`cat >.profile <<'END'\n${profile}\nEND
    old=$(${onConsole}); echo 'ttyAMA0::${inittab}' >/etc/inittab; kill -HUP 1; kill -9 $old; :`);
  await expect.poll(() => log().slice(before), { timeout: 60_000 }).toContain(shown);
}

/** As in a script: nobody lets a program be interrupted. */
function open(settings = {}, { password = qemu.password, secrets = [] as string[] } = {}) {
  const environment = scratchEnvironment({ env: { BOARD_PASSWORD: password }, secrets });
  environment.person.mayInterrupt = async () => false;
  const board = new Board({ ...qemu.serial, ...settings }, environment);
  onTestFinished(() => board.disconnect().then(environment.remove));
  const run = async (text: string) => (await board.run(posix(text))).output.stdout.toString();
  return { board, run, person: environment.person };
}

test("passwd in .profile gets nothing, neither when it is seen nor when it has been left waiting", async () => {
  const before = await shadow();
  await restartConsole({ profile: "passwd" });
  const seen = { id: "console.question", message: expect.stringContaining("New password:") };
  await expect(open().run("true")).rejects.toMatchObject(seen);
  await expect(open().run("true")).rejects.toMatchObject({ id: "console.silent" });
  expect([await shadow(), log()]).toEqual([before, expect.not.stringContaining("Retype")]);
});

test("a question in .profile gets nothing, and the step runs once a person has answered", async () => {
  await restartConsole({ profile: `read -p 'Format the data partition? [Y/n] ' a; echo "[$a]" >/tmp/answer` });
  const { run } = open();
  await expect(run("true")).rejects.toThrow("Format the data partition? [Y/n]");
  const person = await sitAt(qemu.serial, scratchEnvironment());
  await person.type("n\r", /# /).finally(person.leave);
  expect(await run("cat /tmp/answer")).toBe("[n]\n");
});

test("a wrong password is tried once, and the right one works straight after", async () => {
  await restartConsole();
  const before = log().length;
  const wrong = open({}, { password: "wrong", secrets: ["wrong"] });
  await expect(wrong.run("true")).rejects.toMatchObject({ code: "auth", id: "console.refused" });
  expect(
    log()
      .slice(before)
      .match(/Password:/g),
  ).toHaveLength(1);
  expect(wrong.person.asked.map(({ retry }) => retry)).toEqual([false, true]);
  await expect(open({ passwordEnv: undefined }).run("true")).rejects.toMatchObject({ id: "console.no-password" });
  expect(await open().run("echo in")).toBe("in\n");
});

/** Logs in through a relay, and waits for the mark of an idle loop: after that, nothing is sent unasked. */
async function idleBehindRelay() {
  await restartConsole();
  const relay = await startRelay(qemu.serial.path);
  onTestFinished(relay.stop);
  const { board, run } = open({ path: relay.path });
  expect(await run("echo in")).toBe("in\n");
  await expect.poll(() => relay.sent, { timeout: 60_000 }).toMatch(/ {3}\t $/);
  return { relay, board, run };
}

test("a login that has worked is made again through a damaged prompt and a damaged password", async () => {
  const { relay, run } = await idleBehindRelay();
  let damaged = false;
  relay.noise = {
    fromBoard: (text) => (/root\s+$/.test(relay.sent.slice(-8)) ? text.replace("w", "") : text),
    toBoard: (text) => (damaged || !text.includes(qemu.password) ? text : ((damaged = true), `x${text}`)),
  };
  await restartConsole();
  await expect.poll(() => relay.traffic.map(({ text }) => text).join(""), { timeout: 60_000 }).toMatch(/login: $/);
  expect([await run("echo again"), damaged]).toEqual(["again\n", true]);
});

test("a login that takes a request for a user's name gets no password for it, and the next step logs in", async () => {
  const { relay, board, run } = await idleBehindRelay();
  let unheard = "";
  relay.noise = { fromBoard: (text) => ((unheard += text), "") };
  await restartConsole();
  await expect.poll(() => unheard, { timeout: 60_000 }).toContain("login: ");
  relay.noise = {};
  const before = relay.sent.length;
  expect((await board.run(posix("echo lost"))).kind).toBe("link-lost");
  expect(await run("echo again")).toBe("again\n");
  const sent = relay.sent.slice(before);
  expect(sent.slice(0, sent.indexOf("root"))).toContain("\x03");
  expect(sent.slice(0, sent.indexOf("root"))).not.toContain(qemu.password);
});

test("a .profile that waits for the cursor's position is told it", async () => {
  await restartConsole({
    profile: String.raw`stty -icanon; printf '\e[6n'; read -s -d R at; stty icanon; echo "$at" >/tmp/at`,
  });
  expect(await open().run("cat /tmp/at")).toBe("\x1b[24;80\n");
});

test.each([
  ["Username: ", "Passwort: ", {}],
  ["Kennung> ", "PIN> ", { loginPrompt: "Kennung>", passwordPrompt: "PIN>" }],
])("a login of a vendor's own that asks %j and %j is passed", async (user, password, settings) => {
  await qemu.sh(`cat >/bin/vendor-login <<'END'; chmod +x /bin/vendor-login
#!/bin/sh
read -p '${user}' u; read -s -p '${password}' p; echo; [ "$u:$p" = root:board ] && exec sh -l\nEND`);
  const { board, run } = open(settings);
  const port = await board.port!.share(new AbortController().signal);
  onTestFinished(() => port.close());
  // QEMU drops what the board says until it has noticed that its port is open.
  await port.write(Buffer.from(","));
  await expect.poll(() => board.port!.log.text(false), { timeout: 60_000 }).toContain(",");
  await restartConsole({ inittab: "respawn:/sbin/getty -n -l /bin/vendor-login 115200 ttyAMA0", shown: user });
  expect(await run("echo in")).toBe("in\n");
});

test("after a logout into a profile that asks, and at an askfirst banner, only the banner gets Enter", async () => {
  const { board, run } = await idleBehindRelay();
  await restartConsole({ inittab: "askfirst:-/bin/sh", shown: "activate this console" });
  await expect.poll(() => run("echo again"), { timeout: 60_000 }).toBe("again\n");

  const before = await shadow();
  let restarted: Promise<void> | undefined;
  const profile = { profile: "passwd", inittab: "respawn:/bin/login -f root", shown: "New password" };
  const sink = { stdout: () => void (restarted ??= restartConsole(profile)) };
  expect((await board.run(posix("echo begun; sleep 600"), { sink })).kind).toBe("link-lost");
  await restarted;
  await expect(run("true")).rejects.toMatchObject({ id: "console.question" });
  expect(await shadow()).toBe(before);
});
