import { parseArgs } from "node:util";
import type { BoardSettings } from "../../agent-core/model/settings";

export interface Address {
  host: string;
  port?: number;
  user?: string;
  identityFile?: string;
}

const sshOptions = {
  port: { type: "string", short: "p" },
  user: { type: "string", short: "l" },
  identityFile: { type: "string", short: "i" },
} as const;

/** Reads `user@host:port`, or the `ssh` command line that the user has in their shell's history. */
export function parseAddress(typed: string): Address | undefined {
  // A Chinese keyboard gives full-width signs, and 。 for the dot.
  const text = typed.normalize("NFKC").replaceAll("。", ".").trim();
  const words = text.replace(/^ssh(\s+|:\/\/)/i, "").match(/"[^"]*"|\S+/g) ?? [];
  const args = words.map((word) => word.replace(/^"(.*)"$/, "$1"));
  const { values, positionals } = parseArgs({ args, options: sshOptions, strict: false });
  const understood = Object.entries(values).every(([name, value]) => name in sshOptions && typeof value === "string");
  const target =
    /^(?:(?<user>\S+)@)?(?:(?<name>[\p{L}\p{N}_.-]+)|\[(?<bracketed>[\w:.%-]+)\]|(?<bare>[\w.]*:[\w.]*:[\w:.%-]*$))(?::(?<port>\d+))?$/u;
  const { name, bracketed, bare, ...inTarget } = target.exec(positionals[0] ?? "")?.groups ?? {};
  const host = name ?? bracketed ?? bare;
  if (!host || !understood || positionals.length > 1) return undefined;

  const { user = inTarget.user, port = inTarget.port, identityFile } = values as Record<string, string | undefined>;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65535)) return undefined;
  return { host, ...(port && { port: Number(port) }), ...(user && { user }), ...(identityFile && { identityFile }) };
}

/** A short name that is not taken. An address makes a poor one, since requests name boards. */
export function suggestName(settings: BoardSettings, taken: string[], announced?: string): string {
  const named =
    settings.link === "ssh"
      ? /^\p{L}[\p{L}\p{N}_-]*(?=\.|$)/u.exec(announced ?? settings.host)?.[0].slice(0, 36)
      : undefined;
  const base = named ?? (settings.link === "ssh" ? "evk" : "evk-uart");
  let name = base;
  for (let number = 2; taken.includes(name); number++) name = `${base}-${number}`;
  return name;
}
