import type { Entry, JournalRequest, JournalStep } from "../journal/entry";
import type { Unread } from "../language/plan";
import type { Draft } from "./draft";
import { reasonOf, refusalOf, type Proposal, type ProposalStatus, type ProposedStep } from "./proposal";
import type { Program } from "./request";
import { unfinished } from "./resume";
import type { State } from "./state";

/** A plan as the journal keeps it. */
export function recordOf({ subject, project, steps }: Draft, proposal: Proposal): JournalRequest {
  const { heading, status, by, candidates } = proposal;
  const request = heading ?? proposal.request;
  const unread = proposal.unread.map((one) => (heading ? { ...one, start: 0, end: 0 } : one));
  const reason = reasonOf(proposal)?.kind;
  const kept = proposal.steps.map((shown, at): JournalStep => {
    const { rule, args, typed, board, routine, group, title, kind, risk, reboots } = shown;
    const { step } = steps[at]!;
    return {
      ...{ rule, args, typed, routine, group, title, kind, risk, board: board ?? step.board },
      ...(step.kind === "resumed" && { mark: step.mark, outcomeUnknown: step.outcomeUnknown || undefined }),
      command: shown.command,
      expect: step.expect,
      refusal: refusalOf(shown)?.message,
      reboots: reboots || undefined,
    };
  });
  return {
    ...{ request, status, by, root: project.root, call: subject.call, resumes: subject.resumes, steps: kept },
    because: reason === "negated" || reason === "help" ? reason : undefined,
    picked: subject.pick !== undefined || undefined,
    unread: unread.length > 0 ? unread : undefined,
    candidates: candidates.map(({ rule }) => rule),
  };
}

/** How an entry of the journal ended, for showing only: no machine waits on it. */
export function stateIn(entry: Entry): State {
  const proposal = proposalIn(entry);
  if (entry.error !== undefined) return { kind: "failed", proposal, error: entry.error };
  if (unfinished(entry).length === 0 && entry.status !== "ambiguous") return { kind: "done", proposal };
  return { kind: "interrupted", proposal, cause: "stopped" };
}

function proposalIn({ id, request, status, because, by, resumes, steps, unread = [] }: Entry): Proposal {
  const shown = steps.map(({ command, refusal, reboots = false, ...step }): ProposedStep => {
    const { rule, title, args, board, routine, group, risk } = step;
    return {
      ...{ rule, title, args, board, routine, group, risk, reboots, kind: step.kind as ProposedStep["kind"] },
      ...{ fields: [], verdicts: [], notes: [], streams: false },
      ...(refusal !== undefined
        ? { status: "refused", command: undefined, refusal: { gate: "policy", message: refusal } }
        : command === undefined
          ? { status: "needs-input", command, missing: [] }
          : { status: "ready", command, auto: false }),
    };
  });
  const over: ProposalStatus =
    status === "no-match"
      ? { status, reason: { kind: because === "help" || because === "negated" ? because : "no-rule" } }
      : { status: "refused" };
  return {
    ...{ id: "", entry: id, request, by: by as Program | undefined, resumed: resumes !== undefined },
    ...{ steps: shown, candidates: [], unread: unread as Unread[], ...over },
  };
}
