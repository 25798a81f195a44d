import { t } from "../../locale";
import type { ConsoleKind } from "../kind";
import { DEFAULT_BAUD_RATE } from "../uart-settings";
import { comPortName, type SerialSettings } from "./settings";

export const serial: ConsoleKind<SerialSettings> = {
  can: { exitStatus: false, separateStderr: false, fileTransfer: false, console: "shared" },
  address: ({ path }) => comPortName(path),
  label: ({ path, baudRate = DEFAULT_BAUD_RATE }) => t("{0} at {1} baud", path, baudRate),
  open: async (settings, environment) => (await import("./open")).openSerial(settings, environment),
};
