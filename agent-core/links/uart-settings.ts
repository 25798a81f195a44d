import * as z from "zod";

export const DEFAULT_BAUD_RATE = 115200;

/** What every link to a UART has. */
export const uartFields = {
  baudRate: z.int().positive().optional().describe("The UART's speed. Default: 115200."),
  lineEnding: z.enum(["cr", "lf", "crlf"]).optional().describe('What the Enter key sends. Default: "cr".'),
  pacing: z
    .strictObject({
      bytes: z.int().positive().describe("How many bytes are sent at once."),
      ms: z.int().positive().max(1000).describe("The pause after them, in milliseconds."),
    })
    .optional()
    .describe("Types slowly, for a UART that loses input. Default: full speed until bytes are seen to be lost."),
};

export type UartSettings = z.infer<z.ZodObject<typeof uartFields>>;
