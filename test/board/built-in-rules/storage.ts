import { expect, test } from "vitest";
import { background, eventually, failure, forThisTest, kind, only, output, run, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

const MIB = 2 ** 20;

const rowFor = async (mount: string, args = {}) =>
  (await run("disk.usage", args)).table?.rows.find((row) => row.mount === mount);

export function storageCases() {
  matrixCase("disk.usage", async () => {
    await tree("/tmp/t");
    await sh("mount -o remount,size=4m /tmp/t; dd if=/dev/zero of=/tmp/t/a bs=1024 count=1024 2>/dev/null");
    const { table } = await run("disk.usage");
    const quarter = { mount: "/tmp/t", size: 4 * MIB, used: MIB, free: 3 * MIB, percent: 25, filesystem: "tree" };
    expect(table?.rows).toContainEqual(quarter);
    expect(table?.rows.filter(({ mount }) => mount === "/")).toMatchObject([
      { percent: expect.toSatisfy((percent) => percent > 0 && percent < 60) },
    ]);
    expect((await run("disk.usage", { path: "/tmp/t/a" })).table?.rows).toEqual([quarter]);
  });

  if (kind !== "debian") {
    test("disk.usage shows a full RAM root as full", async () => {
      await forThisTest(
        "mount -o remount,size=8m /; cat /dev/zero >/filler || :",
        "rm -f /filler; mount -o remount,size=44m /",
      );
      const full = { size: 8 * MIB, used: 8 * MIB, free: 0, percent: 100 };
      expect([await rowFor("/"), await rowFor("/", { path: "/data" })]).toMatchObject([full, full]);
      // It stays full while a process holds the deleted file.
      const pid = await background("sleep 600 3</filler 4<&3");
      await sh("rm /filler");
      expect(await rowFor("/")).toMatchObject(full);
      await sh(`kill ${pid}`);
      expect(await run("disk.usage", { path: "/none" })).toMatchObject({ status: 1, table: undefined });
    });
  }

  matrixCase("disk.inodes", async () => {
    await tree("/tmp/t", { a: "", b: "", c: "" });
    await sh("mount -o remount,nr_inodes=40 /tmp/t");
    const result = await run("disk.inodes");
    // Buildroot's BusyBox has neither df -i nor stat.
    if (kind === "buildroot") return expect(result).toMatchObject(failure("CONFIG_FEATURE_DF_FANCY"));
    expect(result.text).toMatch(/^40 +4 +36 +10% +\/tmp\/t$/m);
    expect(result.text).toMatch(new RegExp(`^${await sh("stat -f -c %c /")} .*% +/$`, "m"));
  });

  matrixCase(["disk.dir-size", "disk.largest-files"], async () => {
    await tree("/tmp/t", { "d/small": "x" });
    await sh(`cd /tmp/t; ln -s d link; cd d; ln -s /bin/sh big
      dd if=/dev/zero of='大 file' bs=1024 count=100 2>/dev/null; cp '大 file' a.key`);
    // They follow only a link that is named, and the list leaves out denied files.
    expect(await output("disk.dir-size", { path: "/tmp/t/link" })).toMatch(/^204(\.0)?K\t/);
    expect(await output("disk.dir-size", { path: "/tmp/t", depth: "1" })).toMatch(/^204(\.0)?K\t\/tmp\/t\/d$/m);
    expect(await run("disk.largest-files", { path: "/tmp/t/link" })).toMatchObject({
      status: 0,
      stdout: "100\t/tmp/t/link/大 file\n4\t/tmp/t/link/small\n",
      text: "100 KB  /tmp/t/link/大 file\n4 KB    /tmp/t/link/small\n",
    });
    expect(await run("disk.largest-files", { path: "/tmp/none" })).toMatchObject(failure("No such file"));
  });

  matrixCase("disk.deleted-open", async () => {
    expect(await run("disk.deleted-open")).toMatchObject({ status: 0, text: "No deleted file is held open.\n" });
    await sh("dd if=/dev/zero of='/tmp/旧 log' bs=5000 count=1 2>/dev/null");
    const pid = await background("sleep 600 3<'/tmp/旧 log' 4<&3");
    await sh("rm '/tmp/旧 log'");
    await eventually(`cat /proc/${pid}/comm`).toBe("sleep");
    expect((await run("disk.deleted-open")).text).toBe(`5000 bytes, PID ${pid} (sleep): /tmp/旧 log\n`);
  });

  matrixCase(["storage.remount-rw", "storage.mounts"], async () => {
    await tree("/tmp/t");
    await sh("mount -o remount,ro /tmp/t");
    expect(await output("storage.mounts")).toContain("tree /tmp/t tmpfs ro");
    expect(await run("storage.remount-rw", { path: "/tmp/t" })).toMatchObject({ status: 0, look: { state: "passed" } });
    await sh("touch /tmp/t/a");
    expect((await run("storage.remount-rw", { path: "/data/logs" })).stderr).toMatch(/can't find|not mounted/);
  });

  matrixCase("storage.partitions", async () => {
    const result = await run("storage.partitions");
    if (kind !== "debian") return expect(result).toEqual(only("This board has no block devices or flash partitions."));
    const line = `${Number(await sh("cat /sys/block/vdb/size")) / 2} vdb\n`;
    expect(result.stdout).toContain(line);
    expect(await output("storage.partitions", { device: "/dev/vdb" })).toMatch(/^NAME.*\nvdb +256M/);
    expect(await run("storage.partitions", { device: "sda" })).toMatchObject(failure("has no sda"));
  });

  if (kind !== "busybox") return;

  test("disk.largest-files searches the whole board, and leaves out a denied file of any size", async () => {
    const usual = await run("disk.largest-files", { count: "1" });
    expect(usual).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\t\/bin\/busybox\n$/) });
    expect(usual.command!.length).toBeLessThanOrEqual(120);
    await forThisTest("cat /bin/busybox /bin/busybox >/data/a.key", "rm /data/a.key");
    expect(await output("disk.largest-files", { count: "1" })).toBe(usual.stdout);
  });

  test("storage.remount-rw fails where mount succeeds and changes nothing", async () => {
    await tree("/tmp/t");
    await sh("mount -o remount,ro /tmp/t");
    const ignored = await run("storage.remount-rw", { path: "/tmp/t" }, { functions: "mount() { :; }" });
    expect(ignored).toMatchObject({ status: 1, look: { message: "The filesystem is still read-only." } });
  });

  test("storage.partitions lists flash", async () => {
    const table = 'dev:    size   erasesize  name\nmtd0: 00080000 00010000 "u-boot"';
    await tree("/tmp/t", { mtd: table });
    await forThisTest("mount --bind /tmp/t/mtd /proc/mtd", "umount /proc/mtd");
    expect(await output("storage.partitions")).toBe(`${table}\n`);
  });
}
