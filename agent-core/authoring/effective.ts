import { t } from "../locale";
import { boardNamed, pathsOf, type BoardEntry } from "../project/boards";
import type { Project } from "../project/project";
import type { ProjectSettings } from "../model/settings";
import { isRecord } from "../project/validate";
import type { Origin } from "../rules/rule";

const [DEFAULT, BUILT_IN] = ["default", "built-in"];

export interface Effective {
  /** `from` is a file, or "default". */
  settings: { key: string; value: unknown; from: string }[];
  rules: { id: string; enabled: boolean; from: string; extendedBy: string[] }[];
}

interface Source {
  file: string;
  settings: ProjectSettings;
}

/** The merged settings and rules, each with the file that decided it. `shorten` names a file for people. */
export function effectiveOf(project: Project, shorten: (file: string) => string): Effective {
  const sources = [project.layers.project.settings, project.layers.user.settings].flatMap((loaded) =>
    loaded?.settings ? [{ file: shorten(loaded.file.path), settings: loaded.settings }] : [],
  );
  const fileOf = ({ layer, file }: Origin): string => (layer === "built-in" ? BUILT_IN : shorten(file));
  return {
    settings: [
      ...[...project.boards].flatMap(([name, entry]) => ofBoard(name, entry, sources)),
      ...others(project, sources),
    ],
    rules: [...project.rules.values(), ...project.switchedOff].map(({ id, enabled, origin, extendedBy }) => ({
      id,
      enabled: enabled !== false,
      from: fileOf(origin),
      extendedBy: extendedBy.map(fileOf),
    })),
  };
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The policy and paths are those that the gates use, so a value that was overruled or ignored does not show. */
function ofBoard(name: string, { settings, target }: BoardEntry, sources: Source[]): Effective["settings"] {
  const home = sources.find((source) => boardNamed(source.settings, name))?.file ?? DEFAULT;
  const whoSays = (part: "policy" | "paths", field: string, value: unknown): string =>
    sources.find(({ settings: stated }) => {
      const board = boardNamed(stated, name);
      const holders = [part === "paths" ? pathsOf(board) : board?.policy, stated[part]];
      return holders.some((holder) => isRecord(holder) && same((holder as Record<string, unknown>)[field], value));
    })?.file ?? DEFAULT;
  const decided = (part: "policy" | "paths", values: object): Effective["settings"] =>
    Object.entries(values).map(([field, value]: [string, unknown]) => ({
      key: `boards.${name}.${part}.${field}`,
      value,
      from: whoSays(part, field, value),
    }));
  return [
    ...Object.entries(settings)
      .filter(([field]) => field !== "policy" && field !== "paths")
      .map(([field, value]: [string, unknown]) => ({ key: `boards.${name}.${field}`, value, from: home })),
    ...decided("policy", target.policy),
    ...target.fences.flatMap((fence) => decided("paths", fence)),
  ];
}

function others(project: Project, sources: Source[]): Effective["settings"] {
  return Object.entries(project.inForce).flatMap(([field, merged]: [string, unknown]) => {
    const statedIn = ({ settings }: Source): unknown => settings[field as keyof ProjectSettings];
    const entries: [string | undefined, unknown][] = isRecord(merged) ? Object.entries(merged) : [[undefined, merged]];
    return entries.flatMap(([name, value]) => {
      const says = (stated: unknown): boolean => same(name && isRecord(stated) ? stated[name] : stated, value);
      const from = sources.filter((source) => says(statedIn(source)));
      const files = (from.length > 0 ? from.slice(0, 1) : sources.filter(statedIn)).map(({ file }) => file);
      return files.length > 0 && value !== undefined
        ? [{ key: name ? `${field}.${name}` : field, value, from: files.join(", ") }]
        : [];
    });
  });
}

export function effectiveText({ settings, rules }: Effective): string {
  const section = (title: string, rows: [string, string][]): string[] => {
    const width = Math.min(64, Math.max(0, ...rows.map(([left]) => left.length)));
    return [`# ${title}`, ...rows.map(([left, from]) => `${left.padEnd(width)}  # ${from}`), ""];
  };
  return [
    ...section(
      t("Settings"),
      settings.map(({ key, value, from }) => [`${key} = ${JSON.stringify(value)}`, from]),
    ),
    ...section(
      t("Rules"),
      rules.map(({ id, enabled, from, extendedBy }) => [
        enabled ? id : `${id} (${t("switched off")})`,
        [from, ...extendedBy].join(" + "),
      ]),
    ),
  ].join("\n");
}
