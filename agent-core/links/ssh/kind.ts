import type { PipeKind } from "../kind";
import type { SshSettings } from "./settings";

export const ssh: PipeKind<SshSettings> = {
  can: { exitStatus: true, separateStderr: true, fileTransfer: true, console: "terminal" },
  address: ({ host, port = 22 }) => `${host.toLowerCase()}:${port}`,
  label: ({ user, host, port }) => `SSH ${user ? `${user}@` : ""}${host}${port ? `:${port}` : ""}`,
  open: async (settings, environment, signal, options) =>
    (await import("./open")).openSshLink(settings, environment, options, signal),
};
