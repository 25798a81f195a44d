import { t } from "../../locale";
import { ssidOf } from "../../rules/ssid";
import { numberOf, toTable, type Row } from "../table";
import { foldersOf, listOf } from "./layout";
import type { Parser } from "./parser";

const MAC = String.raw`(?:[\dA-Fa-f]{2}:){5}[\dA-Fa-f]{2}`;

function channelOf(megahertz: number): number | null {
  if (megahertz === 2484) return 14;
  const base = megahertz < 2484 ? 2407 : megahertz > 5950 ? 5950 : 5000;
  return megahertz > base ? (megahertz - base) / 5 : null;
}

function securityOf(offered: Record<string, boolean>, encrypted: boolean): string {
  const names = Object.keys(offered).filter((name) => offered[name]);
  return names.join(" ") || (encrypted ? "WEP" : "open");
}

/** `signal` is in dBm. NetworkManager tells only a quality in percent. */
function network(ssid: string, bssid: string, more: Row): Row {
  // A hidden network sends an empty name, or one of zeros.
  const name = /^(\\x00)*$/.test(ssid) ? null : ssid;
  return {
    ssid: name,
    signal: null,
    quality: null,
    channel: null,
    security: null,
    ...more,
    bssid: bssid.toLowerCase(),
  };
}

function fromIw(output: string): Row[] {
  return output.split(/^(?=BSS )/m).flatMap<Row>((block) => {
    const bssid = new RegExp(`^BSS (${MAC})`).exec(block)?.[1];
    if (!bssid) return [];
    const suites = /^\tRSN:[^]*?Authentication suites: (.*)/m.exec(block)?.[1] ?? "";
    const offered = {
      WPA1: /^\tWPA:/m.test(block),
      WPA2: /PSK|802\.1X/.test(suites),
      WPA3: /SAE|0f-ac:8\b|OWE/.test(suites),
    };
    return network(ssidOf(/^\tSSID: (.*)/m.exec(block)?.[1] ?? ""), bssid, {
      signal: numberOf(/^\tsignal: (\S+) dBm/m.exec(block)?.[1]),
      channel: channelOf(Number(/^\tfreq: (\d+)/m.exec(block)?.[1])),
      security: securityOf(offered, /^\tcapability:.*Privacy/m.test(block)),
    });
  });
}

/** iwlist and OpenWrt's iwinfo. */
function fromCells(output: string): Row[] {
  return output.split(/^ *Cell \d+ - /m).flatMap<Row>((block) => {
    const bssid = new RegExp(`^Address: (${MAC})`).exec(block)?.[1];
    if (!bssid) return [];
    const ciphers = block.match(/^ +(IE|Encryption): .*/gm)?.join("\n") ?? "";
    const offered = {
      WPA1: /WPA(?![23])/.test(ciphers),
      WPA2: ciphers.includes("WPA2"),
      WPA3: ciphers.includes("WPA3"),
    };
    return network(ssidOf(/^ +ESSID: ?"(.*)"$/m.exec(block)?.[1] ?? ""), bssid, {
      signal: numberOf(/Signal(?: level[=:]|: )(-\d+) dBm/.exec(block)?.[1]),
      channel: numberOf(/^ +(?!ESSID)(?:\S.*)?Channel[: ]+(\d+)/m.exec(block)?.[1]),
      security: securityOf(offered, /^ +Encryption(?: key:on|: WEP)/m.test(block)),
    });
  });
}

