import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Board, type RunOptions } from "../../agent-core/board/board";
import { CHANGED_MEANWHILE } from "../../agent-core/board/transfer/failure";
import { clearTransfer, type Transfer } from "../../agent-core/safety/cleared";
import { singleQuoted } from "../../agent-core/safety/quote";
import { startBoard } from "../rig/qemu-board";
import { posix, scratchEnvironment } from "../rig/scripted-person";
import { startSshd } from "../rig/sshd";
import { startRelay } from "../rig/tcp-relay";

let qemu: Awaited<ReturnType<typeof startBoard>>;
let sshd: Awaited<ReturnType<typeof startSshd>>;
let environment: ReturnType<typeof scratchEnvironment>;
let boards: Record<"OpenSSH" | "Dropbear" | "serial", Board>;

beforeAll(async () => {
  [qemu, sshd] = await Promise.all([startBoard(), startSshd({ options: ["Subsystem sftp internal-sftp"] })]);
  environment = scratchEnvironment({ env: { BOARD_PASSWORD: qemu.password } });
  const open = (settings) => new Board(settings, environment);
  boards = { OpenSSH: open(sshd.settings), Dropbear: open(qemu.ssh), serial: open(qemu.serial) };
});
afterAll(async () => {
  await Promise.all(Object.values(boards ?? {}).map((board) => board.disconnect()));
  await Promise.all([qemu?.stop(), sshd?.stop()]);
  environment?.remove();
});

/** The board under test, a quick way to look at it, and an empty folder at each end. */
let board: Board, inspector: Board, here: string, there: string;
function over(link: keyof typeof boards) {
  beforeEach(async () => {
    [board, inspector] = [boards[link], boards[link === "serial" ? "Dropbear" : link]];
    here = fs.mkdtempSync(join(environment.home, "here-"));
    there = `${link === "OpenSSH" ? sshd.folder : "/tmp"}/there-${randomBytes(4).toString("hex")}`;
    await inspector.run(posix(`mkdir ${there}`));
  });
}

async function sh(text: string) {
  const outcome = await inspector.run(posix(`cd ${there} || exit; ${text}`));
  expect(outcome, outcome.output.stderr.toString()).toMatchObject({ exitCode: 0 });
  return outcome.output.stdout.toString().trim();
}
async function carry(direction, name: string, more: Partial<Transfer> = {}, options: RunOptions = {}) {
  const transfer = { direction, local: join(here, name), remote: `${there}/${name}`, asRoot: false, ...more };
  const { output, ...ending } = await board.run(clearTransfer(transfer), options);
  return { ...ending, stdout: output.stdout.toString(), stderr: output.stderr.toString() };
}
const up = carry.bind(null, "upload");
const down = carry.bind(null, "download");
const put = (name: string, content: Buffer | string, mode = 0o644) => {
  fs.writeFileSync(join(here, name), content);
  fs.chmodSync(join(here, name), mode);
  return join(here, name);
};
const got = (name: string) => fs.readFileSync(join(here, name), "utf8");
const md5 = (content: Buffer | string) => createHash("md5").update(content).digest("hex");
const fine = { exitCode: 0, stderr: "" };
const fails = (words: string) => ({ exitCode: 1, stdout: "", stderr: expect.stringContaining(words) });
/** Calls `act` once, when part of the file has been carried. */
function midway(act: () => void) {
  let acted = false;
  return { progress: (done: number) => void (done > 0 && !acted && ((acted = true), act())) };
}
function useBoard(settings) {
  const own = (board = new Board(settings, environment));
  onTestFinished(() => own.disconnect());
}

