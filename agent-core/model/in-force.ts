import type { ProjectSettings } from "./settings";

/** The settings other than those of boards, with the two layers merged. */
export type InForce = Pick<ProjectSettings, "defaultBoard"> &
  Required<Pick<ProjectSettings, "places" | "groups" | "packs" | "tasks" | "workspace">>;

/** The project's settings win, name by name. Of an untrusted project, only what loosens nothing counts. */
export function mergeSettings(user: ProjectSettings, project: ProjectSettings, trusted: boolean): InForce {
  const believed = trusted ? project : {};
  return {
    defaultBoard: project.defaultBoard ?? user.defaultBoard,
    places: { ...user.places, ...project.places },
    groups: { ...user.groups, ...project.groups },
    packs: { ...project.packs, ...user.packs, ...believed.packs },
    tasks: { ...user.tasks, ...believed.tasks },
    workspace: {
      readOnly: [...(user.workspace?.readOnly ?? []), ...(project.workspace?.readOnly ?? [])],
      writable: believed.workspace?.writable ?? user.workspace?.writable,
    },
  };
}
