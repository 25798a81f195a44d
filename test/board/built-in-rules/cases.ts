import { describe } from "vitest";
import type { BoardKind } from "../../rig/qemu-board";
import { useBoard } from "./bench";
import { benchmarkCases, debugCases } from "./benchmarks";
import { fileCases } from "./file";
import { bootCases, diskCases, flashCases } from "./flash";
import { fileToolCases } from "./file-tools";
import { gpioCases } from "./gpio";
import { hardwareCases } from "./hardware";
import { initSystemCases } from "./init-systems";
import { logCases } from "./log";
import { logClearCases, logStreamCases } from "./log-streams";
import { matrixIsAsPublished } from "./matrix";
import { netCases } from "./net";
import { containerCases, packageCases } from "./package";
import { processCases } from "./process";
import { processUsageCases } from "./process-usage";
import { serviceCases } from "./service";
import { serviceBootCases } from "./service-boot";
import { storageCases } from "./storage";
import { powerCases, systemCases } from "./system";
import { timeCases } from "./time";

/** Boots this board, and runs every built-in Linux rule on it. */
export function builtInRulesOn(kind: BoardKind) {
  useBoard(kind);
  describe("files", fileCases);
  describe("file tools", fileToolCases);
  describe("storage", storageCases);
  describe("disks", diskCases);
  describe("flash", flashCases);
  describe("boot and updates", bootCases);
  describe("system", systemCases);
  describe("processes", processCases);
  describe("process usage", processUsageCases);
  describe("services", serviceCases);
  describe("services at boot", serviceBootCases);
  if (kind === "busybox" || kind === "debian") describe("other init systems", initSystemCases);
  describe("logs", logCases);
  describe("log streams", logStreamCases);
  describe("time and identity", timeCases);
  describe("packages", packageCases);
  describe("containers", containerCases);
  describe("benchmarks", benchmarkCases);
  describe("debugging", debugCases);
  describe("network", netCases);
  describe("hardware", hardwareCases);
  describe("GPIO", gpioCases);
  describe("clearing the log", logClearCases);
  // Last, because it leaves the board switched off.
  describe("power", powerCases);
  matrixIsAsPublished();
}
