import * as z from "zod";
import { t } from "../locale";
import { fitsWildcard } from "../wildcard";
import { shellSchema } from "./prompt/dialect-schema";

const prompt = z
  .string()
  .regex(/[^\s*]/, { error: () => t("A prompt needs some fixed text") })
  .max(100)
  .optional();

/** The settings of what runs on a console, whichever link leads there. */
export const consoleFields = {
  user: z.string().min(1).optional().describe('The login. Default: "root".'),
  passwordEnv: z.string().optional().describe("The environment variable that holds the password."),
  loginPrompt: prompt.describe('How the prompt for the user ends, if not as "login:" or "Username:". * is any text.'),
  passwordPrompt: prompt.describe('How the prompt for the password ends, if not as "Password:". * is any text.'),
  wakeWithEnter: z
    .boolean()
    .optional()
    .describe(
      "Press Enter on a console that echoes keys but shows no prompt. It would answer an unseen question. Default: false.",
    ),
  shell: shellSchema.optional(),
  autobootKey: z.string().min(1).optional().describe('What stops U-Boot\'s countdown. Default: " ".'),
};

export type ConsoleSettings = z.infer<z.ZodObject<typeof consoleFields>>;

/** Whether the line ends as a setting says. Case, width and a closing colon that was left out make no difference. */
export function fitsPrompt(line: string, setting: string | undefined): boolean {
  if (setting === undefined) return false;
  const [shown = "", wanted] = [line, setting].map((text) => text.normalize("NFKC").trim().toLowerCase());
  // "password:" must not take in "New password:".
  const start = /\b(last|new|current|retype)\b/.test(shown) ? "" : "*";
  return [shown, shown.replace(/ ?[:>]$/, "")].some((text) => fitsWildcard(text, start + wanted));
}
