import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { background, eventually, failure, forThisTest, install, kind, output, run, sh } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const SSID = "实验室 AP";
const PASSWORD = "pa$$ w'rd;#%s&";
const MAC = "00:1A:7D:DA:71:13";

const MMCLI = readFileSync("test/fixtures/tool-output/mmcli.txt", "utf8");

export function wirelessCases() {
  matrixCase(
    "modem.status",
    async () => {
      await install({
        "/usr/bin/mmcli": `#!/bin/sh\n[ "$1" = -L ] && exec echo /org/freedesktop/ModemManager1/Modem/0\ncat <<'END'\n${MMCLI}END`,
      });
      const { table } = await run("modem.status", {}, { functions: "pidof() { echo 7; }" });
      expect(table?.rows).toMatchObject([{ state: "connected", operator: "Example Mobile", quality: 71 }]);
      expect(await run("modem.status")).toMatchObject(failure("shows no modem"));
    },
    { standIn: true },
  );

  if (kind === "debian") {
    describe("simulated Wi-Fi radios", radioCases);
    return bluetoothCases();
  }
  lackingCase([
    ["wifi.scan", "no Wi-Fi interface"],
    ["wifi.join", "no Wi-Fi interface", { ssid: SSID }],
    ["wifi.hotspot", "no Wi-Fi interface", { ssid: SSID }],
    ["rfkill.list", "no radio"],
    ["rfkill.unblock", "no radio", { radio: "all" }],
    ["bluetooth.status", "no Bluetooth controller"],
    ["bluetooth.power", "no Bluetooth controller", { state: "on" }],
    ["bluetooth.scan", "no Bluetooth controller"],
    ["bluetooth.connect", "no Bluetooth controller", { mac: MAC }],
  ]);
}

const stoppingDaemons = () =>
  forThisTest(
    "ip link set wlan0 up",
    "killall -wq wpa_supplicant hostapd || :; for i in wlan0 wlan1; do ip link set $i down; iw $i set type managed; done",
  );

async function accessPoint() {
  await stoppingDaemons();
  const settings = ["hw_mode=g", "channel=1", "wpa=2", "rsn_pairwise=CCMP", `wpa_passphrase=${PASSWORD}`];
  await install({ "/tmp/hostapd.conf": ["interface=wlan1", `ssid=${SSID}`, ...settings].join("\n") });
  await sh("hostapd -B /tmp/hostapd.conf");
}

const stations = () => sh("iw dev wlan1 station dump | grep -c 'authorized:.yes' || :");

