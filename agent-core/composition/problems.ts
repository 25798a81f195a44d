import { problemsIn } from "../authoring/lint";
import type { Problem } from "../project/problem";
import type { Project } from "../project/project";
import { watchProblems } from "../watches/problems";

const known = new WeakMap<Project, Problem[]>();

/** All that `boardsay check` and the editor report, in the order of the files. */
export function allProblems(project: Project): Problem[] {
  if (known.has(project)) return known.get(project)!;
  const found = problemsIn(project);
  const all = [...project.problems, ...found, ...watchProblems(project, found)];
  known.set(project, all);
  return all.sort((a, b) => (a.file === b.file ? a.offset - b.offset : a.file < b.file ? -1 : 1));
}