describe.each(["OpenSSH", "Dropbear", "serial"] as const)("over %s", (link) => {
  over(link);
  const large = link === "OpenSSH" ? 30_000_000 : 3_000_000;

  test("a file goes there and back with its bytes and mode, under an awkward name", async () => {
    const [name, content] = ["-it's 温度 $x*.bin", randomBytes(link === "serial" ? 70_001 : 2_500_001)];
    put(name, content, 0o751);
    const seen: number[] = [];
    const sink = { progress: (done: number, total: number) => void seen.push(done / total) };
    const summary = { ...fine, stdout: expect.stringContaining(`(${content.length} bytes, MD5 ${md5(content)}).\n`) };
    expect(await up(name, {}, { sink })).toMatchObject(summary);
    expect(await sh(`md5sum <./${singleQuoted(name)}; stat -c %a ./*; ls -A | wc -l`)).toBe(
      `${md5(content)}  -\n751\n1`,
    );
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect([seen.length > 5, seen.at(-1)]).toEqual([true, 1]);

    const local = join(here, "new/folders/copy");
    expect(await down(name, { local })).toMatchObject(summary);
    expect([md5(fs.readFileSync(local)), fs.statSync(local).mode & 0o777]).toEqual([md5(content), 0o751]);
    expect(fs.readdirSync(join(local, ".."))).toEqual(["copy"]);
  });

  test("an empty file goes there and back", async () => {
    put("empty", "");
    expect(await up("empty")).toMatchObject(fine);
    put("empty", "old");
    expect(await down("empty")).toMatchObject(fine);
    expect(got("empty")).toBe("");
  });

  test.each(["upload", "download"])("a cancelled %s leaves the old file and nothing else", async (direction) => {
    put("app", direction === "upload" ? randomBytes(large) : "old");
    await sh(direction === "upload" ? "printf old >app" : `dd if=/dev/urandom of=app bs=${large} count=1`);
    const stop = new AbortController();
    const outcome = await carry(direction, "app", {}, { signal: stop.signal, sink: midway(() => stop.abort()) });
    expect(outcome.kind).toBe("cancelled");
    // The board tidies up by itself, which a busy one may still be doing.
    await expect.poll(() => sh("ls -A"), { timeout: 60_000 }).toBe("app");
    expect(fs.readdirSync(here)).toEqual(["app"]);
    expect(direction === "upload" ? await sh("cat app") : got("app")).toBe("old");
  });

  test("a file of /proc is downloaded", async () => {
    expect(await down("version", { remote: "/proc/version" })).toMatchObject(fine);
    expect(got("version")).toBe(`${await sh("cat /proc/version")}\n`);
    expect(await down("stat", { remote: "/proc/self/stat" })).toMatchObject(fine);
  });

  test("an edit is saved with a backup, unless the board's file has changed", async () => {
    await sh("printf one >conf; chmod 640 conf");
    put("conf", "two", 0o600);
    const saved = await up("conf", { basedOn: put("base", "one") });
    expect(saved).toMatchObject({ ...fine, stdout: expect.stringContaining(`${there}/.conf.boardsay.bak`) });
    expect(await sh("cat conf .conf.boardsay.bak; stat -c %a conf")).toBe("twoone640");
    put("conf", "three");
    expect(await up("conf", { basedOn: join(here, "base") })).toMatchObject({ exitCode: CHANGED_MEANWHILE });
    expect(await sh("cat conf .conf.boardsay.bak; ls -A | wc -l")).toBe("twoone2");
  });
});

describe.each(["OpenSSH", "Dropbear"] as const)("on %s", (link) => {
  over(link);

  test.each(["upload", "download"])("a cable pulled during an %s leaves the old file alone", async (direction) => {
    const settings = link === "OpenSSH" ? sshd.settings : qemu.ssh;
    const cable = await startRelay(settings.port);
    onTestFinished(cable.stop);
    useBoard({ ...settings, port: cable.port });
    put("app", direction === "upload" ? randomBytes(20_000_000) : "old");
    await sh(direction === "upload" ? "printf old >app" : "dd if=/dev/zero of=app bs=1 count=1 seek=20000000");
    expect((await carry(direction, "app", {}, { sink: midway(cable.cut) })).kind).toBe("link-lost");
    await expect.poll(() => sh("ls -A"), { timeout: 30_000 }).toBe("app");
    expect(fs.readdirSync(here)).toEqual(["app"]);
    expect(direction === "upload" ? await sh("cat app") : got("app")).toBe("old");
  });

  test("a growing log is downloaded as it stood", async () => {
    const writer = await sh("seq 30000 >log; while echo more >>log; do sleep 0.01; done >/dev/null 2>&1 & echo $!");
    const outcome = await down("log").finally(() => sh(`kill ${writer}`));
    expect(outcome).toMatchObject(fine);
    expect(got("log")).toMatch(/^1\n[^]*\n30000\n(more\n)*$/);
  });
});

