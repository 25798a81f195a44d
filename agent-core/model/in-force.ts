import type { WatchSettings } from "../watches/schema";
import type { ProjectSettings } from "./settings";

/** The settings other than those of boards, with the two layers merged. */
export type InForce = Pick<ProjectSettings, "defaultBoard" | "assistant"> & {
  watches: Record<string, WatchSettings>;
} & Required<Pick<ProjectSettings, "places" | "groups" | "packs" | "tasks" | "workspace" | "notifiers">>;

/** The project's settings win, name by name. Of an untrusted project, only what loosens nothing counts. */
export function mergeSettings(user: ProjectSettings, project: ProjectSettings, trusted: boolean): InForce {
  const believed = trusted ? project : {};
  return {
    defaultBoard: project.defaultBoard ?? user.defaultBoard,
    places: { ...user.places, ...project.places },
    groups: { ...user.groups, ...project.groups },
    packs: { ...project.packs, ...user.packs, ...believed.packs },
    tasks: { ...user.tasks, ...believed.tasks },
    watches: Object.fromEntries([...(user.watches ?? []), ...(believed.watches ?? [])].map((one) => [one.id, one])),
    notifiers: { ...user.notifiers, ...believed.notifiers },
    assistant: user.assistant,
    workspace: {
      readOnly: [...(user.workspace?.readOnly ?? []), ...(project.workspace?.readOnly ?? [])],
      writable: believed.workspace?.writable ?? user.workspace?.writable,
    },
  };
}
