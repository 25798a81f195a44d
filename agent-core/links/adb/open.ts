import { setMaxListeners } from "node:events";
import { Duplex } from "node:stream";
import type { Adb } from "@yume-chan/adb";
import { t } from "../../locale";
import type { LinkEnvironment } from "../environment";
import type { LoginOptions } from "../kind";
import type { PipeLink, RemoteTerminal } from "../pipes";
import { filesOf } from "./files";
import { adbServer, answerOf, refusalOf } from "./server";
import type { AdbSettings } from "./settings";
import { startShell } from "./shells";
import { readableOf, writableOf } from "./streams";

const CHOSEN = "adb:serial";

export async function openAdbLink(
  settings: AdbSettings,
  { env }: LinkEnvironment,
  { remembered }: LoginOptions,
  signal: AbortSignal,
): Promise<PipeLink> {
  const server = await adbServer(settings.server, env);
  // While the only device restarts, another may be plugged in.
  const serial = settings.serial ?? remembered.get(CHOSEN);
  let adb: Adb;
  try {
    adb = await answerOf(server.client.createAdb(serial ? { serial } : undefined), signal);
  } catch (error) {
    const refusal = signal.aborted ? error : await refusalOf(error, server, serial);
    server.close();
    throw refusal;
  }
  if (adb.serial) remembered.set(CHOSEN, adb.serial);

  const life = new AbortController();
  setMaxListeners(0, life.signal);
  let markClosed!: (cause: string) => void;
  const closed = new Promise<string>((resolve) => (markClosed = resolve));
  const drop = (cause: string): void => {
    markClosed(cause);
    life.abort();
    server.close();
  };
  const gone = (): void => drop(t("adb has lost the device {0}.", adb.serial));
  Promise.race([adb.disconnected, server.unwatched]).then(gone, gone);
  return {
    account: { name: `adb:${adb.serial}`, password: undefined },
    closed,
    close: () => Promise.resolve(drop(t("Disconnected."))),
    startShell: () => startShell(adb, life.signal),
    // With shell v2 the shell's own streams are as quick, and keep an unfinished upload private.
    files: () => Promise.resolve(adb.subprocess.shellProtocol ? undefined : filesOf(adb, life.signal)),
    terminal: () => openTerminal(adb, life.signal),
  };
}

async function openTerminal(adb: Adb, ending: AbortSignal): Promise<RemoteTerminal> {
  const { shellProtocol, noneProtocol } = adb.subprocess;
  const pty = await (shellProtocol ? shellProtocol.pty({ terminalType: "xterm-256color" }) : noneProtocol.pty());
  const ignore = (): undefined => undefined;
  pty.exited.catch(ignore);
  const readable = readableOf(pty.output, ending);
  const stream = Duplex.from({ readable, writable: writableOf(pty.input) });
  stream.on("error", ignore).on("end", () => stream.destroy());
  stream.on("close", () => void Promise.resolve(pty.kill()).catch(ignore));
  // Without shell v2 there is no way to tell the size.
  return { stream, resize: (columns, rows) => void ("resize" in pty && pty.resize(rows, columns).catch(ignore)) };
}
