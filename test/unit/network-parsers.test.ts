// Output that no emulated board can give, in each program's own format. The rest is in test/board/built-in-rules/.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findingsOf } from "../../agent-core/results/findings";
import { parsers } from "../../agent-core/results/parsers/table";
import { builtInRules } from "../../agent-core/rules/built-in";

const parse = (parser: string, stdout: string, more = {}) =>
  parsers[parser]!({ stdout, stderr: "", exitCode: 0, command: "", args: {}, found: {}, ...more });
const rowsOf = (parser: string, stdout: string) => parse(parser, stdout)?.table?.rows;

test.each(["links", "ethtool", "counters", "neighbours", "profiles", "can", "wifi-networks", "radios", "modem"])(
  "%s makes no table of what it does not recognise",
  (parser) => expect(parse(parser, "Usage: something [OPTIONS] 12 34\n")?.table).toBeUndefined(),
);

test("a speed that a driver reports with no link is not shown", () => {
  const files =
    "eth0/operstate:down\neth0/carrier:0\neth0/speed:10\neth0/duplex:half\neth1/carrier:1\neth1/speed:65535\n";
  expect(rowsOf("links", files)).toEqual([
    { interface: "eth0", state: "no carrier", speed: null, duplex: null },
    { interface: "eth1", state: "up", speed: null, duplex: null },
  ]);
});

test("counters are read where an old kernel leaves no space, and only for the interface asked about", () => {
  const lines = " veth0: 1 1 0 0 0 0 0 0 1 1 0 0 0 0 0 0\n  eth0:123456789 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n";
  expect(parse("counters", lines, { args: { interface: "eth0" } })?.table?.rows).toEqual([
    {
      ...{ interface: "eth0", rxBytes: 123456789, rxPackets: 2, rxErrors: 3, rxDropped: 4 },
      ...{ txBytes: 9, txPackets: 10, txErrors: 11, txDropped: 12, collisions: 14 },
    },
  ]);
});

test("a neighbour that does not answer has no MAC address", () => {
  const failed = [{ address: "10.0.0.9", mac: null, interface: "eth0", state: "failed" }];
  expect(rowsOf("neighbours", "10.0.0.9 dev eth0  FAILED\n")).toEqual(failed);
  expect(rowsOf("neighbours", "10.0.0.9  0x1  0x0  00:00:00:00:00:00  *  eth0\n")).toEqual(failed);
});

test("a CAN FD controller that is bus-off says so, in its table and in a diagnosis", () => {
  const reading = parse(
    "can",
    `3: can0: <NO-CARRIER,NOARP,UP,ECHO> mtu 72 qdisc pfifo_fast state DOWN mode DEFAULT group default qlen 10
    link/can  promiscuity 0 minmtu 0 maxmtu 0
    can <FD> state BUS-OFF (berr-counter tx 248 rx 5) restart-ms 0
\t  bitrate 500000 sample-point 0.875
\t  dbitrate 2000000 dsample-point 0.750
\t  re-started bus-errors arbit-lost error-warn error-pass bus-off
\t  0          31         0          1          1          2         numtxqueues 1
    RX: bytes  packets  errors  dropped overrun mcast
    24         3        0       0       0       0
    TX: bytes  packets  errors  dropped carrier collsns
    8          1        0       0       0       0
`,
  );
  expect(reading?.table?.rows).toEqual([
    {
      ...{ interface: "can0", state: "bus-off", bitrate: 500000, dataBitrate: 2000000, txErrorCounter: 248 },
      ...{ rxErrorCounter: 5, busErrors: 31, busOff: 2, rxFrames: 3, txFrames: 1 },
    },
  ]);
  expect(reading?.summary).toMatch(/^can0 is bus-off/);
  const { checks } = builtInRules.find(({ id }) => id === "diagnose.can").diagnose;
  const answers = new Map([["buses", { kind: "answered", exitCode: 0, lines: [], table: reading.table }]]);
  const causes = (args) => findingsOf(checks, answers, args).map(({ id }) => id);
  expect([{}, { interface: "can0" }, { interface: "can1" }].flatMap(causes)).toEqual([
    "can.bus-off",
    "can.bus-off",
    "can.no-interface",
  ]);
});

const scans = {
  iwlist: `wlan0     Scan completed :
          Cell 01 - Address: 02:00:00:00:00:01
                    Channel:36
                    Frequency:5.18 GHz (Channel 36)
                    Quality=30/70  Signal level=-80 dBm
                    Encryption key:off
                    ESSID:"Channel 7"
          Cell 02 - Address: 02:00:00:00:00:0A
                    Channel:6
                    Quality=60/70  Signal level=-50 dBm
                    Encryption key:on
                    ESSID:"\\xE5\\xAE\\xB6"
                    IE: IEEE 802.11i/WPA2 Version 1
`,
  iwinfo: `Cell 01 - Address: 02:00:00:00:00:01
          ESSID: "Channel 7"
          Mode: Master  Frequency: 5.180 GHz  Band: 5 GHz  Channel: 36
          Signal: -80 dBm  Quality: 30/70
          Encryption: none

Cell 02 - Address: 02:00:00:00:00:0A
          ESSID: "家"
          Mode: Master  Channel: 6
          Signal: -50 dBm  Quality: 60/70
          Encryption: WPA2 PSK (CCMP)
`,
};

test.each(Object.entries(scans))("the networks of %s are listed, the strongest first", (_, output) => {
  expect(rowsOf("wifi-networks", output)).toMatchObject([
    { ssid: "家", signal: -50, channel: 6, security: "WPA2", bssid: "02:00:00:00:00:0a" },
    { ssid: "Channel 7", signal: -80, channel: 36, security: "open" },
  ]);
});

test("a hidden network has no name, and control characters in a name stay escaped", () => {
  const results = ["\\x00\\x00", "a\\x1b[2J", 'say \\"hi\\"'].map(
    (ssid) => `02:00:00:00:00:01\t2484\t-60\t[ESS]\t${ssid}\n`,
  );
  expect(rowsOf("wifi-networks", results.join(""))?.map(({ ssid }) => ssid)).toEqual([null, "a\\x1b[2J", 'say "hi"']);
  expect(rowsOf("wifi-networks", "a\\:b:02\\:00\\:00\\:00\\:00\\:01:6:70:\n")).toMatchObject([
    { ssid: "a:b", quality: 70, security: "open" },
  ]);
});

test("hcitool's devices are listed", () => {
  expect(rowsOf("bluetooth-devices", "Scanning ...\n\t00:1A:7D:DA:71:13\tSpeaker\n\t00:1A:7D:DA:71:14\tn/a\n")).toEqual(
    [
      { address: "00:1A:7D:DA:71:13", name: "Speaker", signal: null },
      { address: "00:1A:7D:DA:71:14", name: null, signal: null },
    ],
  );
});

test("a modem's state is read through its colours, and a missing SIM card is named", () => {
  const connected = readFileSync("test/fixtures/tool-output/mmcli.txt", "utf8");
  expect(parse("modem", connected)).toMatchObject({
    table: { rows: [{ model: "EC25", reason: null, registration: "home", technology: "lte" }] },
    measures: [{ name: "signal", value: 71 }],
  });
  const failed =
    "  Status |         state: \x1b[31mfailed\x1b[0m\n         | failed reason: \x1b[31msim-missing\x1b[0m\n";
  expect(parse("modem", failed)?.summary).toBe("The modem finds no SIM card.");
});
