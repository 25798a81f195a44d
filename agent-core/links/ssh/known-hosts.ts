import { createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import { glob } from "ssh-config";

/** Public keys in the SSH wire format, as base64. */
export interface KnownKeys {
  trusted: string[];
  revoked: string[];
}

/** What OpenSSH's known_hosts files say of a host, named as `host` or `[host]:port`. The files are never written. */
export async function readKnownHosts(files: string[], name: string): Promise<KnownKeys> {
  // A file that cannot be read vouches for no key, so the person is asked.
  const texts = await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")));
  const known: KnownKeys = { trusted: [], revoked: [] };
  for (const line of texts.join("\n").split("\n")) {
    const [, marker, hosts, key] = /^(?:(@\S+)\s+)?([^#@\s]\S*)\s+\S+\s+(AAAA\S+)/.exec(line.trim()) ?? [];
    if (!hosts || !key || !names(hosts, name)) continue;
    if (marker === undefined) known.trusted.push(key);
    if (marker === "@revoked") known.revoked.push(key);
  }
  return known;
}

function names(hosts: string, name: string): boolean {
  const [, salt, hash] = /^\|1\|(.+)\|(.+)$/.exec(hosts) ?? [];
  if (salt === undefined) return glob(hosts.toLowerCase(), name);
  return createHmac("sha1", Buffer.from(salt, "base64")).update(name).digest("base64") === hash;
}
