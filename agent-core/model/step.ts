export interface Step {
  rule: string;
  /** What the text said, as strings: no defaults, paths as typed, and a quoted value never normalised. */
  args: Record<string, string>;
  /** The board that the request named for this step. */
  board?: string;
  /** The routine, and the group of boards, that it came from. */
  routine?: string;
  group?: string;
  /** For a wait that is taken up again: where its log ended at first. */
  mark?: string;
  /** For saving an edit: the new text, and the copy that it began from, as files in the user's folder. */
  save?: { from: string; basedOn: string };
}

/** Only what makes it a step, of something that is more. */
export function bareStep({ rule, args, board, routine, group, mark, save }: Step): Step {
  return { rule, args, board, routine, group, mark, save };
}
