import type { ConsoleKind } from "../kind";
import type { TcpSettings } from "./settings";

export const tcp: ConsoleKind<TcpSettings> = {
  can: { exitStatus: false, separateStderr: false, fileTransfer: false, console: "shared" },
  address: ({ host, port }) => `${host.toLowerCase()}:${port}`,
  label: ({ host, port }) => `TCP ${host}:${port}`,
  open: async (settings, _environment, signal) => (await import("./open")).openTcp(settings, signal),
};
