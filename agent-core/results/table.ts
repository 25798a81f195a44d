import type { RuleDefinition } from "../rules/schema";

/** What a rule's "table" can name. */
type TableKind = NonNullable<RuleDefinition["table"]>;
export type Row = Record<string, string | number | null>;

/** Output as data. Sizes are in bytes, and null stands for what the board did not say. */
export interface Table {
  /** One that a rule's "table" can name, or any name that a parser gives. */
  kind: string;
  /** The first names the row. */
  columns: string[];
  rows: Row[];
}

const UNITS = "BKMGTP";
/** Less memory than any board that runs Linux with a shell has. */
const LEAST_KIB = 8192;

/** "1.5G", or a bare number in the unit given. */
export function bytesOf(text: string | undefined, unit: number): number | null {
  const [, number, letter] = /^(\d+(?:[.,]\d+)?)([BKMGTP])?i?B?$/i.exec(text ?? "") ?? [];
  if (number === undefined) return null;
  return Math.round(Number(number.replace(",", ".")) * (letter ? 1024 ** UNITS.indexOf(letter.toUpperCase()) : unit));
}

export function numberOf(text: string | undefined): number | null {
  return /^-?\d+(\.\d+)?%?$/.test(text ?? "") ? parseFloat(text!) : null;
}

const words = (line: string): string[] => line.trim().split(/\s+/);

function disk([header = "", ...lines]: string[], command: string): Row[] {
  const block = bytesOf(/(\d+[KMG]?)-bl/i.exec(header)?.[1], 1);
  // Any other header is that of inodes, of powers of 1,000, or of something unknown.
  const hasSuffixes =
    (/ Size +Used /.test(header) || /\bdf -\w*h/.test(command)) && !/\bdf (-\w*[Hi]|--si)/.test(command);
  if (block === null && !hasSuffixes) return [];
  const unit = block ?? 1;
  // A long device name gets a line of its own.
  const whole = lines
    .join("\n")
    .replace(/^(\S+)\n\s+/gm, "$1 ")
    .split("\n");
  return whole.flatMap((line) => {
    const [, filesystem, size, used, free, percent, mount] =
      /^(.*?\S)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\d+%|-)\s+((?:[A-Z]:)?[/\\].*)$/.exec(line) ?? [];
    if (!mount) return [];
    return {
      mount,
      percent: numberOf(percent),
      free: bytesOf(free, unit),
      used: bytesOf(used, unit),
      size: bytesOf(size, unit),
      filesystem: filesystem!,
    };
  });
}

/** The rows of a `free` that obeys its options. */
export function freeRows([header = "", ...lines]: string[], command: string): Row[] {
  const unit = 1024 ** UNITS.indexOf(/\bfree\s+-\w*?([bkmg])/.exec(command)?.[1]?.toUpperCase() ?? "K");
  const names = words(header);
  return lines.flatMap((line) => {
    const [name = "", ...values] = words(line);
    if (!/^\S+:$/.test(name)) return [];
    const value = (column: string): number | null => bytesOf(values[names.indexOf(column)], unit);
    const [size, used] = [value("total"), value("used")];
    if (size === null || used === null) return [];
    return {
      name: name.slice(0, -1),
      percent: size ? Math.round((100 * used) / size) : null,
      free: value("free"),
      available: value("available"),
      used,
      size,
    };
  });
}

/**
 * A lean BusyBox's `free` takes -m and -g, and prints KiB all the same. Only the number can show it, so one that is large
 * enough to be KiB is not read, where the header is indented as BusyBox's is.
 */
function memory(lines: string[], command: string): Row[] {
  const total = Number(/^Mem: +(\d+) /.exec(lines[1] ?? "")?.[1]);
  const mayBeKiB = /^ {13,14}total/.test(lines[0] ?? "") && total >= LEAST_KIB && /\bfree\s+-\w*[bmg]/.test(command);
  return mayBeKiB ? [] : freeRows(lines, command);
}

function processes([header = "", ...lines]: string[]): Row[] {
  const names = words(header.toUpperCase());
  if (!names.includes("PID")) return [];
  return lines.flatMap((line) => {
    // BusyBox pads a state to three letters, as in "S <".
    const cells = words(line.replace(/(?<=\s[RSDZTI]) (?=[<N]\s)/, ""));
    const cell = (name: string): string | undefined => cells[names.indexOf(name)];
    const pid = numberOf(cell("PID"));
    if (pid === null) return [];
    const command = cells.slice(names.length - 1).join(" ");
    return {
      pid,
      command,
      cpu: numberOf(cell("%CPU")),
      resident: bytesOf(cell("RSS"), 1024),
      user: cell("USER") ?? null,
      state: cell("STAT") ?? null,
    };
  });
}

function addresses(lines: string[]): Row[] {
  const blocks = lines.join("\n").split(/\n(?=\S)/);
  return blocks.flatMap((block): Row[] => {
    const name = /^(?:\d+: )?(\S+?)(?:@\S+)?:?\s+(?:<|flags=|Link encap)/.exec(block)?.[1];
    if (!name) return [];
    const mac = /(?:ether|HWaddr) (\S+)/.exec(block)?.[1]?.toLowerCase() ?? null;
    const state = /[<,\s]UP[,>\s]/.test(block) ? (/LOWER_UP|RUNNING/.test(block) ? "up" : "no carrier") : "down";
    const found = [...block.matchAll(/inet6? (?:addr: ?)?(\S+)/g)].map(([, address]) => address!);
    return (found.length > 0 ? found : [null]).map((address) => ({ interface: name, address, state, mac }));
  });
}

function ports(lines: string[]): Row[] {
  return lines.flatMap((line) => {
    const [protocol = "", ...cells] = words(line);
    const [, address, port] = /^(.*):(\d+)$/.exec(cells.find((cell) => cell.includes(":")) ?? "") ?? [];
    if (!/^(tcp|udp)6?$/.test(protocol) || !port) return [];
    const [, first, second] = /\(\("(.*?)",pid=(\d+)/.exec(line) ?? /\s(\d+)\/(\S+)/.exec(line) ?? [];
    const [program, pid] = line.includes("pid=") ? [first, second] : [second, first];
    return { port: Number(port), protocol, program: program ?? null, address: address!, pid: numberOf(pid) };
  });
}

function temperature(lines: string[]): Row[] {
  return lines.flatMap((line) => {
    const [, sensor, celsius] = /^(.*): *\+?(-?\d+(?:\.\d+)?) ?°?C\b/.exec(line) ?? [];
    return celsius ? { sensor: sensor!, celsius: Number(celsius) } : [];
  });
}

const READERS = { disk, memory, processes, addresses, ports, temperature };
const MOST_BYTES = 1 << 20;
const LONGEST_LINE = 400;

/** Reads BusyBox's and GNU's output alike. Gives nothing where it finds no row. */
export function tableOf(kind: TableKind, output: string, command = ""): Table | undefined {
  if (output.length > MOST_BYTES) return undefined;
  const lines = output
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "")
    .map((line) => line.slice(0, LONGEST_LINE));
  return toTable(kind, READERS[kind](lines, command));
}

/** The columns are those of the first row that some row has a value for. Gives nothing where there is no row. */
export function toTable(kind: string, rows: Row[]): Table | undefined {
  return (
    rows[0] && { kind, rows, columns: Object.keys(rows[0]).filter((name) => rows.some((row) => row[name] !== null)) }
  );
}
