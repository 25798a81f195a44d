import { SocketAddress } from "../../ip-address";
import { t } from "../../locale";
import { tableOf, toTable, type Row } from "../table";
import { aligned } from "./layout";
import type { Parser, Printed, Reading } from "./parser";

const SOCKET = /^(tcp|udp)(6?): *\d+: ([\dA-F]{8}|[\dA-F]{32}):([\dA-F]{4}) \S+ (0[7A]) (?:\S+ +){5}(\d+)/gm;
/** A UDP socket that waits for anyone is "closed". */
const LISTENING: Record<string, string> = { tcp: "0A", udp: "07" };

/** The kernel prints an address as 32-bit words, each in the board's byte order. */
function addressOf(hex: string, bigEndian: boolean): string {
  const bytes = Buffer.from(hex, "hex");
  if (!bigEndian) bytes.swap32();
  if (bytes.length === 4) return bytes.join(".");
  return new SocketAddress({ family: "ipv6", address: bytes.toString("hex").replace(/.{4}(?!$)/g, "$&:") }).address;
}

function noListener({ args, stderr }: Printed): Reading | undefined {
  if (/^(?!netstat: showing only|\(No|\s).+/m.test(stderr)) return undefined;
  return args.port === undefined
    ? { exitCode: 0, summary: t("Nothing listens on any port.") }
    : { exitCode: 1, summary: t("Nothing listens on port {0}.", Number(args.port)) };
}

export const netParsers: Record<string, Parser> = {
  routes: ({ stdout, exitCode }) =>
    exitCode === 0 && stdout === "" ? { summary: t("The routing table is empty.") } : undefined,

  "address-added": ({ stderr }) =>
    /File exists|already assigned/.test(stderr)
      ? { exitCode: 0, summary: t("It had that address already.") }
      : undefined,

  "route-added": ({ stderr, args }) =>
    /invalid gateway|Network (is )?unreachable/.test(stderr)
      ? {
          summary: t(
            "{0} is on none of the board's networks. Give an interface an address there first.",
            args.gateway!,
          ),
        }
      : undefined,

  "link-changed": ({ stderr, args }) =>
    /[Rr]esource busy/.test(stderr)
      ? { summary: t("The driver takes this change only while {0} is down. Take it down first.", args.interface!) }
      : undefined,

  "virtual-can": ({ exitCode, args }) =>
    exitCode === 0 ? { summary: t("{0} is virtual, so it has no bit rate.", args.interface!) } : undefined,

  /** BusyBox's fails when the server knows no IPv6 address, though it has given an IPv4 one. */
  nslookup: ({ stdout }) => (/^Name:.*\nAddress/m.test(stdout) ? { exitCode: 0 } : undefined),

  /** getent says nothing when it finds nothing. */
  "getent-hosts": ({ exitCode, args }) =>
    exitCode === 2 ? { exitCode: 1, summary: t("{0} does not resolve.", args.host!) } : undefined,

  /** nft prints nothing where there is no table. */
  firewall: ({ stdout, exitCode }) =>
    exitCode === 0 && stdout === "" ? { summary: t("The firewall has no rules.") } : undefined,

  /** `ss` or `netstat`. */
  ports: (printed) => {
    const table = tableOf("ports", printed.stdout);
    if (table) return { table };
    return /^(?!Netid|Active|Proto).+/m.test(printed.stdout) ? undefined : noListener(printed);
  },

  /** /proc/net/tcp and the like, with what the lookup "socket-owners" has found. */
  "proc-ports": (printed) => {
    const [order, ...sockets] = printed.found.owners ?? [];
    if (order !== "big" && order !== "little") return undefined;
    const owners = new Map(sockets.map((line) => [line.split(" ")[0], /^\d+ (\d+) (.*)$/.exec(line)]));
    const matches = [...printed.stdout.matchAll(SOCKET)];
    if (matches.length === 0 && printed.stdout !== "") return undefined;
    const rows = matches.flatMap(([, protocol, six, address, hexPort, state, inode]): Row[] => {
      const port = parseInt(hexPort!, 16);
      if (state !== LISTENING[protocol!] || port !== Number(printed.args.port ?? port)) return [];
      const [, pid, program = null] = owners.get(inode) ?? [];
      const where = addressOf(address!, order === "big");
      return [{ port, protocol: `${protocol}${six}`, program, address: where, pid: pid ? Number(pid) : null }];
    });
    const table = toTable("ports", rows);
    if (!table) return noListener(printed);
    const cells = rows.map(({ protocol, address, port, pid, program }) => [
      String(protocol),
      `${address}:${port}`,
      pid === null ? "-" : `${pid}/${program}`,
    ]);
    // grep fails on a kernel without IPv6, which lacks two of the files.
    return { table, text: aligned(cells), exitCode: 0 };
  },
};
