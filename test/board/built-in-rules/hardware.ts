import { expect, test } from "vitest";
import { failure, forThisTest, kind, only, output, run, sh, tree } from "./bench";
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

  matrixCase("led.set", async () => {
    if (kind === "debian") {
      const led = await sh("ls /sys/class/leds | grep -m 1 capslock");
      for (const [state, brightness] of Object.entries({ on: "1", off: "0" })) {
        await output("led.set", { led, state });
        expect(await sh(`cat /sys/class/leds/${led}/brightness`)).toBe(brightness);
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
}
