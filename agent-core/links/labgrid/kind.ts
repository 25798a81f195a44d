import type { ConsoleKind, PipeKind } from "../kind";
import { ssh } from "../ssh/kind";
import { tcp } from "../tcp/kind";
import { placeAddress, type LabgridSettings, type LabgridSshSettings, type PlaceSettings } from "./settings";

const reserve: ConsoleKind<PlaceSettings>["reserve"] = async (settings, environment, signal) =>
  (await (await import("./lock")).holdPlace(settings, environment, signal)).release;

export const labgrid: ConsoleKind<LabgridSettings> = {
  can: tcp.can,
  address: (settings) => `labgrid:${placeAddress(settings)}`,
  label: ({ place }) => `labgrid ${place}`,
  reserve,
  open: async (...given) => (await import("./open")).openPlaceConsole(...given),
};

export const labgridSsh: PipeKind<LabgridSshSettings> = {
  can: ssh.can,
  address: (settings) => `labgrid:${placeAddress(settings)}`,
  label: ({ place }) => `labgrid ${place} (SSH)`,
  reserve,
  open: async (...given) => (await import("./open")).openPlaceSsh(...given),
};
