import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { readCertificate } from "../../agent-core/links/ssh/host-certificate";
import { scratchEnvironment } from "../rig/scripted-person";
import { makeKey, publicHalf, startSshd } from "../rig/sshd";

const RSA = ["-t", "rsa", "-b", "2048"];
const ECDSA = ["-t", "ecdsa", "-b", "521"];
const SIGN = ["-h", "-n", "evk,127.0.0.1"];

interface Case {
  trusted: boolean;
  authority?: string[];
  hostKey?: string[];
  sign?: string[];
  /** The lines of known_hosts. CA and KEY stand for the two public keys, OTHER for a third. */
  known?: string;
}

test.concurrent.for<[string, Case]>([
  ["a certificate from the authority", { trusted: true }],
  ["an RSA authority, for a key that is not the favourite", { trusted: true, authority: RSA, hostKey: ECDSA }],
  ["an ECDSA authority, for an RSA key", { trusted: true, authority: ECDSA, hostKey: RSA }],
  ["an authority named without the port", { trusted: true, known: "@cert-authority 127.0.0.? CA" }],
  ["a certificate beside an outdated plain key", { trusted: true, known: "* OTHER\n@cert-authority * CA" }],
  ["a pattern as the principal", { trusted: false, sign: ["-h", "-n", "127.0.*"] }],
  ["an authority for other hosts", { trusted: false, known: "@cert-authority *.lab CA" }],
  ["another authority", { trusted: false, known: "@cert-authority * OTHER" }],
  ["the authority's key without its marker", { trusted: false, known: "* CA" }],
  ["a revoked authority", { trusted: false, known: "@cert-authority * CA\n@revoked * CA" }],
  ["a revoked key", { trusted: false, known: "@cert-authority * CA\n@revoked * KEY" }],
  ["another host's certificate", { trusted: false, sign: ["-h", "-n", "evk"] }],
  ["a user's certificate", { trusted: false, sign: ["-n", "127.0.0.1"] }],
  ["an expired certificate", { trusted: false, sign: [...SIGN, "-V", "-2d:-1d"] }],
  ["a certificate that is not yet valid", { trusted: false, sign: [...SIGN, "-V", "+1d:+2d"] }],
  ["a critical option", { trusted: false, sign: [...SIGN, "-O", "critical:x@example.com"] }],
  ["a signature with SHA-1", { trusted: false, authority: RSA, sign: [...SIGN, "-t", "ssh-rsa"] }],
])("%s is judged as OpenSSH judges it", async ([, one], { expect, onTestFinished }) => {
  const environment = scratchEnvironment({ trusts: false });
  onTestFinished(environment.remove);
  const file = (name: string) => join(environment.home, ".ssh", name);
  mkdirSync(file("."));
  const keys = {
    CA: makeKey(file("ca"), ...(one.authority ?? [])),
    KEY: makeKey(file("host"), ...(one.hostKey ?? [])),
    OTHER: makeKey(file("other")),
  };
  execFileSync("ssh-keygen", ["-q", "-s", keys.CA, "-I", "evk", ...(one.sign ?? SIGN), `${keys.KEY}.pub`]);
  const hostKeys = one.hostKey ? [makeKey(file("favourite")), keys.KEY] : [keys.KEY];
  const sshd = await startSshd({ hostKeys, options: [`HostCertificate ${keys.KEY}-cert.pub`] });
  onTestFinished(sshd.stop);
  const known = one.known ?? `@cert-authority [127.0.0.1]:${sshd.port} CA`;
  writeFileSync(file("known_hosts"), `${known.replace(/CA|KEY|OTHER/g, (name) => publicHalf(keys[name]))}\n`);

  const options = ["StrictHostKeyChecking=yes", `UserKnownHostsFile=${file("known_hosts")}`, "IdentityAgent=none"];
  const { identityFile, host, user, port } = sshd.settings;
  const args = [
    "-Fnone",
    ...options.map((option) => `-o${option}`),
    `-i${identityFile}`,
    `-p${port}`,
    `${user}@${host}`,
  ];
  const byOpenSsh = await promisify(execFile)("ssh", [...args, "true"]).then(Boolean, () => false);
  const board = new Board(sshd.settings, environment);
  onTestFinished(() => board.disconnect());
  const verdict = await board.connect().catch(({ code }) => code);
  expect([byOpenSsh, verdict]).toEqual([one.trusted, one.trusted ? "posix" : "host-key"]);
});

test("a certificate that was altered after signing is not valid", ({ expect, onTestFinished }) => {
  const { home, remove } = scratchEnvironment();
  onTestFinished(remove);
  const [authority, key] = [makeKey(join(home, "ca")), makeKey(join(home, "host"))];
  execFileSync("ssh-keygen", ["-q", "-s", authority, "-I", "id", "-h", "-n", "evk-1", `${key}.pub`]);
  const bytes = Buffer.from(readFileSync(`${key}-cert.pub`, "utf8").split(" ")[1]!, "base64");
  expect(readCertificate(bytes, "evk-1", new Date())?.isValid).toBe(true);
  bytes.write("evk-2", bytes.indexOf("evk-1"));
  expect(readCertificate(bytes, "evk-2", new Date())?.isValid).toBe(false);
  expect(readCertificate(bytes.subarray(0, 100), "evk-2", new Date())).toBeUndefined();
});
