import file from "./packs/file.rules.json";
import kernel from "./packs/kernel.rules.json";
import bus from "./packs/bus.rules.json";
import pins from "./packs/pins.rules.json";
import cpu from "./packs/cpu.rules.json";
import memory from "./packs/memory.rules.json";
import power from "./packs/power.rules.json";
import serial from "./packs/serial.rules.json";
import media from "./packs/media.rules.json";
import log from "./packs/log.rules.json";
import net from "./packs/net.rules.json";
import firewall from "./packs/firewall.rules.json";
import wireless from "./packs/wireless.rules.json";
import can from "./packs/can.rules.json";
import process from "./packs/process.rules.json";
import service from "./packs/service.rules.json";
import storage from "./packs/storage.rules.json";
import flash from "./packs/flash.rules.json";
import boot from "./packs/boot.rules.json";
import ota from "./packs/ota.rules.json";
import system from "./packs/system.rules.json";
import time from "./packs/time.rules.json";
import packages from "./packs/package.rules.json";
import container from "./packs/container.rules.json";
import bench from "./packs/bench.rules.json";
import debug from "./packs/debug.rules.json";
import program from "./packs/program.rules.json";
import zephyr from "./packs/zephyr.rules.json";
import nuttx from "./packs/nuttx.rules.json";
import rtThread from "./packs/rt-thread.rules.json";
import espIdf from "./packs/esp-idf.rules.json";
import micropython from "./packs/micropython.rules.json";
import uboot from "./packs/uboot.rules.json";
import transfer from "./packs/transfer.rules.json";
import build from "./packs/build.rules.json";
import diagnose from "./packs/diagnose.rules.json";
import snapshot from "./packs/snapshot.rules.json";
import { toRule, type Rule } from "./rule";
import type { RuleDefinition } from "./schema";

/** A test holds the packs to the schema, so no start has to. */
export const builtInPacks = {
  file,
  kernel,
  bus,
  pins,
  cpu,
  memory,
  power,
  serial,
  media,
  log,
  // Of two forms that fit a typed line equally well the first is taken, and both packs know `ip -d link show can0`.
  can,
  net,
  firewall,
  wireless,
  process,
  service,
  storage,
  flash,
  boot,
  ota,
  system,
  time,
  package: packages,
  container,
  bench,
  debug,
  program,
  zephyr,
  nuttx,
  "rt-thread": rtThread,
  "esp-idf": espIdf,
  micropython,
  uboot,
  transfer,
  build,
  diagnose,
  snapshot,
} as unknown as Record<string, { rules: RuleDefinition[] }>;

export const builtInRules: Rule[] = Object.entries(builtInPacks).flatMap(([pack, { rules }]) =>
  rules.map((rule) => toRule(rule, { layer: "built-in", pack, file: `${pack}.rules.json` })),
);
