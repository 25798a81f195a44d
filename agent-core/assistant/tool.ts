import * as z from "zod";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import type { Attempt } from "../request/attempt";
import type { Request } from "../request/request";
import type { Session } from "../request/session";
import type { ToolDescription } from "./model";

export interface Edit {
  /** From the workspace. */
  name: string;
  before: string;
  after: string;
}

export type RulesRequest = Extract<Request, { kind: "rules" }>;

/** What a tool may reach, and how it reaches the person. */
export interface ToolContext {
  session: Session;
  signal: AbortSignal;
  /** For a call that names none. Default: the current one. */
  board?: string;
  /** The most characters of one output. */
  most: number;
  /** Shows the steps, and runs them if they are confirmed. */
  carryOut: (request: RulesRequest) => Promise<Attempt>;
  approveEdit?: (edit: Edit) => Promise<boolean>;
}

export interface Tool extends ToolDescription {
  /** Gives text or JSON data. Throws with a message for the model. */
  call(input: unknown, context: ToolContext): Promise<string | object>;
}

export function toolNamed(tools: Tool[], name: string): Tool {
  const tool = tools.find((one) => one.name === name);
  if (!tool) throw boardsayError("assistant.unknown-tool", name, tools.map((one) => one.name).join(", "));
  return tool;
}

export function defineTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, context: ToolContext) => Promise<string | object> | string | object,
): Tool {
  const schema = z.strictObject(shape);
  return {
    name,
    description,
    get inputSchema() {
      const { properties = {}, required } = z.toJSONSchema(schema, { io: "input" });
      return { type: "object", properties, required } as Tool["inputSchema"];
    },
    async call(input, context) {
      // Models write null for what they mean to leave out.
      const given =
        typeof input === "object" ? Object.entries(input ?? {}).filter(([, value]) => value !== null) : undefined;
      const parsed = schema.safeParse(given ? Object.fromEntries(given) : input);
      if (!parsed.success) throw new Error(t("The arguments do not fit {0}: {1}", name, z.prettifyError(parsed.error)));
      return run(parsed.data, context);
    },
  };
}
