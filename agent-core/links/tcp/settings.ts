import * as z from "zod";
import { serialSettings } from "../serial/settings";
import { uartFields } from "../uart-settings";

const { framing, flowControl, dtr, rts } = serialSettings.shape;

export const tcpSettings = z.strictObject({
  link: z.literal("tcp").describe("The board's console is on a console server such as ser2net, or it runs telnetd."),
  host: z.string().min(1).describe("The console server, or the board."),
  port: z.int().min(1).max(65535).describe("The TCP port of this board's console."),
  protocol: z
    .enum(["raw", "telnet", "rfc2217"])
    .optional()
    .describe(
      '"rfc2217" is telnet with a server that must take the UART\'s settings. Default: "telnet" on port 23 or if the server opens with a telnet option, else "raw".',
    ),
  framing: framing.describe('Data bits, parity and stop bits, such as "7E1". Needs RFC 2217. Default: the server\'s.'),
  flowControl: flowControl.describe("Flow control. Needs RFC 2217. Default: the server's."),
  dtr: dtr.describe("Whether DTR is asserted. Needs RFC 2217. Default: the server's."),
  rts: rts.describe("Whether RTS is asserted. Needs RFC 2217. Default: the server's."),
  ...uartFields,
});

export type TcpSettings = z.infer<typeof tcpSettings>;
