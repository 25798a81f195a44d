import type { JSONPath } from "jsonc-parser";
import type * as z from "zod";
import zhCN from "zod/v4/locales/zh-CN.js";
import { isChinese, t } from "../locale";
import { folded, likelyMeant } from "./likely";
import { isError, type Finding } from "./problem";

type Schema = z.core.$ZodType;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const SECRET = /^(pass(word|wd|phrase)?|pwd?|secret|密码)$/;

/** A field of what could not be validated, in whatever letter case. */
export function fieldOf(holder: unknown, name: string): unknown {
  if (!isRecord(holder)) return undefined;
  return holder[name] ?? holder[Object.keys(holder).find((key) => key.toLowerCase() === name) ?? name];
}

/** A plain value as it compares. A list or an object gives nothing. */
export function wordOf(value: unknown): string {
  return typeof value === "string" ? folded(value) : typeof value === "number" ? String(value) : "";
}

/**
 * Holds a value from a file to its schema. What has only one reading (another letter case, a number in quotes) is
 * read so, with a warning. `value` is absent where there is an error.
 */
export function validate<T>(schema: z.ZodType<T>, raw: unknown, at: JSONPath = []): { value?: T; findings: Finding[] } {
  const clean = schema.safeParse(raw);
  if (clean.success) return { value: clean.data, findings: [] };
  const findings: Finding[] = [];
  const error = isChinese() ? zhCN().localeError : undefined;
  const parsed = schema.safeParse(tidy(schema, raw, at, findings), { error, reportInput: true });
  const explained = new Set(
    findings
      .filter(isError)
      .flatMap(({ path, onKey, meant }) => [path, onKey ? [...path.slice(0, -1), meant] : []].map((one) => one.join())),
  );
  explained.delete("");
  for (const { path, message } of (parsed.error?.issues ?? []).flatMap((issue) => innermost(issue, at))) {
    if (!explained.has(path.join())) findings.push({ severity: "error", path, message });
  }
  return { value: findings.some(isError) ? undefined : parsed.data, findings };
}

/** Of a union's branches, the one that got furthest says most about what is wrong. */
function innermost(issue: z.core.$ZodIssue, at: JSONPath): Pick<Finding, "path" | "message">[] {
  const path = [...at, ...(issue.path as JSONPath)];
  const field = String(path.findLast((segment) => typeof segment === "string") ?? t("the file"));
  if (issue.code === "invalid_union") {
    const furthest = issue.errors.find((branch) =>
      branch.every((inner) => inner.code !== "invalid_type" || inner.path.length > 0),
    );
    const branch = furthest ?? issue.errors[0];
    if (branch) return branch.flatMap((inner) => innermost(inner, path));
  }
  const reason = issue.code === "invalid_key" ? (issue.issues[0]?.message ?? issue.message) : issue.message;
  return [
    {
      path,
      message:
        issue.code === "invalid_type" && issue.input === undefined
          ? t('"{0}" is missing. Add it.', field)
          : t('Fix "{0}". {1}.', field, reason),
    },
  ];
}

function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  return (schema as z.core.$ZodTypes)._zod.def;
}

function choicesOf(schema: Schema): string[] {
  return [...(schema._zod.values ?? [])].filter((value) => typeof value === "string");
}

