import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

/** Makes a key pair with ssh-keygen, and returns the path of its private half. */
export function makeKey(path: string, ...options: string[]) {
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", path, ...options]);
  return path;
}

export const publicHalf = (key: string) => readFileSync(`${key}.pub`, "utf8").trim();

export const fingerprintOf = (key: string) =>
  execFileSync("ssh-keygen", ["-lf", `${key}.pub`], { encoding: "utf8" }).split(" ")[1]!;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/**
 * A real OpenSSH server on loopback, for the present user, with a scratch folder as HOME. Its commands run on this
 * computer, so they must change nothing outside that folder.
 */
export async function startSshd({ options = [] as string[], hostKeys = [] as string[], port = 0 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "boardsay-sshd-"));
  if (hostKeys.length === 0) hostKeys = [makeKey(join(folder, "host_key"))];
  const identityFile = makeKey(join(folder, "user_key"));
  const authorize = (key: string) => writeFileSync(join(folder, "authorized"), `${publicHalf(key)}\n`, { flag: "a" });
  authorize(identityFile);
  if (process.getuid?.() === 0) mkdirSync("/run/sshd", { recursive: true });

  port ||= await freePort();
  const settings = [
    ...options,
    `ListenAddress 127.0.0.1:${port}`,
    `AuthorizedKeysFile ${folder}/authorized`,
    `SetEnv HOME=${folder}`,
    "PasswordAuthentication no",
    "KbdInteractiveAuthentication no",
    "PermitUserRC no",
    "StrictModes no",
    "PidFile none",
    ...hostKeys.map((key) => `HostKey ${key}`),
  ];
  writeFileSync(join(folder, "config"), settings.join("\n"));
  const server = spawn("/usr/sbin/sshd", ["-D", "-e", "-f", join(folder, "config")], { stdio: "pipe" });
  const exited = once(server, "exit");
  let log = "";
  await new Promise<void>((listening, failed) => {
    server.stderr.on("data", (chunk) => (log += chunk).includes("Server listening") && listening());
    void exited.then(() => failed(new Error(`sshd did not start: ${log}`)), failed);
  });
  return {
    folder,
    port,
    hostKey: hostKeys[0]!,
    settings: { link: "ssh" as const, host: "127.0.0.1", port, user: userInfo().username, identityFile },
    authorize,
    log: () => log,
    async stop() {
      server.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
