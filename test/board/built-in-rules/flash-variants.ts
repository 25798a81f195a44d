// The commands for programs and hardware that no emulated board has. The programs here only print how they were
// called, and /sys is made up after the kernel's documentation, so this shows which command is chosen and no more.
import { expect, test } from "vitest";
import { echoing, install, output, run, sh, tree } from "./bench";

const APPLETS = {
  functions: ["fsck", "mkdosfs"].map((name) => `${name}() { echo ${name} "$@"; }`).join("\n"),
};
const image = "/etc/passwd";

/** With this program on the board, the rule calls it so. */
async function expectCall(call: string, id: string, args = {}) {
  const program = call.split(" ")[0]!;
  if (!APPLETS.functions.includes(`${program}()`)) await echoing(program);
  expect(await output(id, args, APPLETS)).toBe(`${call}\n`);
}

function madeUpDevices() {
  const files = {
    "block/mmcblk0": { dev: "179:0", uevent: "DEVNAME=mmcblk0", size: "2048", "mmcblk0p1/partition": "1" },
    "block/mmcblk0/device": {
      type: "MMC",
      cid: "0",
      name: "M",
      date: "",
      life_time: "0x01 0x03",
      pre_eol_info: "0x01",
    },
    "mtd/mtd0": { dev: "90:0", uevent: "DEVNAME=mtd0", size: "65536", type: "nor" },
  };
  const entries = Object.entries(files).flatMap(([folder, own]) =>
    Object.entries(own).map(([name, text]) => [`${folder}/${name}`, text]),
  );
  return tree("/sys/class", Object.fromEntries(entries));
}

export function flashVariantCases() {
  test("disks, with stand-ins", async () => {
    await madeUpDevices();
    const device = "mmcblk0";
    await expectCall("mkdosfs -I /dev/mmcblk0", "storage.format", { device, type: "vfat" });
    await expectCall("mkfs.exfat /dev/mmcblk0", "storage.format", { device, type: "exfat" });
    await expectCall("mkfs.f2fs -f -l A /dev/mmcblk0", "storage.format", { device, type: "f2fs", label: "A" });
    await expectCall("fsck -y /dev/mmcblk0", "storage.check", { device });
    await expectCall("parted -s /dev/mmcblk0 resizepart 1 100%", "storage.grow-partition", { device, number: "1" });
    await expectCall("growpart /dev/mmcblk0 1", "storage.grow-partition", { device, number: "1" });
    expect((await run("storage.partitions", { device })).command).toBe("grep -F -e name -e mmcblk0 /proc/partitions");
    expect((await run("emmc.info")).summary).toBe("The eMMC has used 20% to 30% of its rated life.");
    await expectCall("mmc extcsd read /dev/mmcblk0", "emmc.info");

    // A plain file takes the place of the device, and BusyBox's own dd copies to it and back.
    await install({ "/dev/mmcblk0": "", "/tmp/a.img": "an image", "/tmp/b.img": "" });
    await output("storage.write-image", { device, image: "/tmp/a.img" });
    await output("storage.read-image", { device, image: "/tmp/b.img" });
    expect(await sh("cat /tmp/b.img")).toBe("an image");
    await install({ "/tmp/a.bmap": "" });
    await expectCall("bmaptool copy /tmp/a.img /dev/mmcblk0", "storage.write-image", { device, image: "/tmp/a.img" });
  });

  test("raw flash, with stand-ins", async () => {
    await madeUpDevices();
    await expectCall("flash_eraseall /dev/mtd0", "mtd.erase", { device: "mtd0" });
    await sh("rm /usr/bin/flash_eraseall");
    await install({ "/sbin/procd": "" });
    await expectCall("mtd erase /dev/mtd0", "mtd.erase", { device: "mtd0" });
    await expectCall(`mtd write ${image} /dev/mtd0`, "mtd.write", { device: "mtd0", image });
  });

  test("the device tree and updates, with stand-ins", async () => {
    await tree("/sys/kernel", { "config/device-tree/overlays/old/status": "applied" });
    expect(await output("devicetree.overlays")).toBe("old\n");
    expect((await run("devicetree.apply-overlay", { overlay: image })).look?.message).toContain("did not apply");
    await sh(`cmp ${image} /sys/kernel/config/device-tree/overlays/passwd/dtbo`);
    await expectCall("dtc -q -I fs /proc/device-tree", "devicetree.read");
    await expectCall("dtc -fq -I fs /proc/device-tree/chosen", "devicetree.read", { node: "chosen" });

    await install({ "/etc/sw-versions": "rootfs 1.2" });
    expect(await output("ota.status")).toBe("rootfs 1.2\n");
    await expectCall("ostree admin status", "ota.status");
    await expectCall(`sysupgrade ${image}`, "ota.install", { bundle: image });
    await expectCall(`mender install ${image}`, "ota.install", { bundle: image });
    await expectCall("mender show-artifact", "ota.status");
    await expectCall("mender commit", "ota.confirm");
    await expectCall("mender rollback", "ota.rollback");
    await expectCall(`swupdate -i ${image}`, "ota.install", { bundle: image });
  });
}
