import { BoardsayError } from "../errors/error";
import { bareStep, type Step } from "../model/step";
import { t } from "../locale";
import { LOCAL, type BoardEntry } from "../project/boards";
import { distinctBoards } from "../project/groups";
import { folded } from "../project/likely";
import type { Project } from "../project/project";

export function entryFor(project: Project, name: string): BoardEntry {
  const alike = [...project.boards].filter(([other]) => folded(other) === folded(name));
  const entry = project.boards.get(name) ?? (alike.length === 1 ? alike[0]![1] : undefined);
  if (entry) return entry;
  const names = [...project.boards.keys()].join(", ") || t("none");
  throw new BoardsayError("settings", t('There is no board "{0}". The boards are: {1}.', name, names));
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

/** The same steps, on the console of the board that could not be reached. */
export function onFallback(steps: Step[], project: Project, fallback: string): Step[] {
  const main = project.boards.get(fallback)?.consoleOf;
  return steps.map((step) => ({ ...bareStep(step), board: step.board === main ? fallback : step.board }));
}
