import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Board } from "../../agent-core/board/board";
import type { SshSettings } from "../../agent-core/links/ssh/settings";
import { scratchProject } from "../rig/scratch-project";
import { posix, scratchEnvironment } from "../rig/scripted-person";
import { fingerprintOf, freePort, makeKey, publicHalf, startSshd } from "../rig/sshd";

let sshd: Awaited<ReturnType<typeof startSshd>>;
beforeAll(async () => void (sshd = await startSshd()));
afterAll(() => sshd?.stop());

async function ownSshd(...options: Parameters<typeof startSshd>) {
  const server = await startSshd(...options);
  onTestFinished(server.stop);
  return server;
}

function user(options = {}) {
  const environment = scratchEnvironment(options);
  onTestFinished(environment.remove);
  const ssh = (name: string) => join(environment.home, ".ssh", name);
  mkdirSync(ssh("."));
  /** Connects, runs one command and disconnects. */
  async function say(settings: SshSettings, text = "echo in") {
    const board = new Board(settings, environment);
    return board
      .run(posix(text))
      .then(({ output }) => `${output.stdout}${output.stderr}`)
      .finally(() => board.disconnect());
  }
  return { ...environment, ssh, say };
}
const failure = (code: string, ...words: string[]) => ({
  code,
  message: expect.toSatisfy((message: string) => words.every((word) => message.includes(word))),
});

describe("host keys", () => {
  const knownLine = (port: number, key: string) => `[127.0.0.1]:${port} ${publicHalf(key)}\n`;

  test("a new key is shown once, as ssh-keygen prints it, and ~/.ssh is not written", async () => {
    const { say, person, ssh } = user();
    await say(sshd.settings);
    await say(sshd.settings);
    expect(person.keysShown).toEqual([{ address: `127.0.0.1:${sshd.port}`, fingerprint: fingerprintOf(sshd.hostKey) }]);
    expect(existsSync(ssh("known_hosts"))).toBe(false);
  });

  test("a refused key stops before any login, and is not kept", async () => {
    const server = await ownSshd();
    const { say, userFolder } = user({ trusts: false });
    await expect(say(server.settings)).rejects.toMatchObject(failure("host-key", fingerprintOf(server.hostKey)));
    expect([server.log().includes("Accepted"), existsSync(userFolder)]).toEqual([false, false]);
  });

  test("a changed key shows both fingerprints, and replaces the old one only if accepted", async () => {
    const { say, person } = user();
    const old = await startSshd();
    const previous = fingerprintOf(old.hostKey);
    await say(old.settings).finally(old.stop);
    const reflashed = await ownSshd({ port: old.port });
    const fingerprint = fingerprintOf(reflashed.hostKey);

    person.trusts = false;
    await expect(say(reflashed.settings)).rejects.toMatchObject(failure("host-key", previous, fingerprint));
    person.trusts = true;
    await say(reflashed.settings);
    await say(reflashed.settings);
    expect(person.keysShown.slice(1)).toMatchObject([
      { previous, fingerprint },
      { previous, fingerprint },
    ]);
  });

  test("a hashed known_hosts entry is trusted, also for a type of key that is not the favourite", async () => {
    const { say, ssh } = user({ trusts: false });
    const [ed25519, rsa] = [makeKey(ssh("a")), makeKey(ssh("b"), "-t", "rsa", "-b", "2048")];
    const server = await ownSshd({ hostKeys: [ed25519, rsa] });
    writeFileSync(ssh("known_hosts"), knownLine(server.port, rsa));
    execFileSync("ssh-keygen", ["-H", "-f", ssh("known_hosts")], { stdio: "ignore" });
    expect(await say(server.settings)).toBe("in\n");
  });

  test("a key that differs from known_hosts is a changed key, and that file stays as it was", async () => {
    const { say, ssh, person } = user();
    const text = `\uFEFF${knownLine(sshd.port, makeKey(ssh("old")))}`.replace("\n", "\r\n");
    writeFileSync(ssh("known_hosts"), text);
    await say(sshd.settings);
    expect(person.keysShown).toMatchObject([{ previous: fingerprintOf(ssh("old")) }]);
    expect(readFileSync(ssh("known_hosts"), "utf8")).toBe(text);
  });

  test("a revoked key is refused without asking", async () => {
    const { say, ssh, person } = user();
    writeFileSync(ssh("known_hosts"), `@revoked * ${publicHalf(sshd.hostKey)}\n`);
    await expect(say(sshd.settings)).rejects.toMatchObject(failure("host-key", "revoked"));
    expect(person.keysShown).toEqual([]);
  });

  test("renewing the session's keys asks nothing", async () => {
    const server = await ownSshd({ options: ["RekeyLimit 64K"] });
    const { say, person } = user();
    expect(await say(server.settings, "head -c 1000000 /dev/zero")).toHaveLength(1_000_000);
    expect(person.keysShown).toHaveLength(1);
  });
});

