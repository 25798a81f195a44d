import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { openSharedConsole } from "../../agent-core/board/raw-console";
import { clearTransfer } from "../../agent-core/safety/cleared";
import { startPtyShell } from "../rig/console-user";
import { SHELLS } from "../rig/pty-bench";
import { scratchProject } from "../rig/scratch-project";
import { posix, scratchEnvironment } from "../rig/scripted-person";
import { startSshd } from "../rig/sshd";

/** "状态" and "错误" in GBK. The first is also valid UTF-8, so no guess could tell. */
const [STATUS, ERROR] = [Buffer.from("d7b4ccac", "hex"), Buffer.from("b4edcef3", "hex")];
const LOG = Buffer.concat([STATUS, Buffer.from(" ok\n"), ERROR, Buffer.from(" 5\n")]);

async function gbkBoard(link: "ssh" | "serial") {
  const server = link === "ssh" ? await startSshd() : await startPtyShell(SHELLS.ash);
  const environment = scratchEnvironment();
  const settings = { ...server.settings, encoding: "GB2312" };
  const board = new Board(settings, environment);
  onTestFinished(() => board.disconnect().then(server.stop).then(environment.remove));
  const home = "home" in server ? server.home : server.folder;
  writeFileSync(join(home, "app.log"), LOG);
  return { board, home, settings, here: environment.home };
}

describe.each(["ssh", "serial"] as const)("a GBK board over %s", (link) => {
  test("is read, searched and given files in its encoding", async () => {
    const { board, home, here } = await gbkBoard(link);
    const say = async (text: string) => {
      const { stdout, stderr } = (await board.run(posix(text))).output;
      return `${stdout}${stderr}`;
    };
    expect(await say("head -c1 app.log; sleep 0.2; tail -c+2 app.log")).toBe("状态 ok\n错误 5\n");
    expect(await say("grep -F '错误' app.log >&2; printf '%s\\n' \"it's 100%\"")).toBe("it's 100%\n错误 5\n");
    // The second byte of this character is a backslash.
    await expect(say('echo "乗"')).rejects.toMatchObject({ id: "board.encoding" });

    writeFileSync(join(here, "up"), LOG);
    const carry = (direction: "upload" | "download", local: string) =>
      board.run(clearTransfer({ direction, local: join(here, local), remote: `${home}/错误`, asRoot: false }));
    expect(`${(await carry("upload", "up")).output.stdout}`).toContain("错误");
    await carry("download", "down");
    const named = Buffer.concat([Buffer.from(`${home}/`), ERROR]);
    expect([readFileSync(named), readFileSync(join(here, "down"))]).toEqual([LOG, LOG]);
  });
});

test("its console shows and takes Chinese", async () => {
  const { board } = await gbkBoard("serial");
  const life = new AbortController();
  onTestFinished(() => life.abort());
  openSharedConsole(board, { text() {}, notice() {}, crash() {} }, life.signal).type("exec dash\r");
  await expect.poll(() => board.port!.log.text(false), { timeout: 60_000 }).toMatch(/dash\n.*[#$] \n$/);
  board.port!.keyboard.type("LC_ALL=C grep 错误 app.log\r");
  await expect.poll(() => board.port!.log.text(false), { timeout: 60_000 }).toContain("\n错误 5\n");
});

test("JSON has the text and the bytes, a pipe the bytes, and an unknown encoding is an error", async () => {
  const { settings, home } = await gbkBoard("ssh");
  const { cli, write } = scratchProject({ ".boardsay/project.json": { boards: { evk: settings } } });
  const run = (...flags: string[]) => cli(["run", "--yes", "--accept-new-host-key", ...flags, `cat ${home}/app.log`]);
  const [result] = (await run("--json")).json.results;
  expect(result).toMatchObject({ stdout: "状态 ok\n错误 5\n", stdoutBase64: LOG.toString("base64") });
  expect((await run()).bytes).toEqual(LOG);
  write(".boardsay/project.json", { boards: { evk: { ...settings, encoding: "utf-16le" } } });
  expect(await cli(["check"])).toMatchObject({ status: 1, stdout: expect.stringContaining("gbk") });
});
