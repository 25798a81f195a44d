import { t } from "../locale";
import type { Elf } from "../model/elf";
import { shown } from "./argument-gate";
import { uploadEndpoints, type TransferContext } from "./check-transfer";
import type { Unmet } from "./checked";
import { clearTransfer, type ClearedTransfer } from "./cleared";
import { unmet } from "./lookups/lookup";
import { absolute } from "./path-gate";
import type { Probe } from "./probes";
import type { Refusal } from "./refusal";
import { workspaceGate } from "./workspace-gate";

/** Where a program is on the board, and how it gets there if it is one of the workspace. */
export interface ProgramPlace {
  remote: string;
  local?: { path: string; elf: Elf | undefined; upload: ClearedTransfer; notes: string[]; unmet?: Unmet };
  probe?: Probe;
}

/**
 * A path from / or ~ is on the board, and one such as build/app in the workspace. ./app is the workspace's if that has
 * it, and else lies in the working folder.
 */
export function placeOfProgram(
  typed: string,
  to: string,
  folder: string | undefined,
  scope: TransferContext,
): ProgramPlace | Refusal {
  const { computer, paths, asRoot } = scope;
  const onBoard = { remote: absolute(typed, typed.startsWith("~") ? paths.homes[0] : (folder ?? paths.homes[0])) };
  if (/^[/~]/.test(typed) || computer.workspace === undefined) return onBoard;
  const source = workspaceGate(typed, "read", computer);
  if ("gate" in source) return source;
  if (source.kind !== "file" && !/[/\\]/.test(typed.replace(/^\.\//, ""))) return onBoard;
  const ends = uploadEndpoints(typed, to || "/tmp/", scope);
  if ("gate" in ends) return ends;
  const { remote, local, makesFolder, probe, text } = ends;
  const fault =
    source.kind !== "file"
      ? t("The workspace has no file {0}. Build it first, or give its path on the board from /.", shown(typed))
      : source.crlfShebang &&
        t("Its first line ends in CRLF, so the board cannot run it as a script. Save it with LF.");
  return {
    remote,
    probe,
    local: {
      path: local,
      elf: computer.elfOf(local),
      upload: clearTransfer({ direction: "upload", local, remote, makesFolder, asRoot, unlessSame: true }),
      notes: [t("First uploads {0}, if it has changed.", text)],
      unmet: fault ? unmet(fault) : undefined,
    },
  };
}