describe("logging in", () => {
  const withKey = (identityFile?: string) => ({ ...sshd.settings, identityFile });
  const locked = ["-N", "open sesame", "-a", "1"];

  test.each([
    ["Ed25519", []],
    ["ECDSA", ["-t", "ecdsa"]],
    ["RSA in PEM", ["-t", "rsa", "-b", "2048", "-m", "PEM"]],
  ])("a locked %s key asks for its passphrase until it is right", async (_, type) => {
    const { say, ssh, person } = user({ secrets: ["wrong", "open sesame"] });
    sshd.authorize(makeKey(ssh("key"), ...type, ...locked));
    expect(await say(withKey("~/.ssh/key"))).toBe("in\n");
    expect(person.asked.map(({ kind, retry }) => [kind, retry])).toEqual([
      ["passphrase", false],
      ["passphrase", true],
    ]);
    expect([...person.kept.values()]).toEqual(["open sesame"]);
  });

  test("a locked key with no .pub beside it works, and without its passphrase says so", async () => {
    const { say, ssh, person } = user({ secrets: ["open sesame"] });
    sshd.authorize(makeKey(ssh("key"), ...locked));
    symlinkSync(ssh("key"), ssh("alone"));
    expect(await say(withKey(".ssh/alone"))).toBe("in\n");
    expect(person.secrets).toEqual([]);
    for (const key of ["alone", "key"]) {
      await expect(say(withKey(ssh(key)))).rejects.toMatchObject(failure("auth", "passphrase"));
    }
  });

  test("the usual keys are found, and one that the server would not take is not unlocked", async () => {
    const { say, ssh, person } = user({ env: { SSH_AUTH_SOCK: "/nonexistent/agent" } });
    makeKey(ssh("id_ed25519"), ...locked);
    await expect(say(withKey())).rejects.toMatchObject(failure("auth", "only keys"));
    sshd.authorize(makeKey(ssh("id_ecdsa"), "-t", "ecdsa"));
    expect([await say(withKey()), person.asked]).toEqual(["in\n", []]);
  });

  test("an agent's key is used", async () => {
    const { say, ssh, env } = user();
    env.SSH_AUTH_SOCK = ssh("agent");
    const agent = spawn("ssh-agent", ["-D", "-a", ssh("agent")]);
    onTestFinished(() => void agent.kill());
    await vi.waitUntil(() => existsSync(ssh("agent")), 20_000);
    await once(spawn("ssh-add", [sshd.settings.identityFile], { env }), "exit");
    expect(await say(withKey())).toBe("in\n");
  });

  test("a key that cannot be used is named, with the fix", async () => {
    const { say, ssh } = user();
    makeKey(ssh("pkcs8"), "-t", "ecdsa", "-m", "PKCS8");
    await expect(say(withKey(ssh("pkcs8")))).rejects.toMatchObject(failure("auth", ssh("pkcs8"), "ssh-keygen -p"));
    await expect(say(withKey(ssh("pkcs8.pub")))).rejects.toMatchObject(failure("auth", "is a public key"));
    await expect(say(withKey(ssh("absent")))).rejects.toMatchObject(failure("auth", "Can't read the key"));
  });

  test("a key saved with a BOM and CRLF works", async () => {
    const { say, ssh } = user();
    writeFileSync(ssh("key"), `\uFEFF${readFileSync(sshd.settings.identityFile, "utf8").replaceAll("\n", "\r\n")}`);
    expect(await say(withKey(ssh("key")))).toBe("in\n");
  });

  test("old algorithms need the opt-in", async () => {
    const { say } = user();
    const options = ["KexAlgorithms diffie-hellman-group14-sha1", "Ciphers aes128-cbc", "MACs hmac-md5"];
    const { settings } = await ownSshd({ options });
    await expect(say(settings)).rejects.toMatchObject(failure("connect", "oldAlgorithms"));
    expect(await say({ ...settings, oldAlgorithms: true })).toBe("in\n");
  });

  test("where the editor's crypto lacks what an old server needs, the error names it", async () => {
    const { settings } = await ownSshd({ options: ["KexAlgorithms diffie-hellman-group1-sha1"] });
    const project = scratchProject({
      ".boardsay/project.json": { boards: { old: { ...settings, oldAlgorithms: true } } },
    });
    // Stands in for Electron's BoringSSL, which has no such group.
    const lacking = 'require("crypto").createDiffieHellmanGroup = () => require("crypto").getDiffieHellman("none");';
    const args = ["run", "--json", "--yes", "--accept-new-host-key", "uptime"];
    const inEditor = await project.cli(args, { env: { NODE_OPTIONS: `-r ${project.write("electron.cjs", lacking)}` } });
    expect(inEditor.json.error.message).toContain("needs diffie-hellman-group1-sha1, which the editor's own crypto");
    expect((await project.cli(args)).json.results).toMatchObject([{ exitCode: 0 }]);
  });

  test("a closed port is named", async () => {
    const port = await freePort();
    await expect(user().say({ ...sshd.settings, port })).rejects.toMatchObject(failure("connect", `${port} refused`));
  });
});

