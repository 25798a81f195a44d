import { expect, test } from "vitest";
import { echoing, eventually, failure, forThisTest, install, kind, only, output, run, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

const noIp = { functions: "ip() { return 127; }" };

export function netCases() {
  matrixCase("net.addresses", async () => {
    const eth0 = {
      interface: "eth0",
      address: "10.0.2.15/24",
      state: "up",
      mac: await sh("cat /sys/class/net/eth0/address"),
    };
    expect((await run("net.addresses")).table?.rows).toContainEqual(eth0);
    const loopback = await output("net.addresses", { interface: "lo" });
    expect([loopback.includes("127.0.0.1"), loopback.includes("10.0.2.15")]).toEqual([true, false]);
    expect(await run("net.addresses", { interface: "eth9" })).toMatchObject(failure("eth9"));
  });

  matrixCase("net.routes", async () => {
    const routes = await output("net.routes");
    expect(routes).toMatch(/^10\.0\.2\.0\/24 dev eth0 /m);
    expect(routes.trim().split("\n")).toHaveLength(Number(await sh("grep -c ^eth /proc/net/route")));
  });

  matrixCase("net.dns", async () => {
    if (kind !== "debian") {
      expect(await run("net.dns")).toEqual(only("No DNS server is set in /etc/resolv.conf."));
      await install({ "/etc/resolv.conf": "# nameserver 192.0.2.1\nnameserver 10.0.2.3" });
    }
    expect(await output("net.dns")).toBe("nameserver 10.0.2.3\n");
  });

  matrixCase("net.ports", async ({ login }) => {
    const { table } = await run("net.ports");
    const ssh = table?.rows.find(({ port, protocol }) => port === 22 && protocol === "tcp");
    // Only root sees who listens, and only ss, /proc and a netstat with -p tell.
    const named = login === "root" && (kind === "debian" || kind === "yocto");
    const [program, pidFile] = kind === "debian" ? ["sshd", "/run/sshd.pid"] : ["dropbear", "/var/run/dropbear.pid"];
    const owner = named ? { program, pid: Number(await sh(`cat ${pidFile}`)) } : { pid: null };
    expect(ssh).toMatchObject({ address: "0.0.0.0", ...owner });
    const listening = await sh(
      "cat /proc/net/tcp* | grep -c ' 0A '; cat /proc/net/udp /proc/net/udp6 | grep -c ' 07 ' || :",
    );
    expect(table?.rows).toHaveLength(listening.split("\n").reduce((all, count) => all + Number(count), 0));
    expect((await run("net.ports", { port: "22" })).table?.rows).toContainEqual(ssh);
    expect(await run("net.ports", { port: "2" })).toMatchObject({ status: 1, summary: "Nothing listens on port 2." });
  });

  matrixCase("net.ping", async () => {
    const echoes = async () => Number(await sh("awk '/^Icmp: [0-9]/ { print $10 }' /proc/net/snmp"));
    const before = await echoes();
    const printed = await output("net.ping", { host: "127.0.0.1", count: "1", size: "100", interface: "lo" });
    expect([printed, await echoes()]).toEqual([expect.stringMatching(/^108 bytes from 127\.0\.0\.1/m), before + 1]);
  });

  matrixCase("net.wifi", async () => {
    expect(await run("net.wifi")).toEqual(only("This board has no Wi-Fi interface."));
  });

  matrixCase(["net.link-down", "net.link-up"], async ({ login }) => {
    const name = kind === "debian" ? "eth1" : "lo";
    const isUp = async () => Boolean(Number(await sh(`cat /sys/class/net/${name}/flags`)) & 1);
    await sh(`ip link set ${name} up`);
    for (const id of ["net.link-down", "net.link-up"]) {
      const result = await run(id, { interface: name });
      const refused = login === "user";
      expect(result).toMatchObject(refused ? failure("not permitted", 2) : { status: 0, look: { state: "passed" } });
      expect(await isUp()).toBe(refused || id === "net.link-up");
    }
    expect((await run("net.link-up", { interface: "eth9" })).stderr).toMatch(/No such device|Cannot find device/);
  });

  if (kind === "debian") networkdCases();
  if (kind === "busybox") otherProgramCases();
}

function networkdCases() {
  async function manageSpare(settings: string) {
    await install({ "/run/systemd/network/20-eth1.network": `[Match]\nName=eth1\n${settings}` });
    await sh("networkctl reload; networkctl reconfigure eth1");
    await eventually("ip -4 addr show eth1").toContain("10.0.3.15");
  }

  test("an interface that networkd manages stays down, and gets its address back when it is up", async () => {
    await manageSpare("[Network]\nDHCP=ipv4");
    await output("net.link-down", { interface: "eth1" });
    expect((await run("net.addresses", { interface: "eth1" })).table?.rows).toMatchObject([{ state: "down" }]);
    await output("net.link-up", { interface: "eth1" });
    await expect
      .poll(() => output("net.addresses", { interface: "eth1" }), { timeout: 60_000 })
      .toContain("10.0.3.15/24");
  });

  test("net.link-down fails where networkd is set to keep the interface up", async () => {
    await manageSpare("[Link]\nActivationPolicy=always-up\n[Network]\nAddress=10.0.3.15/24");
    const result = await run("net.link-down", { interface: "eth1" });
    expect(result).toMatchObject({ status: 1, look: { message: expect.stringContaining("has changed back") } });
  });

  test("net.dns shows the servers behind systemd-resolved", async () => {
    await forThisTest(
      "systemctl start systemd-resolved; mv /etc/resolv.conf /tmp; ln -s /run/systemd/resolve/stub-resolv.conf /etc/resolv.conf",
      "systemctl stop systemd-resolved; mv /tmp/resolv.conf /etc",
    );
    await manageSpare("[Network]\nAddress=10.0.3.15/24\nDNS=10.0.3.53");
    await eventually("cat /run/systemd/resolve/resolv.conf").toContain("10.0.3.53");
    expect(await output("net.dns")).toMatch(/nameserver 127\.0\.0\.53\n[^]*nameserver 10\.0\.3\.53\n/);
  });
}

function otherProgramCases() {
  test("without ip, ifconfig and route do its work", async () => {
    expect((await run("net.addresses", {}, noIp)).table?.rows[0]).toMatchObject({ address: "10.0.2.15" });
    expect(await output("net.addresses", { interface: "lo" }, noIp)).toMatch(/^lo .*\n.*127\.0\.0\.1/);
    expect(await output("net.routes", {}, noIp)).toMatch(/^10\.0\.2\.0 .*eth0/m);
    await output("net.link-down", { interface: "lo" }, noIp);
    expect(await sh("cat /sys/class/net/lo/flags")).toBe("0x8");
    await output("net.link-up", { interface: "lo" }, noIp);
    expect(await sh("cat /sys/class/net/lo/flags")).toBe("0x9");
  });

  test("net.ports names the process where netstat has -p, here a stand-in", async () => {
    const functions = 'netstat() { [ "$1" = -tulnp ] && echo "tcp 0 0 0.0.0.0:80 0.0.0.0:* LISTEN 7/httpd"; }';
    for (const args of [{}, { port: "80" }])
      expect((await run("net.ports", args, { functions })).table?.rows).toMatchObject([{ port: 80, program: "httpd" }]);
  });

  test("net.ping ends by itself when the host does not answer", async () => {
    const ignore = "/proc/sys/net/ipv4/icmp_echo_ignore_all";
    await forThisTest(`echo 1 >${ignore}`, `echo 0 >${ignore}`);
    const silent = await run("net.ping", { host: "127.0.0.1" });
    expect(silent).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/3 packets transmitted.*100% packet loss/),
    });
  });

  test.each([
    [["wlan0"], ["wpa_cli -i wlan0 status", "iwconfig wlan0", "iwinfo wlan0 info", "iw dev wlan0 link"]],
    [
      ["wlan0", "wlan1"],
      ["wpa_cli -i wlan1 status", "iwconfig ", "iwinfo ", "iw dev wlan1 link"],
    ],
  ])("net.wifi asks the best program that the board has about %j, here stand-ins", async (names, calls) => {
    await tree("/sys/class/net", Object.fromEntries(names.map((name) => [`${name}/phy80211/name`, "phy0"])));
    expect(await output("net.wifi")).toMatch(/^Inter-\| sta-/);
    for (const call of calls) {
      await echoing(call.split(" ")[0]!);
      expect(await output("net.wifi")).toContain(`${call}\n`);
    }
  });
}
