import { posix } from "node:path";
import { unescape } from "node:querystring";
import { isIPv4 } from "../../ip-address";
import { t } from "../../locale";
import { inForm } from "../../rules/value-forms";
import { VALUE_TYPES } from "../../rules/value-types";
import { shown } from "../argument-gate";
import type { Unmet } from "../checked";
import { isDenied } from "../denied";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const bitsOf = (address: string): string =>
  address.replace(/(\d+)\.?/g, (_, byte: string) => Number(byte).toString(2).padStart(8, "0"));

/** With no prefix, ip would take /32, through which nothing can be reached. */
function withPrefix(address: string, netmask: string, present: string): string | Unmet {
  const [ip, prefix] = [inForm(address, "ip"), inForm(address, "prefix")];
  if (netmask !== "") {
    const masked = VALUE_TYPES.cidr(`${ip}/${netmask}`);
    if (masked === undefined) return unmet(t("{0} is not a netmask for {1}.", netmask, ip));
    return prefix === "" || masked === address
      ? masked
      : unmet(t("{0} and the netmask {1} disagree. Give only one of them.", address, netmask));
  }
  if (prefix !== "") return address;
  if (!isIPv4(ip)) return `${ip}/64`;
  const subnet = [...present.matchAll(/inet ([\d.]+)\/([12]?\d|30)\b/g)].find(([, other, length]) =>
    bitsOf(ip).startsWith(bitsOf(other!).slice(0, Number(length))),
  );
  return `${ip}/${subnet?.[2] ?? 24}`;
}

/** Words for the command, made from the address and its prefix. */
function addressLookup(wordsOf: (cidr: string) => string[]): Lookup {
  return {
    script: (name) => `ip addr show dev ${quote(name)}`,
    read(answer, _name, address, netmask) {
      const cidr = withPrefix(address, netmask, answer);
      return typeof cidr === "string" ? wordsOf(cidr) : cidr;
    },
    guess(_name, address, netmask) {
      const cidr = withPrefix(address, netmask, "");
      return wordsOf(typeof cidr === "string" ? cidr : address).join(" ");
    },
  };
}

function fileNameOf(url: string): string {
  return (URL.canParse(url) && new URL(url).pathname.split("/").at(-1)) || "index.html";
}

export const netLookups: Record<string, Lookup> = {
  /** What /proc/net leaves out: the board's byte order, and then "INODE PID PROGRAM" for each socket. */
  "socket-owners": {
    script: () =>
      // The sixth byte of a program says whether it is big-endian.
      "dd if=/proc/self/exe bs=1 skip=5 count=1;echo;cd /proc;" +
      "ls -l [0-9]*/fd/*|sed -n 's|.* \\([0-9]*\\)/fd/.* -> socket:|\\1 |p';grep -H '' [0-9]*/comm",
    read(answer) {
      const order = { "\x01": "little", "\x02": "big" }[answer[0] ?? ""] ?? "unknown";
      const programs = new Map([...answer.matchAll(/^(\d+)\/comm:(.*)$/gm)].map(([, pid, name]) => [pid, name]));
      // Of the processes that share a socket, the one with the lowest PID comes last, and so is the one that is kept.
      const sockets = [...answer.matchAll(/^(\d+) \[(\d+)\]$/gm)].sort(([, a], [, b]) => Number(b) - Number(a));
      return [order, ...sockets.map(([, pid, inode]) => `${inode} ${pid} ${programs.get(pid) ?? "?"}`)];
    },
  },

  /** Of an interface, an address and a netmask. A prefix that is left out is that of its subnet there, or else 24. */
  "address-with-prefix": addressLookup((cidr) => [cidr]),
  /** The same, as ifconfig takes it. */
  "address-with-netmask": addressLookup((cidr) =>
    cidr.includes(":") ? ["add", cidr] : [inForm(cidr, "ip"), "netmask", inForm(cidr, "netmask")],
  ),

  /** Of an interface: the PID of the udhcpc that runs for it. */
  "udhcpc-pid": {
    script: () => "for p in $(pidof udhcpc);do echo $p $(tr '\\0' ' ' </proc/$p/cmdline);done",
    read(answer, name) {
      const serves = (words: string[]): boolean =>
        words.some((word) => [name, `-i${name}`, `--interface=${name}`].includes(word)) ||
        // With no -i, udhcpc takes eth0.
        (name === "eth0" && !words.some((word) => /^-(\w*i|-interface)/.test(word)));
      return (
        linesOf(answer)
          .map((line) => line.split(" "))
          .find(serves)
          ?.slice(0, 1) ?? []
      );
    },
  },

  /** The port on the board at which this SSH connection ends. */
  "ssh-port": {
    script: () => 'echo "${SSH_CONNECTION##* }"',
    read: (answer) => linesOf(answer).filter((line) => /^\d+$/.test(line)),
  },

  /** Of a filter, a host and a port: the one expression for tcpdump, if any of them is given. */
  "capture-filter": {
    read(_answer, filter, host, port) {
      const terms = [host && `host ${host}`, port && `port ${Number(port)}`].filter(Boolean);
      if (filter) terms.unshift(terms.length > 0 && filter.includes(" ") ? `(${filter})` : filter);
      return terms.length > 0 ? [terms.join(" and ")] : [];
    },
  },

  /** Of a URL. For tftp://, which wget does not know: the file, host and port as BusyBox's tftp takes them. */
  "tftp-words": {
    read(_answer, url) {
      if (!URL.canParse(url)) return [];
      const { protocol, pathname, hostname, port } = new URL(url);
      return protocol === "tftp:" ? [unescape(pathname.slice(1)), hostname, port].filter(Boolean) : [];
    },
  },

  /** Of a URL and a file or folder: the file to write. The path gate has not seen a name that comes from the URL. */
  "download-file": {
    script: (url, target) =>
      `f=${quote(target)};[ -d "$f" ]&&echo folder&&f=$f/${quote(fileNameOf(url))}&&[ -L "$f" -o -d "$f" ]&&echo taken;` +
      '[ -L "$f.part" ]&&echo taken',
    read(answer, url, target) {
      const file = answer.includes("folder") ? posix.join(target, fileNameOf(url)) : target;
      return answer.includes("taken") || isDenied(file, "write")
        ? unmet(t("{0} may not be written. Give another name for the file.", shown(file)))
        : [file];
    },
    guess: (url, target) => quote(/\.\w+$/.test(target) ? target : posix.join(target, fileNameOf(url))),
  },
};
