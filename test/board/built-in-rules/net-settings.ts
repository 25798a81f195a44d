import { expect, test } from "vitest";
import { eventually, failure, forThisTest, install, kind, only, output, run, sh } from "./bench";
import { lackingCase, matrixCase } from "./matrix";
import { attributeOf, spareCable, tookEffect } from "./spare-network";

const noIp = { functions: "ip() { return 127; }" };
const addressesOf = (name: string) => sh(`ip -4 addr show dev ${name} | awk '/inet/ { print $2 }'`);
const spare = { interface: "veth0" };

export function netSettingCases() {
  matrixCase(["net.set-address", "net.set-mac", "net.set-mtu"], async (way) => {
    await spareCable();
    const before = [await addressesOf("veth0"), await attributeOf("veth0", "address"), "1500"];
    const results = [
      await run("net.set-address", { ...spare, address: "10.9.0.2", netmask: "255.255.0.0" }),
      await run("net.set-mac", { ...spare, mac: "02-AB-00-00-00-01" }),
      await run("net.set-mtu", { ...spare, mtu: "1400" }),
    ];
    const changed = results.map((result) => tookEffect(result, way))[0];
    const after = [
      await addressesOf("veth0"),
      await attributeOf("veth0", "address"),
      await attributeOf("veth0", "mtu"),
    ];
    expect(after).toEqual(changed ? ["10.9.0.2/16", "02:ab:00:00:00:01", "1400"] : before);
  });

  test("a second address joins the first, in its subnet, and may be set twice", async () => {
    await spareCable();
    await sh("ip addr add 10.9.0.2/16 dev veth0");
    for (let time = 0; time < 2; time++)
      expect(await run("net.set-address", { ...spare, address: "10.9.3.4" })).toMatchObject({
        status: 0,
        look: { message: "veth0 has 10.9.3.4, and keeps 10.9.0.2 as well." },
      });
    expect(await addressesOf("veth0")).toBe("10.9.0.2/16\n10.9.3.4/16");
    expect(await run("net.set-address", { interface: "eth9", address: "10.9.3.4" })).toEqual(
      only("This board has no interface eth9."),
    );
  });

  matrixCase("net.add-route", async (way) => {
    await spareCable();
    await sh("ip addr add 10.9.0.2/24 dev veth0");
    const result = await run("net.add-route", { network: "10.8.0.0/16", gateway: "10.9.0.1" });
    if (!tookEffect(result, way)) return;
    expect(await sh("ip route")).toMatch(/^10\.8\.0\.0\/16 via 10\.9\.0\.1 dev veth0/m);
    if (way.login !== "root") return;
    await output("net.add-route", { ...spare, network: "10.8.0.0/16", gateway: "10.9.0.5" });
    await output("net.add-route", { gateway: "10.9.0.1" });
    await output("net.add-route", { ...spare, gateway: "10.9.0.7" });
    expect((await sh("ip route")).match(/^\S+ via 10\.9\.\S+/gm)).toEqual([
      "default via 10.9.0.7",
      "10.8.0.0/16 via 10.9.0.5",
    ]);
    const far = await run("net.add-route", { gateway: "192.0.2.1" });
    expect([far.status === 0, far.summary]).toEqual([false, expect.stringContaining("none of the board's networks")]);
  });

  matrixCase("net.set-dns", async (way) => {
    await forThisTest(
      "touch /etc/resolv.conf; cp /etc/resolv.conf /tmp/resolv.kept",
      "mv /tmp/resolv.kept /etc/resolv.conf; [ -s /etc/resolv.conf ] || rm /etc/resolv.conf",
    );
    const changed = tookEffect(await run("net.set-dns", { server: "10.0.2.53" }), way);
    expect(await sh("cat /etc/resolv.conf")).toBe(`nameserver 10.0.2.${changed ? 53 : 3}`);
  });

  if (kind === "debian") debianCases();
  else busyBoxCases();
}

