import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { boardsayError, messageOf } from "../../errors/error";
import { t } from "../../locale";
import { ByteLink } from "../byte-link";
import { comPortRequests, refusedSettings } from "./com-port";
import type { TcpSettings } from "./settings";
import type { Link } from "../link";
import { opensWithTelnet, Telnet } from "./telnet";

const CONNECT_MS = 10_000;
/** A server that speaks telnet, or turns a client away, says so as soon as it accepts. */
const GREETING_MS = 100;
const ANSWER_MS = 5000;
const TELNET_PORT = 23;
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

  const requests = comPortRequests(settings);
  // `baudRate` alone also tells the speed of a server that takes no settings.
  const needsComPort =
    requests.length > 0 && (settings.protocol === "rfc2217" || requests.some(({ setting }) => setting !== "baudRate"));
  const speaksTelnet = settings.protocol ? settings.protocol !== "raw" : port === TELNET_PORT;
  let telnet = speaksTelnet ? new Telnet(send, requests) : undefined;
  let greeting: string | undefined;
  const early: Buffer[] = [];
  let receive = (data: Buffer): void => void early.push(data);
  socket.on("data", (bytes: Buffer) => {
    if (greeting === undefined && !settings.protocol && opensWithTelnet(bytes)) telnet ??= new Telnet(send, requests);
    const data = telnet?.decode(bytes) ?? bytes;
    greeting ||= data.toString("latin1");
    receive(data);
  });
  const ended = new Promise((resolve) => socket.on("error", resolve).on("close", resolve));
  const turnedAway = (): boolean => TURNED_AWAY.test(greeting ?? "");
  const busy = boardsayError("tcp.busy", address);

  await Promise.race([ended, sleep(GREETING_MS)]);
  const awaitsAnswer = (): boolean =>
    needsComPort &&
    settings.protocol !== "raw" &&
    (telnet?.hasComPort ? telnet.comPortAnswers.length < requests.length : telnet?.hasComPort === undefined);
  for (let waited = 0; waited < ANSWER_MS && awaitsAnswer() && !socket.destroyed; waited += 10) await sleep(10);
  const refused = needsComPort && telnet?.hasComPort ? refusedSettings(requests, telnet.comPortAnswers) : [];
  const fault =
    (turnedAway() && busy) ||
    (refused.length > 0 && boardsayError("tcp.setting-refused", address, refused.join(", "))) ||
    (needsComPort && !telnet?.hasComPort && !socket.destroyed && boardsayError("tcp.no-rfc2217", address));
  if (fault) {
    socket.destroy();
    throw fault;
  }

  const passesAllBytes = !settings.framing?.startsWith("7") && settings.flowControl !== "xonxoff";
  const link = new ByteLink(
    {
      address,
      carriesBinary: passesAllBytes && (telnet?.isBinary ?? true),
      send: (bytes) => send(telnet?.encode(bytes) ?? bytes),
      release: () => Promise.resolve(void socket.destroy()),
    },
    settings,
  );
  receive = (data): void => link.receive(data);
  early.splice(0).forEach(receive);
  link.refusal = () => (turnedAway() ? busy : undefined);
  void ended.then(() =>
    link.end(turnedAway() ? busy.message : t("The console server at {0} closed the connection.", address)),
  );
  return link;
}
