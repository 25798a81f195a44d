import { expect, onTestFinished, test } from "vitest";
import { BAUD_RATES, listenForBaudRate, readsAsText } from "../../agent-core/links/discovery/baud-rate";
import { addressesOn, browseHosts } from "../../agent-core/links/discovery/mdns";
import { announceOnLoopback } from "../rig/announce";
import { receivedAt, startStandInUart } from "../rig/stand-in-uart";

const OUTPUTS = [
  "U-Boot 2024.01 (Jan 10 2024 - 08:12:44 +0000)\r\n\r\nDRAM:  512 MiB\r\nHit any key to stop autoboot:  3 \r\n",
  "[    1.204512] mmc0: new high speed SDHC card at address aaaa\r\n[    1.310022] EXT4-fs (mmcblk0p2): mounted\r\n",
  "\x1b[0;32mI (312) cpu_start: Starting scheduler.\x1b[0m\r\n",
  "23.51\n23.48\n",
  "系统启动完成，温度 45 度\r\n",
];

test("a board's output is text at its own rate, and at no other usual one", () => {
  const wrong = OUTPUTS.flatMap((text) =>
    [...BAUD_RATES, 4800, 250_000, 1_000_000, 3_000_000].flatMap((sent) =>
      BAUD_RATES.flatMap((listening) =>
        [true, false]
          .filter(
            (keeps) =>
              readsAsText(
                receivedAt(Buffer.from(text.repeat(Math.ceil(150 / text.length))), sent, listening, keeps),
              ) !==
              (sent === listening),
          )
          .map(() => `${sent} at ${listening}: ${text}`),
      ),
    ),
  );
  expect(wrong).toEqual([]);
});

test("listening finds the rate of a port, and sends nothing", async () => {
  const uart = await startStandInUart(OUTPUTS[1], 9600);
  onTestFinished(uart.stop);
  expect(await listenForBaudRate(uart.path, "/", new AbortController().signal)).toMatchObject({ baudRate: 9600 });
  expect(uart.received()).toBe("");
});

test("a silent port gives no rate, and is free again once listening is stopped", async () => {
  const uart = await startStandInUart("", 9600);
  onTestFinished(uart.stop);
  for (const stop of [new AbortController(), new AbortController()])
    expect(await listenForBaudRate(uart.path, "/", stop.signal, () => stop.abort())).toEqual({ bytes: 0 });
  await expect(listenForBaudRate(`${uart.path}2`, "/", AbortSignal.abort())).rejects.toMatchObject({
    id: "serial.missing",
  });
});

test("announced hosts are listed once each, with their SSH port, and an unfit name is not", async () => {
  const responder = await announceOnLoopback([
    { type: "workstation", host: "unit-evk.local", port: 9 },
    { type: "ssh", host: "unit-evk.local", port: 2222 },
    { type: "ssh", host: "unit-$(x) y.local", port: 22 },
    { type: "http", host: "unit-printer.local", port: 80 },
    { type: "workstation", host: "unit-pi.local", port: 9 },
  ]);
  const stop = new AbortController();
  let hosts = [];
  const browsing = browseHosts(["127.0.0.1"], (found) => (hosts = found), stop.signal);
  onTestFinished(async () => void (stop.abort(), await browsing, await responder.stop()));
  await expect
    .poll(() => hosts.filter(({ name }) => name.startsWith("unit-")), { timeout: 30_000 })
    .toEqual([
      { name: "unit-evk.local", address: "127.0.0.1", port: 2222 },
      { name: "unit-pi.local", address: "127.0.0.1", port: 22 },
    ]);
});

test("the setting chooses the interfaces to ask on", () => {
  const interfaces = {
    lo: [{ family: "IPv4", address: "127.0.0.1", internal: true }],
    eth0: [
      { family: "IPv6", address: "fe80::1" },
      { family: "IPv4", address: "10.0.0.5" },
    ],
    usb0: [{ family: "IPv4", address: "192.168.7.1" }],
    tun0: [{ family: "IPv6", address: "fe80::2" }],
  };
  const chosen = [["*"], ["usb*"], ["lo"], []].map((patterns) => addressesOn(patterns, interfaces));
  expect(chosen).toEqual([["10.0.0.5", "192.168.7.1"], ["192.168.7.1"], ["127.0.0.1"], []]);
});
