import { expect, test } from "vitest";
import { looks } from "../../agent-core/safety/looks/table";
import { lookups } from "../../agent-core/safety/lookups/table";

const read = (name: string, answer: string, ...of: string[]) => {
  const found = lookups[name]!.read(answer, ...of);
  return Array.isArray(found) ? found.join(" ") : `No: ${found.message}`;
};

test.each([
  ["10.1.2.3/20", "", "10.1.2.3/20"],
  ["10.1.2.3", "255.255.255.252", "10.1.2.3/30"],
  ["10.1.2.3/24", "255.255.255.0", "10.1.2.3/24"],
  ["10.1.2.3", "", "10.1.2.3/16"],
  ["10.2.2.3", "", "10.2.2.3/24"],
  ["fd00::2", "", "fd00::2/64"],
  ["10.1.2.3/16", "255.255.255.0", "No: 10.1.2.3/16 and the netmask 255.255.255.0 disagree. Give only one of them."],
  ["10.1.2.3", "10.1.2.1", "No: 10.1.2.1 is not a netmask for 10.1.2.3."],
])("%s with the netmask '%s', beside 10.1.0.9/16, is %s", (address, netmask, wanted) => {
  expect(read("address-with-prefix", "    inet 10.1.0.9/16 scope global eth0", "eth0", address, netmask)).toBe(wanted);
});

test.each([
  ["0x7", "0x00ff", 16, "007#00FF"],
  ["0x0123", "0x01", 16, "123#01"],
  ["0x800", "0x01", 16, "00000800#01"],
  ["0x00000123", "0x01", 16, "00000123#01"],
  ["0x123", `0x${"11".repeat(12)}`, 72, `123##0${"11".repeat(12)}`],
  ["0x123", `0x${"11".repeat(12)}`, 16, "No: More than 8 bytes need CAN FD"],
  ["0x123", `0x${"11".repeat(9)}`, 72, "No: A frame holds up to 8 bytes"],
  ["0x123", "0x123", 16, "No: The data has an odd number of digits"],
  ["0x20000000", "0x01", 16, "No: A CAN id is at most 1FFFFFFF"],
])("the CAN id %s with %s and an MTU of %d is %s", (id, data, mtu, wanted) => {
  expect(read("can-frame", `${mtu}\n`, "can0", id, data).split(/[.,]/)[0]).toBe(wanted);
});

test("a CAN mode that is on and was not asked for is switched off", () => {
  const now = "    can <LOOPBACK,FD> state STOPPED";
  expect(read("can-settings", now, "can0", "500000", "", "")).toBe("bitrate 500000 fd off loopback off");
  expect(read("can-settings", now, "can0", "500000", "2000000", "true")).toBe(
    "bitrate 500000 dbitrate 2000000 fd on loopback on",
  );
});

test("a frame that no node acknowledges fails its look", () => {
  const judge = (elapsedMs: number) =>
    looks["can-sent"]!.judge({ before: "4\n", first: "4\n", latest: "4\n", elapsedMs }, "can0");
  expect([judge(0), judge(2000)?.state]).toEqual([undefined, "failed"]);
});

test("the Wi-Fi interface is the station, not one that the driver adds", () => {
  const answer = ["ap0", "p2p0", "wlan0"].map((name) => `${name}/flags:0x1002\n${name}/phy80211\n`).join("");
  expect(read("wifi-interface", answer, "")).toBe("wlan0");
  expect(read("wifi-interface-up", answer, "")).toBe("No: wlan0 is down. Bring it up first.");
});

test.each([
  ["dormant\nwpa_state=4WAY_HANDSHAKE\nssid=lab\n", false],
  ["up\nssid=home\nwpa_state=COMPLETED\n", false],
  ["up\nssid=lab\nwpa_state=COMPLETED\n", true],
  ['up\nwlan0     ESSID:"lab"\n', true],
])("having joined lab, by %j, is %s", (latest, ok) => {
  const seen = { before: "", first: latest, latest, elapsedMs: 60_000 };
  expect(looks["wifi-joined"]!.judge(seen, "wlan0", "lab")?.state).toBe(ok ? "passed" : "failed");
});

test("each udhcpc is matched with its interface", () => {
  const running = "31 udhcpc -R -b -i eth10\n32 /sbin/udhcpc -b\n33 udhcpc -ieth1\n";
  expect(["eth0", "eth1", "eth2"].map((name) => read("udhcpc-pid", running, name))).toEqual(["32", "33", ""]);
});

test("a tftp URL gives tftp's words, and any other gives none", () => {
  expect(read("tftp-words", "", "tftp://10.0.0.1:6969/boot/z%20Image")).toBe("boot/z Image 10.0.0.1 6969");
  expect(read("tftp-words", "", "http://10.0.0.1/zImage")).toBe("");
});

test("a capture's host and port narrow its filter", () => {
  expect(read("capture-filter", "", "tcp or udp", "10.0.0.5", "502")).toBe(
    "(tcp or udp) and host 10.0.0.5 and port 502",
  );
  expect(read("capture-filter", "", "", "", "")).toBe("");
});