function tidy(schema: Schema, value: unknown, path: JSONPath, findings: Finding[]): unknown {
  const definition = definitionOf(schema);
  const inner = (next: Schema, item: unknown, segment: string | number): unknown =>
    tidy(next, item, [...path, segment], findings);
  const readAs = (meant: unknown): unknown => {
    const shown = JSON.stringify(meant);
    const fixes = [{ title: t("Change to {0}", shown), changes: [{ path, value: meant }] }];
    findings.push({ severity: "warning", path, message: t("Read as {0}. Write it so.", shown), fixes });
    return meant;
  };
  switch (definition.type) {
    case "optional":
      return tidy(definition.innerType, value, path, findings);
    case "array":
      if (typeof value === "string" && value.length <= 200) return readAs([value]);
      return Array.isArray(value) ? value.map((item, i) => inner(definition.element, item, i)) : value;
    case "record":
      if (!isRecord(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, inner(definition.valueType, item, key)]),
      );
    case "object": {
      if (!isRecord(value)) return value;
      const fields = Object.keys(definition.shape);
      const entries = Object.entries(value).flatMap(([key, item]) => {
        const field = fieldFor(key, fields, value, [...path, key], findings);
        return field ? [[field, inner(definition.shape[field]!, item, key)]] : [];
      });
      return Object.fromEntries(entries);
    }
    case "union": {
      const option = optionFor(definition, value, path, findings);
      return option ? tidy(option, value, path, findings) : value;
    }
    default: {
      if (typeof value !== "string") return value;
      if (choicesOf(schema).length > 0) return choose(value, choicesOf(schema), { path }, findings) ?? value;
      const plain = folded(value);
      if (definition.type === "boolean")
        return plain === "true" || plain === "false" ? readAs(plain === "true") : value;
      return definition.type !== "string" && /^-?\d+(\.\d+)?$/.test(plain) ? readAs(Number(plain)) : value;
    }
  }
}

function fieldFor(
  key: string,
  fields: string[],
  holder: object,
  path: JSONPath,
  findings: Finding[],
): string | undefined {
  if (fields.includes(key)) return key;
  const fixes = [{ title: t('Remove "{0}"', key.slice(0, 80)), changes: [{ path, value: undefined }] }];
  if (SECRET.test(folded(key))) {
    const message = t(
      'A password never goes in this file. Remove it: the editor asks for it once and keeps it in its secret storage, and the command line asks, or reads the variable that "passwordEnv" names.',
    );
    findings.push({ severity: "error", path, onKey: true, message, fixes });
    return undefined;
  }
  const unwritten = fields.filter((field) => !(field in holder));
  return choose(key, unwritten, { path, onKey: true, fixes }, findings);
}

function optionFor(
  union: z.core.$ZodUnionDef,
  value: unknown,
  path: JSONPath,
  findings: Finding[],
): Schema | undefined {
  if (!("discriminator" in union)) {
    const type = Array.isArray(value) ? "array" : typeof value;
    const ofType = (wanted: string): Schema | undefined =>
      union.options.find((option) => definitionOf(option).type === wanted);
    return ofType(type) ?? (type === "string" ? ofType("number") : undefined);
  }
  if (!isRecord(value)) return undefined;
  const field = String(union.discriminator);
  const kinds = union.options.map((option) => choicesOf((option as z.ZodObject).shape[field] as Schema)[0]!);
  const key = Object.keys(value).find((one) => folded(one) === field) ?? field;
  const index = kinds.indexOf(wordOf(value[key]));
  if (index >= 0) return union.options[index];
  if (key in value) choose(wordOf(value[key]), kinds, { path: [...path, key] }, findings);
  else
    findings.push({
      severity: "error",
      path: [...path, key],
      message: t('"{0}" is missing. Add it, as one of: {1}.', field, kinds.join(", ")),
    });
  return undefined;
}

/** `baud_rate` and `Baud Rate` can only be `baudRate`. */
function bare(name: string): string {
  return folded(name).replace(/[-_ ]/g, "");
}

function choose(
  typed: string,
  choices: string[],
  where: Pick<Finding, "path" | "onKey" | "fixes">,
  findings: Finding[],
): string | undefined {
  if (choices.includes(typed)) return typed;
  const same = choices.find((choice) => bare(choice) === bare(typed));
  const meant = same ?? likelyMeant(typed, choices);
  const shown = typed.slice(0, 80);
  const message = same
    ? t("Read as {0}. Write it so.", JSON.stringify(same))
    : meant
      ? t('"{0}" is not known here. Did you mean "{1}"?', shown, meant)
      : t('"{0}" is not known here. Use one of: {1}.', shown, choices.join(", "));
  findings.push({ severity: same ? "warning" : "error", message, meant, ...where });
  return same;
}
