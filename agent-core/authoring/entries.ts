import type { JSONPath } from "jsonc-parser";
import type { JsonFile } from "../project/json-file";
import type { Project } from "../project/project";
import type { Entry } from "../project/rule-file";
import type { Layer, Rule } from "../rules/rule";

/** A rule or an amendment, where it stands in one of the user's or the project's files. */
export interface WrittenRule {
  entry: Entry;
  file: JsonFile;
  path: JSONPath;
  layer: Layer;
}

/** In the order in which they apply. One that only survives as a last good version has no place, and is left out. */
export function writtenEntries({ layers }: Project): WrittenRule[] {
  return (["user", "project"] as const).flatMap((layer) =>
    layers[layer].packs.flatMap(({ file, entries }) =>
      entries.flatMap(({ entry, path }) => (path ? [{ entry, file, path, layer }] : [])),
    ),
  );
}

/** Those that have a say in a rule in force, each with that rule. */
export function entriesInForce(project: Project): (WrittenRule & { rule: Rule })[] {
  return writtenEntries(project).flatMap((written) => {
    const rule = project.rules.get(written.entry.id);
    const counts = rule && [rule.origin, ...rule.extendedBy].some(({ file }) => file === written.file.path);
    return counts ? [{ ...written, rule }] : [];
  });
}
