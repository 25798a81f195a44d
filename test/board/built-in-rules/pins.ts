import { expect, test } from "vitest";
import { failure, forThisTest, install, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const rows = async (id: string, args = {}) => (await run(id, args)).table?.rows;

export function pinCases() {
  const pwm = { chip: "0", channel: "1", period: "1000", duty: "250" };
  lackingCase([
    ["pinmux.list", "no pin controller"],
    ["pwm.list", "no PWM"],
    ["pwm.set", "no pwmchip0", pwm],
    ["adc.read", "no ADC"],
    ["iio.list", "no ADCs"],
  ]);

  matrixCase("input.list", async () => {
    const name = kind === "debian" ? "QEMU QEMU USB Tablet" : "gpio-keys";
    if (kind !== "debian") await forThisTest("insmod /lib/modules/evdev.ko", "rmmod evdev");
    const event = await sh(`grep -lx '${name}' /sys/class/input/event*/device/name | cut -d/ -f5`);
    expect(await rows("input.list")).toContainEqual({ name, device: `/dev/input/${event}` });
  });

  if (kind === "debian") return debianCases();

  lackingCase([
    ["led.list", "no LEDs"],
    ["led.trigger", "no LEDs", { led: "red", trigger: "timer" }],
  ]);

  matrixCase("input.watch", async () => {
    await forThisTest("insmod /lib/modules/evdev.ko", "rmmod evdev");
    expect((await run("input.watch", { device: "event0" })).lacks).toContain("Install the package evtest");
  });

  matrixCase("gpio.find", async () => {
    // The power key has line 3.
    expect(await rows("gpio.find", { name: "poweroff" })).toMatchObject([{ chip: "gpiochip0", line: 3 }]);
    expect(await run("gpio.find", { name: "none" })).toMatchObject({
      status: 1,
      summary: "No GPIO line is named none.",
    });
  });

  if (kind !== "busybox") return;

  test("gpio.find reads gpioinfo, here a stand-in", async () => {
    const printed = 'gpiochip0 - 8 lines:\ngpiochip2 - 32 lines:\n\tline  17:   "PHY_RST"  unused  input  active-high';
    await install({ "/usr/bin/gpioinfo": `#!/bin/sh\necho '${printed}'` });
    expect(await rows("gpio.find", { name: "phy_rst" })).toMatchObject([{ chip: "gpiochip2", line: 17 }]);
  });

  test("the ADC's values are scaled to millivolts, in made-up files", async () => {
    const files = {
      name: "vf610",
      in_voltage0_raw: "2048",
      in_voltage1_raw: "10",
      in_voltage_scale: "0.805664",
      in_voltage1_offset: "-2",
    };
    await tree(
      "/sys/bus",
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`iio/devices/iio:device0/${name}`, text])),
    );
    expect(await rows("iio.list")).toEqual([{ entry: "iio:device0", name: "vf610" }]);
    expect(await rows("adc.read")).toMatchObject([{ raw: 2048, millivolts: 1650 }, { millivolts: 6.4 }]);
    expect(await rows("adc.read", { channel: "1" })).toEqual([{ channel: "iio:device0 1", raw: 10, millivolts: 6.4 }]);
    expect(await run("adc.read", { channel: "2" })).toMatchObject(failure("no ADC channel 2"));
  });

  test("pwm.set never makes the time high longer than the period, in made-up files", async () => {
    await tree("/sys/kernel/debug");
    await tree("/sys/class", { "pwm/pwmchip0/npwm": "2" });
    // The kernel makes the channel's folder when it is exported.
    const functions = 'cd() { case $1 in pwm[0-9]) mkdir $1;; esac; command cd "$1"; }';
    expect(await run("pwm.set", pwm, { functions })).toMatchObject({ status: 0, look: { state: "passed" } });
    expect(await sh("cat /sys/class/pwm/pwmchip0/export")).toBe("1");
    expect((await run("pwm.set", { ...pwm, period: "9000", duty: "4000" })).command).toMatch(/>period.*>duty_cycle/);
    expect((await run("pwm.set", pwm)).command).toMatch(/>duty_cycle.*>period/);
    expect(await rows("pwm.list")).toMatchObject([
      { npwm: 2 },
      { entry: "pwmchip0/pwm1", period: 1000, duty_cycle: 250, enable: 1 },
    ]);
    expect(await run("pwm.set", { ...pwm, duty: "2000" })).toMatchObject(failure("longer than the period"));
    expect(await run("pwm.set", { ...pwm, channel: "2" })).toMatchObject(failure("no channel 2"));
    await tree("/sys/kernel/debug", {
      pwm: "platform/pwm, 2 PWM devices",
      "pinctrl/a/pinmux-pins": "pin 1: uart\npin 2: spi",
    });
    expect(await output("pwm.list")).toBe("platform/pwm, 2 PWM devices\n");
    expect(await output("pinmux.list", { text: "SPI" })).toBe("pin 2: spi\n");
  });
}

function debianCases() {
  lackingCase([["gpio.find", "offers no GPIO", { name: "none" }]]);

  matrixCase(["led.trigger", "led.list"], async () => {
    const name = await sh("ls /sys/class/leds | grep -m 1 scrolllock");
    await sh("modprobe ledtrig-timer");
    await output("led.trigger", { led: name, trigger: "timer" });
    expect(await sh(`cat /sys/class/leds/${name}/trigger`)).toContain("[timer]");
    expect(await rows("led.list")).toContainEqual(
      expect.objectContaining({ entry: name, max_brightness: 1, trigger: "[timer]" }),
    );
    expect(await run("led.trigger", { led: name, trigger: "disco" })).toMatchObject(failure("This kernel has: none"));
  });

  matrixCase("input.watch", async () => {
    const device = await sh("grep -l keyboard /sys/class/input/event*/device/name | cut -d/ -f5");
    const [stop, seen] = [new AbortController(), [] as Buffer[]];
    // An event that is written to the device reaches its readers: here, a change of the Caps Lock light.
    const event = (type: number, code: number, value: number) =>
      `${"\\0".repeat(16)}\\${type.toString(8)}\\0\\${code}\\0\\${value}\\0\\0\\0`;
    const write = () => sh(`printf '${event(17, 1, 1)}${event(0, 0, 0)}' >/dev/input/${device}`);
    const sink = {
      async stdout(chunk: Buffer) {
        seen.push(chunk);
        if (chunk.includes("Testing")) await write();
        if (Buffer.concat(seen).includes("(LED_CAPSL), value 1")) stop.abort();
      },
    };
    const { stdout } = await run("input.watch", { device }, { options: { signal: stop.signal, sink } });
    expect(stdout).toMatch(/^Event: time .*\(LED_CAPSL\), value 1$/m);
  });
}
