import type { Project } from "../project/project";
import type { Step } from "./step";

/** 对比快照a和b is read as a list of two, and means one comparison. */
function paired(project: Project, steps: readonly Step[]): readonly Step[] {
  const [first, second] = steps;
  const isHalf = ({ rule, board, args }: Step): boolean =>
    rule === first!.rule && board === first!.board && Object.keys(args).join() === "name";
  const isPair =
    steps.length === 2 && project.rules.get(first!.rule)?.snapshot?.do === "compare" && steps.every(isHalf);
  return isPair ? [{ ...first!, args: { ...first!.args, other: second!.args.name! } }] : steps;
}

/** Where one side of a comparison is another board, that board gets a step of its own, with the same rule. */
export function withBoardsToCompare(project: Project, steps: readonly Step[], usual: string | undefined): Step[] {
  return paired(project, steps).flatMap((step) => {
    const action = project.rules.get(step.rule)?.snapshot?.do;
    if (action !== "compare" && action !== "compare-boards") return step;
    const sides = [step.args.name, step.args.other].filter((side): side is string => Boolean(side));
    const boards = sides.filter((side) => project.boards.has(side));
    const snapshot = sides.find((side) => !boards.includes(side));
    if (snapshot !== undefined) return boards[0] ? { ...step, board: boards[0], args: { name: snapshot } } : step;
    // "compare with rack-3" names one board, and means the current one too.
    const isAlone = action === "compare-boards" && steps.filter(({ rule }) => rule === step.rule).length === 1;
    const all =
      boards.length === 2
        ? boards
        : boards[0]
          ? [step.board, boards[0]]
          : isAlone && project.boards.has(step.board ?? "")
            ? [usual, step.board]
            : [];
    return all.length === 0 ? step : [...new Set(all)].map((board) => ({ ...step, board, args: {} }));
  });
}
