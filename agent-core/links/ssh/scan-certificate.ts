import { randomBytes } from "node:crypto";
import { addAbortSignal, type Duplex } from "node:stream";
import { CERTIFICATE_SUFFIX } from "./host-certificate";
import { WireReader, wireString } from "./wire";

const [KEXINIT, ECDH_INIT, ECDH_REPLY] = [20, 30, 31];
const EXCHANGE = "curve25519-sha256,curve25519-sha256@libssh.org";
const PREFERRED = ["ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521"];
const OFFERED = [...PREFERRED, "rsa-sha2-512", "rsa-sha2-256"].map((name) => name + CERTIFICATE_SUFFIX);
const MOST_BYTES = 262_144;

/**
 * Asks a server for its host certificate and hangs up, as `ssh-keyscan -c` does, since ssh2 cannot negotiate one.
 * Nothing here is authenticated, and nothing needs to be: the authority's signature vouches for the key in the
 * certificate, and the real connection proves that the server holds that key.
 */
export async function scanCertificate(stream: Duplex, signal: AbortSignal): Promise<Buffer | undefined> {
  addAbortSignal(signal, stream).write("SSH-2.0-Boardsay\r\n");
  for await (const payload of payloadsOf(stream)) {
    const reader = new WireReader(payload.subarray(1));
    if (payload[0] === ECDH_REPLY) return reader.string();
    if (payload[0] !== KEXINIT) continue;
    reader.take(16);
    const [exchanges, hostKeys, ...others] = Array.from({ length: 10 }, () => reader.string().toString());
    const shares = (theirs: string, ours: string[]): boolean => theirs.split(",").some((name) => ours.includes(name));
    if (!shares(hostKeys!, OFFERED) || !shares(exchanges!, EXCHANGE.split(","))) return undefined;
    const lists = [EXCHANGE, OFFERED.join(), ...others].map(wireString);
    stream.write(packetOf(Buffer.from([KEXINIT]), randomBytes(16), ...lists, Buffer.alloc(5)));
    stream.write(packetOf(Buffer.from([ECDH_INIT]), wireString(randomBytes(32))));
  }
  throw new Error("closed");
}

/** Leaving the loop destroys the stream. */
async function* payloadsOf(stream: Duplex): AsyncGenerator<Buffer> {
  let [held, greeted, total] = [Buffer.alloc(0), false, 0];
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    if ((total += chunk.length) > MOST_BYTES) return;
    held = Buffer.concat([held, chunk]);
    const greeting = greeted ? null : /^SSH-[^\n]*\n/m.exec(held.toString("latin1"));
    if (greeting) [held, greeted] = [held.subarray(greeting.index + greeting[0].length), true];
    while (greeted && held.length > 4 && held.length >= 4 + held.readUInt32BE()) {
      const end = 4 + held.readUInt32BE();
      yield held.subarray(5, end - held[4]!);
      held = held.subarray(end);
    }
  }
}

function packetOf(...parts: Buffer[]): Buffer {
  const payload = Buffer.concat(parts);
  const padding = 4 + ((8 - ((payload.length + 9) % 8)) % 8);
  return wireString(Buffer.concat([Buffer.from([padding]), payload, Buffer.alloc(padding)]));
}
