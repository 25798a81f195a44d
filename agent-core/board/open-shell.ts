import type { LinkEnvironment } from "../links/environment";
import { isConsole } from "../links/kinds";
import type { BoardSettings } from "../model/settings";
import type { Shell } from "../shells/shell";
import type { SharedPort } from "./shared-port";

/** Frames a console's bytes, or uses the link's own status and streams. Each shell loads only when needed. */
export async function openShell(
  settings: BoardSettings,
  environment: LinkEnvironment,
  port: SharedPort | undefined,
  signal: AbortSignal,
): Promise<Shell> {
  if (isConsole(settings)) {
    const { openConsoleShell } = await import("../shells/console");
    return openConsoleShell(await port!.shareWithShell(signal), settings, environment, signal);
  }
  if (settings.link === "local" && process.platform === "win32")
    return (await import("../shells/windows-computer")).openWindowsComputer(environment.workspace);
  return (await import("../shells/piped/reconnecting-shell")).openPipedShell(settings, environment, signal);
}
