import * as z from "zod";
import { commandSchema } from "./action-schema";

export const textSchema = z.union([
  z.string(),
  z.strictObject({ en: z.string().describe("In English."), zh: z.string().optional().describe("In Chinese.") }),
]);

export const placeholderName = z.string().regex(/^[A-Za-z_][\w-]*$/);

const filled = z.string().min(1);

const of = z.array(placeholderName).optional().describe("The arguments or probes whose values it is given, in order.");

const failure = {
  else: textSchema.optional().describe("What to say otherwise. {{name}} stands for an argument."),
  exitCode: z.int().min(1).max(255).optional().describe("The exit status that goes with that. Default: 1."),
};

export const conditionSchema = z.strictObject({
  init: z
    .enum(["systemd", "procd", "openrc", "sysv"])
    .optional()
    .describe('The board\'s init system. "sysv" is any but systemd and procd, so put "openrc" before it.'),
  programs: z
    .array(filled)
    .optional()
    .describe("Programs that the board must have. For a firmware, commands that its help lists."),
  files: z
    .array(z.string().startsWith("/"))
    .optional()
    .describe("Paths that must exist on the board. They may hold * and {{name}}."),
  works: z.array(filled).optional().describe("Commands that change nothing, and must exit with 0 on the board."),
  found: z.array(placeholderName).optional().describe("Probes that must find something."),
  given: z.array(z.string()).optional().describe("Optional arguments that the request must give."),
  is: z.record(placeholderName, z.string()).optional().describe("The values that arguments or probes must have."),
});

const probeSchema = z.strictObject({
  command: commandSchema.optional().describe("A command that changes nothing. The first line it prints is the value."),
  lookup: filled.optional().describe('One of Boardsay\'s own lookups, in place of "command".'),
  of,
  many: z.boolean().optional().describe("Each line that the command prints is a value, and becomes a word."),
  join: z.string().optional().describe("Makes one word of several values, with this between them."),
  guess: filled.optional().describe("Shell text that stands for the value until the board has been asked."),
  ...failure,
});

export const probesSchema = z
  .record(placeholderName, probeSchema)
  .describe("What to find out on the board before the card is shown. {{name}} stands for what was found.");

const seconds = z.number().positive().max(600).optional();

const verifySchema = z.strictObject({
  command: commandSchema.optional().describe("A command that changes nothing, and exits with 0 if all is well."),
  look: filled.optional().describe('One of Boardsay\'s own looks, in place of "command".'),
  of,
  prints: z.string().optional().describe("What the command must also print. {{name}} stands for an argument."),
  afterSeconds: seconds.describe("Wait this long first, for something that may fail late."),
  withinSeconds: seconds.describe("Try again for this long, for something that takes a while."),
  else: failure.else,
});

const requirementSchema = conditionSchema.extend(failure);

/** What goes with a command. A variant has the rule's, unless it states its own. */
export const commandParts = {
  requires: z
    .array(requirementSchema)
    .optional()
    .describe('What the command needs, each written like a variant\'s "when". If one does not hold, nothing runs.'),
  parser: filled.optional().describe('The parser that reads the output on this computer, or "none".'),
  verify: z
    .union([verifySchema, z.literal(false)])
    .optional()
    .describe("A look at the board afterwards. If it finds that the command had no effect, the step fails."),
};

export type Condition = z.infer<typeof conditionSchema>;
export type Requirement = z.infer<typeof requirementSchema>;
export type ProbeDefinition = z.infer<typeof probeSchema>;
export type Verify = z.infer<typeof verifySchema>;