function busyBoxCases() {
  lackingCase([["net.set-speed", "no ethtool", { interface: "eth0", speed: "100" }]]);

  matrixCase("net.dhcp", async () => {
    const script =
      '#!/bin/sh\n[ "$1" = deconfig ] || { echo $1 $ip >>/tmp/leases; ip addr add $ip/$mask dev $interface; }';
    await install({ [`/${kind === "busybox" ? "etc" : "usr/share"}/udhcpc/default.script`]: script });
    await forThisTest(": >/tmp/leases", "killall udhcpc; rm /tmp/leases");
    // The emulator's DHCP server gives the address that eth0 has already.
    const first = await run("net.dhcp", { interface: "eth0" });
    expect(first).toMatchObject({ command: "udhcpc -n -i eth0", status: 0, look: { message: "eth0 has 10.0.2.15." } });
    expect(await run("net.dhcp", { interface: "eth0" })).toMatchObject({
      command: `kill -USR1 ${await sh("pidof udhcpc")}`,
      status: 0,
    });
    await eventually("cat /tmp/leases").toBe("bound 10.0.2.15\nrenew 10.0.2.15");
  });

  test("udhcpc is not run without the script that would use its lease", async () => {
    await eventually("pidof udhcpc || echo gone").toBe("gone");
    const result = await run("net.dhcp", { interface: "eth0" });
    expect(result, result.stderr).toMatchObject(failure("no default.script"));
  });

  if (kind !== "busybox") return;
  test("without ip, ifconfig and route make the changes", async () => {
    await spareCable();
    await output("net.set-address", { ...spare, address: "10.9.0.2/20" }, noIp);
    await output("net.set-mac", { ...spare, mac: "02:ab:00:00:00:02" }, noIp);
    await output("net.set-mtu", { ...spare, mtu: "1300" }, noIp);
    await output("net.add-route", { network: "10.8.0.0/16", gateway: "10.9.0.1" }, noIp);
    await output("net.add-route", { ...spare, gateway: "10.9.0.1" }, noIp);
    expect(await sh("ip addr show dev veth0")).toMatch(/mtu 1300[^]*02:ab:00:00:00:02[^]*10\.9\.0\.2\/20/);
    expect((await sh("ip route")).match(/^\S+(?= via 10\.9\.0\.1)/gm)).toEqual(["default", "10.8.0.0/16"]);
  });
}

function debianCases() {
  matrixCase("net.set-speed", async (way) => {
    await sh("ip link set eth1 up; ethtool -s eth1 speed 10 duplex half autoneg off");
    const changed = tookEffect(await run("net.set-speed", { interface: "eth1", speed: "100" }), way);
    expect((await run("net.link-status", { interface: "eth1" })).table?.rows).toEqual([
      { interface: "eth1", state: "up", speed: changed ? 100 : 10, duplex: changed ? "full" : "half" },
    ]);
    expect(await attributeOf("eth1", "speed")).toBe(changed ? "100" : "10");
  });

  matrixCase("net.dhcp", async (way) => {
    const result = await run("net.dhcp", { interface: "eth0" });
    if (!tookEffect(result, way)) return;
    expect(result).toMatchObject({ look: { message: "eth0 has 10.0.2.15." } });
    expect(result.command).toContain("networkctl renew eth0");
  });

  test("with systemd-resolved, the DNS server is set through it", async () => {
    await forThisTest(
      "systemctl start systemd-resolved; mv /etc/resolv.conf /tmp; ln -s /run/systemd/resolve/stub-resolv.conf /etc/resolv.conf",
      "resolvectl revert eth0; systemctl stop systemd-resolved; mv /tmp/resolv.conf /etc",
    );
    expect(await run("net.set-dns", { server: "10.0.2.53" })).toMatchObject({ status: 0 });
    expect(await sh("resolvectl dns eth0")).toMatch(/: 10\.0\.2\.53$/);
  });
}
