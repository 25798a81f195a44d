import { allProblems } from "../composition/problems";
import { t } from "../locale";
import { shortPath } from "../project/folders";
import { isError } from "../project/problem";
import { openSession } from "./open-session";
import { coloursFor, printJson, problemLine } from "./print";

export function check({ json }: { json?: boolean }): number {
  const { project } = openSession();
  const { root, rules } = project;
  const problems = allProblems(project);
  const errors = problems.filter(isError).length;
  if (json) {
    printJson({
      problems: problems.map(({ severity, file, line, column, message }) => ({
        severity,
        file: shortPath(file, root),
        line,
        column,
        message,
      })),
    });
  } else {
    for (const problem of problems) console.log(problemLine(problem, root, coloursFor(process.stdout)));
    console.log(t("Rules: {0}. Errors: {1}. Warnings: {2}.", rules.size, errors, problems.length - errors));
  }
  return errors > 0 ? 1 : 0;
}
