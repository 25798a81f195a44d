import { Cron } from "croner";
import * as z from "zod";
import { t } from "../locale";
import { variableName } from "../model/settings";

const name = z.string().min(1);
const args = z
  .record(z.string(), z.union([z.string(), z.int()]))
  .optional()
  .describe("The rule's arguments.");

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

function isSchedule(text: string): boolean {
  // croner would take a date for a schedule too.
  return !text.includes(":") && Cron.validate(text).valid && new Cron(text).nextRun() !== null;
}

const pattern = name
  .max(500)
  .refine(isPattern, { error: () => t("Write a regular expression, with \\\\ before any of ( ) [ ] + * ?") });

const conditionSchema = z.strictObject({
  above: z.number().optional().describe("Bad when a number of the result is higher."),
  below: z.number().optional().describe("Bad when a number of the result is lower."),
  number: name
    .optional()
    .describe('Which number: a row such as "/data", a label, or "%". Default: each row of a table, else the first.'),
  column: name.optional().describe('A column of the table, such as "free". Sizes are in bytes.'),
  output: pattern.optional().describe("Bad when the output matches this regular expression."),
  notOutput: pattern.optional().describe("Bad when the output does not match this regular expression."),
  exitCode: z.int().optional().describe("Bad when the command exits with this status."),
  failed: z.boolean().optional().describe("Bad when the command fails. This is the condition where none is given."),
  unreachable: z.boolean().optional().describe("Bad when the board cannot be reached. Default: true."),
  rebooted: z.boolean().optional().describe("Bad when Linux has restarted, and no confirmed step asked for it."),
});

export const watchSchema = z.strictObject({
  id: name.max(100).describe("Names the watch."),
  board: name.optional().describe("The board or group. Default: the project's default board."),
  rule: name.describe("The id of a read rule, or of a diagnosis."),
  args,
  typed: name.optional().describe("The command as it was typed, where it fits one of the rule's forms."),
  schedule: name
    .refine(isSchedule, { error: () => t('Write a cron schedule, such as "*/5 * * * *" for every five minutes') })
    .describe("When to check, as cron writes it, in local time. A sixth field in front gives seconds."),
  when: conditionSchema.optional().describe("What counts as bad. Any one of these is enough."),
  notify: z.array(name).optional().describe('The notifiers to tell. Default: ["vscode"].'),
  repair: z
    .union([name, z.strictObject({ rule: name.describe("The id of a change rule."), args })])
    .optional()
    .describe("A change rule to run when the condition is met."),
  findings: z
    .union([name, z.strictObject({ rule: name.describe("The id of a diagnosis."), args })])
    .optional()
    .describe('A diagnosis, such as "diagnose.health", whose findings each alert carries. It needs no model.'),
  diagnose: z.boolean().optional().describe("Adds a diagnosis from the assistant's endpoint to each alert."),
  enabled: z.boolean().optional().describe("false pauses the watch."),
});

const urlEnv = variableName.describe("The environment variable that holds the webhook's URL.");
const secretEnv = variableName.optional().describe("The environment variable that holds the secret to sign with.");

export const notifierSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("vscode").describe("A notification in the editor.") }),
  z.strictObject({ kind: z.literal("webhook").describe("Posts the alert as JSON."), urlEnv }),
  z.strictObject({ kind: z.literal("slack").describe("A Slack incoming webhook."), urlEnv }),
  z.strictObject({ kind: z.literal("feishu").describe("A Feishu or Lark custom bot."), urlEnv, secretEnv }),
  z.strictObject({ kind: z.literal("dingtalk").describe("A DingTalk custom robot."), urlEnv, secretEnv }),
  z.strictObject({
    kind: z.literal("telegram").describe("A Telegram bot."),
    tokenEnv: variableName.describe("The environment variable that holds the bot's token."),
    chatId: z.union([name, z.int()]).describe("The chat to write to."),
    apiUrl: name.optional().describe('A Bot API server of your own. Default: "https://api.telegram.org".'),
  }),
]);

export type Condition = z.infer<typeof conditionSchema>;
export type WatchSettings = z.infer<typeof watchSchema>;
export type Notifier = z.infer<typeof notifierSchema>;
