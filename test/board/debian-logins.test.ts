import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { clearTransfer } from "../../agent-core/safety/cleared";
import { startBoard } from "../rig/qemu-board";
import { seededBytes } from "../rig/relay";
import { scratchProject } from "../rig/scratch-project";
import { posix, scratchEnvironment } from "../rig/scripted-person";

const PASSWORD = "Zq7 'sés$ame\\";
let qemu: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => {
  qemu = await startBoard("debian");
  await qemu.sh(`chpasswd -c SHA512 <<'END'\ndebian:${PASSWORD}\nEND
    printf '%s\\n' LANG=de_DE.UTF-8 LC_ALL=de_DE.UTF-8 LANGUAGE=de >/etc/default/locale
    echo 'export PAGER=less SYSTEMD_COLORS=1 TIME_STYLE=+%s COLUMNS=20' >>/etc/environment`);
});
afterAll(() => qemu?.stop());

const consoleLog = () => readFileSync(qemu.consoleLog, "utf8");
const failures = async () =>
  Number(await qemu.sh("journalctl --sync; journalctl -t sudo | grep -c 'incorrect password'; :"));

function open(link: "ssh" | "serial", { password = undefined as string | undefined, secrets = [] as string[] } = {}) {
  const environment = scratchEnvironment({ secrets, env: { BOARD_PASSWORD: password } });
  environment.person.mayInterrupt = async () => false;
  const board = new Board({ ...qemu[link], user: "debian", passwordEnv: "BOARD_PASSWORD" }, environment);
  onTestFinished(() => board.disconnect().then(environment.remove));
  async function run(text: string, options = {}) {
    const { output, ...ending } = await board.run(posix(text), options);
    return { ...ending, stdout: output.stdout.toString(), stderr: output.stderr.toString() };
  }
  return { board, run, person: environment.person, home: environment.home };
}

async function withSudoers(lines: string) {
  await qemu.sh(`echo '${lines}' >/etc/sudoers.d/test`);
  onTestFinished(async () => void (await qemu.sh("rm /etc/sudoers.d/test")));
}

test("an expired password stops the login at once, and says why", async () => {
  await qemu.sh("useradd stale; echo stale:board | chpasswd -c SHA512; chage -d 0 stale");
  const before = await qemu.sh("grep stale /etc/shadow");
  const environment = scratchEnvironment({ env: { BOARD_PASSWORD: "board" } });
  const board = new Board({ ...qemu.serial, user: "stale" }, environment);
  onTestFinished(environment.remove);
  await expect(board.connect()).rejects.toMatchObject({ code: "auth", id: "console.password-expired" });
  expect(await qemu.sh("grep stale /etc/shadow")).toBe(before);
  expect(consoleLog()).not.toMatch(/incorrect|manipulation|fehl/i);
  const logins = () => consoleLog().split("debian-board login: ").length;
  const seen = logins();
  await qemu.sh("pkill -KILL -x login");
  await expect.poll(logins, { timeout: 60_000 }).toBeGreaterThan(seen);
});

test("a password that was typed for the console's login serves sudo too", async () => {
  const { run, person } = open("serial", { secrets: [PASSWORD] });
  expect(await run("sudo id -u")).toMatchObject({ exitCode: 0, stdout: "0\n", stderr: "" });
  expect(person.asked).toHaveLength(1);
});

