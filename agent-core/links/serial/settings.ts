import * as z from "zod";
import { uartFields } from "../uart-settings";

export const serialSettings = z.strictObject({
  link: z.literal("serial").describe("The board's console is on a serial port."),
  path: z.string().min(1).describe("The port, such as /dev/serial/by-id/… or COM3."),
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
