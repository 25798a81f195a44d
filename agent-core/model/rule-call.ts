/** A rule with its arguments, as a request, a routine or a watch names it. */
export interface RuleCall {
  readonly rule: string;
  /** What the text said, as strings: no defaults, paths as typed, and a quoted value never normalised. */
  readonly args: Record<string, string>;
  /** The board or group that was named for it. */
  readonly board?: string;
  /** The command as it was typed, without its filters, where the request was a shell line. */
  readonly typed?: string;
}
