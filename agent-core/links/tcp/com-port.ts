import type { TcpSettings } from "./settings";

/** One setting of the UART, as RFC 2217 sends it. The server answers with the command plus 100, and what it has set. */
export interface ComPortRequest {
  setting: "baudRate" | "framing" | "flowControl" | "dtr" | "rts";
  command: number;
  value: Buffer;
}

const [BAUD_RATE, DATA_SIZE, PARITY, STOP_SIZE, CONTROL] = [1, 2, 3, 4, 5];
const FLOW = { none: 1, xonxoff: 2, rtscts: 3 };

/** What the settings leave out stays as the server has it. */
export function comPortRequests({ baudRate, framing, flowControl, dtr, rts }: TcpSettings): ComPortRequest[] {
  const requests: ComPortRequest[] = [];
  const ask = (setting: ComPortRequest["setting"], command: number, number: number, bytes = 1): void => {
    const value = Buffer.alloc(bytes);
    value.writeUIntBE(number, 0, bytes);
    requests.push({ setting, command, value });
  };
  if (baudRate) ask("baudRate", BAUD_RATE, Math.min(baudRate, 2 ** 32 - 1), 4);
  if (framing) {
    ask("framing", DATA_SIZE, Number(framing[0]));
    ask("framing", PARITY, "NOE".indexOf(framing[1]!.toUpperCase()) + 1);
    ask("framing", STOP_SIZE, Number(framing[2]));
  }
  if (flowControl) ask("flowControl", CONTROL, FLOW[flowControl]);
  if (dtr !== undefined) ask("dtr", CONTROL, dtr ? 8 : 9);
  if (rts !== undefined) ask("rts", CONTROL, rts ? 11 : 12);
  return requests;
}

/** The settings that the server has answered with another value, or not at all, which is how ser2net says no. */
export function refusedSettings(requests: ComPortRequest[], answers: Buffer[]): string[] {
  const left = [...answers];
  const refused = requests.filter(({ command, value }) => {
    // The three kinds of control share a command, and a server may leave one of them unanswered.
    const kind = (byte = 0): number => (command !== CONTROL || byte < 7 ? 0 : byte < 10 ? 1 : 2);
    const at = left.findIndex((answer) => answer[0] === command + 100 && kind(answer[1]) === kind(value[0]));
    const set = at < 0 ? undefined : left.splice(at, 1)[0]!.subarray(1);
    if (set?.length !== value.length) return true;
    // A divider gives a rate that is near enough.
    const [wanted, got] = [value.readUIntBE(0, value.length), set.readUIntBE(0, set.length)];
    return Math.abs(got - wanted) > (command === BAUD_RATE ? wanted * 0.03 : 0);
  });
  return [...new Set(refused.map(({ setting }) => setting))];
}
