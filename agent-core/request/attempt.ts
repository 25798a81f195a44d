import { boardsayError } from "../errors/error";
import type { RequestMachine } from "./machine";
import type { Proposal } from "./proposal";
import type { Run } from "./run";
import type { Awaiting, State } from "./state";

/** All that came of a request, for the program that made it. */
export interface Attempt extends Run {
  proposal?: Proposal;
  error?: unknown;
}

/** Shows the plan, and gives the person's decision. `readable` settles once they can have seen it. */
export type Confirm = (state: Awaiting, readable: Promise<State>) => Promise<boolean>;

/** Puts each approval that the machine awaits to a dialog, until it has ended or asks something else. */
export async function confirmWith(machine: RequestMachine, confirm: Confirm): Promise<State> {
  let state = await machine.atRest;
  while (state.kind === "awaiting") {
    const proposal = state.proposal.id;
    const readable = machine.answer({ kind: "shown", proposal });
    const approved = await confirm(state, readable).catch((error: unknown) => {
      void machine.answer({ kind: "stop" });
      throw error;
    });
    if (approved) await readable;
    state = await machine.answer(approved ? { kind: "approve", proposal } : { kind: "stop" });
  }
  return state;
}

/** Of a machine that has ended. */
export function attemptOf({ state, results, failures }: RequestMachine): Attempt {
  const cause = state.kind === "interrupted" && state.cause;
  const error =
    state.kind === "failed"
      ? state.error
      : cause === "changed"
        ? boardsayError("request.changed")
        : cause === "stopped" && results.length === 0
          ? boardsayError("request.declined")
          : undefined;
  return { proposal: state.proposal, results, failures, error };
}
