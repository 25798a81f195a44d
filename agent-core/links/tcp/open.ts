import { once } from "node:events";
import { connect } from "node:net";
import { boardsayError, messageOf } from "../../errors/error";
import { t } from "../../locale";
import { ByteLink } from "../byte-link";
import type { TcpSettings } from "./settings";
import type { Link } from "../link";
import { opensWithTelnet, Telnet } from "./telnet";

const CONNECT_MS = 10_000;
/** A server that speaks telnet, or turns a client away, says so as soon as it accepts. */
const GREETING_MS = 100;
const TURNED_AWAY = /port (already|is) in use|device open failure: .*in use/i;

export async function openTcp(settings: TcpSettings, signal: AbortSignal): Promise<Link> {
  const address = `${settings.host}:${settings.port}`;
  const { host, port } = settings;
  const socket = connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 5000 });
  const send = (bytes: Buffer): void => void socket.write(bytes);
  socket.setTimeout(CONNECT_MS, () => socket.destroy(new Error(t("no answer"))));
  try {
    await once(socket, "connect", { signal });
    socket.setTimeout(0);
  } catch (error) {
    socket.destroy();
    throw boardsayError("tcp.unreachable", address, messageOf(error));
  }

  let telnet = settings.protocol === "telnet" ? new Telnet(send, settings.baudRate) : undefined;
  let greeting: string | undefined;
  const link = new ByteLink(
    {
      address,
      carriesBinary: true,
      send: (bytes) => send(telnet?.encode(bytes) ?? bytes),
      release: () => Promise.resolve(void socket.destroy()),
    },
    settings,
  );
  socket.on("data", (bytes: Buffer) => {
    if (greeting === undefined && !settings.protocol && opensWithTelnet(bytes)) {
      telnet = new Telnet(send, settings.baudRate);
    }
    const data = telnet?.decode(bytes) ?? bytes;
    greeting ||= data.toString("latin1");
    link.receive(data);
  });
  const turnedAway = (): boolean => TURNED_AWAY.test(greeting ?? "");
  const busy = boardsayError("tcp.busy", address);
  link.refusal = () => (turnedAway() ? busy : undefined);
  const hungUp = (): void =>
    void link.end(turnedAway() ? busy.message : t("The console server at {0} closed the connection.", address));
  socket.on("error", hungUp).on("close", hungUp);

  await once(socket, "close", { signal: AbortSignal.timeout(GREETING_MS) }).catch(() => undefined);
  if (!turnedAway()) return link;
  await link.close();
  throw busy;
}
