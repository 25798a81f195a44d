import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { webServer } from "../../rig/web-server";
import {
  background,
  echoing,
  eventually,
  failure,
  forThisTest,
  install,
  kind,
  only,
  output,
  qemu,
  run,
  sh,
} from "./bench";
import { lackingCase, matrixCase } from "./matrix";
import { attributeOf, spareCable, tookEffect } from "./spare-network";

/** Serves "firmware" at the board's own port 8099, through SSH, since not every board has a program that can listen. */
async function serveFirmware() {
  const server = await webServer((response, { url }) =>
    response.writeHead(url.pathname === "/missing" ? 404 : 200).end("firmware"),
  );
  const { host, port, user, identityFile } = qemu.ssh;
  const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentityAgent=none"];
  const forward = `127.0.0.1:8099:${server.host}`;
  const login = ["-F", "none", ...options.map((one) => `-o${one}`), "-i", identityFile, "-p", `${port}`];
  const tunnel = spawn("ssh", [...login, "-NR", forward, `${user}@${host}`], { stdio: "ignore" });
  const listeners = () => eventually("grep -c ':1FA3 0*:0000 0A' /proc/net/tcp || :");
  onTestFinished(async () => {
    tunnel.kill();
    await listeners().toBe("0");
  });
  await forThisTest("mkdir -m 777 /tmp/fetched", "rm -r /tmp/fetched");
  await listeners().toBe("1");
}

