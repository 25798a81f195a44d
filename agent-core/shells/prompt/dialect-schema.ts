import * as z from "zod";

const pattern = z.string().min(1).max(100);

/** A shell that only has a prompt, as data. In its patterns, * stands for any text. */
const dialectSchema = z.strictObject({
  name: z.string().min(1).describe('Rules with this "shell" apply. A built-in name starts from that shell\'s values.'),
  prompt: pattern.optional().describe('The prompt, without its colours. * stands for any text. Default: "*>".'),
  longestLine: z.int().min(8).max(4096).optional().describe("The most characters that a line takes. Default: 63."),
  mostWords: z.int().min(1).optional().describe("The most words that a command takes. Default: 8."),
  quotes: z
    .enum(["none", "single", "double"])
    .optional()
    .describe('The quotes that keep a value with spaces together. Default: "none".'),
  interrupts: z.boolean().optional().describe("Ctrl-C drops the line, and may stop a command. Default: false."),
  statusCommand: z.string().min(1).optional().describe("A command that prints the last command's status."),
  failures: z.array(pattern).optional().describe("Lines of output that mean that the command failed."),
  logs: z.array(pattern).optional().describe("Lines that the firmware prints by itself, and are no output."),
  banner: pattern.optional().describe("A line that the firmware prints when it starts."),
});

export const BUILT_IN_SHELLS = ["posix", "uboot", "zephyr", "nuttx", "rt-thread", "esp-idf", "micropython"] as const;

export const shellSchema = z
  .union([z.enum(BUILT_IN_SHELLS), dialectSchema])
  .describe("What runs on the console. Default: Linux or U-Boot, whichever is found.");

export type ShellSetting = z.infer<typeof shellSchema> | undefined;

/** The settings give wildcards. A built-in shell may need more than those can say. */
export type Pattern = string | RegExp;

export interface Dialect extends Required<
  Omit<z.infer<typeof dialectSchema>, "statusCommand" | "banner" | "failures" | "logs">
> {
  statusCommand?: string;
  failures: Pattern[];
  logs: Pattern[];
  banner?: Pattern;
  /** A command that prints the banner too. */
  bannerCommand?: string;
  /** Commands that, on their own, only list their subcommands. */
  menus?: string[];
  /** Its line editor may be linenoise, which asks where the cursor is, and takes quick keys for pasted text. */
  linenoise?: boolean;
}
