import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { clearTransfer, type Transfer } from "../../agent-core/safety/cleared";
import { startBoard } from "../rig/qemu-board";
import { seededBytes } from "../rig/relay";
import { posix, scratchEnvironment } from "../rig/scripted-person";

describe.each(["yocto", "buildroot"] as const)("on %s's BusyBox", (kind) => {
  let qemu: Awaited<ReturnType<typeof startBoard>>;
  beforeAll(async () => void (qemu = await startBoard(kind)));
  afterAll(() => qemu?.stop());

  describe.each(["ssh", "serial"] as const)("over %s", (link) => {
    let board: Board;
    let here: string;
    beforeAll(() => {
      const environment = scratchEnvironment({ env: { BOARD_PASSWORD: qemu.password } });
      here = mkdtempSync(join(environment.home, "here-"));
      board = new Board(qemu[link], environment);
      return () => board.disconnect().then(environment.remove);
    });
    const transfer = (direction: Transfer["direction"], name: string, remote: string, more = {}) =>
      board.run(clearTransfer({ direction, local: join(here, name), remote, asRoot: false, ...more }));

    test("long text and every byte value arrive exact, on both streams", async () => {
      const outcome = await board.run(posix("cat /data/logs/20k.log; cat /data/all-bytes.bin >&2; exit 5"));
      expect(outcome).toMatchObject({ exitCode: 5, output: { exact: true } });
      expect(outcome.output.stdout.toString()).toBe(await qemu.sh("cat /data/logs/20k.log"));
      expect([...outcome.output.stderr]).toEqual(Array.from({ length: 256 }, (_, value) => value));
    });

    test.each([0, 1, 70_001])("a file of %d bytes goes there and back", async (size) => {
      const [bytes, remote] = [seededBytes(size), `/data/固件 ${link}.bin`];
      writeFileSync(join(here, "sent"), bytes);
      expect(await transfer("upload", "sent", remote)).toMatchObject({ exitCode: 0 });
      expect(Number(await qemu.sh(`wc -c <'${remote}'`))).toBe(size);
      expect(await transfer("download", "back", remote)).toMatchObject({ exitCode: 0 });
      expect(readFileSync(join(here, "back")).equals(bytes)).toBe(true);
    });

    test("a file that is uploaded again arrives whole, and over serial only its changes are sent", async () => {
      const old = Buffer.from(
        (await qemu.sh("head -n 400 /bin/busybox >/data/app; xxd -p /data/app")).replace(/\s/g, ""),
        "hex",
      );
      const bytes = Buffer.concat([old.subarray(0, 9000), Buffer.from("a new function"), old.subarray(9000)]);
      writeFileSync(join(here, "app"), bytes);
      const { output } = await transfer("upload", "app", "/data/app");
      expect(/Only \d{4} bytes had to be sent/.test(output.stdout.toString())).toBe(link === "serial");
      expect(await qemu.sh("md5sum </data/app")).toContain(createHash("md5").update(bytes).digest("hex"));
    });

    test("an edit is saved through a link, and a file of /proc is fetched", async () => {
      await qemu.sh("echo old >/data/app.conf; ln -sf /data/app.conf /tmp/conf");
      expect(await transfer("download", "base", "/tmp/conf")).toMatchObject({ exitCode: 0 });
      writeFileSync(join(here, "edited"), "new\n");
      const saved = await transfer("upload", "edited", "/tmp/conf", { basedOn: join(here, "base") });
      expect(saved).toMatchObject({ exitCode: 0 });
      expect(await qemu.sh("cat /data/app.conf /data/.app.conf.boardsay.bak")).toBe("new\nold\n");
      expect(await transfer("download", "version", "/proc/version")).toMatchObject({ exitCode: 0 });
      expect(readFileSync(join(here, "version"), "utf8")).toBe(await qemu.sh("cat /proc/version"));
    });

    test("Stop ends a pipeline", async () => {
      const stop = new AbortController();
      const options = { signal: stop.signal, sink: { stdout: () => stop.abort() } };
      const outcome = await board.run(posix("sleep 601 | { echo begun; sleep 602; }"), options);
      expect([outcome.kind, "stillRunning" in outcome]).toEqual(["cancelled", false]);
      expect(await qemu.sh("ps")).not.toMatch(/sleep 60[12]/);
    });
  });
});
