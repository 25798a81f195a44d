import { findNodeAtLocation } from "jsonc-parser";
import { t } from "../locale";
import type { Problem } from "../project/problem";
import type { Project } from "../project/project";
import { watchesStatedIn } from "./settings";
import { watchesOf } from "./watch";

/** A name that is not known is among `found`, where it stands, and is not reported again for its watch. */
export function watchProblems(project: Project, found: Problem[]): Problem[] {
  return (["user", "project"] as const).flatMap((layer) =>
    watchesStatedIn(project, layer).flatMap((settings, index, all) => {
      const { file } = project.layers[layer].settings!;
      const { offset = 0, length = 0 } = (file.tree && findNodeAtLocation(file.tree, ["watches", index])) ?? {};
      if (found.some((one) => one.file === file.path && one.offset >= offset && one.offset < offset + length))
        return [];
      const message =
        all.findLastIndex(({ id }) => id === settings.id) > index
          ? t('A later watch is also called "{0}", so this one never runs. Give it another id.', settings.id)
          : watchesOf(project).find((watch) => watch.settings === settings && watch.fault)?.fault;
      return message ? file.locate({ severity: "error", path: ["watches", index, "id"], message }) : [];
    }),
  );
}
