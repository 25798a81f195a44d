import { setMaxListeners } from "node:events";
import type { AdbServerClient } from "@yume-chan/adb";
import { boardsayError, messageOf, type BoardsayError } from "../../errors/error";
import { t } from "../../locale";
import { unlessAborted, withSignal } from "../abort";

const ANSWER_MS = 10_000;
/** The library's types know only the first three. "no" begins "no permissions". */
const STATES = ["device", "unauthorized", "offline", "authorizing", "connecting", "no", "recovery", "bootloader"];

export interface AdbDevice {
  serial: string;
  state: string;
  model: string | undefined;
}

export interface AdbServer {
  address: string;
  client: AdbServerClient;
  /** Settles when the socket that watches the device has closed, even by a reset, which the library misses. */
  unwatched: Promise<unknown>;
  /** Destroys every socket. The library only ends them, which leaves open one that has unread data. */
  close(): void;
}

/** The server that the settings name, else the one that `adb` itself would use. Nothing is connected yet. */
export async function adbServer(setting: string | undefined, env: NodeJS.ProcessEnv): Promise<AdbServer> {
  const sdk = await import("./adb-sdk");
  const usual = `${env.ANDROID_ADB_SERVER_ADDRESS || "127.0.0.1"}:${env.ANDROID_ADB_SERVER_PORT || 5037}`;
  const address = setting ?? (env.ADB_SERVER_SOCKET?.replace(/^tcp:/, "") || usual);
  const [, path] = /^localfilesystem:(.+)/.exec(address) ?? [];
  const [, host = "127.0.0.1", port] = /^(?:\[?(.+?)\]?:)?(\d+)$/.exec(address) ?? [];
  const connector = new sdk.AdbServerNodeTcpConnector(path ? { path } : { host, port: Number(port) });
  const life = new AbortController();
  setMaxListeners(0, life.signal);
  let markUnwatched!: (value: unknown) => void;
  const unwatched = new Promise((resolve) => (markUnwatched = resolve));
  const connect = connector.connect.bind(connector);
  connector.connect = async (options): Promise<AdbServerClient.ServerConnection> => {
    const connection = await connect({ unref: options?.unref, signal: life.signal });
    if (options?.unref) void connection.closed.then(markUnwatched);
    return connection;
  };
  return { address, unwatched, client: new sdk.AdbServerClient(connector), close: () => life.abort() };
}

export function answerOf<T>(question: Promise<T>, signal?: AbortSignal): Promise<T> {
  return withSignal([signal], ANSWER_MS, (stop) => unlessAborted(question, stop)).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw error instanceof DOMException ? new Error(t("no answer")) : error;
  });
}

export function devicesOf({ client }: AdbServer): Promise<AdbDevice[]> {
  return answerOf(client.getDevices(STATES as AdbServerClient.ConnectionState[])).then((devices) =>
    devices.map(({ serial, state, model }) => ({ serial, state, model })),
  );
}

/** Words the server's refusal of a device. */
export async function refusalOf(error: unknown, server: AdbServer, serial?: string): Promise<BoardsayError> {
  const said = messageOf(error);
  if (/server version/.test(said)) return boardsayError("adb.old-server", server.address);
  if (!/device|permissions/.test(said)) return boardsayError("adb.no-server", server.address, said);
  const serials = (await devicesOf(server).catch(() => [])).map((device) => device.serial);
  const [name, listed] = [serial ?? serials[0] ?? "", serials.join(", ") || t("none")];
  if (/unauthorized/.test(said)) return boardsayError("adb.unauthorized", name);
  if (/offline|still (authorizing|connecting)/.test(said)) return boardsayError("adb.offline", name);
  if (/permissions/.test(said)) return boardsayError("adb.permission", name);
  if (/more than one/.test(said)) return boardsayError("adb.several", listed);
  return serial === undefined ? boardsayError("adb.no-device") : boardsayError("adb.not-found", serial, listed);
}
