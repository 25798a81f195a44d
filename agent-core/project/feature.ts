import type * as z from "zod";

/** What a feature adds to project.json. The layers below it know it only through this. */
export interface Feature<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly settings: Shape;
  /** Who may state them: the user and any trusted project, or the user alone. */
  readonly statedBy: "trusted" | "user";
  /** The names of a kind that its settings can refer to without defining them. */
  readonly builtInNames?: Record<string, string[]>;
  /** What the editor offers in place of an empty value of a schema, by label. */
  readonly snippets?: [z.ZodType, Record<string, object>][];
}
