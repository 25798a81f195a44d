// No Mac runs here. Its commands are only planned, and its ports come from a stand-in for serialport's list.
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { windowsAnswers } from "../../agent-core/links/local/windows";
import { deviceOf, listSerialPorts } from "../../agent-core/links/serial/ports";
import { builtInRules } from "../../agent-core/rules/built-in";
import commands from "../../agent-core/rules/other-systems.json";
import { scratchProject } from "../rig/scratch-project";

const described = vi.hoisted(() => [] as object[]);
vi.mock("serialport", () => ({ SerialPort: { list: async () => [...described] } }));

function pretend(system: NodeJS.Platform, ports: object[]) {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue(system);
  onTestFinished(() => platform.mockRestore());
  described.splice(0, Infinity, ...ports);
}

async function plansOn(system: string, requests: string[]) {
  const { cli, write } = scratchProject({ "a.txt": "" });
  const pretence = write("as.cjs", `Object.defineProperty(process, "platform", { value: "${system}" });`);
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(pretence.replaceAll("\\", "/"))}` };
  const { stdout } = await cli(["plan", "--json", "--stdin"], { input: requests.join("\n"), env });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).steps[0]);
}

test("on macOS, this computer gets its own commands, and no rule that reads /proc or /sys", async () => {
  const steps = await plansOn("darwin", [
    "how much memory is free",
    "list processes | grep node",
    "uptime",
    "show interrupts",
  ]);
  expect(steps.slice(0, 3).map(({ command }) => command)).toEqual([
    "top -l 1 -n 0 | grep PhysMem",
    "ps axww -o pid,user,stat,%cpu,rss,command | grep node",
    "uptime",
  ]);
  expect(steps[3].refusal.message).toContain("it needs Linux, and this computer runs macOS");
});

test("every rule that is offered is a built-in read, and those left as they are need nothing of Linux", () => {
  for (const [id, command] of [...Object.entries(commands.darwin), ...Object.entries(commands.win32)]) {
    const { risk, variants, probes, ...rule } = builtInRules.find((one) => one.id === id)!;
    expect(risk).toBe("read");
    if (command === true) expect(JSON.stringify([rule.command, variants, probes])).not.toMatch(/\/(proc|sys)\b/);
  }
  expect([...windowsAnswers.keys()].sort()).toEqual(Object.values(commands.win32).sort());
});

test("macOS offers the devices that call out, and not its own inner ports", async () => {
  pretend("darwin", [
    { path: "/dev/tty.Bluetooth-Incoming-Port" },
    { path: "/dev/tty.usbserial-A50285BI", manufacturer: "FTDI", serialNumber: "A50285BI", vendorId: "0403" },
  ]);
  expect(await listSerialPorts()).toEqual([
    { path: "/dev/cu.usbserial-A50285BI", label: "FTDI (cu.usbserial-A50285BI)" },
  ]);
  expect(await deviceOf("usb:A50285BI", "/")).toBe("/dev/cu.usbserial-A50285BI");
});

test("a serial number finds its adapter under a new COM number, and never guesses between two", async () => {
  const stLink = { serialNumber: "066EFF353055", pnpId: "USB\\VID_0483&PID_374B&MI_02\\6&2A0B3C&0&0002" };
  const clone = { serialNumber: "A50285BI", pnpId: "FTDIBUS\\VID_0403+PID_6001+A50285BIA\\0000" };
  const ch340 = { serialNumber: "5&1A2B3C&0&2", pnpId: "USB\\VID_1A86&PID_7523\\5&1A2B3C&0&2" };
  pretend(
    "win32",
    [stLink, clone, clone, ch340].map((port, at) => ({ ...port, path: `COM${8 + at}` })),
  );
  expect((await listSerialPorts()).map(({ path }) => path)).toEqual(["usb:066EFF353055:2", "COM9", "COM10", "COM11"]);
  expect([await deviceOf("usb:066eff353055:2", ""), await deviceOf("\\\\.\\com11", "")]).toEqual(["COM8", "COM11"]);
  await expect(deviceOf("usb:A50285BI", "")).rejects.toThrow("COM9, COM10");
  await expect(deviceOf("usb:UNPLUGGED", "")).rejects.toThrow("no such port");
});

test("the same name finds the adapter in a stand-in for Linux's /sys", async () => {
  pretend("linux", []);
  const { workspace } = scratchProject({
    "usb/1-2/serial": "FT4XK2QA\n",
    "usb/1-2/1-2:1.1/bInterfaceNumber": "01\n",
    "usb/1-2/1-2:1.1/ttyUSB3/port_number": "0\n",
  });
  const link = join(workspace, "sys/class/tty/ttyUSB3/device");
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(join(workspace, "usb/1-2/1-2:1.1/ttyUSB3"), link);
  expect(await deviceOf("usb:FT4XK2QA:1", "/", workspace)).toBe(join(workspace, "dev/ttyUSB3"));
});
