import { getLocation, getNodeValue, type JSONPath } from "jsonc-parser";
import type { JsonFile } from "../project/json-file";
import type { Project } from "../project/project";
import { isRecord, wordOf } from "../project/validate";
import { kindAt, namesOf, type Kind, type Named } from "./references";

/** The reference at the cursor: its place in the text, and all that could stand there. */
export interface Slot {
  kind: Kind | "argument";
  start: number;
  end: number;
  /** What must follow a name to close it. */
  closing: string;
  names: Named[];
}

export function slotAt(project: Project, file: JsonFile, offset: number): Slot | undefined {
  const { path, previousNode: node, isAtPropertyKey } = getLocation(file.text, offset);
  if (!node || file.text[node.offset] !== '"' || offset <= node.offset || offset >= node.offset + node.length)
    return undefined;
  const [start, end] = [node.offset + 1, node.offset + node.length - 1];
  const whole = (kind: Slot["kind"], names: Named[]): Slot => ({ kind, start, end, closing: "", names });
  const own = path[0] === "rules" ? argumentsAt(project, file, path.slice(0, 2)) : [];

  // A keyword names an argument in single braces.
  const [opening, closing] = path[2] === "keywords" ? [/\{([\w-]*)$/, "}"] : [/\{\{ *([\w-]*)$/, "}}"];
  const begun = opening.exec(file.text.slice(Math.max(start, offset - 100), offset))?.[1];
  if (begun !== undefined && path[0] === "rules") {
    const [, rest = "", closed] = /^([\w-]*)( *[:}])?/.exec(file.text.slice(offset, end))!;
    const range = { start: offset - begun.length, end: offset + (closed ? rest.length : 0) };
    return { kind: "argument", ...range, closing: closed ? "" : closing, names: own };
  }
  if (isAtPropertyKey && path.length === 6 && path[4] === "args") {
    const rule = path[2] === "steps" && project.rules.get(wordOf(valueAt(file, [...path.slice(0, 4), "rule"])));
    return whole("argument", rule ? describe(rule.args) : own);
  }
  if (path.at(-2) === "given") return whole("argument", own);
  const kind = kindAt(file, path, isAtPropertyKey);
  return kind && whole(kind, namesOf(project, kind));
}

function valueAt(file: JsonFile, path: JSONPath): unknown {
  const node = file.nodeAt(path);
  return node && getNodeValue(node);
}

function describe(args: object): Named[] {
  return Object.entries(args).map(([name, one]) => ({ name, detail: isRecord(one) ? wordOf(one.type) : undefined }));
}

/** Read from the text, since a rule that is being typed seldom loads. An amendment also has those of its rule. */
function argumentsAt(project: Project, file: JsonFile, at: JSONPath): Named[] {
  const entry = valueAt(file, at);
  if (!isRecord(entry)) return [];
  const written = describe(isRecord(entry.args) ? entry.args : {}).map((named) => ({
    ...named,
    spot: () => file.rangeAt({ path: [...at, "args", named.name], onKey: true }),
  }));
  return [...written, ...describe((entry.extend === true && project.rules.get(wordOf(entry.id))?.args) || {})];
}
