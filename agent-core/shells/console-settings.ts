import * as z from "zod";
import { shellSchema } from "./prompt/dialect-schema";

/** The settings of what runs on a console, whichever link leads there. */
export const consoleFields = {
  user: z.string().min(1).optional().describe('The login. Default: "root".'),
  passwordEnv: z.string().optional().describe("The environment variable that holds the password."),
  shell: shellSchema.optional(),
  autobootKey: z.string().min(1).optional().describe('What stops U-Boot\'s countdown. Default: " ".'),
};

export type ConsoleSettings = z.infer<z.ZodObject<typeof consoleFields>>;
