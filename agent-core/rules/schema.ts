import * as z from "zod";
import { t } from "../locale";
import { commandSchema, ruleActions } from "./action-schema";
import { formsSchema } from "./form-schema";
import { commandParts, conditionSchema, placeholderName, probesSchema, textSchema as text } from "./probe-schema";
import { readActions } from "./reads-schema";
import { argumentWords, ruleWords } from "./word-schema";

export const RULES_VERSION = 1;

const anyArgument = {
  title: text.optional().describe("What the card calls this argument."),
  optional: z.boolean().optional().describe("The rule runs without it, and its placeholder then gives no word."),
  unless: placeholderName.optional().describe("It is required only while this other argument is not given."),
  ...argumentWords,
};

const words = {
  default: z.string().optional().describe("Used when the request gives no value."),
  maxLength: z.int().min(1).optional().describe("The most characters allowed. Never more than 1,024."),
  source: z
    .enum(["services", "processes", "interfaces", "leds", "modules", "containers", "packages"])
    .optional()
    .describe("What the value names. The chat completes it from the connected board."),
};

const deviceKindSchema = z.enum(["block", "mtd", "serial", "input", "video", "media", "spi", "rtc"]);

export const argumentSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("integer").describe("A whole number, in decimal or as 0x…."),
    min: z.int().optional().describe("The lowest value allowed. Default: 0."),
    hex: z.boolean().optional().describe("Written as 0x… in the command. U-Boot reads most numbers as hexadecimal."),
    max: z.int().optional().describe("The highest value allowed."),
    percentOf: z
      .string()
      .optional()
      .describe("Another argument. A percentage in a request is that share of its value."),
    default: z
      .union([z.int(), z.literal("now")])
      .optional()
      .describe('Used when the request gives no value. "now" is the clock of this computer, in seconds since 1970.'),
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("duration").describe("A span of time, such as 30s, 10m, 2h or 1d."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("ip").describe("An IPv4 or IPv6 address."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("cidr").describe("An address, with or without a prefix, such as 192.168.7.2/24."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({ type: z.literal("mac").describe("A MAC address."), default: words.default, ...anyArgument }),
  z.strictObject({
    type: z.literal("hex").describe("A number that is hexadecimal with or without 0x. The command gets it with."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("size").describe("A number of bytes, such as 512, 4K or 64M."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("url").describe("An http, https, ftp or tftp address, with no password in it."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("flag").describe('Said or not said. Its value is "true".'),
    option: z
      .string()
      .regex(/^[\w=,.+-]+$/)
      .optional()
      .describe("The word that its placeholder gives when it is said, such as -r."),
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("secret").describe("A password. It is masked on the card, and reaches no journal, log or model."),
    minLength: z.int().min(1).optional().describe("The fewest characters allowed."),
    maxLength: words.maxLength,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("device").describe("A device from the board's own list. The command gets its path in /dev."),
    filesystem: z
      .boolean()
      .optional()
      .describe('The command is for a filesystem, so "the SD card" means its one partition.'),
    kind: deviceKindSchema.describe("Which list the device must be in."),
    overwrites: z
      .boolean()
      .optional()
      .describe("The command destroys what the device holds, so one that is in use is refused."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("enum").describe("One of a fixed list of values."),
    values: z.array(z.string().min(1)).min(1).describe("The values allowed."),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("name").describe("A name with no slash, other than . and .."),
    ...words,
    ...anyArgument,
  }),
  z.strictObject({ type: z.literal("text").describe("Any text, as one word."), ...words, ...anyArgument }),
  z.strictObject({
    type: z.literal("words").describe('For "program": words as a shell would part them. They may begin with -.'),
    default: words.default,
    ...anyArgument,
  }),
  z.strictObject({
    type: z.literal("path").describe("A path on the board, which must be inside an allowed folder."),
    default: words.default,
    access: z
      .enum(["read", "write"])
      .optional()
      .describe('What the command does to the path. Default: "read" in a read rule, else "write".'),
    recursive: z
      .boolean()
      .optional()
      .describe("The command goes through all that is below the path. It must use find with {{name:skip}}."),
    glob: z
      .boolean()
      .optional()
      .describe("* and ? are expanded on the board. Each match passes the gates, and becomes a word of the command."),
    ...anyArgument,
  }),
]);

const variant = z.strictObject({
  when: conditionSchema.describe("All of these must hold."),
  command: commandSchema,
  ...commandParts,
});

const id = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u, {
    error: () => t("An id has only letters, digits, dots, hyphens and underscores"),
  })
  .max(100)
  .describe("Names the rule. The id of a built-in rule or one of yours replaces that rule.");

export const riskSchema = z.enum(["read", "change", "destructive"]);

export const ruleSchema = z.strictObject({
  id,
  title: text.optional().describe("What the card says that the rule does."),
  description: text.optional().describe("A longer note, for people."),
  ...ruleWords,
  args: z.record(placeholderName, argumentSchema).optional().describe("The rule's arguments, by name."),
  probes: probesSchema.optional(),
  ...ruleActions,
  ...readActions,
  ...commandParts,
  variants: z.array(variant).optional().describe("Other commands for other boards. The first that fits is used."),
  forms: formsSchema.optional(),
  risk: riskSchema.optional().describe('What the command can do to the board. Default: "change".'),
  shell: z.string().optional().describe('The shell that the command is for. Default: "posix".'),
  timeoutSeconds: z.number().positive().max(86_400).optional().describe("When to stop the command. Default: 30."),
  needsRoot: z.boolean().optional().describe('Run through sudo on a board that sets "become".'),
  reboots: z.boolean().optional().describe("The command restarts the board: wait for it to come back."),
  stopsInUBoot: z.boolean().optional().describe('With "reboots": stop U-Boot\'s countdown, and stay at its prompt.'),
  streams: z.boolean().optional().describe("The command runs until it is stopped, with no time-out."),
  stopsAfter: placeholderName
    .optional()
    .describe('With "streams": the argument that says after how long, or how many seconds, to stop it.'),
  makes: placeholderName
    .optional()
    .describe("The path argument that names a file made for a person to look at. It is offered for download."),
  changesNetwork: z
    .union([placeholderName, z.literal(true)])
    .optional()
    .describe(
      "The argument or probe that names the interface it changes, or true for routes and firewalls. The card warns if that carries the link.",
    ),
  table: z
    .enum(["disk", "memory", "processes", "addresses", "ports", "temperature"])
    .optional()
    .describe("What the output lists, so that it can be shown as a table."),
  test: z
    .boolean()
    .optional()
    .describe('With "steps": the routine is a test, for the Test Explorer and boardsay test.'),
  enabled: z.boolean().optional().describe("false switches off the rule with this id."),
});

/** Changes a rule of an earlier layer: lists of words grow, and other fields are replaced. */
export const amendmentSchema = ruleSchema.partial().extend({
  id,
  extend: z.literal(true).optional().describe("Add to the rule with this id in place of replacing it."),
});

export const ruleFileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(RULES_VERSION).optional().describe("The version of this file's format."),
  rules: z.array(z.union([ruleSchema, amendmentSchema])).describe("The rules of this pack."),
});

export type Risk = z.infer<typeof riskSchema>;
export type DeviceKind = z.infer<typeof deviceKindSchema>;
export type Argument = z.infer<typeof argumentSchema> & { default?: string | number };
export type CommandText = z.infer<typeof commandSchema>;
export type Variant = z.infer<typeof variant>;
export type RuleDefinition = z.infer<typeof ruleSchema>;
export type Amendment = z.infer<typeof amendmentSchema>;
