import { expect, test } from "vitest";
import { echoing, failure, forThisTest, install, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

export function busCases() {
  const chip = { bus: "1", address: "72", register: "0x0F" };
  lackingCase([
    ["spi.list", "no SPI devices"],
    ["spi.test", "no spidev device", { device: "spidev0.0" }],
  ]);
  if (kind === "debian") return debianCases();

  lackingCase([
    ["usb.list", "no USB devices"],
    ["usb.gadget", "no USB device controller"],
    ["pci.list", "no PCI devices"],
    ["i2c.buses", "no I2C buses"],
    ["i2c.scan", "no /dev/i2c-1", { bus: "1" }],
    ["i2c.read", "no /dev/i2c-1", chip],
    ["i2c.write", "no /dev/i2c-1", { ...chip, value: "1" }],
    ["i2c.dump", "no /dev/i2c-1", { bus: "1", address: "72" }],
  ]);

  test("BusyBox's i2cget takes the command as far as the device, and a missing one is named", async () => {
    await install({ "/dev/i2c-1": "" });
    const missing = { status: 127, lacks: expect.stringMatching(/no i2cget.*i2c-tools.*CONFIG_I2CGET/) };
    expect(await run("i2c.read", chip)).toMatchObject({
      command: "i2cget -y 1 0x48 0xf",
      ...(kind === "yocto" ? missing : failure("Inappropriate ioctl")),
    });
  });

  if (kind !== "busybox") return;

  test("without their tools, USB, PCI and SPI are listed from sysfs, here made up", async () => {
    await tree("/sys/bus", {
      "usb/devices/1-1/idVendor": "0403",
      "usb/devices/1-1/idProduct": "6001",
      "usb/devices/1-1/product": "USB 10/100: LAN",
      "usb/devices/1-1/speed": "480",
      "usb/devices/1-1:1.0/bInterfaceClass": "ff",
      "pci/devices/0000:01:00.0/vendor": "0x10ec",
      "pci/devices/0000:01:00.0/device": "0x8168",
      "pci/devices/0000:01:00.0/class": "0x020000",
      "pci/devices/0000:01:00.0/current_link_width": "4",
      "spi/devices/spi0.1/modalias": "spi:spidev",
    });
    const rows = async (id: string, args = {}) => (await run(id, args)).table?.rows;
    expect(await run("usb.list")).toMatchObject({ status: 0, text: "1-1 0403:6001 USB 10/100: LAN\n" });
    expect(await rows("usb.list", { tree: "true" })).toMatchObject([{ entry: "1-1", idProduct: "6001", speed: 480 }]);
    expect((await run("pci.list")).text).toBe("0000:01:00.0 0x10ec:0x8168 class 0x020000\n");
    expect(await rows("pci.list", { verbose: "true" })).toMatchObject([{ vendor: "0x10ec", current_link_width: 4 }]);
    expect(await rows("spi.list")).toEqual([{ entry: "spi0.1", modalias: "spi:spidev" }]);
  });

  test("spi.test calls spidev_test, here a stand-in", async () => {
    await tree("/sys/class", { "spidev/spidev0.1/dev": "153:0", "spidev/spidev0.1/uevent": "DEVNAME=spidev0.1" });
    await echoing("spidev_test");
    const printed = await output("spi.test", { device: "spidev0.1", speed: "500000" });
    expect(printed).toBe("spidev_test -D /dev/spidev0.1 -s 500000 -v\n");
  });
}

function debianCases() {
  matrixCase(["usb.list", "pci.list"], async () => {
    expect((await run("usb.list")).text).toMatch(/^1-1 0627:0001 QEMU QEMU USB Tablet$/m);
    expect(await output("usb.list", { tree: "true" })).toMatch(/Driver=usbhid, 480M/);
    const addresses = (await sh("ls /sys/bus/pci/devices")).replace(/^0000:/gm, "").split("\n");
    expect((await output("pci.list")).match(/^\S+/gm)).toEqual(addresses);
    expect(await output("pci.list", { verbose: "true" })).toContain("Kernel driver in use: xhci_hcd");
  });

  matrixCase("usb.gadget", async () => {
    await forThisTest("modprobe dummy_hcd", "rmmod dummy_hcd");
    expect((await run("usb.gadget")).table?.rows).toMatchObject([{ entry: "udc/dummy_udc.0", state: "not attached" }]);
  });

  matrixCase(["i2c.buses", "i2c.scan", "i2c.write", "i2c.read", "i2c.dump"], async () => {
    await forThisTest("modprobe i2c-dev; modprobe i2c-stub chip_addr=0x48", "rmmod i2c-stub");
    const bus = await sh("grep -l stub /sys/bus/i2c/devices/*/name | sed 's|.*i2c-||; s|/.*||'");
    const chip = { bus, address: "72" };
    expect((await run("i2c.buses")).text).toContain(`i2c-${bus} SMBus stub driver\n`);
    expect((await output("i2c.scan", { bus })).match(/(?<= )[\da-f]{2}(?= )/g)).toEqual(["48"]);
    await output("i2c.write", { ...chip, register: "16", value: "0xA5" });
    await output("i2c.write", { ...chip, register: "0x11", value: "0x1234", width: "w" });
    expect(await sh(`i2cget -y ${bus} 0x48 0x10; i2cget -y ${bus} 0x48 0x11 w`)).toBe("0xa5\n0x1234");
    expect(await output("i2c.read", { ...chip, register: "0x10" })).toBe("0xa5\n");
    expect(await output("i2c.read", { ...chip, register: "17", width: "w" })).toBe("0x1234\n");
    expect(await output("i2c.dump", chip)).toMatch(/^10: a5 34 00 /m);
  });
}
