import * as z from "zod";
import { t } from "../locale";

// A placeholder would be compared as it stands, and "lacks" would then always hold.
const literal = z
  .string()
  .min(1)
  .refine((text) => !/\{\{ *[\w-]+ *\}\}/.test(text), {
    error: () => t("An expectation cannot use an argument. Write the text itself"),
  });

const texts = z.union([literal, z.array(literal).min(1)]);

function isPattern(text: string): boolean {
  try {
    return new RegExp(text, "m") instanceof RegExp;
  } catch {
    return false;
  }
}

export const expectSchema = z
  .strictObject({
    exitCode: z.int().min(0).max(255).optional().describe("The exit status that the step must have. Default: 0."),
    contains: texts.optional().describe("Text that the output must have, or a list of them."),
    lacks: texts.optional().describe("Text that the output must not have, or a list of them."),
    matches: literal
      .refine(isPattern, { error: () => t("This is not a regular expression") })
      .optional()
      .describe("A regular expression that the output must match. ^ and $ fit each line."),
    above: z.number().optional().describe("The number must be greater than this."),
    below: z.number().optional().describe("The number must be less than this."),
    number: z
      .string()
      .min(1)
      .optional()
      .describe("The label or row of the number to compare. Default: the first number, or every row of a table."),
    column: z.string().min(1).optional().describe("The column of a table to compare. Default: its main measure."),
    withinSeconds: z
      .number()
      .positive()
      .max(86_400)
      .optional()
      .describe("The step must be over in this time. After a reboot, the board must be back."),
  })
  .refine(({ above = -Infinity, below = Infinity }) => above < below, {
    error: () => t('No number is both "above" and "below" these'),
  })
  .refine(({ number, column, above, below }) => (number ?? column) === undefined || (above ?? below) !== undefined, {
    error: () => t('"number" and "column" need "above" or "below"'),
  });

export type Expectation = z.infer<typeof expectSchema>;
