import * as z from "zod";
import { t } from "../../locale";

export const adbSettings = z.strictObject({
  link: z.literal("adb").describe("The board runs adbd, and is reached through your adb server."),
  serial: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("The device, as `adb devices -l` lists it: its serial number, or its usb:1-2. Default: the only one."),
  server: z
    .string()
    .regex(/^(\[[\da-fA-F:.]+\]|[\w.-]+):\d{1,5}$/, { error: () => t("An adb server is written as host:port") })
    .optional()
    .describe("The adb server, as host:port. Default: the one that `adb` uses, usually 127.0.0.1:5037."),
});

export type AdbSettings = z.infer<typeof adbSettings>;
