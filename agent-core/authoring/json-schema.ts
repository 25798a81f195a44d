import * as z from "zod";
import { boardSchema } from "../model/settings";
import type { Feature } from "../project/feature";
import { settingsSchema } from "../project/settings-file";
import { amendmentSchema, argumentSchema, ruleFileSchema, ruleSchema } from "../rules/schema";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

const rule = {
  id: "${1:app.log}",
  keywords: ["${2:app log}"],
  command: "${3:tail /data/app.log}",
  risk: "${4|read,change,destructive|}",
};

/** What the editor offers in place of an empty value. A string that starts with ^ is put in without quotes. */
const snippets = new Map<unknown, Record<string, object>>([
  [ruleFileSchema, { "A pack of rules": { version: 1, rules: [rule] } }],
  [
    ruleSchema,
    {
      "A rule": rule,
      "A rule with an argument": {
        ...rule,
        args: { lines: { type: "integer", default: 50 } },
        command: "${3:tail -n {{lines\\}\\} /data/app.log}",
      },
      "A diagnosis": {
        ...{ id: "${1:diagnose.app}", keywords: ["$2"], risk: "read" },
        diagnose: {
          reads: { log: { command: "${3:tail -n 50 /data/app.log}" } },
          checks: [
            {
              id: "${4:app.log}",
              title: "$5",
              findings: [{ id: "$6", when: { read: "log", line: "$7" }, message: "$8" }],
            },
          ],
        },
      },
      "A routine": { id: "${1:deploy}", keywords: ["$1"], steps: [{ rule: "$2" }] },
    },
  ],
  [
    amendmentSchema,
    {
      "Extend a rule": { id: "$1", extend: true, examples: ["$2"] },
      "Switch a rule off": { id: "$1", enabled: false },
    },
  ],
  [
    argumentSchema,
    {
      "A number": { type: "integer", min: "^${1:1}", max: "^${2:100}" },
      "One of a list": { type: "enum", values: ["${1:on}", "${2:off}"] },
      "A name": { type: "name" },
      "Any text": { type: "text" },
      "A path": { type: "path" },
    },
  ],
  [
    boardSchema,
    {
      SSH: { link: "ssh", host: "${1:192.168.7.2}", user: "${2:root}" },
      Serial: { link: "serial", path: "${1:/dev/ttyUSB0}", baudRate: "^${2:115200}" },
      adb: { link: "adb", serial: "${1:0123456789ABCDEF}" },
      "Console server": { link: "tcp", host: "${1:lab}", port: "^${2:7001}" },
    },
  ],
]);

/** Descriptions end in "Default: …", and where that is plain JSON it is the field's default. */
function defaultIn(description = ""): unknown {
  const stated = /Default: ("[^"]*"|\[.*\]|\d+|true|false)\.$/.exec(description)?.[1];
  return stated && JSON.parse(stated);
}

/**
 * The schemas that give the editor its completions and hovers. They forbid no field and require none, since Boardsay
 * reports those faults itself, with a quick fix.
 */
export function jsonSchemas(features: readonly Feature[]): { rules: JsonSchema; project: JsonSchema } {
  const project = settingsSchema(features);
  const all = new Map([...snippets, ...features.flatMap((feature) => feature.snippets ?? [])]);
  all.set(project, { "A project": { version: 1, boards: { "${1:evk}": { link: "ssh", host: "${2:192.168.7.2}" } } } });
  const convert = (schema: z.ZodType): JsonSchema => ({
    ...z.toJSONSchema(schema, {
      target: "draft-7",
      override({ zodSchema, jsonSchema }) {
        if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
        delete jsonSchema.required;
        if (jsonSchema.oneOf) Object.assign(jsonSchema, { anyOf: jsonSchema.oneOf, oneOf: undefined });
        jsonSchema.default = defaultIn(jsonSchema.description);
        const offered = all.get(zodSchema);
        if (offered) jsonSchema.defaultSnippets = Object.entries(offered).map(([label, body]) => ({ label, body }));
      },
    }),
    allowComments: true,
    allowTrailingCommas: true,
  });
  return { rules: convert(ruleFileSchema), project: convert(project) };
}
