import * as z from "zod";

export const LONGEST_PHRASE = 200;

const phrase = z.string().trim().min(1).max(LONGEST_PHRASE);

const example = z.union([
  phrase,
  z.strictObject({
    text: phrase.describe("The request."),
    args: z
      .record(z.string(), z.union([z.string(), z.int()]))
      .optional()
      .describe("The arguments that the request must give."),
  }),
]);

/** The fields of a rule that decide which requests it wins. */
export const ruleWords = {
  keywords: z
    .array(phrase)
    .min(1)
    .describe("Words and phrases that point to this rule, in any language. {name} in one stands for that argument."),
  examples: z
    .array(example)
    .optional()
    .describe(
      "Requests that this rule must win. They teach it, also in another word order or with other values, and are its tests.",
    ),
  counterExamples: z.array(phrase).optional().describe("Requests that this rule must not win."),
  filterBy: z
    .enum(["names", "words"])
    .optional()
    .describe(
      'For a read that prints many lines: a spare name in the request, as in "dmesg imx219", keeps only the lines that hold it. With "words", so does a thing such as usb.',
    ),
  priority: z.int().optional().describe("Settles a near tie: the rule with the higher priority wins. Default: 0."),
};

/** The fields of an argument that help to find it in a request. */
export const argumentWords = {
  markers: z.array(phrase).optional().describe("Words that stand next to this argument in a request."),
  words: z
    .record(z.string(), z.array(phrase))
    .optional()
    .describe('Other ways to say a value, by value: { "1": ["high", "高"] }.'),
};
