import type { JSONPath } from "jsonc-parser";
import { t } from "../locale";
import { programFields } from "../model/program-settings";
import type { Paths, Policy, ProjectSettings } from "../model/settings";
import { absolute, allowedFolders, isInside } from "../safety/path-gate";
import { fenceOf, pathsOf } from "./boards";
import type { Finding } from "./problem";

/** A warning for each setting of an untrusted project that is ignored. */
export function ignoredUntilTrusted(project: ProjectSettings, user: ProjectSettings, ofFeatures: string[]): Finding[] {
  const wider = (paths: Paths | undefined, at: JSONPath): JSONPath[] =>
    (["read", "write"] as const).flatMap((access) => {
      const [allowed = []] = allowedFolders([fenceOf(user.paths)], access, ["/~"]);
      const isWider = (folder: string): boolean => !allowed.some((outer) => isInside(absolute(folder, "/~"), outer));
      return paths?.[access]?.some(isWider) ? [[...at, "paths", access]] : [];
    });
  const auto = (policy: Policy | undefined, at: JSONPath): JSONPath[] =>
    policy?.read === "auto" ? [[...at, "policy", "read"]] : [];
  const ignored = [
    ...auto(project.policy, []),
    ...Object.keys(project).flatMap((field) => (Object.hasOwn(programFields, field) ? [[field]] : [])),
    ...wider(project.paths, []),
    ...[...(project.tasks ? ["tasks"] : []), ...ofFeatures].map((field) => [field]),
    ...(project.workspace?.writable ? [["workspace", "writable"]] : []),
    ...Object.entries(project.boards ?? {}).flatMap(([name, board]) => [
      ...auto(board.policy, ["boards", name]),
      ...wider(pathsOf(board), ["boards", name]),
      ...Object.keys(board).flatMap((field) =>
        field.endsWith("Env") || field === "power" || Object.hasOwn(programFields, field)
          ? [["boards", name, field]]
          : [],
      ),
    ]),
  ];
  return ignored.map((path) => ({
    severity: "warning",
    path,
    message: t(
      "{0} is ignored, because this project is not trusted. Trust the workspace in the editor, or run: boardsay trust",
      path.join("."),
    ),
  }));
}
