import type { Approval, Confirmation } from "./approval";
import type { Proposal } from "./proposal";

/** With `changed`, the plan was approved once, but no longer held when its time came. */
export type State = Readonly<
  /** The request is being read, and its boards asked. The proposal is provisional. */
  | { kind: "checking"; proposal?: Proposal }
  /** The proposal is ambiguous, needs input or is refused. */
  | { kind: "asking"; proposal: Proposal; changed: boolean }
  /** An approval counts only once `readable`: the proposal has been shown for long enough to be seen. */
  | { kind: "awaiting"; proposal: Proposal; confirmation: Confirmation; readable: boolean; changed: boolean }
  | { kind: "running"; proposal: Proposal; approval: Approval }
  /** Nothing is left to do. `watch` is the id of the watch that was made. */
  | { kind: "done"; proposal: Proposal; watch?: string }
  /** Steps are left, and a "resume" request goes on from them. After `changed`, those have to be shown anew. */
  | { kind: "interrupted"; proposal?: Proposal; cause: "failed" | "changed" | "stopped" | "unanswered" }
  /** Boardsay itself could not go on. */
  | { kind: "failed"; proposal?: Proposal; error: unknown }
>;

export type Awaiting = Extract<State, { kind: "awaiting" }>;

export function hasEnded({ kind }: State): boolean {
  return kind === "done" || kind === "interrupted" || kind === "failed";
}
