import { basename } from "node:path";
import type { JSONPath } from "jsonc-parser";
import { SETTINGS_FILE } from "../project/folders";
import type { JsonFile, SourceRange } from "../project/json-file";
import type { Project } from "../project/project";
import { isAmendment } from "../project/rule-file";
import { packName } from "../project/rule-layers";
import { fieldOf } from "../project/validate";
import { builtInPacks } from "../rules/built-in";
import { titleOf, type Layer } from "../rules/rule";
import { writtenEntries } from "./entries";

/** Something that a file can refer to by name. */
export interface Named {
  name: string;
  detail?: string;
  /** Absent for what is built in. */
  spot?: () => SourceRange | undefined;
}

export type Kind = "rule" | "board" | "target" | "task" | "pack" | "place" | "notifier";

/** Where each kind is referred to. `*` is any name or index, and `?` is the name of a field itself. */
const SITES: Record<"rules" | "settings", Record<string, Kind>> = {
  rules: {
    "rules/*/id": "rule",
    "rules/*/steps/*/rule": "rule",
    "rules/*/steps/*/board": "target",
    "rules/*/steps/*/args/*": "place",
    "rules/*/*/include/*": "rule",
    "rules/*/*/reads/*/rule": "rule",
    "rules/*/diagnose/checks/*/findings/*/suggest/rule": "rule",
    "rules/*/diagnose/offers/*/failed/*": "rule",
    "rules/*/task": "task",
    "rules/*/args/*/default": "place",
    "rules/*/upload/to": "place",
    "rules/*/download/from": "place",
    "rules/*/edit": "place",
    "rules/*/wait/file": "place",
  },
  settings: {
    defaultBoard: "board",
    "boards/*/fallback": "board",
    "boards/*/paths/*/*": "place",
    "groups/*/*": "board",
    "paths/*/*": "place",
    "packs/?": "pack",
    "watches/*/board": "target",
    "watches/*/rule": "rule",
    "watches/*/repair": "rule",
    "watches/*/repair/rule": "rule",
    "watches/*/findings": "rule",
    "watches/*/findings/rule": "rule",
    "watches/*/notify/*": "notifier",
  },
};

export function kindAt(file: JsonFile, path: JSONPath, onKey = false): Kind | undefined {
  const sites = SITES[basename(file.path) === SETTINGS_FILE ? "settings" : "rules"];
  return Object.entries(sites).find(([site]) => {
    const segments = site.split("/");
    const fits = (segment: string, at: number): boolean => "*?".includes(segment) || segment === path[at];
    return segments.length === path.length && site.endsWith("?") === onKey && segments.every(fits);
  })?.[1];
}

/** The entries of a map in project.json, the project's before the user's. */
function stated(project: Project, field: string): Named[] {
  return [project.layers.project.settings, project.layers.user.settings].flatMap((loaded) =>
    Object.keys(fieldOf(loaded?.settings, field) ?? {}).map((name) => ({
      name,
      spot: () => loaded!.file.rangeAt({ path: [field, name], onKey: true }),
    })),
  );
}

export function rangeOfRule(project: Project, id: string): SourceRange | undefined {
  const written = writtenEntries(project).findLast(({ entry }) => entry.id === id && !isAmendment(entry));
  return written?.file.rangeAt({ path: [...written.path, "id"] });
}

/** Every pack, on or off, and the team's own first. One may define no rule, and only amend others. */
export function packsOf({ layers }: Project): { pack: string; layer: Layer }[] {
  const written = (["project", "user"] as const).flatMap((layer) =>
    layers[layer].packs.map(({ file }) => ({ pack: packName(file.path), layer })),
  );
  const builtIn = Object.keys(builtInPacks).sort();
  return [...written, ...builtIn.map((pack) => ({ pack, layer: "built-in" as const }))];
}

export function namesOf(project: Project, kind: Kind): Named[] {
  const rules = [...project.rules.values(), ...project.switchedOff];
  switch (kind) {
    case "rule":
      return rules.map((rule) => ({ name: rule.id, detail: titleOf(rule), spot: () => rangeOfRule(project, rule.id) }));
    case "board":
      return [...stated(project, "boards"), ...[...project.boards.keys()].map((name) => ({ name }))];
    case "target":
      return [...namesOf(project, "board"), ...stated(project, "groups"), { name: "all" }];
    case "task":
      return stated(project, "tasks");
    case "notifier":
      return [
        ...stated(project, "notifiers"),
        ...project.features.flatMap(({ builtInNames }) => builtInNames?.[kind] ?? []).map((name) => ({ name })),
      ];
    case "pack":
      return [...new Set(packsOf(project).map(({ pack }) => pack))].map((name) => ({ name }));
    case "place":
      return stated(project, "places").flatMap((place) => {
        const path = project.places.find(({ names }) => names[0] === place.name)?.path;
        return path ? [{ ...place, name: path, detail: place.name }] : [];
      });
  }
}
