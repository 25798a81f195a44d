import { expect, test } from "vitest";
import { echoing, failure, forThisTest, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const NO_DISK = "no disk or memory card";
const NO_FLASH = "no raw flash";
const passed = { status: 0, look: { state: "passed" } };

/** A blank disk of 32 MiB, which is a file in RAM. Gives its name. */
async function spareDisk() {
  await tree("/tmp/d", { "point/.keep": "", "small.img": "an image" });
  const device = await forThisTest(
    "truncate -s 32M /tmp/d/disk; modprobe loop; losetup -P -f --show /tmp/d/disk",
    "umount -q /tmp/d/point || :; losetup -D",
  );
  return device.replace("/dev/", "");
}

export function diskCases() {
  matrixCase(["storage.remount-ro", "storage.sync", "storage.unmount"], async () => {
    await tree("/tmp/t", { "in/.keep": "" });
    await sh("mount -t tmpfs inner /tmp/t/in");
    expect(await run("storage.sync")).toMatchObject({ status: 0, command: "sync" });
    expect(await run("storage.remount-ro", { path: "/tmp/t/in" })).toMatchObject(passed);
    expect(await sh("grep ^inner /proc/mounts")).toContain("tmpfs ro");
    expect(await run("storage.unmount", { path: "/tmp/t/in", lazy: "true" })).toMatchObject({
      command: "umount -l /tmp/t/in",
    });
    expect(await sh("grep -c ^inner /proc/mounts || :")).toBe("0");
  });

  matrixCase(
    "storage.mount-nfs",
    async () => {
      const echo = { functions: 'mount() { echo "$*"; }' };
      const args = { share: "192.0.2.1:/srv", path: "/tmp" };
      expect(await output("storage.mount-nfs", args, echo)).toBe("-t nfs -o nolock 192.0.2.1:/srv /tmp\n");
      expect((await run("storage.mount-nfs", { ...args, share: "/srv" }, echo)).lacks).toContain("HOST:/FOLDER");
    },
    { standIn: true },
  );

  if (kind !== "debian") {
    const [device, image, path] = ["sda1", "/tmp/a.img", "/tmp"];
    return lackingCase([
      ["storage.identify", NO_DISK, { device }],
      ["storage.mount", NO_DISK, { device, path }],
      ["storage.format", NO_DISK, { device, type: "ext4" }],
      ["storage.check", NO_DISK, { device }],
      ["storage.grow-partition", NO_DISK, { device, number: "1" }],
      ["storage.grow-filesystem", NO_DISK, { device }],
      ["storage.write-image", NO_DISK, { device, image }],
      ["storage.read-image", NO_DISK, { device, image }],
      ["emmc.info", NO_DISK],
    ]);
  }
  lackingCase([["emmc.info", "has no emmc"]]);

  const lifeOfADisk = ["format", "identify", "mount", "grow-partition", "grow-filesystem", "check"];
  matrixCase(
    lifeOfADisk.map((name) => `storage.${name}`),
    async () => {
      const disk = await spareDisk();
      await sh(`echo ,8M | sfdisk -q /dev/${disk}`);
      const [device, path] = [`${disk}p1`, "/tmp/d/point"];
      await output("storage.format", { device, type: "ext4", label: "DATA" });
      const uuid = await sh(`blkid -p -s UUID -o value /dev/${device}`);
      expect((await run("storage.identify", { device })).table?.rows).toEqual([
        { device: `/dev/${device}`, type: "ext4", label: "DATA", uuid },
      ]);
      await output("storage.mount", { device, path, options: "noatime" });
      expect(await sh(`grep ${path} /proc/mounts`)).toMatch(`/dev/${device} ${path} ext4 rw,noatime`);
      for (const whole of [device, disk])
        await expect(run("storage.format", { device: whole, type: "vfat" })).rejects.toThrow(`mounted on ${path}`);

      await output("storage.grow-partition", { device: disk, number: "1" });
      await output("storage.grow-filesystem", { device });
      expect(Number(await sh(`df -k --output=size ${path} | tail -n 1`))).toBeGreaterThan(20_000);
      expect(await run("storage.unmount", { device: disk })).toMatchObject({
        status: 0,
        command: `umount /dev/${device}`,
      });
      await sh(`debugfs -w -R 'sif <2> links_count 9' /dev/${device} 2>&1`);
      expect(await run("storage.check", { device })).toMatchObject({ status: 0, commandExitCode: 1 });
      await sh(`e2fsck -fn /dev/${device} 2>&1`);
      await output("storage.format", { device, type: "vfat" });
      expect(await sh(`blkid -p -s TYPE -o value /dev/${device}`)).toBe("vfat");
    },
  );

  matrixCase(["storage.write-image", "storage.read-image"], async () => {
    const device = await spareDisk();
    await output("storage.write-image", { device, image: "/tmp/d/small.img" });
    expect(await sh("head -n 1 /tmp/d/disk")).toBe("an image");
    const copy = "/tmp/d/copy.img";
    expect(await run("storage.read-image", { device, image: copy })).toMatchObject({ status: 0, made: { path: copy } });
    await sh(`cmp ${copy} /tmp/d/disk; truncate -s 33M /tmp/d/big.img; cp /tmp/d/small.img /tmp/d/a.img.gz`);
    expect(await run("storage.write-image", { device, image: "/tmp/d/big.img" })).toMatchObject(failure("larger"));
    expect(await run("storage.write-image", { device, image: "/tmp/d/a.img.gz" })).toMatchObject(failure("compressed"));
  });

  test("the SD card is found by what it is", async () => {
    expect(await output("storage.partitions", { device: "the SD card" })).toMatch(/^mmcblk0 +64M/m);
  });

  test("the disk that holds the root is never overwritten", async () => {
    await tree("/tmp/d", { "a.img": "x" });
    const echo = { functions: "dd() { :; }" };
    await expect(run("storage.write-image", { device: "vda", image: "/tmp/d/a.img" }, echo)).rejects.toThrow(
      "/dev/vda holds the root filesystem",
    );
  });
}

export function flashCases() {
  if (kind !== "debian") {
    const [device, image] = ["mtd0", "/tmp/a.img"];
    return lackingCase([
      ["mtd.info", NO_FLASH],
      ["mtd.erase", NO_FLASH, { device }],
      ["mtd.write", NO_FLASH, { device, image }],
      ["mtd.read", NO_FLASH, { device, image }],
      ["ubi.attach", NO_FLASH, { mtd: "0" }],
      ["ubi.info", "no UBI device"],
    ]);
  }

  matrixCase(["mtd.info", "mtd.write", "mtd.read", "mtd.erase", "ubi.attach", "ubi.info"], async () => {
    await tree("/tmp/d", { "a.img": "an image" });
    await forThisTest("modprobe mtdram total_size=4096 erase_size=64; modprobe ubi", "modprobe -r ubi mtdram");
    const row = { device: "mtd0", name: "mtdram test device", type: "ram", size: 2 ** 22, eraseBlock: 65_536, page: 1 };
    for (const args of [{}, { device: "0" }]) expect((await run("mtd.info", args)).table?.rows).toEqual([row]);
    await output("mtd.write", { device: "mtdram test device", image: "/tmp/d/a.img" });
    expect(await sh("head -n 1 /dev/mtd0")).toBe("an image");
    await output("mtd.read", { device: "mtd0", image: "/tmp/d/copy" });
    await sh("cmp /tmp/d/copy /dev/mtd0");
    await output("mtd.erase", { device: "/dev/mtd0" });
    expect(await sh("od -An -tx1 -N4 /dev/mtd0")).toBe("ff ff ff ff");
    await output("ubi.attach", { mtd: "0" });
    expect(await sh("cat /sys/class/ubi/ubi0/mtd_num")).toBe("0");
    expect(await output("ubi.info")).toMatch(/^Present UBI devices: +ubi0$/m);
    await expect(run("mtd.erase", { device: "mtd0" })).rejects.toThrow("in use by ubi0");
  });

  test("NAND is erased before it is written, and read past its bad blocks", async () => {
    await tree("/tmp/d", { "a.img": "an image" });
    await forThisTest("modprobe nandsim id_bytes=0x20,0x39 parts=8 badblocks=0", "modprobe -r nandsim");
    await output("mtd.write", { device: "mtd0", image: "/tmp/d/a.img" });
    await output("mtd.read", { device: "mtd0", image: "/tmp/d/copy" });
    expect(await sh("head -n 1 /tmp/d/copy")).toBe("an image");
  });
}

export function bootCases() {
  const overlays: Parameters<typeof lackingCase>[0] = [
    ["devicetree.overlays", "cannot apply overlays"],
    ["devicetree.apply-overlay", "cannot apply overlays", { overlay: "/tmp/a.dtbo" }],
  ];
  const updates = ["ota.status", "ota.install", "ota.confirm", "ota.rollback"];
  const argsOf = (id: string) => (id === "ota.install" ? { bundle: "/etc/passwd" } : {});
  if (kind !== "busybox") lackingCase([...overlays, ...updates.map((id) => [id, "no updater", argsOf(id)] as never)]);

  if (kind === "debian") {
    lackingCase([["devicetree.read", "no device tree"]]);
    matrixCase(["bootenv.set", "bootenv.get"], async () => {
      await tree("/tmp/d");
      await forThisTest(
        "truncate -s 16K /tmp/d/env; echo /tmp/d/env 0 0x4000 >/etc/fw_env.config; echo bootdelay=1 >/etc/u-boot-initial-env",
        "rm /etc/fw_env.config /etc/u-boot-initial-env",
      );
      expect(await run("bootenv.set", { name: "bootargs", value: "quiet root=/dev/vda" })).toMatchObject(passed);
      expect(await sh("tr '\\0' '\\n' </tmp/d/env | grep -a -o 'bootargs=.*'")).toBe("bootargs=quiet root=/dev/vda");
      expect(await output("bootenv.get", { name: "bootdelay" })).toBe("bootdelay=1\n");
    });
    return;
  }

  lackingCase([
    ["bootenv.get", "libubootenv"],
    ["bootenv.set", "libubootenv", { name: "a", value: "b" }],
  ]);
  matrixCase("devicetree.read", async () => {
    expect(await output("devicetree.read")).toMatch(/^\.\/cpus\/cpu@0$/m);
    expect(await output("devicetree.read", { node: "pl011" })).toContain("arm,pl011\narm,primecell\n");
    expect((await run("devicetree.read", { node: "virtio_mmio" })).lacks).toContain("Several nodes");
    expect((await run("devicetree.read", { node: "../../../etc" })).lacks).toContain("has no node");
  });

  if (kind !== "busybox") return;
  matrixCase(
    [...updates, "devicetree.overlays", "devicetree.apply-overlay"],
    async () => {
      const said = async (id: string) => (await output(id, argsOf(id))).trim();
      await echoing("mender-update", "dtoverlay");
      expect(await output("devicetree.overlays")).toBe("dtoverlay -l\n");
      expect(await output("devicetree.apply-overlay", { overlay: "/etc/passwd" })).toBe("dtoverlay /etc/passwd\n");
      for (const [at, verb] of ["show-artifact", "install /etc/passwd", "commit", "rollback"].entries())
        expect(await said(updates[at]!)).toBe(`mender-update ${verb}`);
      await echoing("rauc");
      const verbs = ["status", "install /etc/passwd", "status mark-good", "status mark-active other"];
      for (const [at, verb] of verbs.entries()) expect(await said(updates[at]!)).toBe(`rauc ${verb}`);
    },
    { standIn: true },
  );
}