function fromWpaCli(output: string): Row[] {
  const lines = output.matchAll(new RegExp(`^(${MAC})\t(\\d+)\t(-?\\d+)\t(\\S*)\t(.*)$`, "gm"));
  return [...lines].map(([, bssid, frequency, level, flags = "", ssid]) => {
    const offered = {
      WPA1: flags.includes("[WPA-"),
      WPA2: /\[(WPA2|RSN)-(PSK|EAP)/.test(flags),
      WPA3: /SAE|OWE/.test(flags),
    };
    return network(ssidOf(ssid!), bssid!, {
      // Some drivers give a level on a scale of their own.
      signal: Number(level) < 0 ? Number(level) : null,
      channel: channelOf(Number(frequency)),
      security: securityOf(offered, flags.includes("WEP")),
    });
  });
}

/** `nmcli -t -f SSID,BSSID,CHAN,SIGNAL,SECURITY`, which escapes the colons inside a value. */
function fromNmcli(output: string): Row[] {
  const lines = output.matchAll(/^((?:[^\\:\n]|\\.)*):((?:\w\w\\:){5}\w\w):(\d+):(\d+):(.*)$/gm);
  const plain = (text = ""): string => text.replace(/\\(.)/g, "$1");
  return [...lines].map(([, ssid, bssid, channel, quality, security]) =>
    network(plain(ssid), plain(bssid), {
      quality: Number(quality),
      channel: Number(channel),
      security: security || "open",
    }),
  );
}

const strengthOf = ({ signal, quality }: Row): number => Number(signal ?? quality ?? -1000);

function bluetoothDevices(output: string): Row[] {
  const devices = new Map<string, Row>();
  const events = new RegExp(`^(?:.*?\\[(NEW|CHG)\\] Device |\t)(${MAC})[ \t](.*)$`, "gm");
  for (const [, event, address = "", rest = ""] of output.matchAll(events)) {
    const row = devices.get(address) ?? { address, name: null, signal: null };
    const name = event === "CHG" ? /^Name: (.*)/.exec(rest)?.[1] : rest;
    const signal = event === "CHG" ? /^RSSI: (?:0x\w+ \()?(-?\d+)/.exec(rest)?.[1] : undefined;
    // A device with no name is listed under its address.
    if (name && name !== "n/a" && name !== address.replaceAll(":", "-")) row.name = name;
    if (signal) row.signal = Number(signal);
    if (event !== "CHG" || name || signal) devices.set(address, row);
  }
  return [...devices.values()];
}

/** bluetoothctl and mmcli colour their output even in a pipe. */
const uncoloured = (text: string): string => text.replace(/\x1b\[[\d;]*[mK]|[\x01\x02\r]/g, "");

export const wirelessParsers: Record<string, Parser> = {
  "wifi-networks": ({ stdout, exitCode }) => {
    if (exitCode !== 0) return undefined;
    const rows = [fromIw, fromCells, fromWpaCli, fromNmcli].map((read) => read(stdout)).find((some) => some.length > 0);
    const list = listOf(rows?.sort((a, b) => strengthOf(b) - strengthOf(a)) ?? []);
    if (list) return list;
    const isEmpty = /^(OK\n)?(bssid \/.*|.*No scan results)?\s*$/.test(stdout);
    return isEmpty ? { summary: t("No Wi-Fi network is in range.") } : undefined;
  },

  /** wpa_cli exits with 0 whatever it is told, and repeats each line that it reads. */
  "wpa-cli": ({ stdout }) =>
    /^(> )?FAIL/m.test(uncoloured(stdout))
      ? { text: "", exitCode: 1, summary: t("wpa_supplicant refused the network's name or password.") }
      : { text: "" },

  /** The files of /sys/class/rfkill. */
  radios: ({ stdout }) => {
    const rows = foldersOf(stdout).map(([, files]): Row => {
      const blocks = [files.get("soft") === "1" && "software", files.get("hard") === "1" && "hardware"];
      return {
        radio: files.get("name") ?? null,
        type: files.get("type") ?? null,
        blocked: blocks.filter(Boolean).join(" and ") || "no",
      };
    });
    return listOf(rows);
  },

  /** `bluetoothctl show` or `hciconfig -a`. */
  "bluetooth-controller": ({ stdout }) => {
    const [first = ""] = uncoloured(stdout).split("\n\n");
    const address = new RegExp(`(?:^Controller|BD Address:) (${MAC})`).exec(first)?.[1];
    if (!address) return undefined;
    const isOn = /^\t(Powered: yes|UP )/m.test(first);
    return { summary: isOn ? t("The controller {0} is on.", address) : t("The controller {0} is off.", address) };
  },

  /** `bluetoothctl scan on`, which exits with 0 at its time-out whatever happened, or `hcitool scan`. */
  "bluetooth-devices": ({ stdout, exitCode }) => {
    const output = uncoloured(stdout);
    if (/^(Failed to start discovery|No default controller)/m.test(output))
      return { exitCode: 1, summary: t("The scan did not start. Switch Bluetooth on first.") };
    const list = listOf(bluetoothDevices(output));
    if (list) return list;
    const hasScanned = exitCode === 0 && /^(Discovery started|Scanning)/m.test(output);
    return hasScanned ? { text: "", summary: t("No Bluetooth device is in range.") } : undefined;
  },

  /** `mmcli -m`. */
  modem: ({ stdout }) => {
    const output = uncoloured(stdout);
    const field = (name: string): string | null => new RegExp(`\\| +${name}: (.*\\S)`).exec(output)?.[1] ?? null;
    const state = field("state");
    if (state === null) return undefined;
    const signal = numberOf(/^(\d+)%/.exec(field("signal quality") ?? "")?.[1]);
    const row = {
      ...{
        model: field("model"),
        state,
        reason: field("failed reason") ?? (state === "locked" ? field("lock") : null),
      },
      ...{ registration: field("registration"), operator: field("operator name"), technology: field("access tech") },
      ...{ quality: signal, imei: field("imei") },
    };
    const measures = signal === null ? [] : [{ name: "signal", value: signal, percent: true }];
    const summary = row.reason === "sim-missing" ? t("The modem finds no SIM card.") : undefined;
    return { table: toTable("list", [row]), measures, summary };
  },
};
