import { createHash } from "node:crypto";
import { boardsayError } from "../../errors/error";
import { acceptKey, readAcceptedKeys } from "./host-key-file";
import { readKnownHosts } from "./known-hosts";
import type { Hop } from "./route";
import type { Person } from "../environment";

export interface HostKeyCheck {
  /** The types of the keys already known. A server has several keys, and must be asked for one of these. */
  knownTypes: string[];
  /** Rejects unless the key is known or the person accepts it. */
  verify(key: Buffer): Promise<void>;
}

export async function hostKeyCheck(hop: Hop, userFolder: string, person: Person): Promise<HostKeyCheck> {
  const { address, keyName } = hop;
  const [{ trusted, revoked }, acceptedKeys] = await Promise.all([
    readKnownHosts(hop.knownHostsFiles, keyName),
    readAcceptedKeys(userFolder),
  ]);
  const accepted = acceptedKeys.get(keyName);
  const known = accepted ? [accepted, ...trusted] : trusted;

  async function verify(bytes: Buffer): Promise<void> {
    const key = bytes.toString("base64");
    const fingerprint = fingerprintOf(key);
    if (revoked.includes(key)) {
      throw boardsayError("ssh.host-key-revoked", address, fingerprint);
    }
    if (known.includes(key)) return;
    const old = known.find((other) => typeOf(other) === typeOf(key)) ?? known[0];
    const previous = old && fingerprintOf(old);
    if (!(await person.trustHostKey(previous ? { address, fingerprint, previous } : { address, fingerprint }))) {
      throw previous
        ? boardsayError("ssh.host-key-changed", address, previous, fingerprint)
        : boardsayError("ssh.host-key-new", address, fingerprint);
    }
    await acceptKey(userFolder, keyName, key);
    // The server shows its key again whenever the session's keys are renewed.
    known.push(key);
  }
  return { knownTypes: known.map(typeOf), verify };
}

/** As `ssh-keygen -l` prints it. */
function fingerprintOf(key: string): string {
  return `SHA256:${createHash("sha256").update(key, "base64").digest("base64").replace(/=+$/, "")}`;
}

/** A key begins with the name of its type, after a four-byte length. */
function typeOf(key: string): string {
  const bytes = Buffer.from(key, "base64");
  return bytes.toString("latin1", 4, 4 + (bytes[3] ?? 0));
}
