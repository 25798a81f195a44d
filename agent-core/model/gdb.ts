import { homedir } from "node:os";
import { resolve } from "node:path";
import { t } from "../locale";
import { machineFamily } from "./elf";
import type { DebugSettings } from "./program-settings";

/** A setting that names a file on this computer, as an absolute path. */
export function localSetting(path: string, workspace: string): string {
  return resolve(workspace, path.replace(/^~(?=$|[/\\])/, homedir()).replace("${workspaceFolder}", workspace));
}

/** The names to look for, best first. A distribution's plain gdb knows only its own machine. */
export function gdbNames({ gdb }: DebugSettings, machine: string, workspace: string): string[] {
  if (gdb !== undefined) return [/[/\\]/.test(gdb) ? localSetting(gdb, workspace) : gdb];
  const abis = machine === "arm" ? ["gnueabihf", "gnueabi", "musleabihf"] : ["gnu", "musl"];
  const systems = abis.flatMap((abi) => ["linux", "none-linux", "buildroot-linux"].map((os) => `${os}-${abi}`));
  const cross = [...systems, machine === "arm" ? "poky-linux-gnueabi" : "poky-linux", "linux"];
  const isNative = process.platform === "linux" && machineFamily(process.arch) === machine;
  return [...cross.map((system) => `${machine}-${system}-gdb`), "gdb-multiarch", ...(isNative ? ["gdb"] : [])];
}

export function missingGdbText({ gdb }: DebugSettings, machine: string): string {
  return gdb === undefined
    ? t(
        "This computer has no gdb for {0}. Install gdb-multiarch (apt install gdb-multiarch, or MSYS2's package on Windows), or name your SDK's gdb as debug.gdb in project.json.",
        machine,
      )
    : t("{0} was not found on this computer. Fix debug.gdb in project.json.", gdb);
}

/** As pairs of the folder at compile time and the folder now. */
function sourceMapOf({ sourceMap = {} }: DebugSettings, workspace: string): [string, string][] {
  return Object.entries(sourceMap).map(([then, now]) => [then, localSetting(now, workspace)]);
}

/** What gdb must be told before it loads anything. With no `sysroot`, it reads libraries through gdbserver. */
export function gdbSetup(settings: DebugSettings, workspace: string, sysroot: string | undefined): string[] {
  const quoted = (path: string): string => `"${path.replaceAll("\\", "/").replaceAll('"', '\\"')}"`;
  return [
    ...(sysroot === undefined ? [] : [`set sysroot ${sysroot}`]),
    ...sourceMapOf(settings, workspace).map(([then, now]) => `set substitute-path ${quoted(then)} ${quoted(now)}`),
  ];
}
