import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../rig/console-user";
import { benchOf, SHELLS, startBench } from "../rig/pty-bench";
import { startBoard } from "../rig/qemu-board";
import { scratchEnvironment } from "../rig/scripted-person";

async function ownBench(shell = SHELLS.ash) {
  const bench = await startBench(shell);
  onTestFinished(bench.stop);
  return bench;
}

describe.each(["ash", "bash"] as const)("a console left by a person, in %s", (name) => {
  const bench = benchOf(SHELLS[name]);

  test.each([
    ["in mid-line", "touch ran", /ran/],
    ["in an open quote", "touch ran 'open\r", /> /],
    ["with an odd prompt", "PS1='rea''dy '\r", /ready /],
  ])("%s: that is dropped, and the prompt is left clean", async (_, keys, seen) => {
    await bench.person(keys, seen);
    expect(await bench.run("echo ok")).toMatchObject({ exitCode: 0, stdout: "ok\n", exact: true });
    await bench.person("echo $((6*7))x; PS1='$ '\r", /42x/);
    expect(existsSync(join(bench.home, "ran"))).toBe(false);
  });

  test("with a program in the foreground: it is interrupted only if the person agrees", async () => {
    await bench.person("echo be''gun; sleep 600\r", /begun/);
    bench.environment.person.mayInterrupt = async () => false;
    await expect(bench.run("echo ok")).rejects.toThrow(/A program holds the console/);
    bench.environment.person.mayInterrupt = async () => true;
    expect((await bench.run("echo ok")).stdout).toBe("ok\n");
  });
});

test("a UART with a 16-byte FIFO still gets a long command whole", async () => {
  const bench = await ownBench();
  await bench.run("true");
  bench.relay.noise = { fifo: 16 };
  expect((await bench.run(`echo ${"ab ".repeat(150)}| wc -w`)).stdout).toBe("150\n");
});

test("after a burst of lost input has slowed the typing, whole frames are sent again", async () => {
  const bench = await ownBench();
  await bench.run("true");
  const long = `: ${"ab ".repeat(60)}`;
  let [losses, longestWrite] = [2, 0];
  bench.relay.noise = { toBoard: (text) => (text.length > 7 && losses-- > 0 ? text.slice(0, 3) : text) };
  await bench.run(long);
  for (let count = 0; count < 3; count++) await bench.run(long);
  bench.relay.noise = { toBoard: (text) => ((longestWrite = Math.max(longestWrite, text.length)), text) };
  await bench.run(long);
  expect(longestWrite).toBeGreaterThan(2 * long.length);
});

test("an idle loop stands by, and the next connection ends one that was left", async () => {
  const bench = await ownBench();
  const standingBy = () => expect.poll(() => bench.relay.sent, { timeout: 60_000 }).toMatch(/ {3}\t $/);
  const loop = (
    await bench.run("read a b c parent d </proc/self/stat; read a b c loop d </proc/$parent/stat; echo $loop")
  ).stdout.trim();
  await standingBy();
  expect(await bench.run(`test -e /proc/${loop}`)).toMatchObject({ exitCode: 0, exact: true });
  await standingBy();
  bench.relay.noise = { toBoard: () => "" };
  await bench.disconnect();
  bench.relay.noise = {};
  bench.environment.person.mayInterrupt = async () => false;
  expect(await bench.run(`test -e /proc/${loop}`)).toMatchObject({ exitCode: 1, exact: true });
});

test("garbage is named as a likely wrong baud rate", async () => {
  const bench = await ownBench();
  bench.relay.noise = { fromBoard: (text) => "\xfe\x00\x98".repeat(text.length) };
  await expect(bench.run("true")).rejects.toThrow(/baud rate is likely wrong/);
});

