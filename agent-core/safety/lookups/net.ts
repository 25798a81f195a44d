import type { Lookup } from "./lookup";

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
};
