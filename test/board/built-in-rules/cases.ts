import { describe } from "vitest";
import type { BoardKind } from "../../rig/qemu-board";
import { useBoard } from "./bench";
import { fileCases } from "./file";
import { bootCases, diskCases, flashCases } from "./flash";
import { gpioCases } from "./gpio";
import { hardwareCases } from "./hardware";
import { initSystemCases } from "./init-systems";
import { logCases } from "./log";
import { matrixIsAsPublished } from "./matrix";
import { netCases } from "./net";
import { processCases } from "./process";
import { serviceCases } from "./service";
import { storageCases } from "./storage";
import { powerCases, systemCases } from "./system";

/** Boots this board, and runs every built-in Linux rule on it. */
export function builtInRulesOn(kind: BoardKind) {
  useBoard(kind);
  describe("files", fileCases);
  describe("storage", storageCases);
  describe("disks", diskCases);
  describe("flash", flashCases);
  describe("boot and updates", bootCases);
  describe("system", systemCases);
  describe("processes", processCases);
  describe("services", serviceCases);
  if (kind === "busybox" || kind === "debian") describe("other init systems", initSystemCases);
  describe("logs", logCases);
  describe("network", netCases);
  describe("hardware", hardwareCases);
  describe("GPIO", gpioCases);
  // Last, because it leaves the board switched off.
  describe("power", powerCases);
  matrixIsAsPublished();
}