export function netTrafficCases() {
  matrixCase("net.link-status", async ({ login }) => {
    await spareCable();
    const link = {
      interface: "veth0",
      state: "up",
      speed: Number(await attributeOf("veth0", "speed")),
      duplex: "full",
    };
    expect((await run("net.link-status")).table?.rows).toContainEqual(link);
    expect((await run("net.link-status", { interface: "veth0" })).table?.rows).toEqual([link]);
    if (login !== "root") return;
    await sh("ip link set veth1 down");
    const summaryOf = async (name: string) => (await run("net.link-status", { interface: name })).summary;
    expect(await summaryOf("veth0")).toBe("veth0 has no link. Check its cable.");
    expect(await summaryOf("veth1")).toBe("veth1 is down, so its cable can't be sensed.");
    expect(await run("net.link-status", { interface: "eth9" })).toEqual(only("This board has no interface eth9."));
  });

  matrixCase("net.statistics", async () => {
    const sent = async () => Number(await attributeOf("eth0", "statistics/tx_packets"));
    const before = await sent();
    const rows = (await run("net.statistics", { interface: "eth0" })).table?.rows;
    expect(rows).toMatchObject([{ interface: "eth0", rxErrors: 0, txErrors: 0 }]);
    expect(rows![0]!.txPackets).toBeGreaterThan(before);
    expect(rows![0]!.txPackets).toBeLessThan(await sent());
    const all = (await run("net.statistics")).table?.rows.map((row) => row.interface);
    expect(all?.sort()).toEqual((await sh("ls /sys/class/net")).split("\n"));
  });

  matrixCase("net.neighbours", async () => {
    const mac = await sh("awk '$1 == \"10.0.2.2\" { print $4 }' /proc/net/arp");
    const { table } = await run("net.neighbours");
    expect(table?.rows).toContainEqual(expect.objectContaining({ address: "10.0.2.2", mac, interface: "eth0" }));
  });

  matrixCase(
    "net.resolve",
    async () => {
      await forThisTest(
        "touch /etc/hosts /etc/resolv.conf; mkdir /tmp/kept; cp /etc/hosts /etc/resolv.conf /tmp/kept\n" +
          "echo 10.9.0.7 nas.test >>/etc/hosts; echo nameserver 127.0.0.1 >/etc/resolv.conf",
        "mv /tmp/kept/* /etc; rmdir /tmp/kept; [ -s /etc/resolv.conf ] || rm /etc/resolv.conf",
      );
      if (kind === "buildroot") {
        await install({ "/tmp/dnsd.conf": "nas.test 10.9.0.7" });
        await background("dnsd -i 127.0.0.1 -c /tmp/dnsd.conf");
        await eventually("cat /proc/net/udp").toContain(":0035 ");
      }
      // The full BusyBox's nslookup asks only a server, and that board has none.
      const functions =
        kind === "busybox" ? 'nslookup() { printf "Name:\\t$1\\nAddress: 10.9.0.7\\n"; return 1; }' : undefined;
      const found = await run("net.resolve", { host: "nas.test" }, { functions });
      expect(found.stdout, found.stderr).toContain("10.9.0.7");
      expect(found.status).toBe(0);
      if (kind === "debian")
        expect(await run("net.resolve", { host: "none.test" })).toMatchObject({
          status: 1,
          summary: "none.test does not resolve.",
        });
    },
    { standIn: kind === "busybox" },
  );

  if (kind === "debian") lackingCase([["net.trace", "no traceroute", { host: "127.0.0.1" }]]);
  else
    matrixCase("net.trace", async () => {
      expect(await output("net.trace", { host: "127.0.0.1" })).toMatch(/^ 1 +127\.0\.0\.1 /m);
    });

  matrixCase("net.fetch", async ({ login }) => {
    await serveFirmware();
    const url = "http://127.0.0.1:8099/images/fw.bin?v=2&x=1";
    await output("net.fetch", { url, target: "/tmp/fetched" });
    expect(await sh("cat /tmp/fetched/fw.bin")).toBe("firmware");
    if (login !== "root") return;
    await sh("echo old >/tmp/fetched/fw.bin; ln -s /etc/passwd /tmp/fetched/link");
    const missing = await run("net.fetch", { url: "http://127.0.0.1:8099/missing", target: "/tmp/fetched/fw.bin" });
    expect([missing.stderr, await sh("cat /tmp/fetched/fw.bin")]).toEqual([expect.stringContaining("404"), "old"]);
    await output("net.fetch", { url, target: "/tmp/fetched/fw.bin" });
    expect(await sh("cat /tmp/fetched/fw.bin")).toBe("firmware");
    for (const name of ["link", "id_rsa"])
      expect(await run("net.fetch", { url: `http://127.0.0.1:8099/${name}`, target: "/tmp/fetched" })).toMatchObject(
        failure("may not be written"),
      );
  });

  if (kind === "debian") return debianCases();
  lackingCase([
    ["net.capture", "no tcpdump", { interface: "lo" }],
    ["net.profiles", "No network manager"],
  ]);
  matrixCase(
    "uci.show",
    async () => {
      await echoing("uci");
      expect(await output("uci.show", { key: "network.lan" })).toBe("uci show network.lan\n");
    },
    { standIn: true },
  );
}

function debianCases() {
  lackingCase([["uci.show", "no uci"]]);

  matrixCase("net.capture", async (way) => {
    await background("ping -i 0.2 127.0.0.1");
    const result = await run("net.capture", { interface: "lo", filter: "icmp and host 127.0.0.1", count: "2" });
    if (tookEffect(result, way)) expect(result.stdout.match(/127\.0\.0\.1: ICMP echo/g)).toHaveLength(2);
  });

  test("a capture leaves out Boardsay's own connection, and can be saved", async () => {
    await background("ping -i 0.2 10.0.2.2");
    await forThisTest(":", "rm /data/eth0.pcap");
    const result = await run("net.capture", { interface: "eth0", count: "4", target: "/data/eth0.pcap" });
    expect(result).toMatchObject({ status: 0, command: expect.stringMatching(/ not port 22$/) });
    expect((await sh("tcpdump -nr /data/eth0.pcap")).match(/ ICMP | ARP, /g)).toHaveLength(4);
  });

  matrixCase("net.profiles", async () => {
    const { table } = await run("net.profiles");
    expect(table?.rows).toContainEqual({ interface: "eth0", type: "ether", state: "routable", setup: "configured" });
  });
}
