import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { membersOf } from "../project/groups";
import { folded } from "../project/likely";
import type { Project } from "../project/project";
import { entryFor } from "../project/choose-board";
import { appliesIn, type Rule } from "../rules/rule";
import { isFollowed, shellNameOf } from "../shells/prompt/dialects";

/** One test on one board. */
export interface TestCase {
  readonly rule: string;
  readonly board: string;
}

export function testsOf({ rules }: Project): Rule[] {
  return [...rules.values()].filter(({ test, steps }) => test === true && steps !== undefined);
}

/** The board of a test whose every step names its own. Asking for another would only run the same again. */
function ownBoard(project: Project, { steps }: Rule): string | undefined {
  if (!steps!.every(({ board }) => board !== undefined)) return undefined;
  const first = steps![0]!.board!;
  return membersOf(project, first)?.[0] ?? first;
}

/** A test for Zephyr's shell is not one for a Linux board. A console may be in U-Boot or in Linux. */
export function suits(project: Project, test: Rule, board: string): boolean {
  const own = ownBoard(project, test);
  if (own !== undefined) return own === board;
  const { shell, onConsole } = entryFor(project, board).target;
  const name = shellNameOf(shell);
  const shells = isFollowed(name) ? ["posix", ...(onConsole ? ["uboot"] : [])] : [name!];
  return test.steps!.every((step) => {
    const rule = project.rules.get(step.rule);
    return step.board !== undefined || !rule || shells.some((one) => appliesIn(rule, one));
  });
}

/** With no ids, every test that suits a board. `board` may be a group. */
export function casesOf(project: Project, ids: readonly string[], board: string | undefined): TestCase[] {
  const { blocker } = project;
  if (blocker)
    throw boardsayError("settings.broken", `${blocker.file}:${blocker.line}:${blocker.column}`, blocker.message);
  const all = testsOf(project);
  const named = [...new Set(ids)].map((id) => {
    const test = all.find((one) => one.id === id) ?? all.find((one) => folded(one.id) === folded(id));
    if (!test) throw boardsayError("test.unknown", id, all.map((one) => one.id).join(", ") || t("none"));
    return test;
  });
  const boards = board === undefined ? [] : (membersOf(project, board) ?? [entryFor(project, board).target.name]);
  const cases = (named.length > 0 ? named : all).flatMap((test) => {
    const own = ownBoard(project, test);
    if (own !== undefined) return [{ rule: test.id, board: own }];
    if (board === undefined) throw boardsayError("test.no-board", [...project.boards.keys()].join(", ") || t("none"));
    return boards
      .filter((one) => named.length > 0 || suits(project, test, one))
      .map((one) => ({ rule: test.id, board: one }));
  });
  if (cases.length === 0) throw boardsayError("test.none");
  return cases;
}
