import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ask } from "../rig/ask";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

/** Their output does not change from one moment to the next. Where a board lacks the program, both must fail alike. */
const EVERYDAY = [
  "ls -la /data/typed",
  "cd /data/typed && du -a .",
  "cat /data/typed/*.log | grep -iE 'usb|日志' | sort -r | uniq -c | head -n 3",
  "cat /data/typed/a.log | grep absent",
  "grep -rn token /data/typed/plain",
  "tail -n 2 /data/typed/a.log",
  "uname -srm",
];
const OTHERS = [
  "ls /data/typed/nothing",
  "head -2 /data/typed/a.log",
  "cat /data/typed/a.log | wc",
  "md5sum /data/typed/a.log",
  "grep absent /data/typed/a.log | wc -l",
  "dmesg | grep -i 'command line' | tail -n 1",
  "mount | grep proc",
  "ip -4 route show default",
  "ip link show lo",
  "id -u",
  "date +%Y",
  "cat /proc/cmdline",
  "pidof absent",
  "systemctl is-active webui",
  "journalctl -u absent -n 5 --no-pager",
];
const FILES =
  "mkdir -p /data/typed/plain /data/typed/keys;cd /data/typed;printf 'usb 1\\nUSB 2\\nusb 1\\n日志\\nlast' >a.log;" +
  "echo usb 3 >'b c.log';echo token=1 >plain/a;echo token=2 >keys/a;echo token=SECRET >keys/a.key;ln -s /etc/shadow keys/b";

// The fullest BusyBox and the leanest. typed-commands-shell.test.ts compares the same with GNU's tools.
describe.each(["busybox", "yocto"] as const)("on the %s board", (kind) => {
  let board: Awaited<ReturnType<typeof startBoard>>;
  beforeAll(async () => {
    board = await startBoard(kind);
    await board.sh(FILES);
  });
  afterAll(() => board?.stop());

  function open(link: object) {
    const files = { ".boardsay/project.json": { boards: { evk: link } } };
    return scratchProject(files, { BOARD_PASSWORD: board.password }).session();
  }

  /** Types the lines into the board's shell, through OpenSSH. */
  async function byShell(lines: string[]) {
    const script = lines.map((line) => `(${line}) 2>/dev/null;printf '<status %s>' $?`).join(";");
    const printed = await board.sh(`PATH=$PATH:/sbin:/usr/sbin;${script}`);
    return [...printed.matchAll(/([^]*?)<status (\d+)>/g)].map(([, stdout, status]) => ({
      stdout,
      exitCode: +status!,
    }));
  }

  // What goes over a serial line differs only with the programs that frame it, and Yocto has the fewest.
  const links = kind === "busybox" || kind === "yocto" ? (["ssh", "serial"] as const) : (["ssh"] as const);

  test.each(links)("over %s, a typed line gives what the shell gives", async (link) => {
    const lines = link === "ssh" ? [...EVERYDAY, ...OTHERS] : EVERYDAY;
    const session = open(board[link]);
    const wanted = await byShell(lines);
    for (const [i, line] of lines.entries()) expect(await ask(session, line), line).toMatchObject(wanted[i]!);
  });

  test("filters work as people type them, keep the read's failure, and leave no table", async () => {
    const session = open(board.ssh);
    expect((await ask(session, "cat /data/typed/a.log | head -2 | tail -1")).stdout).toBe("USB 2\n");
    expect(await ask(session, "cat /data/typed/nothing | wc -l")).toMatchObject({ stdout: "0\n", exitCode: 1 });
    expect((await ask(session, "df -h | head -n 2")).table).toBeUndefined();
  });

  test("grep -r shows no denied file, by its name or through a link", async () => {
    const session = open(board.ssh);
    expect((await ask(session, "grep -rE 'token|root' /data/typed/keys")).stdout).toBe("/data/typed/keys/a:token=2\n");
    const { stdout } = await ask(session, "grep -rl ^root: /etc");
    expect(stdout).toContain("/etc/passwd");
    expect(stdout).not.toContain("shadow");
  });

  test("kill -9 ends a process that ignores SIGTERM", async () => {
    const pid = (await board.sh(`(trap '' TERM;exec sleep 600) </dev/null >/dev/null 2>&1 & echo $!`)).trim();
    expect(await ask(open(board.ssh), `kill -9 ${pid}`)).toMatchObject({ command: `kill -9 ${pid}`, exitCode: 0 });
    await expect.poll(() => board.sh(`cat /proc/${pid}/cmdline 2>/dev/null;:`), { timeout: 20_000 }).toBe("");
  });

  test("a followed log's lines are not held back", async () => {
    await board.sh("cd /data/typed;printf 'ok\\nError 1\\n' >live.log");
    const { child, printed } = scratchProject({ ".boardsay/project.json": { boards: { evk: board.ssh } } }).start([
      ...["run", "--yes", "--accept-new-host-key"],
      "tail -f /data/typed/live.log | grep -i error | grep -E '[0-9]$'",
    ]);
    await expect.poll(printed, { timeout: 60_000 }).toBe("Error 1\n");
    await board.sh("echo ERROR 2 >>/data/typed/live.log");
    await expect.poll(printed, { timeout: 60_000 }).toBe("Error 1\nERROR 2\n");
    child.kill("SIGINT");
  });
});

test("U-Boot runs a typed line as typed", async ({ onTestFinished }) => {
  const board = await startBoard("start-uboot");
  onTestFinished(() => board.stop());
  const files = {
    ".boardsay/project.json": { boards: { evk: { link: "serial", path: board.serial.path, shell: "uboot" } } },
  };
  const session = scratchProject(files).session();
  await ask(session, "setenv note console=ttyS0,115200 'a  b'");
  expect((await ask(session, "=> printenv note arch")).stdout).toBe("note=console=ttyS0,115200 a  b\narch=arm\n");
  // The count is hexadecimal, as at the prompt.
  expect((await ask(session, "md.b 40000000 20")).stdout).toMatch(/^40000000:.*\n40000010:( \w\w){16} .*\n$/);
});
