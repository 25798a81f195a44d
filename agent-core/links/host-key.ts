import { createHash } from "node:crypto";
import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import { acceptKey, readAcceptedKeys } from "./host-key-file";
import { readKnownHosts } from "./known-hosts";
import type { Hop } from "./ssh-route";
import type { Person } from "./environment";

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
      throw new BoardsayError(
        "host-key",
        t("The host key of {0} ({1}) is revoked in known_hosts. Give the board a new key.", address, fingerprint),
      );
    }
    if (known.includes(key)) return;
    const old = known.find((other) => typeOf(other) === typeOf(key)) ?? known[0];
    const previous = old && fingerprintOf(old);
    if (!(await person.trustHostKey(previous ? { address, fingerprint, previous } : { address, fingerprint }))) {
      throw new BoardsayError("host-key", refusal(address, fingerprint, previous));
    }
    await acceptKey(userFolder, keyName, key);
    // The server shows its key again whenever the session's keys are renewed.
    known.push(key);
  }
  return { knownTypes: known.map(typeOf), verify };
}

function refusal(address: string, fingerprint: string, previous: string | undefined): string {
  return previous
    ? t(
        "The host key of {0} has changed from {1} to {2}. If you reflashed this board, connect from the editor or a terminal and say so. If not, another machine may be answering at that address.",
        address,
        previous,
        fingerprint,
      )
    : t(
        "The host key of {0} is not known yet. Its fingerprint is {1}. If that is your board, connect again and accept it (in a script, with --accept-new-host-key).",
        address,
        fingerprint,
      );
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
