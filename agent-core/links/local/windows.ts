import { statfs } from "node:fs/promises";
import * as os from "node:os";
import { parse } from "node:path";

const kib = (bytes: number): number => Math.round(bytes / 1024);

function columns(rows: (string | number)[][]): string {
  const width = (at: number): number => Math.max(...rows.map((row) => `${row[at]}`.length));
  const cell = (value: string | number, at: number): string => `${value}`[at === 0 ? "padEnd" : "padStart"](width(at));
  return rows.map((row) => row.map(cell).join("  ")).join("\n");
}

/** Only the drives in use here: asking a network drive that is gone takes half a minute. */
async function disks(workspace: string): Promise<string> {
  const roots = [os.homedir(), workspace].map((folder) =>
    parse(folder).root.replace(/^[a-z]:/, (d) => d.toUpperCase()),
  );
  const rows = [...new Set(roots)].map(async (root) => {
    const { bsize, blocks, bavail } = await statfs(root);
    const percent = `${Math.ceil((100 * (blocks - bavail)) / blocks)}%`;
    return [root.slice(0, -1), ...[blocks, blocks - bavail, bavail].map((count) => kib(count * bsize)), percent, root];
  });
  return columns([
    ["Filesystem", "1K-blocks", "Used", "Available", "Use%", "Mounted on"],
    ...(await Promise.all(rows)),
  ]);
}

function memory(): string {
  // What Windows gives as free is what it can hand out, with its cache.
  const [total, available] = [kib(os.totalmem()), kib(os.freemem())];
  return columns([
    ["", "total", "used", "available"],
    ["Mem:", total, total - available, available],
  ]);
}

function addresses(): string {
  const blocks = Object.entries(os.networkInterfaces()).flatMap(([name, own = []]) => [
    `${name.replaceAll(" ", "_")}: <UP,RUNNING>`,
    `    ether ${own[0]?.mac}`,
    ...own.map(({ family, cidr, address }) => `    ${family === "IPv6" ? "inet6" : "inet"} ${cidr ?? address}`),
  ]);
  return blocks.join("\n");
}

function uptime(): string {
  const minutes = Math.floor(os.uptime() / 60);
  return `up ${Math.floor(minutes / 1440)} d ${Math.floor(minutes / 60) % 24} h ${minutes % 60} min`;
}

/**
 * What this computer can tell of itself on Windows, by the call that the card shows. Each is laid out as Linux's program
 * would, so that the same tables read it.
 */
export const windowsAnswers = new Map<string, (workspace: string) => string | Promise<string>>([
  ["fs.statfs()", disks],
  ["os.totalmem(), os.freemem()", memory],
  ["os.networkInterfaces()", addresses],
  ["os.uptime()", uptime],
  ["os.cpus()", () => `${os.cpus().length} × ${os.cpus()[0]?.model.trim()} (${os.machine()})`],
  ["os.release()", () => `${os.type()} ${os.hostname()} ${os.release()} ${os.machine()}`],
  ["os.version()", () => `${os.version()} (${os.release()})`],
  ["os.userInfo()", () => os.userInfo().username],
  ["Date()", () => Date()],
]);
