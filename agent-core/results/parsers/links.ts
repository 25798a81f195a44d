import { t } from "../../locale";
import { numberOf, toTable, type Row } from "../table";
import { foldersOf, linesOf, listOf } from "./layout";
import type { Parser } from "./parser";

const ARP_COMPLETE = 2;

function linkSummary({ interface: name, state, speed, duplex }: Row): string {
  if (state === "down") return t("{0} is down, so its cable can't be sensed.", String(name));
  if (state !== "up") return t("{0} has no link. Check its cable.", String(name));
  if (speed === null) return t("{0} has a link. Its driver reports no speed.", String(name));
  return duplex === "half"
    ? t("{0} has a link at {1} Mb/s, half duplex.", String(name), speed!)
    : t("{0} has a link at {1} Mb/s.", String(name), speed!);
}

/** With no link, drivers report -1, 65535, or whatever speed they last had. */
function linkRow(name: string, state: string, speed: string | undefined, duplex = ""): Row {
  const known = state === "up" && Number(speed) > 0 && ![65535, 2 ** 32 - 1].includes(Number(speed));
  const mode = known && /^(full|half)$/i.test(duplex) ? duplex.toLowerCase() : null;
  return { interface: name, state, speed: known ? Number(speed) : null, duplex: mode };
}

function counterRow(line: string): Row[] {
  const [, name, rest] = /^ *(\S+): *(\d+(?: +\d+){15})$/.exec(line) ?? [];
  if (!rest) return [];
  const [rxBytes, rxPackets, rxErrors, rxDropped, , , , , txBytes, txPackets, txErrors, txDropped, , collisions] = rest
    .split(/ +/)
    .map(Number);
  const counters = { rxPackets, rxBytes, rxErrors, rxDropped, txPackets, txBytes, txErrors, txDropped, collisions };
  return [{ interface: name!, ...(counters as Row) }];
}

function neighbourRow(line: string): Row[] {
  const [, ip, flags, hardware, device] = /^(\S+) +0x\w+ +(0x\w+) +(\S+) +\S+ +(\S+)$/.exec(line) ?? [];
  if (ip) {
    const isKnown = Boolean(Number(flags) & ARP_COMPLETE);
    return [{ address: ip, mac: isKnown ? hardware! : null, interface: device!, state: isKnown ? "known" : "failed" }];
  }
  const [, address, name, mac = null, state] = /^(\S+) dev (\S+)(?: lladdr (\S+))?.* ([A-Z]+) *$/.exec(line) ?? [];
  return address ? [{ address, mac, interface: name!, state: state!.toLowerCase() }] : [];
}

export const linkParsers: Record<string, Parser> = {
  /** The files of /sys/class/net. Those of an interface that is down can't be read, which makes grep fail. */
  links: ({ stdout }) => {
    const rows = foldersOf(stdout).map(([name, files]) => {
      const state = { 0: "no carrier", 1: "up" }[files.get("carrier") ?? ""] ?? "down";
      return linkRow(name, state, files.get("speed"), files.get("duplex"));
    });
    const reading = listOf(rows);
    return reading && { ...reading, exitCode: 0, ...(rows.length === 1 && { summary: linkSummary(rows[0]!) }) };
  },

  ethtool: ({ stdout, args }) => {
    const field = (name: string): string | undefined => new RegExp(`^\t${name}: (\\w+)`, "m").exec(stdout)?.[1];
    const state = { yes: "up", no: "no carrier" }[field("Link detected") ?? ""];
    if (!state) return undefined;
    const row = linkRow(args.interface!, state, /^(\d+)Mb$/.exec(field("Speed") ?? "")?.[1], field("Duplex"));
    return { table: toTable("list", [row]), summary: linkSummary(row) };
  },

  /** /proc/net/dev. */
  counters: ({ stdout, args }) => {
    const rows = linesOf(stdout)
      .flatMap(counterRow)
      .filter((row) => row.interface === (args.interface ?? row.interface));
    const measures = rows.flatMap(({ interface: name, ...counters }) =>
      Object.entries(counters).map(([counter, value]) => ({ name: `${name} ${counter}`, value: Number(value) })),
    );
    const reading = listOf(rows);
    return reading && { ...reading, measures };
  },

  /** `ip neigh` or /proc/net/arp. */
  neighbours: ({ stdout, exitCode }) => {
    const lines = linesOf(stdout).filter((line) => !line.startsWith("IP address"));
    if (lines.length === 0) return exitCode === 0 ? { summary: t("The board knows no neighbours yet.") } : undefined;
    const rows = lines.flatMap(neighbourRow);
    return rows.length === lines.length ? listOf(rows) : undefined;
  },

  /** `nmcli connection show` or `networkctl list`. */
  profiles: ({ stdout }) => {
    const connections = [...stdout.matchAll(/^(.*?\S) +[\da-f]{8}-[\da-f-]{27} +(\S+) +(\S+) *$/gm)].map(
      ([, name, type, device]): Row => ({ name: name!, type: type!, interface: device === "--" ? null : device! }),
    );
    const links = [...stdout.matchAll(/^ *\d+ (\S+) +(\S+) +(\S+) +([a-z-]+) *$/gm)].map(
      ([, name, type, state, setup]): Row => ({ interface: name!, type: type!, state: state!, setup: setup! }),
    );
    return { table: toTable("list", connections.length > 0 ? connections : links) };
  },

  /** `ip -details -statistics link show`, of CAN interfaces. A virtual one has no state, bit rate or error counters. */
  can: ({ stdout }) => {
    const rows = stdout.split(/^(?=\d+: )/m).flatMap((block): Row[] => {
      const [, name, flags] = /^\d+: ([^\s:@]+)\S* <(\S*)>.*\n +link\/can/.exec(block) ?? [];
      if (!name) return [];
      const number = (pattern: RegExp): number | null => numberOf(pattern.exec(block)?.[1]);
      const linkState = flags!.split(",").includes("UP") ? "up" : "down";
      return [
        {
          interface: name,
          state: /^ +can (?:<\S+> )?state (\S+)/m.exec(block)?.[1]?.toLowerCase() ?? linkState,
          bitrate: number(/\sbitrate (\d+)/),
          dataBitrate: number(/\sdbitrate (\d+)/),
          txErrorCounter: number(/berr-counter tx (\d+)/),
          rxErrorCounter: number(/berr-counter tx \d+ rx (\d+)/),
          busErrors: number(/bus-off *\n\s*\d+ +(\d+)/),
          busOff: number(/bus-off *\n\s*(?:\d+ +){5}(\d+)/),
          rxFrames: number(/RX: +bytes +packets.*\n *\d+ +(\d+)/),
          txFrames: number(/TX: +bytes +packets.*\n *\d+ +(\d+)/),
        },
      ];
    });
    const faulty = rows.find(({ state }) => /^(bus-off|error-passive|error-warning)$/.test(String(state)));
    const summary =
      faulty &&
      t(
        "{0} is {1}. Check the bit rate, the wiring and the termination.",
        String(faulty.interface),
        String(faulty.state),
      );
    return { table: toTable("list", rows), summary };
  },
};
