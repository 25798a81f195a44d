import type { PipeKind } from "../kind";
import type { AdbSettings } from "./settings";

export const adb: PipeKind<AdbSettings> = {
  can: { exitStatus: true, separateStderr: true, fileTransfer: true, console: "terminal" },
  address: ({ serial = "", server }) => `adb:${serial}${server ? `@${server.toLowerCase()}` : ""}`,
  label: ({ serial, server }) => ["adb", serial, server && `(${server})`].filter(Boolean).join(" "),
  open: async (settings, environment, signal, options) =>
    (await import("./open")).openAdbLink(settings, environment, options, signal),
};
