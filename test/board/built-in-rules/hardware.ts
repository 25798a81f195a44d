import { expect, test } from "vitest";
import { echoing, failure, forThisTest, install, kind, only, output, run, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

export function hardwareCases() {
  matrixCase(["module.unload", "module.load", "module.list"], async () => {
    const loaded = () => sh("cut -d' ' -f1 /proc/modules");
    await output("module.unload", { module: "virtio-rng" });
    expect(await loaded()).not.toContain("virtio_rng");
    await output("module.load", { module: "virtio_rng.ko" });
    expect(await loaded()).toContain("virtio_rng");
    const listed = (await output("module.list")).match(/^[a-z]\S*/gm);
    expect(listed).toEqual((await loaded()).split("\n"));
    expect(await run("module.load", { module: "virtio-rng" })).toMatchObject({ status: 0 });
    expect(await run("module.load", { module: "none" })).toMatchObject(failure("none"));
    expect(await run("module.unload", { module: "failover" })).toMatchObject(failure("failover"));
  });

  matrixCase(["usb.list", "pci.list", "i2c.buses"], async () => {
    expect(await run("usb.list")).toEqual(only("This board has no USB devices."));
    expect(await run("i2c.buses")).toEqual(only("This board has no I2C buses."));
    const pci = await run("pci.list");
    if (kind === "debian") {
      expect(pci.text?.match(/^\S+/gm)).toEqual((await sh("ls /sys/bus/pci/devices")).split("\n"));
      expect(pci.text).toContain(" 0x1af4:0x1000 class 0x020000\n");
    } else expect(pci).toEqual(only("This board has no PCI devices."));
    await tree("/sys/bus", {
      "usb/devices/1-1/idVendor": "1a86",
      "usb/devices/1-1/idProduct": "7523",
      "usb/devices/1-1/product": "USB 10/100: LAN",
      "usb/devices/1-1:1.0/bInterfaceClass": "ff",
      "i2c/devices/i2c-10/name": "mux",
      "i2c/devices/i2c-2/name": "21a4000.i2c",
      "i2c/devices/2-0048/name": "lm75",
    });
    expect(await run("usb.list")).toMatchObject({ status: 0, text: "1-1 1a86:7523 USB 10/100: LAN\n" });
    expect(await run("i2c.buses")).toMatchObject({ status: 0, text: "i2c-2 21a4000.i2c\ni2c-10 mux\n" });
  });

  matrixCase(["i2c.scan", "i2c.read"], async () => {
    const read = { bus: "1", address: "72", register: "0x0F" };
    expect(await run("i2c.scan", { bus: "1" })).toMatchObject(failure("This board has no /dev/i2c-1"));
    expect(await run("i2c.read", read)).toMatchObject(failure("This board has no /dev/i2c-1"));
    await install({ "/dev/i2c-1": "" });
    expect(await run("i2c.scan", { bus: "1" })).toMatchObject({ command: "i2cdetect -y -r 1" });
    // BusyBox's i2cget takes the addresses in hex, and gets as far as the device.
    const missing = { status: 127, lacks: expect.stringMatching(/no i2cget.*i2c-tools.*CONFIG_I2CGET/) };
    expect(await run("i2c.read", read)).toMatchObject({
      command: "i2cget -y 1 0x48 0xf",
      ...(kind === "yocto" || kind === "debian" ? missing : failure("Inappropriate ioctl")),
    });
  });

  matrixCase("led.set", async () => {
    if (kind === "debian") {
      for (const [state, brightness] of Object.entries({ on: "1", off: "0" })) {
        await output("led.set", { led: "input0::capslock", state });
        expect(await sh("cat /sys/class/leds/input0::capslock/brightness")).toBe(brightness);
      }
      return;
    }
    expect(await run("led.set", { led: "red", state: "on" })).toEqual(only("This board has no LEDs."));
    await tree("/sys/class", {
      "leds/a:red/trigger": "[heartbeat]",
      "leds/a:red/max_brightness": "7",
      "leds/a:red/brightness": "0",
      "leds/plain/max_brightness": "1",
    });
    const state = () => sh("cd /sys/class/leds/a:red; cat trigger brightness");
    await output("led.set", { led: "a:red", state: "on" });
    expect(await state()).toBe("none\n7");
    await output("led.set", { led: "a:red", state: "off" });
    expect(await state()).toBe("none\n0");
    await output("led.set", { led: "plain", state: "on" });
    expect(await sh("cd /sys/class/leds/plain; grep . *")).toBe("brightness:1\nmax_brightness:1");
    const wrong = await run("led.set", { led: "blue", state: "on" });
    expect(wrong).toEqual(only("There is no such LED. This board has: a:red plain"));
  });

  if (kind !== "busybox") return;

  test("module.load uses modprobe where the kernel has a module folder", async () => {
    const folder = `/lib/modules/${await sh("uname -r")}`;
    await forThisTest(`mkdir ${folder}; cp /lib/modules/*.ko ${folder}; depmod; rmmod virtio_rng`, `rm -r ${folder}`);
    await output("module.load", { module: "virtio-rng" });
    expect(await sh("cat /sys/module/virtio_rng/initstate")).toBe("live");
    expect(await run("module.load", { module: "none" })).toMatchObject(failure("not found"));
  });

  test("module.list reads /proc where there is no lsmod", async () => {
    expect(await output("module.list", {}, { functions: "lsmod() { return 127; }" })).toMatch(
      /^virtio_net \d+ 0 - Live/m,
    );
  });

  test("pci.list prefers lspci, here a stand-in", async () => {
    await tree("/sys/bus/pci", { "devices/0000:01:00.0/vendor": "0x10ec" });
    await echoing("lspci");
    expect(await output("pci.list")).toBe("lspci \n");
  });
}
