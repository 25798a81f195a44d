import { createHash } from "node:crypto";
import type { Duplex } from "node:stream";
import { boardsayError } from "../../errors/error";
import { unlessAborted, withSignal } from "../abort";
import { type HostCertificate, readCertificate } from "./host-certificate";
import { acceptKey, readAcceptedKeys } from "./host-key-file";
import { readKnownHosts, withoutPort } from "./known-hosts";
import { scanCertificate } from "./scan-certificate";
import type { Hop } from "./route";
import type { Person } from "../environment";

/** The first look is short, since a board that is down would be waited for twice. */
const [FIRST_SCAN_MS, SECOND_SCAN_MS] = [3000, 15_000];

export interface HostKeyCheck {
  /** The types of the keys already known. A server has several keys, and must be asked for one of these. */
  knownTypes: string[];
  /** Rejects unless the key is known, an authority vouches for it, or the person accepts it. */
  verify(key: Buffer): Promise<void>;
}

export async function hostKeyCheck(
  hop: Hop,
  userFolder: string,
  person: Person,
  reach: () => Promise<Duplex>,
  signal: AbortSignal,
): Promise<HostKeyCheck> {
  const { address, keyName } = hop;
  const [{ trusted, revoked, authorities }, acceptedKeys] = await Promise.all([
    readKnownHosts(hop.knownHostsFiles, keyName),
    readAcceptedKeys(userFolder),
  ]);
  const accepted = acceptedKeys.get(keyName);
  const known = accepted ? [accepted, ...trusted] : trusted;
  let certificate: HostCertificate | undefined;
  let scanned = authorities.length === 0;

  async function scan(ms: number): Promise<void> {
    await withSignal([signal], ms, async (stop) => {
      const scanning = reach().then((stream) => scanCertificate(stream, stop));
      const bytes = await unlessAborted(scanning, stop);
      certificate = bytes && readCertificate(bytes, withoutPort(keyName), new Date());
      scanned = true;
      // A certificate that does not hold leaves a plain key, as in OpenSSH.
      if (certificate?.isValid && authorities.includes(certificate.authority)) certified.push(certificate.key);
    }).catch(() => undefined);
  }
  const certified: string[] = [];
  if (!scanned) await scan(FIRST_SCAN_MS);

  async function verify(bytes: Buffer): Promise<void> {
    const key = bytes.toString("base64");
    const fingerprint = fingerprintOf(key);
    if (!scanned) await scan(SECOND_SCAN_MS);
    if (revoked.includes(key) || (certificate?.key === key && revoked.includes(certificate.authority))) {
      throw boardsayError("ssh.host-key-revoked", address, fingerprint);
    }
    if (known.includes(key) || certified.includes(key)) return;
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
  return { knownTypes: (certified.length > 0 ? certified : known).map(typeOf), verify };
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
