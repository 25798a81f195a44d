import { posix } from "node:path";
import { t } from "../locale";
import { shown } from "./argument-gate";
import { isDenied, type Access } from "./denied";
import { pathRefusal, type Refusal } from "./refusal";
import type { Fence, Target } from "./target";

export interface PathUse {
  argument: string;
  /** Absolute and normalised. */
  path: string;
  access: Access;
}

/** Relative paths and `~` start at the home. */
export function absolute(path: string, home: string): string {
  return posix.resolve(home, path.replace(/^~(\/+|$)/, "./"));
}

export function isInside(path: string, folder: string): boolean {
  return folder === "/" || path === folder || path.startsWith(`${folder}/`);
}

/** For each fence, the absolute folders that give this access. */
export function allowedFolders(fences: Fence[], access: Access, homes: string[]): string[][] {
  // On small systems the home is often /, and "the home may be written" must not then mean everything.
  const realHomes = homes.filter((home) => posix.resolve("/", home) !== "/");
  return fences.map((fence) =>
    [...(access === "read" ? fence.read : []), ...fence.write].flatMap((folder) =>
      folder.startsWith("~") ? realHomes.map((home) => absolute(folder, home)) : [absolute(folder, "/")],
    ),
  );
}

/** `real` says where the board's symbolic links lead. Without it, the path is judged as it is written. */
export function pathGate(
  use: PathUse,
  target: Target,
  homes: string[],
  real?: Map<string, string | undefined>,
): Refusal | undefined {
  const follow = (path: string): string | undefined => (real ? real.get(path) : path);
  const path = follow(use.path);
  const named =
    path === undefined || path === use.path
      ? shown(use.path)
      : t("{0}, which leads to {1}", shown(use.path), shown(path));
  const refuse = (reason: string, remedy?: Refusal["remedy"]): Refusal => ({
    ...pathRefusal(named, reason, use.argument),
    ...(remedy && { remedy }),
  });
  if (path === undefined) return refuse(t("its symbolic links could not be followed. Give the real path."));
  if (isDenied(path, use.access))
    return refuse(
      t("shadow files, private keys, /dev and the memory of processes are always denied. No setting allows them."),
    );

  const fences = allowedFolders(target.fences, use.access, homes);
  const holds = (folders: string[]): boolean =>
    folders.map(follow).some((folder) => folder !== undefined && isInside(path, folder));
  const breached = fences.findIndex((folders) => !holds(folders));
  if (breached < 0) return undefined;
  if (target.local)
    return refuse(
      t("on this computer, paths stay inside the workspace ({0}). Add a board to look at its files.", homes[0]!),
      { kind: "add-board" },
    );
  const parent = posix.dirname(path);
  const folder = parent === "/" ? path : parent;
  const allowed = [...new Set(fences[breached])].join(", ") || t("none");
  if (breached > 0)
    return refuse(
      t(
        "only this project allows it, and the project is not trusted. Trust it, or add {0} to paths.{1} in your own project.json.",
        shown(folder),
        use.access,
      ),
    );
  const reason =
    use.access === "read"
      ? t(
          "it is outside the folders that may be read ({0}). To allow it, add {1} to paths.read in project.json.",
          allowed,
          shown(folder),
        )
      : t(
          "it is outside the folders that may be written ({0}). To allow it, add {1} to paths.write in project.json.",
          allowed,
          shown(folder),
        );
  return refuse(reason, { kind: "allow-folder", access: use.access, folder });
}