describe.each(["ssh", "serial"] as const)("as an ordinary user over %s", (link) => {
  test("the board's locale, pager and colours change nothing, and Chinese names survive", async () => {
    const { run } = open(link, { password: PASSWORD });
    for (const sudo of ["", "sudo "]) {
      expect((await run(`${sudo}ls -l /data/logs/测试日志.log /none`)).stdout).toMatch(
        / [A-Z][a-z]{2} +\d+ .*测试日志/,
      );
      expect((await run(`${sudo}env printf '%.1f ' 2; ${sudo}date -ud @0 +%A`)).stdout).toBe("2.0 Thursday\n");
      expect((await run(`${sudo}systemctl status sensord`)).stdout).toMatch(/^[^\x1b]*active \(running\)[^\x1b]*$/);
    }
    expect((await run("command -v fdisk")).stdout).toMatch(/sbin\/fdisk/);
  });

  test("sudo's password is asked for once and kept, and is on no command line, stdin or console", async () => {
    const { run, person, board } = open(link, { secrets: [PASSWORD] });
    expect(await run("sudo cat")).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
    expect(await run("echo piped | sudo sh -c 'cat; exit 4'")).toMatchObject({ exitCode: 4, stdout: "piped\n" });
    const seen = await run("sudo sh -c 'cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ; echo $$'");
    expect([person.asked.length, [...person.kept.values()]]).toEqual([1, [PASSWORD]]);
    // The second is how the password begins in octal, as it travels.
    for (const text of [seen.stdout, consoleLog(), board.port?.log.text(false) ?? "", await qemu.sh("journalctl")])
      expect(text).not.toMatch(/Zq7|132\\(134)?161/);
    expect((await run("env sudo -n true")).exitCode).toBe(1);
  });

  test("a wrong password is tried once, and nothing runs", async () => {
    const before = await failures();
    const nobody = open(link);
    await expect(nobody.run("sudo touch /ran")).rejects.toMatchObject({ code: "auth", id: "sudo.no-password" });
    await nobody.board.disconnect();
    const { run } = open(link, { password: "wrong", secrets: ["wrong"] });
    for (let requests = 0; requests < 2; requests++)
      await expect(run("sudo touch /ran")).rejects.toMatchObject({ code: "auth", id: "sudo.refused" });
    expect([(await failures()) - before, await qemu.sh("ls /")]).toEqual([1, expect.not.stringContaining("ran")]);
  });

  test("files of root go there and back", async () => {
    const { board, home } = open(link, { password: PASSWORD });
    const [bytes, remote] = [seededBytes(20_001), `/root/${link}.bin`];
    writeFileSync(join(home, "sent"), bytes);
    for (const [direction, name] of [
      ["upload", "sent"],
      ["download", "back"],
    ] as const) {
      const outcome = await board.run(clearTransfer({ direction, local: join(home, name), remote, asRoot: true }));
      expect(outcome, outcome.output.stderr.toString()).toMatchObject({ exitCode: 0 });
    }
    expect(readFileSync(join(home, "back")).equals(bytes)).toBe(true);
  });

  test("Stop ends root's processes", async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, sink: { stdout: () => stop.abort() } };
    const outcome = await open(link, { password: PASSWORD }).run("sudo sh -c 'echo begun; sleep 601'", options);
    expect([outcome.kind, "stillRunning" in outcome]).toEqual(["cancelled", false]);
    expect(await qemu.sh("ps ax")).not.toContain("sleep 601");
  });

  test("from the command line, the card reads as a person would type it, and the journal has no password", async () => {
    const evk = { ...qemu[link], user: "debian", passwordEnv: "BOARD_PASSWORD", become: "sudo" };
    const env = { BOARD_PASSWORD: PASSWORD, BOARDSAY_TRUST: "1" };
    const project = scratchProject({ ".boardsay/project.json": { boards: { evk } } }, env);
    const { json } = await project.cli(["run", "--json", "--yes", "--accept-new-host-key", "restart sensord"]);
    expect(json.results).toMatchObject([{ command: "sudo systemctl restart sensord", exitCode: 0 }]);
    const files = readdirSync(project.userFolder, { recursive: true }).map((name) =>
      join(project.userFolder, `${name}`),
    );
    const stored = files.map((file) => (statSync(file).isFile() ? readFileSync(file, "utf8") : "")).join();
    expect([stored.includes("sudo systemctl restart"), stored.includes("Zq7")]).toEqual([true, false]);
  });
});

test("a sudo that remembers nothing is given the password each time", async () => {
  await withSudoers("Defaults timestamp_timeout=0");
  const { run } = open("ssh", { password: PASSWORD });
  expect(await run("echo in | sudo sh -c 'id -u; cat'")).toMatchObject({ stdout: "0\nin\n", stderr: "" });
});

test("a command that needs no password runs without one, and never reads one", async () => {
  await withSudoers("debian ALL=NOPASSWD: /usr/bin/cat");
  const alone = open("ssh");
  expect(await alone.run("sudo cat")).toMatchObject({ exitCode: 0, stdout: "" });
  await alone.board.disconnect();
  expect(await open("ssh", { password: PASSWORD }).run("sudo cat; sudo id -u")).toMatchObject({ stdout: "0\n" });
});
