import * as z from "zod";
import { expectSchema } from "./expect-schema";
import { programActions } from "./program-schema";

const filled = z.string().min(1);

export const commandSchema = z
  .union([z.string().min(1), z.array(z.string()).min(1)])
  .describe("The command, or its lines. {{name}} stands for an argument, and is quoted for you.");

const routineStep = z.strictObject({
  rule: z.string().min(1).describe("The id of the rule to run."),
  args: z
    .record(z.string(), z.union([z.string(), z.int()]))
    .optional()
    .describe("Its arguments. {{name}} stands for an argument of the routine."),
  board: z.string().min(1).optional().describe("The board or group for this step. Default: that of the request."),
  typed: z
    .string()
    .min(1)
    .optional()
    .describe("A typed command that fits one of the rule's forms, in place of its own."),
  expect: expectSchema.optional().describe("What must come of this step. If it does not, the step has failed."),
});

/** What a rule does. It states exactly one of these. */
export const ruleActions = {
  command: commandSchema.optional(),
  upload: z
    .strictObject({
      from: filled.describe("The file on this computer, inside the workspace."),
      to: filled.describe("The file or folder on the board."),
    })
    .optional()
    .describe("Puts a file on the board. {{name}} stands for an argument."),
  download: z
    .strictObject({
      from: filled.describe("The file on the board."),
      to: filled.optional().describe('The file or folder on this computer. Default: "downloads/".'),
    })
    .optional()
    .describe("Fetches a file from the board. {{name}} stands for an argument."),
  edit: filled.optional().describe("A file on the board to open in the editor. Saving it is confirmed separately."),
  task: filled
    .optional()
    .describe('The name of one of the "tasks" in project.json, which runs where the workspace is.'),
  power: z
    .literal("cycle")
    .optional()
    .describe('Runs the board\'s "power" command on this computer, and waits for the boot.'),
  wait: z
    .strictObject({
      file: filled.optional().describe("A log on the board."),
      text: filled.optional().describe("What a line must hold, of those written since the step before began."),
      seconds: z.number().positive().max(3600).optional().describe("A plain pause, in place of a file and a text."),
    })
    .optional()
    .describe("Waits for a line in a log, or for some seconds."),
  ...programActions,
  steps: z
    .array(routineStep)
    .min(1)
    .max(100)
    .optional()
    .describe("Makes the rule a routine: these rules run in order, up to the first failure."),
};
