import { readdir, readFile, realpath } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { boardsayError } from "../../errors/error";
import { comPortName } from "./settings";

export interface SerialPortChoice {
  /** What to store in the settings: a path that survives replugging, where the system has one. */
  path: string;
  label: string;
}

interface Port extends SerialPortChoice {
  /** What the system calls it now. */
  device: string;
  /** usb:SERIAL, and :N after that for a further port of one adapter. */
  usbName?: string;
}

/** What serialport tells of a port on Windows and macOS. */
interface Described {
  path: string;
  manufacturer?: string;
  friendlyName?: string;
  serialNumber?: string;
  pnpId?: string;
  vendorId?: string;
}

/** The serial ports of this computer, USB adapters first. `root` is where Linux's /dev and /sys are found. */
export async function listSerialPorts(root = "/"): Promise<SerialPortChoice[]> {
  return (await allPorts(root)).map(({ path, label }) => ({ path, label }));
}

/** The device that a board's `path` stands for now. */
export async function deviceOf(path: string, workspace: string, root = "/"): Promise<string> {
  if (!/^usb:/i.test(path)) return process.platform === "win32" ? comPortName(path) : resolve(workspace, path);
  const found = (await allPorts(root)).filter(({ usbName }) => usbName?.toLowerCase() === path.toLowerCase());
  if (found.length > 1) throw boardsayError("serial.twins", path, found.map(({ device }) => device).join(", "));
  if (!found[0]) throw boardsayError("serial.missing", path);
  return found[0].device;
}

async function allPorts(root: string): Promise<Port[]> {
  if (process.platform === "linux") return listFromSysfs(root);
  const { SerialPort } = await import("serialport");
  const described = (await SerialPort.list()) as Described[];
  const order = (port: Described): string => `${port.vendorId ? 0 : 1} ${port.path}`;
  described.sort((a, b) => order(a).localeCompare(order(b), "en", { numeric: true }));
  return process.platform === "win32" ? comPorts(described) : calloutPorts(described);
}

/** Windows may give an adapter another number in another socket, so its serial number is what is stored. */
function comPorts(described: Described[]): Port[] {
  const ports = described.map(({ path, friendlyName, manufacturer, serialNumber, pnpId = "" }) => {
    // FTDI's driver puts a letter after the serial number, for the channel. Other drivers name the USB interface.
    const [, ftdiSerial, letter] = /^FTDIBUS\\.*\+(\w+)([A-H])\\/i.exec(pnpId) ?? [];
    const channel = letter ? Number.parseInt(letter, 36) - 10 : hex(/&MI_(\w\w)/i.exec(pnpId)?.[1]);
    const name = friendlyName?.replace(/ *\(COM\d+\)$/, "") ?? "";
    const isNamed = !manufacturer || manufacturer.startsWith("(") || name.includes(manufacturer.split(/[ .]/)[0]!);
    const label = labelOf(path, [isNamed || manufacturer === "Microsoft" ? undefined : manufacturer, name]);
    return { device: path, label, usbName: usbNameOf(ftdiSerial ?? serialNumber, channel) };
  });
  const isUnique = (name: string): boolean => ports.filter(({ usbName }) => usbName === name).length === 1;
  return ports.map((port) => ({ ...port, path: port.usbName && isUnique(port.usbName) ? port.usbName : port.device }));
}

/** serialport lists macOS's dial-in devices, which wait for a carrier. Each has a twin for calling out. */
function calloutPorts(described: Described[]): Port[] {
  return described
    .filter(({ path }) => !/\.(Bluetooth-Incoming-Port|debug-console|wlan-debug)$/.test(path))
    .map(({ path, manufacturer, serialNumber }) => {
      const device = path.replace(/^\/dev\/tty\./, "/dev/cu.");
      const label = labelOf(device.replace("/dev/", ""), [manufacturer]);
      return { device, path: device, label, usbName: usbNameOf(serialNumber, 0) };
    });
}

/** Many cheap adapters share 0001 or 0123456789, and for one that has no number Windows makes one up, with & in it. */
function usbNameOf(serialNumber: string | undefined, channel: number): string | undefined {
  if (!serialNumber || !/^[\w.-]{6,}$/.test(serialNumber) || /^(0*\d?$|0?12345)/.test(serialNumber)) return undefined;
  return channel > 0 ? `usb:${serialNumber}:${channel}` : `usb:${serialNumber}`;
}

function hex(digits: string | undefined): number {
  return Number.parseInt(digits || "0", 16);
}

/** serialport's own list needs udevadm, which containers and small systems lack. */
async function listFromSysfs(root: string): Promise<Port[]> {
  const stable = await stablePaths(join(root, "dev/serial/by-id"));
  const ttys = join(root, "sys/class/tty");
  const usb: Port[] = [];
  const builtIn: Port[] = [];
  for (const name of await namesIn(ttys)) {
    const device = await realpath(join(ttys, name, "device")).catch(() => undefined);
    // Virtual terminals have no device, and type 0 is a slot with no UART behind it.
    if (!device || (await attribute(join(ttys, name), "type")) === "0") continue;
    const isUsb = /^tty(USB|ACM)/.test(name);
    const usbInterface = join(device, name.startsWith("ttyUSB") ? ".." : ".");
    const adapter = join(usbInterface, "..");
    const words = isUsb ? [await attribute(adapter, "manufacturer"), await attribute(adapter, "product")] : [];
    const node = join(root, "dev", name);
    const port = { device: node, path: stable.get(name) ?? node, label: labelOf(name, words) };
    if (!isUsb) builtIn.push(port);
    else {
      const channel = hex(await attribute(usbInterface, "bInterfaceNumber"));
      usb.push({ ...port, usbName: usbNameOf(await attribute(adapter, "serial"), channel) });
    }
  }
  return [...usb, ...builtIn];
}

async function stablePaths(folder: string): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const id of await namesIn(folder)) {
    const path = join(folder, id);
    paths.set(basename(await realpath(path).catch(() => path)), path);
  }
  return paths;
}

function labelOf(name: string, words: (string | undefined)[]): string {
  const description = words.filter(Boolean).join(" ");
  return description ? `${description} (${name})` : name;
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

async function attribute(folder: string, name: string): Promise<string> {
  return (await readFile(join(folder, name), "utf8").catch(() => "")).trim();
}