function radioCases() {
  beforeAll(() => sh("modprobe mac80211_hwsim radios=2; udevadm settle"));
  afterAll(() => sh("rmmod mac80211_hwsim"));

  matrixCase(["wifi.scan", "wifi.join"], async () => {
    await accessPoint();
    const network = { ssid: SSID, channel: 1, security: "WPA2", bssid: await sh("cat /sys/class/net/wlan1/address") };
    expect((await run("wifi.scan")).table?.rows).toMatchObject([network]);
    // The first starts wpa_supplicant, and the others speak to it.
    for (const password of [PASSWORD, PASSWORD, undefined]) {
      const joined = await run("wifi.join", { ssid: SSID, ...(password && { password }) });
      expect(joined, JSON.stringify(joined)).toMatchObject({ status: 0, look: { state: "passed" } });
      expect(joined.command).not.toContain("rd;#");
      expect(await stations()).toBe("1");
    }
    expect(await sh("wpa_cli -i wlan0 status")).toContain("\nid=1\n");
    expect((await run("wifi.scan")).table?.rows).toMatchObject([network]);
    expect(await output("net.wifi")).toContain(`Connected to ${network.bssid}`);
  });

  matrixCase("wifi.hotspot", async () => {
    await stoppingDaemons();
    const offered = { interface: "wlan1", ssid: SSID, password: PASSWORD };
    await output("wifi.hotspot", offered);
    expect((await run("wifi.scan")).table?.rows).toContainEqual(expect.objectContaining({ ssid: SSID, channel: 11 }));
    await output("wifi.join", { ssid: SSID, password: PASSWORD });
    expect(await stations()).toBe("1");
    expect(await run("wifi.hotspot", offered)).toMatchObject(failure("wlan1 is an access point now"));
    expect(await run("wifi.hotspot", { ssid: "x" })).toMatchObject(failure("Stop wpa_supplicant"));
  });

  test("a network with no password is offered and joined", async () => {
    await stoppingDaemons();
    await output("wifi.hotspot", { interface: "wlan1", ssid: "guest" });
    await output("wifi.join", { ssid: "guest" });
    expect(await stations()).toBe("1");
    await sh("killall -w wpa_supplicant; wpa_supplicant -B -i wlan0 -C /run/wpa_supplicant");
    await output("wifi.join", { ssid: "guest" });
    expect(await sh("iw dev wlan0 link")).toContain("SSID: guest");
  });

  matrixCase(["rfkill.list", "rfkill.unblock"], async () => {
    for (const pretence of [{}, { functions: "command() { return 1; }" }]) {
      await sh("rfkill block wifi");
      const radios = (await sh("cat /sys/class/rfkill/*/name")).split("\n");
      expect((await run("rfkill.list")).table?.rows).toEqual(
        radios.map((radio) => ({ radio, type: "wlan", blocked: "software" })),
      );
      await output("rfkill.unblock", { radio: "wifi" }, pretence);
      expect(await sh("cat /sys/class/rfkill/*/soft")).toBe("0\n0");
    }
    expect(await run("rfkill.unblock", { radio: "bluetooth" })).toMatchObject({
      status: 1,
      look: { message: "This board has no such radio." },
    });
  });

  test("where NetworkManager is in charge, it is asked", async () => {
    await accessPoint();
    await install({
      "/run/NetworkManager/conf.d/test.conf":
        "[main]\nrc-manager=unmanaged\n[keyfile]\nunmanaged-devices=*,except:interface-name:wlan0,except:interface-name:eth1",
    });
    await forThisTest(
      // The access point has no DHCP server.
      `systemctl start NetworkManager
      nmcli connection add type wifi con-name '${SSID}' ssid '${SSID}' ipv4.method link-local ipv6.method disabled autoconnect no wifi-sec.key-mgmt wpa-psk
      nmcli connection add type ethernet con-name 'spare wire' ifname eth1 autoconnect no`,
      "systemctl stop NetworkManager wpa_supplicant; rm /etc/NetworkManager/system-connections/*; ip addr flush dev eth1",
    );
    await eventually("nmcli -g GENERAL.STATE device show wlan0").toContain("disconnected");
    expect((await run("wifi.scan")).table?.rows).toMatchObject([{ ssid: SSID, channel: 1, security: "WPA2" }]);
    await output("wifi.join", { ssid: SSID, password: PASSWORD });
    expect(await stations()).toBe("1");
    expect(await run("net.dhcp", { interface: "eth1" })).toMatchObject({
      command: "nmcli device connect eth1",
      look: { message: "eth1 has 10.0.3.15." },
    });
    expect((await run("net.profiles")).table?.rows).toContainEqual({ name: SSID, type: "wifi", interface: "wlan0" });
  });
}

/** btvirt makes two controllers, which the kernel and bluetoothd take for real ones, and which hear each other. */
function bluetoothCases() {
  matrixCase(["bluetooth.status", "bluetooth.power", "bluetooth.scan", "bluetooth.connect"], async () => {
    await sh("modprobe hci_vhci");
    await background("btvirt -B -l2");
    await forThisTest("systemctl start bluetooth", "systemctl stop bluetooth; rm -rf /var/lib/bluetooth/*");
    await eventually("bluetoothctl list | wc -l").toBe("2");
    const own = await sh("bluetoothctl list | awk '/default/ { print $2 }'");
    const other = await sh("bluetoothctl list | awk '!/default/ { print $2 }'");
    const [near, far] = (await sh("hcitool dev")).includes(`hci0\t${own}`) ? ["hci0", "hci1"] : ["hci1", "hci0"];
    await eventually("hciconfig | grep -c 'UP RUNNING' || :").toBe("2");
    for (const state of ["off", "on"]) {
      await output("bluetooth.power", { state });
      expect(await sh(`hciconfig ${near}`)).toContain(state === "on" ? "UP RUNNING" : "DOWN");
      expect((await run("bluetooth.status")).summary).toBe(`The controller ${own} is ${state}.`);
    }
    await sh(`hciconfig ${far} piscan`);
    expect((await run("bluetooth.scan", { seconds: "3" })).table?.rows).toMatchObject([{ address: other }]);
    await run("bluetooth.connect", { mac: other.toLowerCase() });
    expect(await sh(`bluetoothctl info ${other}`)).toContain("Paired: yes");
  });
}
