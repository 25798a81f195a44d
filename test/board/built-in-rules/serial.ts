import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { background, eventually, forThisTest, kind, output, qemu, run, sh } from "./bench";
import { matrixCase } from "./matrix";

export function serialCases() {
  matrixCase("serial.list", async () => {
    const ports = kind === "debian" ? ["ttyS0", "ttyS1", "ttyS2"] : ["ttyAMA0"];
    expect((await run("serial.list")).table?.rows).toMatchObject(
      ports.map((name, at) => ({ port: `/dev/${name}`, use: at === 0 ? "console" : null })),
    );
  });

  // Debian has two ports that are wired to each other. The ARM boards have only their console.
  const device = kind === "debian" ? "ttyS1" : "ttyAMA0";

  matrixCase(["serial.configure", "serial.settings"], async () => {
    await forThisTest(":", `stty -F /dev/${device} 115200 sane`);
    expect(await run("serial.configure", { device, baud: "57600" })).toMatchObject({
      status: 0,
      look: { state: "passed" },
    });
    expect(await sh(`stty -F /dev/${device} speed`)).toBe("57600");
    expect(await output("serial.settings", { device })).toMatch(/^speed 57600 baud[^]* -icanon [^]*-echo /);
    await output("serial.configure", { device, baud: "9600", framing: "8E1" });
    expect(await output("serial.settings", { device })).toMatch(/\sparenb -parodd .*cs8 .*-cstopb /);
    await output("serial.configure", { device, baud: "9600", framing: "8N1" });
    expect(await output("serial.settings", { device })).toContain("-parenb");
    expect((await run("serial.settings", { device: "ttyUSB0" })).lacks).toContain(`It has: `);
  });

  matrixCase(["serial.send", "serial.read"], async () => {
    if (kind !== "debian") {
      await output("serial.send", { device, text: "hello 你好" });
      await expect.poll(() => readFileSync(qemu.consoleLog, "utf8"), { timeout: 60_000 }).toContain("hello 你好\r");
      expect(await run("serial.read", { device, seconds: "1" })).toMatchObject({ status: "finished", stdout: "" });
      return;
    }
    await sh("for port in ttyS1 ttyS2; do stty -F /dev/$port raw -echo; done");
    const reader = await background("dd bs=1 if=/dev/ttyS2 of=/tmp/received");
    await eventually(`ls -l /proc/${reader}/fd`).toContain("/tmp/received");
    await output("serial.send", { device, text: "AT+CSQ 你好" });
    await eventually("tr '\\r\\n' RN </tmp/received").toBe("AT+CSQ 你好RN");
    await background("sh -c 'while :; do echo tick; sleep 0.2; done >/dev/ttyS2'");
    const stop = new AbortController();
    const sink = { stdout: () => stop.abort() };
    const read = await run("serial.read", { device }, { options: { signal: stop.signal, sink } });
    expect(read).toMatchObject({ status: "cancelled", stdout: expect.stringMatching(/^[tick\n]+$/) });
  });
}
