import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { LOCAL, type BoardEntry } from "./boards";
import { distinctBoards } from "./groups";
import { folded } from "./likely";
import type { Project } from "./project";

/** Letter case and width do not count, unless they tell two boards apart. */
export function findBoard({ boards }: Project, name: string): BoardEntry | undefined {
  const alike = [...boards].filter(([other]) => folded(other) === folded(name));
  return boards.get(name) ?? (alike.length === 1 ? alike[0]![1] : undefined);
}

export function entryFor(project: Project, name: string): BoardEntry {
  const entry = findBoard(project, name);
  if (!entry) throw boardsayError("board.unknown", name, [...project.boards.keys()].join(", ") || t("none"));
  return entry;
}

/** The board for a request that names none. Absent where the user has to choose, or to add one. */
export function usualBoard(project: Project, selected: string | undefined): string | undefined {
  if (selected !== undefined && project.boards.has(selected)) return selected;
  // A misspelt default must not send the request to some other board.
  const { defaultBoard } = project.inForce;
  if (defaultBoard !== undefined) return project.boards.has(defaultBoard) ? defaultBoard : undefined;
  const configured = distinctBoards(project);
  if (configured.length === 0) return project.boards.has(LOCAL) ? LOCAL : undefined;
  return configured.length === 1 ? configured[0] : undefined;
}
