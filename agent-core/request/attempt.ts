import { BoardsayError, messageOf } from "../errors/error";
import type { ErrorCode } from "../errors/entry";
import { t } from "../locale";
import type { Proposal, Wish } from "./proposal";
import type { Run, RunOptions } from "./run";
import type { Session } from "./session";

/** All that came of a wish that a program made. */
export interface Attempt extends Pick<Run, "results" | "failures"> {
  proposal?: Proposal;
  error?: { code: ErrorCode; message: string };
}

export function declined(): BoardsayError {
  return new BoardsayError("unconfirmed", t("The person did not confirm this, so it was not run."));
}

export interface Confirmer {
  /** Sees every proposal. For one that is ready, it gives who approves it, or rejects. */
  confirm: (proposal: Proposal) => Promise<RunOptions["approval"]>;
  follow?: (proposal: Proposal) => RunOptions;
}

/** Takes a wish through the gates and the confirmation. It never rejects. */
export async function attempt(
  session: Session,
  wish: Wish,
  { confirm, follow }: Confirmer,
  signal: AbortSignal,
): Promise<Attempt> {
  let proposal: Proposal | undefined;
  const results: Run["results"] = [];
  try {
    proposal = await session.prepare(wish, signal);
    const approval = await confirm(proposal);
    if (proposal.status !== "ready") return { proposal, results, failures: [] };
    if (signal.aborted || !approval) throw declined();
    const live = follow?.(proposal);
    const onResult: RunOptions["onResult"] = (result) => void (results.push(result), live?.onResult?.(result));
    const run = await session.run(proposal.id, { ...live, signal, approval, onResult });
    if (!run.again) return { proposal, ...run };
    session.dismiss(run.again.id);
    throw new BoardsayError("unconfirmed", t("The settings or the board changed meanwhile, so the rest was not run."));
  } catch (error) {
    if (proposal) session.dismiss(proposal.id);
    const code = error instanceof BoardsayError ? error.code : "unconfirmed";
    return { proposal, results, failures: [], error: { code, message: messageOf(error) } };
  }
}
