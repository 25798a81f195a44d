import { readdir, readFile, realpath } from "node:fs/promises";
import { basename, join } from "node:path";

export interface SerialPortChoice {
  /** What to store in the settings: a path that survives replugging, where the system has one. */
  path: string;
  label: string;
}

/** The serial ports of this computer, USB adapters first. `root` is where Linux's /dev and /sys are found. */
export async function listSerialPorts(root = "/"): Promise<SerialPortChoice[]> {
  if (process.platform === "linux") return listFromSysfs(root);
  const { SerialPort } = await import("serialport");
  const ports = (await SerialPort.list()) as { path: string; manufacturer?: string }[];
  return ports.map(({ path, manufacturer }) => ({ path, label: labelOf(path, [manufacturer]) }));
}

/** serialport's own list needs udevadm, which containers and small systems lack. */
async function listFromSysfs(root: string): Promise<SerialPortChoice[]> {
  const stable = await stablePaths(join(root, "dev/serial/by-id"));
  const ttys = join(root, "sys/class/tty");
  const usb: SerialPortChoice[] = [];
  const builtIn: SerialPortChoice[] = [];
  for (const name of await namesIn(ttys)) {
    const device = await realpath(join(ttys, name, "device")).catch(() => undefined);
    // Virtual terminals have no device, and type 0 is a slot with no UART behind it.
    if (!device || (await attribute(join(ttys, name), "type")) === "0") continue;
    const isUsb = /^tty(USB|ACM)/.test(name);
    const adapter = join(device, name.startsWith("ttyUSB") ? "../.." : "..");
    const words = isUsb ? [await attribute(adapter, "manufacturer"), await attribute(adapter, "product")] : [];
    (isUsb ? usb : builtIn).push({ path: stable.get(name) ?? join(root, "dev", name), label: labelOf(name, words) });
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
