import * as z from "zod";

const notation = z.string().trim().min(1).max(1000);

export const formsSchema = z
  .array(
    z.union([
      notation.describe('A command that runs as it is typed, such as "tail [-q] [-n {{lines}}] {{path}}...".'),
      z.strictObject({
        alias: notation.describe('A command that runs the rule\'s own action, such as "less {{path}}".'),
      }),
    ]),
  )
  .max(100)
  .describe("The shell commands that this rule accepts when they are typed.");

export type FormText = z.infer<typeof formsSchema>[number];
