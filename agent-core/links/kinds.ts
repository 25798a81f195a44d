import { adb } from "./adb/kind";
import type { LinkEnvironment } from "./environment";
import type { Abilities, ConsoleKind, PipeKind } from "./kind";
import { labgrid, labgridSsh } from "./labgrid/kind";
import { local } from "./local/kind";
import { serial } from "./serial/kind";
import { ssh } from "./ssh/kind";
import { tcp } from "./tcp/kind";

/** Every link, under its name in the settings. */
const KINDS = {
  ssh,
  serial,
  tcp,
  adb,
  labgrid,
  "labgrid-ssh": labgridSsh,
  local,
};

type Kind = (typeof KINDS)[keyof typeof KINDS];
export type LinkSettings = Parameters<Kind["open"]>[0];
export type ConsoleLinkSettings = Parameters<Extract<Kind, { can: { console: "shared" } }>["open"]>[0];
export type PipeLinkSettings = Exclude<LinkSettings, ConsoleLinkSettings>;

export function kindOf(settings: ConsoleLinkSettings): ConsoleKind<ConsoleLinkSettings>;
export function kindOf(settings: PipeLinkSettings): PipeKind<PipeLinkSettings>;
export function kindOf(settings: LinkSettings): ConsoleKind<LinkSettings> | PipeKind<LinkSettings>;
export function kindOf(settings: LinkSettings): unknown {
  return KINDS[settings.link];
}

export function abilitiesOf(settings: LinkSettings): Abilities {
  return kindOf(settings).can;
}

/** Whether the link is the board's own console, which shows its boot and has one owner. */
export function isConsole(settings: LinkSettings): settings is ConsoleLinkSettings {
  return abilitiesOf(settings).console === "shared";
}

export function addressOf(settings: LinkSettings): string {
  return kindOf(settings).address(settings);
}

export function describeLink(settings: LinkSettings): string {
  return kindOf(settings).label(settings);
}

/** The names under which the passwords of this board's login are kept. */
export async function secretNamesOf(settings: LinkSettings, environment: LinkEnvironment): Promise<string[]> {
  const hop = settings.link === "ssh" && (await import("./ssh/route")).routeTo(settings, environment).at(-1)!;
  const user = hop ? hop.user : ("user" in settings && settings.user) || "root";
  const typed = "path" in settings ? settings.path : "host" in settings && `${settings.host}:${settings.port}`;
  const account = `${user}@${hop ? hop.address : typed || addressOf(settings)}`;
  return [account, `sudo:${account}`];
}
