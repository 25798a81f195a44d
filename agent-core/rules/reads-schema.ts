import * as z from "zod";
import { commandSchema } from "./action-schema";
import { conditionSchema, placeholderName, textSchema } from "./probe-schema";

const filled = z.string().min(1);
const values = z.record(z.string(), z.union([z.string(), z.int()]));
const without = z.array(placeholderName).optional().describe("Optional arguments that the request must not give.");

const cellTest = z.union([
  z.string(),
  z.strictObject({
    above: z.number().optional().describe("The number must be more than this."),
    below: z.number().optional().describe("The number must be less than this."),
    matches: filled.optional().describe("A regular expression that the cell must match."),
    lacks: filled.optional().describe("A regular expression that the cell must not match."),
  }),
]);

const match = z.strictObject({
  read: placeholderName.describe("The read to look at."),
  line: filled.optional().describe("A regular expression for a line of its output. Each (?<name>…) gives a value."),
  row: z.record(z.string(), cellTest).optional().describe("Tests for a row of its table. Each cell gives a value."),
  exitCodes: z.array(z.int()).optional().describe("The read must have ended with one of these."),
  none: z.literal(true).optional().describe("Holds if there is no such line or row."),
});

const matches = z.union([match, z.array(match).min(1).max(8)]);

const read = z.strictObject({
  rule: filled.optional().describe("The id of a read rule to run."),
  args: values.optional().describe('Its arguments. {{name}} stands for an argument, or for a value from "after".'),
  command: commandSchema.optional().describe('A command that changes nothing, in place of "rule".'),
  variants: z
    .array(
      z.strictObject({
        when: conditionSchema.meta({ brief: true }),
        command: commandSchema.meta({ description: undefined }),
      }),
    )
    .optional()
    .describe("Other commands for other boards, as in a rule."),
  parser: filled.optional().describe("The parser that makes a table of the command's output."),
  needsRoot: z.boolean().optional().describe('Run the command through sudo on a board that sets "become".'),
  timeoutSeconds: z.number().positive().max(600).optional().describe("When to stop the command. Default: 30."),
  exitCodes: z.array(z.int()).optional().describe("The exit statuses with which it has answered. Default: 0 alone."),
  when: conditionSchema
    .extend({ without })
    .optional()
    .meta({ brief: true })
    .describe(
      'It is made only where this holds. Written like a variant\'s "when", with "without" as the opposite of "given".',
    ),
  after: matches
    .optional()
    .meta({ brief: true })
    .describe('It is made only if earlier reads show this, and gets their values. Written like a finding\'s "when".'),
});

const snapshotRead = read.extend({
  columns: z.array(filled).optional(),
  keep: filled.optional(),
  drop: filled.optional(),
  ordered: z.boolean().optional(),
});

const severity = z.enum(["problem", "warning", "unknown", "ok"]);

const finding = z.strictObject({
  id: filled.describe("Names the cause, for scripts."),
  severity: severity.optional().describe('Default: "problem".'),
  given: conditionSchema.shape.given,
  without,
  when: matches.describe("All of these must hold. A later one can use the values of an earlier one as {{name}}."),
  message: textSchema.describe("One sentence. {{name}} stands for a value, and {{name:size}} for bytes as KB or MB."),
  suggest: z
    .strictObject({ rule: filled.describe("Its id."), args: values.optional().describe("Its arguments.") })
    .optional()
    .describe("The rule to offer as the next step."),
});

const check = z.strictObject({
  id: filled.describe('The id of its finding where that is "ok" or "unknown".'),
  title: textSchema.describe('What is checked, such as "Free space".'),
  quick: z.boolean().optional().describe("Rules that include this diagnosis make this check."),
  unless: z
    .array(filled)
    .optional()
    .describe("Earlier checks or findings. If one has found a fault, this is left out."),
  findings: z.array(finding).min(1).describe("The causes to tell apart. The first that holds is reported."),
});

const offer = z.strictObject({
  error: filled
    .optional()
    .describe("A regular expression for a pasted or printed error. Each (?<name>…) gives an argument."),
  failed: z
    .array(filled)
    .optional()
    .describe("Rules whose failure offers it. Arguments of the same name are passed on."),
  args: values.optional().describe("More arguments."),
});

const include = z.array(filled).optional().describe("Diagnoses whose quick checks are made too, by id.");
const readsOf = <T extends z.ZodType>(one: T): z.ZodOptional<z.ZodRecord<z.ZodString, T>> =>
  z.record(placeholderName, one).optional();

/** The actions that make several reads under one confirmation. */
export const readActions = {
  diagnose: z
    .strictObject({
      include,
      reads: readsOf(read).describe("What to read, by name and in order."),
      checks: z.array(check).max(200).optional().describe("What to conclude from the reads."),
      offers: z.array(offer).optional().describe("When to offer this diagnosis."),
    })
    .optional()
    .describe("Makes the rule a diagnosis: it makes several reads, and draws findings from them."),
  snapshot: z
    .strictObject({
      do: z
        .enum(["take", "compare", "compare-boards", "list"])
        .describe('What to do. The arguments "name" and "other" name snapshots.'),
      include: z.array(filled).optional().describe("Rules whose reads are made too, by id."),
      reads: readsOf(snapshotRead)
        .meta({ brief: true })
        .describe(
          'One for each section, written as in a diagnosis. "columns", "keep", "drop" and "ordered" choose its lines.',
        ),
    })
    .optional()
    .describe("Takes, compares or lists snapshots of what describes a board."),
  report: z
    .strictObject({
      include: z
        .array(filled)
        .optional()
        .describe("The diagnoses and the snapshot rule whose results it holds, by id."),
      reads: readsOf(read).meta({ brief: true }).describe("One for each log, written as in a diagnosis."),
    })
    .optional()
    .describe("Saves a bug report as an archive in the workspace."),
};

export type Match = z.infer<typeof match>;
export type CellTest = z.infer<typeof cellTest>;
export type Read = z.infer<typeof read>;
export type SnapshotRead = z.infer<typeof snapshotRead>;
export type Severity = z.infer<typeof severity>;
export type FindingDefinition = z.infer<typeof finding>;
export type Check = z.infer<typeof check>;
export type Offer = z.infer<typeof offer>;
