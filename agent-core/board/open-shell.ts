import type { LinkEnvironment } from "../links/environment";
import type { BoardSettings } from "../model/settings";
import type { Shell } from "../shells/shell";
import type { SharedPort } from "./shared-port";

/** Each link's libraries load only when a board needs them, which keeps start-up quick. */
export async function openShell(
  settings: BoardSettings,
  environment: LinkEnvironment,
  port: SharedPort | undefined,
  signal: AbortSignal,
): Promise<Shell> {
  switch (settings.link) {
    case "ssh":
      return (await import("../shells/ssh")).openSshShell(settings, environment, signal);
    case "local":
      return (await import("../shells/local")).openLocalShell(environment, signal);
    case "serial":
    case "tcp": {
      const { openConsoleShell } = await import("../shells/console");
      return openConsoleShell(await port!.share(signal), settings, environment, signal);
    }
  }
}
