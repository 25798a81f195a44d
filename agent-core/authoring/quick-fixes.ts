import type { Edit } from "jsonc-parser";
import { t } from "../locale";
import type { Problem } from "../project/problem";
import { applyChanges } from "../project/text-edits";

/** The quick fixes of a problem, each as one edit of the text that it was found in. */
export function quickFixesOf(problem: Problem, text: string): { title: string; edit: Edit }[] {
  const { offset, length, meant, fixes = [] } = problem;
  const content = text[offset] === '"' ? JSON.stringify(meant) : meant;
  return [
    ...(meant && content ? [{ title: t("Change to {0}", content), edit: { offset, length, content } }] : []),
    ...fixes.map((fix) =>
      "edit" in fix ? fix : { title: fix.title, edit: difference(text, applyChanges(text, fix.changes)) },
    ),
  ];
}

/** Replacing only what differs leaves the cursor and the folds where they are. */
function difference(before: string, after: string): Edit {
  let [start, kept] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  if (before[start - 1] === "\r") start--;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { offset: start, length: before.length - kept - start, content: after.slice(start, after.length - kept) };
}
