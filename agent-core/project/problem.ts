import type { Edit, JSONPath } from "jsonc-parser";
import type { Change } from "./text-edits";

/** A quick fix: changes to values, or one edit of the text where the file cannot be parsed. */
export type Fix = { title: string; changes: Change[] } | { title: string; edit: Edit };

/** Something wrong with a value in a file, before its place in the text is known. */
export interface Finding {
  severity: "error" | "warning";
  message: string;
  path: JSONPath;
  /** The fault is in the field's name, not its value. */
  onKey?: boolean;
  /** Offsets into a string value, where only a part of it is at fault. */
  within?: { start: number; end: number };
  /** What the name or value was probably meant to be. */
  meant?: string;
  fixes?: Fix[];
}

export interface Problem extends Omit<Finding, "within" | "onKey"> {
  file: string;
  offset: number;
  length: number;
  /** These count from 1. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export function isError({ severity }: Pick<Finding, "severity">): boolean {
  return severity === "error";
}
