import { fitsWildcard } from "../../wildcard";
import type { Dialect, Pattern, ShellSetting } from "./dialect-schema";

const PLAIN: Omit<Dialect, "name"> = {
  prompt: "*>",
  longestLine: 63,
  mostWords: 8,
  quotes: "none",
  interrupts: false,
  failures: [],
  logs: [],
};

/** Each limit is that of the smallest usual build. */
const BUILT_IN: Record<string, Partial<Dialect>> = {
  // 256 bytes, less the words that ask for the status.
  uboot: { longestLine: 230, mostWords: 16, quotes: "single", interrupts: true, banner: "U-Boot *20??.*(*" },
  zephyr: {
    prompt: "*:~$",
    longestLine: 255,
    mostWords: 20,
    quotes: "double",
    interrupts: true,
    statusCommand: "retval",
    failures: [
      "*: command not found",
      "*: wrong parameter count",
      "*: unknown parameter: *",
      "Subcommands:",
      "Please specify a subcommand.",
    ],
    logs: ["[*] <???> *"],
    // The nRF Connect SDK and applications put their own name in place of Zephyr's.
    banner: /\*{3} (Booting|Using Zephyr OS) .{1,200}\*{3}$/,
    menus: ["kernel"],
  },
  nuttx: {
    prompt: "nsh>",
    mostWords: 7,
    quotes: "double",
    failures: ["nsh: *: *"],
    banner: "NuttShell (NSH)*",
  },
  "rt-thread": {
    prompt: "msh *>",
    longestLine: 78,
    quotes: "double",
    failures: [
      "*: command not found.",
      "No such directory*",
      "Open * failed",
      "dfs_statfs failed.",
      "The function is not implemented.",
      "Usage: *",
    ],
    logs: [/^(\[\d+\] [EWID]\/[\w.-]+( \S+)?:|\[[EWID]\/[\w.-]+\]) /],
    banner: "- RT - *Thread *Operating System",
    bannerCommand: "version",
  },
  "esp-idf": {
    prompt: "esp*>",
    longestLine: 255,
    quotes: "double",
    failures: ["Unrecognized command", "Command returned non-zero error code*", "Internal error: *"],
    logs: [/^[EWIDV] \([\d:. -]+\) [^:]{1,40}:/],
    banner: "*rst:0x* (*),*boot:*",
    linenoise: true,
  },
};

export function shellNameOf(setting: ShellSetting): string | undefined {
  return typeof setting === "object" ? setting.name : setting;
}

/** Linux and U-Boot share a console, and a board moves between them. */
export function isFollowed(name = "posix"): boolean {
  return name === "posix" || name === "uboot";
}

export function dialectOf(name: string, setting: ShellSetting): Dialect {
  const own = typeof setting === "object" && setting.name === name ? setting : {};
  return { ...PLAIN, ...(Object.hasOwn(BUILT_IN, name) && BUILT_IN[name]), ...own, name };
}

export function fitsAny(line: string, patterns: (Pattern | undefined)[]): boolean {
  const text = line.trim();
  return patterns.some((pattern) => (typeof pattern === "string" ? fitsWildcard(text, pattern) : pattern?.test(text)));
}
