import { t } from "../../locale";
import { toTable } from "../table";
import { aligned, linesOf } from "./layout";
import type { Parser } from "./parser";

/** A package's name and version, as each manager lists them. dpkg also lists what was removed, with another mark. */
const LISTINGS: [program: string, line: RegExp][] = [
  ["dpkg", /^[ih]i +(\S+) +(\S+)/],
  ["opkg", /^(\S+) - (\S+)/],
  ["rpm", /^(\S+)-([^-\s]+-[^-\s]+?)(?:\.\w+)?$/],
  ["apk", /^(\S+)-([^-\s]+-r\d+)$/],
];
const DPKG_OTHER = /^(Desired=|\||\+\+\+|[uihrp][ncHUFWt]R? )/;

export const packageParsers: Record<string, Parser> = {
  packages({ stdout, stderr, command, args: { text = "" } }) {
    const pattern = LISTINGS.find(([program]) => command.startsWith(program))?.[1];
    const lines = linesOf(stdout).filter((line) => !DPKG_OTHER.test(line));
    const matches = lines.map((line) => pattern?.exec(line));
    if (!matches.every((match) => !!match) || (stdout === "" && stderr !== "")) return undefined;
    // grep also finds the text in dpkg's descriptions.
    const rows = matches
      .map(([, name, version]) => ({ name: name!, version: version! }))
      .filter(({ name, version }) => `${name} ${version}`.toLowerCase().includes(text.toLowerCase()));
    if (rows.length === 0) return { text: `${t("No installed package has {0} in its name.", text)}\n`, exitCode: 1 };
    return { table: toTable("list", rows), text: aligned(rows.map(({ name, version }) => [name, version])) };
  },

  /** apt-get exits with 0 when it could reach no server. */
  "package-index": ({ stdout, stderr }) =>
    /^[WE]: (Failed to fetch|Some index files failed)|Failed to download/m.test(stdout + stderr)
      ? { exitCode: 1, summary: t("Not every package list could be fetched. Check the network, DNS and the clock.") }
      : undefined,

  "package-change"({ stdout, stderr, args }) {
    const output = stdout + stderr;
    if (
      /Unable to locate package|Unknown package|No match for argument|no such package|Couldn't find anything/.test(
        output,
      )
    )
      return {
        exitCode: 1,
        summary: t("No package {0} is known. Check the name, or refresh the package index.", args.package ?? ""),
      };
    // opkg exits with 0 then.
    return /^No packages removed/m.test(output) ? { exitCode: 1, summary: t("Nothing was removed.") } : undefined;
  },

  pip: ({ stderr }) =>
    stderr.includes("externally-managed-environment")
      ? {
          summary: t(
            "This system's Python takes packages only from its package manager. Install python3-NAME, or use a venv.",
          ),
        }
      : undefined,
};
