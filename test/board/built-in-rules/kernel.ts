import { expect, test } from "vitest";
import { echoing, failure, forThisTest, kind, only, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const DEBUGFS = "/sys/kernel/debug";

export function kernelCases() {
  const onDebian = kind === "debian";

  matrixCase("kernel.mount-debugfs", async () => {
    await sh(`umount ${DEBUGFS} 2>/dev/null || :`);
    await output("kernel.mount-debugfs");
    await output("kernel.mount-debugfs");
    expect(await sh(`grep -c ' ${DEBUGFS} ' /proc/mounts`)).toBe("1");
  });

  matrixCase(["kernel.clocks", "kernel.deferred", "kernel.device-numbers", "memory.details"], async () => {
    expect((await output("kernel.clocks")).trim()).toBe(await sh(`cat ${DEBUGFS}/clk/clk_summary`));
    if (!onDebian) expect(await output("kernel.clocks", { text: "MHZ" })).toMatch(/^ clk24mhz .* 24000000 .*\n$/);
    expect(await run("kernel.deferred")).toMatchObject({ status: 0, summary: "No device is waiting for its probe." });
    expect(await output("kernel.device-numbers")).toMatch(/^Character devices:\n +1 mem$/m);
    expect(await output("kernel.device-numbers", { text: "misc" })).toBe(" 10 misc\n");
    const total = await sh("head -n 1 /proc/meminfo");
    expect(await output("memory.details")).toContain(`${total}\n`);
    expect(await output("memory.details", { text: "memtotal" })).toBe(`${total}\n`);
    expect(await output("system.interrupts", { text: "timer" })).toMatch(/^(.*timer.*\n)+$/i);
  });

  matrixCase(["kernel.sysctl-set", "kernel.sysctl-get"], async () => {
    await output("kernel.sysctl-set", { key: "vm.swappiness", value: "17" });
    expect(await sh("cat /proc/sys/vm/swappiness")).toBe("17");
    expect(await output("kernel.sysctl-get", { key: "vm.swappiness" })).toBe("vm.swappiness = 17\n");
    expect(await run("kernel.sysctl-get", { key: "vm.swappiness=1" })).toMatchObject(failure("is not a name"));
    expect(await run("kernel.sysctl-set", { key: "vm.swappiness", value: "many" })).toMatchObject(failure("Invalid"));
    expect(await sh("cat /proc/sys/vm/swappiness")).toBe("17");
  });

  matrixCase("memory.drop-caches", async () => {
    const drops = async () => Number(await sh("sed -n 's/^drop_slab //p' /proc/vmstat"));
    const before = await drops();
    await output("memory.drop-caches");
    expect(await drops()).toBe(before + 1);
  });

  matrixCase(["module.insert", "module.info"], async () => {
    await forThisTest("cp $(find /lib/modules -name dummy.ko) /tmp", "rm /tmp/dummy.ko; rmmod dummy");
    const links = () => sh("ls /sys/class/net | grep -c dummy || :");
    await output("module.insert", { path: "/tmp/dummy.ko" });
    expect(await output("module.list", { text: "DUMMY" })).toMatch(/^dummy \d+ 0 /);
    expect(await run("module.load", { module: "dummy", parameters: "numdummies=2" })).toMatchObject(failure("already"));
    await sh("rmmod dummy");
    await output("module.insert", { path: "/tmp/dummy.ko", parameters: "numdummies=1 numdummies=3" });
    expect(await links()).toBe("3");
    await sh("rmmod dummy");
    await output("module.load", { module: "dummy", parameters: "numdummies=1 numdummies=2" });
    expect(await links()).toBe("2");
    for (const module of ["/tmp/dummy.ko", "dummy"]) {
      const info = await run("module.info", { module });
      if (kind === "yocto" || kind === "buildroot") expect(info.lacks).toContain("CONFIG_MODINFO");
      // BusyBox's modinfo reads nothing without an index of the modules, which this board does not have.
      else if (kind === "busybox") expect(info).toMatchObject(failure("modules.dep"));
      else expect(info.stdout).toMatch(new RegExp(`^vermagic: +${await sh("uname -r")} `, "m"));
    }
  });

  lackingCase([
    ["remoteproc.status", "no coprocessor"],
    ["remoteproc.set", "no coprocessor 0", { action: "start" }],
  ]);

  if (onDebian) return debianCases();

  lackingCase([
    ["kernel.config", "CONFIG_IKCONFIG_PROC"],
    ["module.depmod", "no folder of modules"],
    ...(kind === "yocto" ? [["udev.reload", "no udevadm"] as [string, string], ...withoutDevmem] : []),
  ]);
  if (kind === "yocto") return;

  matrixCase("udev.reload", async () => {
    await sh("rm /dev/full");
    await output("udev.reload");
    // mdev takes away the rights of others to the devices that it has no rule for.
    expect(await sh("chmod 666 /dev/null /dev/zero /dev/full /dev/tty /dev/ptmx /dev/*random; ls /dev/full")).toBe(
      "/dev/full",
    );
  });

  matrixCase(["register.read", "register.write"], async () => {
    // The first word of a virtio slot reads "virt".
    expect(await output("register.read", { address: "a000000" })).toBe("0x74726976\n");
    const driver = "/sys/bus/amba/drivers/rtc-pl031";
    await forThisTest(`echo 9010000.pl031 >${driver}/unbind`, `echo 9010000.pl031 >${driver}/bind`);
    await output("register.write", { address: "0x09010004", value: "7fff1234" });
    expect(await sh("devmem 0x09010004")).toBe("0x7FFF1234");
  });

  if (kind === "busybox") standInCases();
}

const withoutDevmem: [string, string, object][] = [
  ["register.read", "no devmem", { address: "0" }],
  ["register.write", "no devmem", { address: "0", value: "0" }],
];

function debianCases() {
  lackingCase(withoutDevmem);

  matrixCase("kernel.config", async () => {
    expect(await output("kernel.config", { option: "config_i2c_stub" })).toBe("CONFIG_I2C_STUB=m\n");
    expect(await run("kernel.config", { option: "NO_SUCH" })).toMatchObject({ status: 1, summary: "Nothing matched." });
  });

  matrixCase("module.depmod", async () => {
    // Only a few modules are left in sight, since indexing them all takes an emulator a minute.
    const folder = `/lib/modules/${await sh("uname -r")}`;
    await sh(`cp ${folder}/kernel/drivers/net/dummy.ko /tmp/mine.ko`);
    await tree(folder, { "modules.order": "", "modules.builtin": "" });
    await sh(`mv /tmp/mine.ko ${folder}`);
    await output("module.depmod");
    expect(await sh(`cat ${folder}/modules.dep`)).toBe("mine.ko:");
  });

  matrixCase("udev.reload", async () => {
    await tree("/run/udev/rules.d", { "99-mine.rules": 'KERNEL=="full", SYMLINK+="mine"' });
    await output("udev.reload");
    expect(await sh("udevadm settle; readlink /dev/mine")).toBe("full");
  });

  test("registers are reached by devmem2 where there is no devmem, here a stand-in", async () => {
    await echoing("devmem2");
    expect(await output("register.read", { address: "10", width: "16" })).toBe("devmem2 0x10 h\n");
    expect(await output("register.write", { address: "10", value: "0x5" })).toBe("devmem2 0x10 w 0x5\n");
    expect(await run("register.read", { address: "10", width: "64" })).toEqual(only("devmem2 can't do 64 bits."));
  });
}

function standInCases() {
  test("kernel.config reads /proc/config.gz, here made up", async () => {
    await tree("/tmp/t", { config: "CONFIG_A=m\nCONFIG_B=y" });
    // All else in /proc is still needed, so it stands beside the made-up file as links.
    await forThisTest(
      "cd /tmp/t; gzip config; mkdir real; mount -t proc proc real; for f in real/*; do ln -s $PWD/$f .; done; mount -o rbind . /proc",
      "umount -l /proc",
    );
    expect(await output("kernel.config", { option: "config_a" })).toBe("CONFIG_A=m\n");
  });

  test("a coprocessor is given its firmware and started, in made-up files", async () => {
    const core = "/sys/class/remoteproc/remoteproc1";
    await tree("/sys/class", { "remoteproc/remoteproc1/name": "m4", "remoteproc/remoteproc1/state": "offline" });
    // These files keep what was written, so the look afterwards does not find the state that it waits for.
    const started = await run("remoteproc.set", { action: "start", index: "1", firmware: "app.elf" });
    expect(started).toMatchObject({ status: 1, look: { message: expect.stringContaining("is not running") } });
    const { table } = await run("remoteproc.status");
    expect(table?.rows).toEqual([{ entry: "remoteproc1", name: "m4", state: "start", firmware: "app.elf" }]);
    for (const [action, state] of Object.entries({ stop: "offline", start: "running" })) {
      const functions = `cat() { echo ${state}; }`;
      await output("remoteproc.set", { action, index: "1" }, { functions });
      expect(await sh(`cat ${core}/state`)).toBe(action);
    }
  });
}
