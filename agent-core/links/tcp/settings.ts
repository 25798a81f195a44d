import * as z from "zod";
import { uartFields } from "../uart-settings";

export const tcpSettings = z.strictObject({
  link: z.literal("tcp").describe("The board's console is on a console server, such as ser2net."),
  host: z.string().min(1).describe("The console server."),
  port: z.int().min(1).max(65535).describe("The TCP port of this board's console."),
  protocol: z
    .enum(["raw", "telnet"])
    .optional()
    .describe('"telnet" includes RFC 2217. Default: "telnet" if the server opens with a telnet option, else "raw".'),
  ...uartFields,
});

export type TcpSettings = z.infer<typeof tcpSettings>;
