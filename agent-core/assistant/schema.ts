import * as z from "zod";
import { t } from "../locale";
import { variableName } from "../model/settings";

const ASSISTANT_TOOLS = [
  "find_rules",
  "run_rule",
  "diagnose",
  "list_files",
  "read_file",
  "propose_edit",
  "fetch_page",
  "read_memory",
] as const;

const seconds = z.number().positive().max(3600).optional();

export const assistantSchema = z.strictObject({
  baseUrl: z
    .string()
    .regex(/^https?:\/\/[^\s/@]+(\/\S*)?$/i, {
      error: () => t("Write a URL with no password in it, such as http://127.0.0.1:1234/v1"),
    })
    .optional()
    .describe("An OpenAI-compatible endpoint. Without one, the model is one of the editor's own."),
  model: z.string().min(1).describe("The model's id."),
  apiKeyEnv: variableName.optional().describe("The environment variable that holds the API key."),
  temperature: z.number().min(0).max(2).optional().describe("Passed to the endpoint."),
  maxTokens: z.int().min(1).optional().describe("The most tokens in one reply."),
  maxRounds: z.int().min(1).max(100).optional().describe("The most model calls for one question. Default: 10."),
  outputCharacters: z.int().min(200).max(100_000).optional().describe("How much of an output is sent. Default: 2000."),
  contextCharacters: z
    .int()
    .min(2000)
    .optional()
    .describe("Old turns are dropped to keep a conversation within this. Default: 24000."),
  connectTimeoutSeconds: seconds.describe("How long to try to connect. Default: 15."),
  readTimeoutSeconds: seconds.describe("How long the endpoint may stay silent. Default: 180."),
  tools: z
    .strictObject(
      Object.fromEntries(ASSISTANT_TOOLS.map((name) => [name, z.boolean().optional().describe("Default: true.")])),
    )
    .optional()
    .describe("false switches off a tool."),
  allowedHosts: z
    .array(z.string().min(1))
    .optional()
    .describe("The hosts that pages may be fetched from. Default: []."),
});

export type AssistantSettings = z.infer<typeof assistantSchema>;

export const DEFAULT_OUTPUT_CHARACTERS = 2000;
