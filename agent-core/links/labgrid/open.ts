import { setTimeout as sleep } from "node:timers/promises";
import { boardsayError } from "../../errors/error";
import { t } from "../../locale";
import type { LinkEnvironment } from "../environment";
import type { LoginOptions } from "../kind";
import type { Link } from "../link";
import type { PipeLink } from "../pipes";
import { ssh } from "../ssh/kind";
import { tcp } from "../tcp/kind";
import type { Resource } from "./client";
import { holdPlace, type Hold } from "./lock";
import { placeAddress, type LabgridSettings, type LabgridSshSettings, type PlaceSettings } from "./settings";

/** The exporter starts its console server once the place is acquired, and reports the port a moment later. */
const LOOKS = 10;
const LOOK_MS = 500;

export function openPlaceConsole(
  settings: LabgridSettings,
  environment: LinkEnvironment,
  signal: AbortSignal,
): Promise<Link> {
  return whileHeld(settings, environment, signal, async (hold) => {
    const { param } = await resourceOf(hold, settings, "NetworkSerialPort", "port", signal);
    const server = { host: param("host")!, port: Number(param("port")), baudRate: Number(param("speed") ?? 115200) };
    const protocol = param("protocol") === "raw" ? "raw" : "telnet";
    const link = await tcp.open({ ...settings, ...server, link: "tcp", protocol }, environment, signal);
    // The port differs at each acquisition, and passwords are kept by address.
    return Object.assign(link, { address: `labgrid:${placeAddress(settings)}` });
  });
}

export function openPlaceSsh(
  settings: LabgridSshSettings,
  environment: LinkEnvironment,
  signal: AbortSignal,
  options: LoginOptions,
): Promise<PipeLink> {
  return whileHeld(settings, environment, signal, async (hold) => {
    const { param } = await resourceOf(hold, settings, "NetworkService", "address", signal);
    const server = { host: param("address")!, port: Number(param("port") ?? 22) };
    const user = settings.user ?? param("username");
    return ssh.open({ ...settings, ...server, user, link: "ssh" }, environment, signal, options);
  });
}

/** Holds the place for as long as the link lives. */
async function whileHeld<T extends Link | PipeLink>(
  settings: PlaceSettings,
  environment: LinkEnvironment,
  signal: AbortSignal,
  open: (hold: Hold) => Promise<T>,
): Promise<T> {
  const hold = await holdPlace(settings, environment, signal);
  try {
    const link = await open(hold);
    const close = link.close.bind(link);
    void link.closed.then(hold.release);
    return Object.assign(link, { close: () => close().finally(hold.release) });
  } catch (error) {
    await hold.release();
    throw error;
  }
}

async function resourceOf(
  hold: Hold,
  { place, resource: wanted }: PlaceSettings,
  cls: string,
  needed: string,
  signal: AbortSignal,
): Promise<Resource> {
  for (let looks = 1; ; looks++) {
    const all = (await hold.look()).resources.filter((one) => one.cls === cls);
    const named = all.filter(({ name }) => name === (wanted ?? "default"));
    const [resource, another] = wanted !== undefined || named.length > 0 ? named : all;
    if (!resource || another)
      throw boardsayError("labgrid.no-resource", place, cls, all.map(({ name }) => name).join(", ") || t("none"));
    if (resource.isolated) throw boardsayError("labgrid.isolated", place);
    if (resource.available && resource.param(needed)) return resource;
    if (looks === LOOKS) throw boardsayError("labgrid.unavailable", place, cls);
    await sleep(LOOK_MS, undefined, { signal });
  }
}
