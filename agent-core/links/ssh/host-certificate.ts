import { createPublicKey, verify } from "node:crypto";
import ssh2 from "ssh2";
import { WireReader, wireString } from "./wire";

const HOST_CERTIFICATE = 2;
export const CERTIFICATE_SUFFIX = "-cert-v01@openssh.com";
/** How many strings make up a public key of each type. */
const KEY_FIELDS: Record<string, number> = {
  "ssh-ed25519": 1,
  "ssh-rsa": 2,
  "ecdsa-sha2-nistp256": 2,
  "ecdsa-sha2-nistp384": 2,
  "ecdsa-sha2-nistp521": 2,
};
/** The signatures that OpenSSH takes from an authority, which leaves out SHA-1. ECDSA's two numbers have this size. */
const SIGNATURES: Record<string, { hash: string | null; numberBytes?: number }> = {
  "ssh-ed25519": { hash: null },
  "rsa-sha2-256": { hash: "sha256" },
  "rsa-sha2-512": { hash: "sha512" },
  "ecdsa-sha2-nistp256": { hash: "sha256", numberBytes: 32 },
  "ecdsa-sha2-nistp384": { hash: "sha384", numberBytes: 48 },
  "ecdsa-sha2-nistp521": { hash: "sha512", numberBytes: 66 },
};

/** Keys are in the SSH wire format, as base64. */
export interface HostCertificate {
  key: string;
  authority: string;
  /** It is a host's, names this host, is in date, has no critical option, and its signature is the authority's. */
  isValid: boolean;
}

/** Reads the format of OpenSSH's PROTOCOL.certkeys. Gives nothing for anything else. */
export function readCertificate(bytes: Buffer, host: string, now: Date): HostCertificate | undefined {
  try {
    const reader = new WireReader(bytes);
    const type = reader.string().toString().replace(CERTIFICATE_SUFFIX, "");
    if (!Object.hasOwn(KEY_FIELDS, type)) return undefined;
    const strings = (count: number): Buffer[] => Array.from({ length: count }, () => reader.string());
    const [, ...fields] = strings(1 + KEY_FIELDS[type]!);
    reader.take(8);
    const isForHost = reader.take(4).readUInt32BE() === HOST_CERTIFICATE;
    const names = new WireReader(strings(2)[1]!).rest().map(String);
    const [from, until] = [reader.take(8).readBigUInt64BE(), reader.take(8).readBigUInt64BE()];
    const [critical, , , authority] = strings(4) as [Buffer, Buffer, Buffer, Buffer];
    const signed = bytes.subarray(0, reader.at);
    const seconds = BigInt(Math.floor(now.getTime() / 1000));
    const namesHost = names.length === 0 || names.includes(host);
    const applies = isForHost && namesHost && from <= seconds && seconds < until && critical.length === 0;
    return {
      key: Buffer.concat([type, ...fields].map(wireString)).toString("base64"),
      authority: authority.toString("base64"),
      isValid: applies && isSignedBy(authority, signed, reader.string()),
    };
  } catch {
    return undefined;
  }
}

function isSignedBy(authority: Buffer, signed: Buffer, signature: Buffer): boolean {
  const [name, value] = new WireReader(signature).rest() as [Buffer, Buffer];
  const type = new WireReader(authority).string().toString();
  const parsed = ssh2.utils.parseKey(`${type} ${authority.toString("base64")}`);
  const fitsKey = String(name).replace(/^rsa-.*/, "ssh-rsa") === type;
  if (parsed instanceof Error || !fitsKey || !Object.hasOwn(SIGNATURES, String(name))) return false;
  const { hash, numberBytes } = SIGNATURES[String(name)]!;
  const padded = (number: Buffer): Buffer =>
    Buffer.concat([Buffer.alloc(numberBytes!), number]).subarray(-numberBytes!);
  const plain = numberBytes ? Buffer.concat(new WireReader(value).rest().map(padded)) : value;
  return verify(hash, signed, { key: createPublicKey(parsed.getPublicPEM()), dsaEncoding: "ieee-p1363" }, plain);
}