test("a second owner is told who has the port, and an unplug is named", async () => {
  const bench = await ownBench();
  await bench.run("true");
  await expect(connect(bench.port, bench.environment)).rejects.toMatchObject({
    code: "port-busy",
    message: expect.stringContaining(`${process.pid}`),
  });
  const result = await bench.run("echo begun; sleep 20", { stdout: () => void bench.relay.stop() });
  expect(result).toMatchObject({ kind: "link-lost", cause: expect.stringMatching(/unplugged/) });
});

test.each(["tcp", "telnet(rfc2217),tcp"])(
  "ser2net's %s carries every byte, and a second client is told that it is busy",
  async (accepter) => {
    const bench = await ownBench();
    const free = createServer().listen(0, "127.0.0.1");
    await new Promise((resolve) => free.on("listening", resolve));
    const settings = { link: "tcp" as const, host: "127.0.0.1", port: free.address().port };
    await new Promise((resolve) => free.close(resolve));
    const config = join(bench.home, "ser2net.yaml");
    writeFileSync(
      config,
      `connection: &a\n  accepter: ${accepter},127.0.0.1,${settings.port}\n  connector: serialdev,${bench.port.path},115200n81,local\n`,
    );
    const server = spawn("/usr/sbin/ser2net", ["-n", "-u", "-c", config], { stdio: "ignore" });
    onTestFinished(() => void server.kill());
    let board;
    await expect
      .poll(async () => (board = await connect(settings, bench.environment)), { timeout: 60_000 })
      .toBeTruthy();
    expect([...(await board.run("printf '\\377\\0\\r\\377\\373\\n'")).bytes]).toEqual([255, 0, 13, 255, 251, 10]);
    await expect(connect(settings, bench.environment)).rejects.toMatchObject({ code: "port-busy" });
    await board.close();
  },
);

test("on the emulated board: kernel lines, a full disk, a logout and a crash", async () => {
  const qemu = await startBoard();
  const environment = scratchEnvironment({ env: { BOARD_PASSWORD: qemu.password } });
  const board = await connect(qemu.serial, environment);
  onTestFinished(() => board.close().then(qemu.stop).then(environment.remove));
  const level = await qemu.sh("cat /proc/sys/kernel/printk");

  const noisy = await board.run("printf aa; echo '<0>noise' >/dev/kmsg; sleep 1; printf bb");
  expect(noisy).toMatchObject({ stdout: "aabb", exact: true, console: [expect.stringContaining("noise")] });
  expect(await qemu.sh("cat /proc/sys/kernel/printk")).toBe(level);

  await qemu.sh(
    "mount -t tmpfs -o size=4k,ro none /tmp; mount -t tmpfs -o ro none /root; kill -9 $(ps | awk '/ -sh$/ {print $1}')",
  );
  await expect.poll(() => board.run("echo back").then(({ stdout }) => stdout), { timeout: 60_000 }).toBe("back\n");

  const crash = await board.run("echo c >/proc/sysrq-trigger || reboot -f; sleep 60");
  expect(crash).toMatchObject({ kind: "rebooted" });
  expect(await board.run("echo again")).toMatchObject({ exitCode: 0, stdout: "again\n" });
});

test("a board that echoes and is slow to answer is waited for longer than a dead one, and runs the step once", async () => {
  const bench = await ownBench();
  await bench.run("true");
  // Stands in for a loop that gets no processor: replies are held back until the host has asked nine times.
  let [asked, inReply] = [0, false];
  const withoutReplies = (byte: string) => {
    const hidden = (inReply ||= byte === "\x1e" && asked < 9);
    inReply &&= byte !== "\n";
    return hidden ? "" : byte;
  };
  bench.relay.noise = {
    toBoard: (text) => ((asked += text.split("\n").length - 1), text),
    fromBoard: (text) => text.replace(/[^]/g, withoutReplies),
  };
  expect(await bench.run("printf x >>ran")).toMatchObject({ kind: "exited", exitCode: 0, exact: true });
  expect((await bench.run("cat ran")).stdout).toBe("x");
});