describe("with OpenSSH", () => {
  over("OpenSSH");

  test.each([
    ["is used where it works", "internal-sftp", true],
    ["gives way to the shell where it refuses", "internal-sftp -P open", false],
  ])("SFTP %s", async (_, subsystem, carries) => {
    const log = join(here, "sftp.log");
    const program = `${subsystem.replace("internal-sftp", "/usr/lib/openssh/sftp-server")} -e -l INFO 2>${log}`;
    const server = await startSshd({ options: [`Subsystem sftp ${program}`] });
    onTestFinished(server.stop);
    useBoard(server.settings);
    put("app", "12345");
    expect([await up("app"), await down("app")]).toMatchObject([fine, fine]);
    const expected = carries ? /read 0 written 5[^]*read 5 written 0/ : /^(?![^]*written)[^]*session opened/;
    await expect.poll(() => fs.readFileSync(log, "utf8"), { timeout: 60_000 }).toMatch(expected);
  });

  test("a symbolic link at either end stays, and its file is replaced", async () => {
    await sh("printf old >real; ln -s real app; ln -s nowhere broken");
    put("app", "new");
    expect(await up("app")).toMatchObject({ ...fine, stdout: expect.stringContaining(`${there}/real `) });
    expect(await sh("readlink app; cat real")).toBe("real\nnew");
    fs.symlinkSync(put("kept", "old"), join(here, "real"));
    expect(await down("real")).toMatchObject(fine);
    expect([fs.lstatSync(join(here, "real")).isSymbolicLink(), got("kept")]).toEqual([true, "new"]);

    fs.symlinkSync("nowhere", join(here, "broken"));
    expect(await up("app", { remote: `${there}/broken` })).toMatchObject(fails("leads nowhere"));
    expect(await down("app", { local: join(here, "broken") })).toMatchObject(fails("leads nowhere"));
  });

  test("what is missing or is no file gets a plain message, and nothing is made", async () => {
    put("app", "new");
    await sh("mkfifo pipe; echo a >file");
    expect(await up("absent")).toMatchObject(fails("on this computer"));
    expect(await up("app", { remote: `${there}/no/app` })).toMatchObject(fails(`no folder ${there}/no `));
    expect(await up("app", { remote: there })).toMatchObject(fails("not an ordinary file"));
    expect(await up("app", { local: here })).toMatchObject(fails("not an ordinary file"));
    expect(await down("no/absent")).toMatchObject(fails("on the board"));
    expect(await down("pipe")).toMatchObject(fails("not an ordinary file"));
    expect(await down("file", { local: here })).toMatchObject(fails("not an ordinary file"));
    expect(await down("file", { local: join(here, "app/file") })).toMatchObject(fails("Can't write"));
    expect([await sh("ls -A"), fs.readdirSync(here)]).toEqual(["file\npipe", ["app"]]);
  });

  test("a change made while an edit is on its way is noticed", async () => {
    await sh("printf one >conf");
    put("conf", randomBytes(100_000));
    const sink = midway(() => fs.writeFileSync(`${there}/conf`, "two"));
    expect(await up("conf", { basedOn: put("base", "one") }, { sink })).toMatchObject({ exitCode: CHANGED_MEANWHILE });
    expect(await sh("ls -A; cat conf")).toBe("conf\ntwo");
  });

  test("a file that is rebuilt while it is on its way replaces nothing", async () => {
    await sh("printf old >app");
    put("app", randomBytes(5_000_000));
    const sink = midway(() => put("app", randomBytes(5_000_000)));
    expect(await up("app", {}, { sink })).toMatchObject(fails("changed or was damaged"));
    expect(await sh("ls -A; cat app")).toBe("app\nold");
  });

  test("from a stand-in for Windows, programs and scripts become executable", async () => {
    const files = { elf: "\x7fELF…", script: "#!/bin/sh\n", secret: "key", text: "hello" };
    await sh("touch secret; chmod 600 secret");
    const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
    onTestFinished(() => platform.mockRestore());
    for (const [name, content] of Object.entries(files)) await up(name, { local: put(name, content, 0o666) });
    expect(await sh("stat -c %a *")).toBe("755\n755\n600\n644");
  });

  test.each([
    ["md5sum", /SHA-1 \w{40}/],
    ["md5sum sha1sum", /SHA-256 \w{64}/],
    ["md5sum sha1sum sha256sum", /CRC \d+/],
    ["md5sum sha1sum sha256sum cksum", /only the size/],
  ])("without a working %s, the next best check is made", async (broken, evidence) => {
    for (const name of broken.split(" ")) put(name, "#!/bin/sh\nexit 1", 0o755);
    const server = await startSshd({ options: [`ForceCommand PATH=${here}:$PATH exec sh`] });
    onTestFinished(server.stop);
    useBoard(server.settings);
    put("app", randomBytes(70_000));
    const summary = { ...fine, stdout: expect.stringMatching(evidence) };
    expect([await up("app"), await down("app")]).toMatchObject([summary, summary]);
  });
});

