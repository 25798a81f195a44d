import { expect, test } from "vitest";
import { failure, forThisTest, install, kind, only, output, run, sh, standIn, tree } from "./bench";
import { matrixCase } from "./matrix";

async function expectNoGpio() {
  const args = { "gpio.list": {}, "gpio.read": { line: "1" }, "gpio.write": { line: "1", value: "1" } };
  for (const [id, given] of Object.entries(args))
    expect(await run(id, given)).toEqual(only("This board offers no GPIO through sysfs or libgpiod."));
}

export function gpioCases() {
  // By sysfs, on the ARM board's own chip, whose base is not 0.
  matrixCase(["gpio.list", "gpio.read", "gpio.write"], async () => {
    if (kind === "debian") {
      // Its kernel has GPIO in sysfs, and no chip.
      expect(await run("gpio.list")).toEqual(only("This board offers no GPIO through sysfs or libgpiod."));
      expect(await run("gpio.read", { line: "1" })).toEqual(only("This board has no GPIO line 1."));
      expect(await run("gpio.write", { line: "1", value: "1" })).toEqual(only("This board has no GPIO line 1."));
      return;
    }
    const base = Number(await sh("cat /sys/class/gpio/gpiochip*/base"));
    const [number, line] = [base + 5, `/sys/class/gpio/gpio${base + 5}`];
    expect(await output("gpio.read", { line: "5" })).toBe("0\n");
    const chip = `gpiochip${base}: lines ${base}-${base + 7}, 9030000.pl061\n`;
    expect(await run("gpio.list")).toMatchObject({ status: 0, text: chip });
    await output("gpio.write", { chip: "gpiochip0", line: "5", value: "1" });
    expect(await sh(`cat ${line}/direction ${line}/value`)).toBe("out\n1");
    expect(await output("gpio.read", { line: String(number) })).toBe("1\n");
    expect((await run("gpio.list", { chip: "0" })).text).toBe(`${chip}gpio${number}: out 1\n`);
    await output("gpio.write", { line: "5", value: "0" });
    expect(await sh(`cat ${line}/direction ${line}/value; echo ${number} >/sys/class/gpio/unexport`)).toBe("out\n0");
    // A read leaves the direction as it was.
    await output("gpio.read", { line: "5" });
    expect(await sh(`echo ${number} >/sys/class/gpio/export; cat ${line}/direction`)).toBe("out");
    await sh(`echo in >${line}/direction; echo 1 >${line}/active_low`);
    await output("gpio.write", { line: "5", value: "1" });
    expect(await sh(`echo 0 >${line}/active_low; cat ${line}/value`)).toBe("0");
    expect(await run("gpio.read", { line: "8" })).toEqual(only("This board has no GPIO line 8."));
    // The power key has line 3.
    const taken = await run("gpio.write", { line: "3", value: "1" });
    expect(taken).toMatchObject({ status: 1, summary: expect.stringContaining("is in use") });
  });

  if (kind !== "busybox") return;

  test("among several chips, a small number is a line of the chip that is named, or else of gpiochip0", async () => {
    await tree("/sys/class/gpio", {
      export: "",
      "gpiochip480/ngpio": "32",
      "gpiochip480/label": "expander",
      "gpiochip480/device/gpiochip3/dev": "254:3",
      "gpiochip512/ngpio": "54",
      "gpiochip512/device/gpiochip0/dev": "254:0",
      "gpio497/value": "0",
      "gpio529/value": "1",
    });
    expect(await output("gpio.read", { line: "17" })).toBe("1\n");
    for (const args of [
      { line: "497" },
      ...["gpiochip3", "3", "gpiochip480", "expander"].map((chip) => ({ chip, line: "17" })),
    ])
      expect(await output("gpio.read", args)).toBe("0\n");
    expect(await run("gpio.read", { chip: "3", line: "32" })).toEqual(only("3 has only the lines 0 to 31."));
    const unknown = await run("gpio.write", { chip: "gpiochip7", line: "1", value: "1" });
    expect(unknown).toEqual(only("This board has no GPIO chip gpiochip7."));
  });

  test("with neither sysfs nor libgpiod, the rules say so", async () => {
    await tree("/sys/class");
    await expectNoGpio();
  });

  test.each([1, 2])("GPIO by a stand-in for libgpiod %i", async (version) => {
    await tree("/sys/class/gpio");
    await tree("/tmp/lines", { 1: "input 1", 2: "output 1", 5: "input 0" });
    const tools = ["gpioget", "gpioset", "gpioinfo", version === 1 ? "gpiofind" : "gpionotify"];
    await install(Object.fromEntries(tools.map((name) => [`/usr/bin/${name}`, standIn("gpiod")])));
    await forThisTest(":", "kill $(cat /tmp/holder5); rm /tmp/holder5");
    expect(await output("gpio.list")).toMatch(/line +2: .* output/);
    const ofChip = await run("gpio.list", { chip: "gpiochip0" });
    expect(ofChip).toMatchObject({ status: 0, command: version === 1 ? "gpioinfo 0" : "gpioinfo -c 0" });
    expect(await output("gpio.read", { line: "1" })).toBe("1\n");
    const driven = await run("gpio.read", { line: "2" });
    expect(driven).toMatchObject(version === 1 ? failure("would make it an input") : { stdout: "1\n" });
    expect(await sh("cat /tmp/lines/2")).toBe("output 1");
    for (const value of ["1", "0"]) {
      await output("gpio.write", { line: "5", value });
      expect(await output("gpio.read", { line: "5" })).toBe(`${value}\n`);
      expect(await sh("cat /tmp/lines/5; test -e /proc/$(cat /tmp/holder5)/exe")).toBe(`output ${value}`);
    }
  });
}
