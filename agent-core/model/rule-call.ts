/** A rule with its arguments, as a request, a routine or a watch names it. */
export interface RuleCall {
  rule: string;
  /** What the text said, as strings: no defaults, paths as typed, and a quoted value never normalised. */
  args: Record<string, string>;
  /** The board or group that was named for it. */
  board?: string;
  /** The command as it was typed, without its filters, where the request was a shell line. */
  typed?: string;
}
