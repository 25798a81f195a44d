import type { ConsoleSettings } from "./console-settings";
import type { Link } from "./link";
import { openSerial } from "./serial";
import type { LinkEnvironment } from "./environment";
import { openTcp } from "./tcp";

export function openLink(settings: ConsoleSettings, environment: LinkEnvironment, signal: AbortSignal): Promise<Link> {
  return settings.link === "serial" ? openSerial(settings, environment) : openTcp(settings, signal);
}