describe("~/.ssh/config", () => {
  const entry = (alias: string, { port, user: name, identityFile }: SshSettings) =>
    `Host ${alias}\n HostName 127.0.0.1\n Port ${port}\n User ${name}\n IdentityFile ${identityFile}\n`;

  test("an alias from an included file is reached through two jump hosts, each verified", async () => {
    const [outer, inner] = await Promise.all([ownSshd(), ownSshd()]);
    const { say, ssh, person } = user();
    writeFileSync(ssh("config"), `Include *.conf\n${entry("outer", outer.settings)}${entry("inner", inner.settings)}`);
    writeFileSync(ssh("lab.conf"), `${entry("evk", sshd.settings)} ProxyJump outer,inner\n`);
    expect(await say({ link: "ssh", host: "evk" }, "pwd")).toBe(`${sshd.folder}\n`);
    const fingerprints = [outer, inner, sshd].map((server) => fingerprintOf(server.hostKey));
    expect(person.keysShown.map((shown) => shown.fingerprint)).toEqual(fingerprints);
  });

  test("a jump host that forwards nothing is named as the cause", async () => {
    const jump = await ownSshd({ options: ["AllowTcpForwarding no"] });
    const { say, ssh } = user();
    writeFileSync(ssh("config"), `${entry("jump", jump.settings)}${entry("evk", sshd.settings)} ProxyJump jump\n`);
    await expect(say({ link: "ssh", host: "evk" })).rejects.toMatchObject(failure("connect", "jump host"));
  });
});

describe("the login's shell", () => {
  const forcing = async (script: string) => {
    const { home } = user();
    appendFileSync(join(home, "profile"), script);
    return ownSshd({ options: [`ForceCommand exec sh ${home}/profile`] });
  };

  test("what a profile prints, and where it moves to, does not reach a step", async () => {
    const server = await forcing('printf "Welcome"; echo "No mail" >&2; cd /; eval "$SSH_ORIGINAL_COMMAND"');
    expect(await user().say(server.settings, "pwd")).toBe(`${server.folder}\n`);
  });

  test("with no setsid, Stop ends the pipeline and spares the rest of its process group", async () => {
    const { home, say } = user();
    for (const name of ["sh", "cat", "sleep"]) symlinkSync(`/bin/${name}`, join(home, name));
    const server = await forcing(`PATH=${home} sh -c "$SSH_ORIGINAL_COMMAND"; echo $$ >>${home}/spared`);
    const text = `command -v setsid; sh -c 'echo $$; exec sleep 600' | cat`;
    const board = new Board(server.settings, user());
    onTestFinished(() => board.disconnect());
    const stop = new AbortController();
    const { output, ...ending } = await board.run(posix(text), {
      signal: stop.signal,
      sink: { stdout: () => stop.abort() },
    });
    expect(ending).toEqual({ kind: "cancelled", durationMs: expect.any(Number) });
    expect(`${output.stdout}`).toMatch(/^\d+\n$/);
    expect(await say(sshd.settings, `cat /proc/${Number(output.stdout)}/cmdline 2>/dev/null`)).toBe("");
    await vi.waitUntil(() => existsSync(join(home, "spared")), 20_000);
  });

  test("a login with no shell is reported with what it said", async () => {
    const { settings } = await forcing("echo This account is not available");
    await expect(user().say(settings)).rejects.toMatchObject(failure("connect", "This account is not available"));
  });
});
