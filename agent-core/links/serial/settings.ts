import * as z from "zod";
import { uartFields } from "../uart-settings";

export const serialSettings = z.strictObject({
  link: z.literal("serial").describe("The board's console is on a serial port."),
  path: z
    .string()
    .min(1)
    .describe("The port, such as /dev/serial/by-id/…, COM3, or usb: and the adapter's serial number."),
  framing: z
    .string()
    .regex(/^[78][NEOneo][12]$/)
    .optional()
    .describe('Data bits, parity and stop bits, such as "7E1". Default: "8N1".'),
  flowControl: z.enum(["none", "rtscts", "xonxoff"]).optional().describe('Flow control. Default: "none".'),
  dtr: z.boolean().optional().describe("Whether DTR is asserted while the port is open. Default: true."),
  rts: z.boolean().optional().describe("Whether RTS is asserted while the port is open. Default: true."),
  ...uartFields,
});

export type SerialSettings = z.infer<typeof serialSettings>;

/** com3, COM3: and \\.\COM3 are all COM3. Any other path stays as it is. */
export function comPortName(path: string): string {
  return /^(?:\\\\\.\\|\/\/\.\/)?(com\d+):?$/i.exec(path.trim())?.[1]?.toUpperCase() ?? path;
}
