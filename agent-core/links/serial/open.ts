import { promisify } from "node:util";
import { t } from "../../locale";
import { ByteLink } from "../byte-link";
import { DEFAULT_BAUD_RATE } from "../uart-settings";
import type { SerialSettings } from "./settings";
import type { Link } from "../link";
import { explainOpenFailure } from "./errors";
import { refuseIfHeld } from "./owner";
import { deviceOf } from "./ports";
import type { LinkEnvironment } from "../environment";

const PARITY = { N: "none", E: "even", O: "odd" } as const;
const PRESENCE_CHECK_MS = 1000;

export async function openSerial(settings: SerialSettings, environment: LinkEnvironment): Promise<Link> {
  const { SerialPort } = await import("serialport");
  const path = await deviceOf(settings.path, environment.workspace);
  const [dataBits, parity, stopBits] = (settings.framing ?? "8N1").toUpperCase();
  const xonxoff = settings.flowControl === "xonxoff";
  await refuseIfHeld(path);

  // A port object keeps what is written while it is closed and sends it on reopening, so each is opened only once.
  const port = new SerialPort({
    path,
    baudRate: settings.baudRate ?? DEFAULT_BAUD_RATE,
    dataBits: dataBits === "7" ? 7 : 8,
    parity: PARITY[parity as keyof typeof PARITY],
    stopBits: stopBits === "2" ? 2 : 1,
    rtscts: settings.flowControl === "rtscts",
    xon: xonxoff,
    xoff: xonxoff,
    // On Windows this keeps DTR low from the start, which spares boards that reset on it.
    hupcl: settings.dtr !== false,
    autoOpen: false,
  });
  try {
    await promisify(port.open.bind(port))();
  } catch (error) {
    throw await explainOpenFailure(path, error);
  }

  const link = new ByteLink(
    {
      address: settings.path,
      carriesBinary: dataBits === "8" && !xonxoff,
      send: (bytes) => port.write(bytes),
      release: () => {
        clearInterval(presence);
        return new Promise((done) => port.close(() => done()));
      },
    },
    settings,
  );
  const unplugged = (): void => void link.end(t("{0} was unplugged. Check the cable and the board's power.", path));
  // An unplugged adapter may never raise `close`, but asking it for its speed fails.
  const binding = port.port as { getBaudRate(): Promise<unknown> };
  const presence = setInterval(() => {
    if (process.platform === "linux") binding.getBaudRate().catch(unplugged);
  }, PRESENCE_CHECK_MS).unref();
  port.on("data", (bytes: Buffer) => link.receive(bytes));
  port.on("close", unplugged).on("error", unplugged);

  // Linux and macOS assert both lines on opening. On Windows RTS opens low, and a board that heeds it sends nothing.
  if (settings.dtr !== undefined || settings.rts !== undefined || process.platform === "win32") {
    // Ptys and some adapters have no modem lines, and work all the same.
    await new Promise((done) => port.set({ dtr: settings.dtr ?? true, rts: settings.rts ?? true }, done));
  }
  return link;
}
