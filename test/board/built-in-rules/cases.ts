import { describe } from "vitest";
import type { BoardKind } from "../../rig/qemu-board";
import { useBoard } from "./bench";
import { benchmarkCases, debugCases } from "./benchmarks";
import { busCases } from "./bus";
import { canCases } from "./can";
import { fileCases } from "./file";
import { fileToolCases } from "./file-tools";
import { firewallCases } from "./firewall";
import { bootCases, diskCases, flashCases } from "./flash";
import { flashVariantCases } from "./flash-variants";
import { gpioCases } from "./gpio";
import { hardwareCases } from "./hardware";
import { initSystemCases } from "./init-systems";
import { kernelCases } from "./kernel";
import { logCases } from "./log";
import { logClearCases, logStreamCases } from "./log-streams";
import { everyRuleHasRun } from "./matrix";
import { mediaCases } from "./media";
import { netCases } from "./net";
import { netSettingCases } from "./net-settings";
import { netTrafficCases } from "./net-traffic";
import { containerCases, packageCases } from "./package";
import { pinCases } from "./pins";
import { cpuAndPowerCases, watchdogCases } from "./power";
import { processCases } from "./process";
import { processUsageCases } from "./process-usage";
import { serialCases } from "./serial";
import { serviceCases } from "./service";
import { serviceBootCases } from "./service-boot";
import { storageCases } from "./storage";
import { powerCases, systemCases } from "./system";
import { timeCases } from "./time";
import { wirelessCases } from "./wireless";

/** These run on every board. A board takes a quarter of an hour for all groups, so the rest run on the full BusyBox alone. */
const ON_EVERY_BOARD = [
  ...["files", "storage", "variants of the storage rules", "system", "processes", "services", "other init systems"],
  ...["logs", "network", "hardware", "power"],
];

/** Boots this board, and runs the built-in Linux rules on it. With WHOLE_MATRIX=1, every board runs every group. */
export function builtInRulesOn(kind: BoardKind) {
  useBoard(kind);
  const isWhole = kind === "busybox" || Boolean(process.env.WHOLE_MATRIX);
  const group = (name: string, cases: () => void) =>
    (isWhole || ON_EVERY_BOARD.includes(name)) && describe(name, cases);
  group("files", fileCases);
  group("file tools", fileToolCases);
  if (kind === "yocto") group("variants of the storage rules", flashVariantCases);
  group("storage", storageCases);
  group("disks", diskCases);
  group("flash", flashCases);
  group("boot and updates", bootCases);
  group("system", systemCases);
  group("processes", processCases);
  group("process usage", processUsageCases);
  group("services", serviceCases);
  group("services at boot", serviceBootCases);
  if (kind === "busybox" || kind === "debian") group("other init systems", initSystemCases);
  group("logs", logCases);
  group("log streams", logStreamCases);
  group("time and identity", timeCases);
  group("packages", packageCases);
  group("containers", containerCases);
  group("benchmarks", benchmarkCases);
  group("debugging", debugCases);
  group("network", netCases);
  group("network settings", netSettingCases);
  group("network traffic", netTrafficCases);
  group("firewall", firewallCases);
  group("wireless", wirelessCases);
  group("CAN", canCases);
  group("hardware", hardwareCases);
  group("GPIO", gpioCases);
  group("clearing the log", logClearCases);
  // The first of these mounts debugfs, which the later ones read.
  group("kernel", kernelCases);
  group("buses", busCases);
  group("pins", pinCases);
  group("serial ports", serialCases);
  group("media", mediaCases);
  group("CPU and supply", cpuAndPowerCases);
  group("watchdog", watchdogCases);
  // Last, because it leaves the board switched off.
  group("power", powerCases);
  everyRuleHasRun(isWhole);
}
