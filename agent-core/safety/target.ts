import type { DebugSettings, ProgramSettings } from "../model/program-settings";
import type { Policy } from "../model/settings";
import type { ShellSetting } from "../shells/prompt/dialect-schema";

/** Folders on the board. `~` is the login's home. */
export interface Fence {
  read: string[];
  write: string[];
}

/** All that the gates know of a board before it is probed. */
export interface Target {
  name: string;
  /** This computer. */
  local: boolean;
  /** What this computer runs, where that is not Linux. */
  system?: "darwin" | "win32";
  /** The login's home, as far as the settings tell. For this computer, the workspace. */
  likelyHomes: [string, ...string[]];
  become?: "sudo";
  /** It is reached on its console, where U-Boot can be seen. */
  onConsole?: boolean;
  shell?: ShellSetting;
  /** The command on this computer that switches it off and on again. */
  power?: string;
  policy: Required<Policy>;
  /** A path must be inside every one. An untrusted project's fence stands within the user's. */
  fences: Fence[];
  programs?: ProgramSettings;
  debug?: DebugSettings;
  /** The project may have its own rules run unconfirmed. */
  trusted: boolean;
}

export function needsSudo({ needsRoot }: { needsRoot?: boolean }, { become }: Target): boolean {
  return needsRoot === true && become === "sudo";
}
