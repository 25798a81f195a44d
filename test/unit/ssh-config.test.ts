import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { acceptKey, readAcceptedKeys } from "../../agent-core/links/ssh/host-key-file";
import { listSshHosts } from "../../agent-core/links/ssh/config";
import { routeTo } from "../../agent-core/links/ssh/route";
import { scratchEnvironment } from "../rig/scripted-person";

function withFiles(files: Record<string, string> = {}) {
  const environment = scratchEnvironment();
  onTestFinished(environment.remove);
  for (const [name, text] of Object.entries(files)) {
    const file = join(environment.home, ".ssh", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const route = (host: string, more = {}) => routeTo({ link: "ssh", host, ...more }, environment);
  const logins = (host: string, more = {}) => route(host, more).map((hop) => `${hop.user}@${hop.address}`);
  return { ...environment, route, logins };
}

test("aliases are listed from every included file, without patterns", () => {
  const { env } = withFiles({
    config: "\uFEFFInclude conf.d/* ~/.ssh/extra absent\r\nhost evk rack-? !old\r\n  Port 1\r\nHost *\r\n",
    "conf.d/b": "Host b evk",
    "conf.d/a": "Host a",
    extra: "Host 开发板",
  });
  expect(listSshHosts(env)).toEqual(["a", "b", "evk", "开发板"]);
  expect(listSshHosts(withFiles().env)).toEqual([]);
});

test.each([
  ["192.168.7.2", "root@192.168.7.2:22"],
  [" pi@evk.local:2222 ", "pi@evk.local:2222"],
  ["ssh://pi@evk", "pi@evk:22"],
  ["１９２．１６８．７．２：２２００", "root@192.168.7.2:2200"],
  ["fe80::1%eth0", "root@[fe80::1%eth0]:22"],
  ["[fe80::1%p0]:2222", "root@[fe80::1%p0]:2222"],
])("the host %j is %s", (host, login) => {
  expect(withFiles().logins(host)).toEqual([login]);
});

test("the board's settings beat the first value in the file, which beats later ones", () => {
  const { logins, route, home } = withFiles({
    config: `Host evk
      HOSTNAME=%h.lab # by name
      Port 2200
      IdentityFile "~/my keys/%r"
    Host *
      Port 1
      User dev
      IdentityFile ~/.ssh/spare`,
  });
  expect(logins("evk")).toEqual(["dev@evk.lab:2200"]);
  expect(logins("evk", { port: 22, user: "root" })).toEqual(["root@evk.lab:22"]);
  expect(route("evk")).toMatchObject([
    { keyName: "[evk.lab]:2200", configuredKeys: [join(home, "my keys/dev"), join(home, ".ssh/spare")] },
  ]);
});

test("an Include holds only in its section, which goes on after it", () => {
  const { logins } = withFiles({ config: "Host a\n Include more\n Port 7", more: "User dev\nHost b\n Port 8" });
  expect([logins("a"), logins("b")]).toEqual([["dev@a:7"], ["root@b:22"]]);
});

test("Match follows the real host name, and never runs a command", () => {
  const { logins } = withFiles({
    config:
      'Host a\n HostName 10.0.0.2\nMatch exec "true"\n Port 1\nMatch host x,10.0.0.*\n Port 2\nMatch all\n User u',
  });
  expect([logins("a"), logins("b")]).toEqual([["u@10.0.0.2:2"], ["u@b:22"]]);
});

test("jump hosts come first, with their own settings and jumps", () => {
  const { logins } = withFiles({
    config:
      "Host evk\n ProxyJump lab,me@rack:2\nHost lab\n ProxyJump gate\nHost gate\n ProxyJump none\nHost *\n User u",
  });
  expect(logins("evk")).toEqual(["u@gate:22", "u@lab:22", "me@rack:2", "u@evk:22"]);
});

test.each([
  ["Host *\n ProxyJump gate", "loop"],
  ["Include config", "includes itself"],
  ["ProxyCommand nc %h %p", "Use ProxyJump"],
  ["Port twenty", "from 1 to 65535"],
])("%j is refused with its cause", (config, cause) => {
  expect(() => withFiles({ config }).route("evk")).toThrow(cause);
});

test("host keys accepted at the same moment are all kept", async () => {
  const { userFolder } = withFiles();
  const hosts = ["a", "b", "c", "d", "e", "constructor"];
  await Promise.all(hosts.map((host) => acceptKey(userFolder, host, "AAAA")));
  expect([...(await readAcceptedKeys(userFolder)).keys()].sort()).toEqual(hosts.sort());
});

test.each(["{", '{"version":2,"hosts":{}}'])("the host key file %j is reported and left alone", async (text) => {
  const { home } = withFiles();
  writeFileSync(join(home, "host-keys.json"), text);
  await expect(acceptKey(home, "a", "AAAA")).rejects.toMatchObject({ code: "settings" });
  expect(readFileSync(join(home, "host-keys.json"), "utf8")).toBe(text);
});