describe("on the emulated board", () => {
  over("Dropbear");

  test("a running program is replaced", async () => {
    const pid = await sh("cp /bin/busybox sleep; ./sleep 900 >/dev/null 2>&1 & echo $!");
    put("sleep", "#!/bin/sh\necho new", 0o755);
    expect(await up("sleep")).toMatchObject(fine);
    expect(await sh(`kill ${pid} && ./sleep`)).toBe("new");
  });

  test("an edit keeps the owner and the special bits", async () => {
    await sh("printf one >conf; chown 12:34 conf; chmod 6750 conf");
    put("conf", "two");
    expect(await up("conf", { basedOn: put("base", "one") })).toMatchObject(fine);
    expect(await sh("stat -c '%u:%g %a' conf")).toBe("12:34 6750");
  });

  test("a full disk and a read-only one are named, and the old file stays", async () => {
    await sh(`mount -t tmpfs -o size=8k none ${there}; printf old >${there}/app`);
    put("app", randomBytes(100_000));
    expect(await up("app")).toMatchObject(fails("needs 100000 bytes and has 4096"));
    put("app", randomBytes(10_000));
    expect(await up("app")).toMatchObject(fails("the disk is full"));
    await sh(`mount -o remount,ro ${there}`);
    expect(await up("app")).toMatchObject(fails("file system is read-only"));
    expect(await sh("ls -A; cat app")).toBe("app\nold");
  });

  test("an ordinary user is refused root's files, and reaches them through a stand-in for sudo", async () => {
    await sh(`echo 'dev:x:1000:1000::/home/dev:/bin/sh' >>/etc/passwd; echo 'dev:*:19000::::::' >>/etc/shadow
      chmod 755 /; mkdir -p /home/dev; cp -r /root/.ssh /home/dev; chown -R 1000 /home/dev
      mkdir /opt; cp /bin/busybox /opt; chmod 4755 /opt/busybox; printf '[SUID]\\nsu = ssx 0.0\\n' >/etc/busybox.conf
      echo 'admin::0:0::/:/bin/sh' >>/etc/passwd; echo admin::19000:::::: >>/etc/shadow
      printf '#!/bin/sh\\nexec /opt/busybox su admin -c "$4"' >/bin/sudo; chmod 755 /bin/sudo
      printf old >conf; chmod 600 conf; mkdir -m 777 open; printf old >open/shared; chmod 666 open/shared`);
    useBoard({ ...qemu.ssh, user: "dev", become: "sudo" });
    put("conf", "new");
    expect([await up("conf"), await down("conf")]).toMatchObject([
      fails("permission denied"),
      fails("permission denied"),
    ]);
    const edit = { remote: `${there}/open/shared`, basedOn: put("base", "old") };
    expect(await up("conf", edit)).toMatchObject(fails("would change its owner"));
    expect(await down("conf", { local: join(here, "copy"), asRoot: true })).toMatchObject(fine);
    expect(await up("conf", { asRoot: true })).toMatchObject(fine);
    expect([got("copy"), await sh("cat conf; ls -A open")]).toEqual(["old", "newshared"]);
  });
});
