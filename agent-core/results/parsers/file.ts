import { t } from "../../locale";
import { fileMagic } from "./file-magic";
import { linesOf, textOf } from "./layout";
import type { Parser, Reading } from "./parser";

interface Entry {
  details: string;
  path: string;
  target?: string;
}

const STAT_LINE = /^(\S{10} \S+ +\d+ \d{4}-\d\d-\d\d \d\d:\d\d) (?:[`'](\/.*)' -> [`'](.*)'|(\/.*))$/;

/** The entries of a folder by their own names, in order. The folder itself is left out. */
function listing(entries: Entry[], folder: string, newestFirst = false): Reading {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  const inside = entries.filter(({ path }) => path !== folder && path.startsWith(prefix));
  const lines = (inside.length > 0 ? inside : entries)
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .sort((a, b) => (newestFirst ? b.details.slice(-16).localeCompare(a.details.slice(-16)) : 0))
    .map(({ details, path, target }) => {
      const name = inside.length > 0 ? path.slice(prefix.length) : path;
      return `${details} ${name}${target === undefined ? "" : ` -> ${target}`}`;
    });
  return { text: textOf(lines) };
}

/** `grep -c`, which has a line for every file. */
function counted(stdout: string): Reading {
  const lines = linesOf(stdout).filter((line) => !line.endsWith(":0"));
  const total = lines.reduce((all, line) => all + Number(/\d+$/.exec(line)?.[0]), 0);
  const measures = [{ name: "lines", value: total }];
  return { text: textOf([...lines, t("Lines that match: {0}.", total)]), measures, exitCode: total > 0 ? 0 : 1 };
}

export const fileParsers: Record<string, Parser> = {
  "stat-listing": ({ stdout, args }) => {
    const matches = linesOf(stdout).map((line) => STAT_LINE.exec(line));
    if (!matches.every((match) => match !== null)) return undefined;
    const entries = matches.map(([, details, link, target, path]) => ({
      details: details!,
      path: link ?? path!,
      target,
    }));
    return listing(entries, args.path ?? "", args.newest_first === "true");
  },

  /** For each entry, the line of `ls -ld` with ? for what it can't print, the true path, and a link's true target. */
  "ls-listing": ({ stdout, args }) => {
    const lines = linesOf(stdout).reverse();
    const entries: Entry[] = [];
    while (lines.length > 0) {
      const [details, path] = [/^(\S{10} .*?) \//.exec(lines.pop()!)?.[1], lines.pop()];
      if (details === undefined || !path?.startsWith("/")) return undefined;
      // find follows a link that is named, so it gives no target for that one.
      entries.push({ details, path, target: details.startsWith("l") && path !== args.path ? lines.pop() : undefined });
    }
    return listing(entries, args.path ?? "");
  },

  /** `find` fails if any one of its runs of `grep` matched nothing, so its status says little. */
  search: ({ stdout, stderr, args }) => {
    if (stderr !== "") return { exitCode: 1 };
    if (args.count === "true") return counted(stdout);
    return stdout === "" ? { exitCode: 1, summary: t("Nothing matched.") } : { exitCode: 0 };
  },

  "file-magic": fileMagic,

  "found-files": ({ stdout, stderr }) =>
    stdout + stderr === "" ? { summary: t("No file matched. For a part of a name, write *part*.") } : undefined,

  /** dash exits with 127 where which would with 1. */
  which: ({ stdout, args }) =>
    stdout === ""
      ? { exitCode: 1, summary: t("There is no {0} in this login's PATH.", args.program ?? "") }
      : undefined,

  /** tar and a compressor in a pipe, where the status is only that of the last. */
  "piped-tar": ({ stderr }) =>
    /^(tar|gzip|\w+cat): (?!removing leading|.*socket ignored)/im.test(stderr) ? { exitCode: 1 } : undefined,
};
