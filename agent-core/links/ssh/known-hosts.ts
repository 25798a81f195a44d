import { createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import { glob } from "ssh-config";

/** Public keys in the SSH wire format, as base64. */
export interface KnownKeys {
  trusted: string[];
  revoked: string[];
  /** Those marked `@cert-authority`. */
  authorities: string[];
}

/** What OpenSSH's known_hosts files say of a host, named as `host` or `[host]:port`. The files are never written. */
export async function readKnownHosts(files: string[], name: string): Promise<KnownKeys> {
  // A file that cannot be read vouches for no key, so the person is asked.
  const texts = await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")));
  const known: KnownKeys = { trusted: [], revoked: [], authorities: [] };
  for (const line of texts.join("\n").split("\n")) {
    const [, marker, hosts, key] = /^(?:(@\S+)\s+)?([^#@\s]\S*)\s+\S+\s+(AAAA\S+)/.exec(line.trim()) ?? [];
    if (!hosts || !key) continue;
    if (marker === undefined && names(hosts, name)) known.trusted.push(key);
    // As in OpenSSH, an authority for a host holds on its other ports too.
    if (!names(hosts, name) && !names(hosts, withoutPort(name))) continue;
    if (marker === "@revoked") known.revoked.push(key);
    if (marker === "@cert-authority") known.authorities.push(key);
  }
  return known;
}

export function withoutPort(name: string): string {
  return name.replace(/^\[(.*)\]:\d+$/, "$1");
}

function names(hosts: string, name: string): boolean {
  const [, salt, hash] = /^\|1\|(.+)\|(.+)$/.exec(hosts) ?? [];
  if (salt === undefined) return glob(hosts.toLowerCase(), name);
  return createHmac("sha1", Buffer.from(salt, "base64")).update(name).digest("base64") === hash;
}
