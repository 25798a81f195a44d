import { needsAssistant } from "../../agent-core/assistant/usage";
import { limits } from "../../agent-core/limits";
import { t } from "../../agent-core/locale";
import type { ProposedStep } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import type { Entry } from "./messages";
import type { Turn } from "./turn";

function currentStep({ proposal, records }: Turn): ProposedStep | undefined {
  return proposal?.steps.find((_, at) => !records[at]?.ended);
}

function progressOf(turn: Turn, all: Turn[], session: Session): string {
  const step = currentStep(turn);
  const board = step?.board;
  if (turn.phase === "running" && turn.proposal?.plot) return t("Running until you stop it…");
  if (board && step.kind !== "task" && !step.group && session.project.boards.has(board)) {
    const ahead = (other: Turn): boolean =>
      other.id < turn.id && other.phase === "running" && currentStep(other)?.board === board;
    if (all.some(ahead)) return t("Waiting for the earlier command on {0}…", board);
    if (turn.phase === "running" && step.reboots) return t("Restarting {0}, and waiting for it to come back…", board);
    if (["disconnected", "connecting"].includes(session.board(board).state)) return t("Connecting to {0}…", board);
  }
  if (turn.phase === "checking") return t("Checking…");
  return step?.streams ? t("Running until you stop it…") : t("Running…");
}

/** The board whose reads could be made automatic from this card. An untrusted project's `auto` would be ignored. */
export function boardForAuto({ proposal }: Turn, { project }: Session): string | undefined {
  const name = proposal?.steps[0]?.board;
  const entry = project.boards.get(name ?? "");
  if (!entry || proposal?.status !== "ready" || proposal.watch || entry.target.policy.read === "auto") return undefined;
  if (entry.layer === "project" && !project.trusted) return undefined;
  return proposal.steps.every(({ risk, board }) => risk === "read" && board === name) ? name : undefined;
}

/** A turn as the page gets it. Its size is bounded, whatever was typed or printed. */
export function entryOf(turn: Turn, all: Turn[], session: Session): Entry {
  const { id, phase, proposal, error, help, edited, changed } = turn;
  return {
    id,
    request: turn.request.slice(0, 2 * limits.requestCharacters),
    phase,
    proposal: proposal && { ...proposal, trace: undefined },
    runs: Array.from(turn.records, (record) => record?.view() ?? null),
    comparisons: turn.comparisons,
    series: turn.series,
    resumable: turn.resumable,
    progress: phase === "checking" || phase === "running" ? progressOf(turn, all, session) : undefined,
    offersAuto: turn.open && boardForAuto(turn, session) !== undefined,
    error,
    help,
    edited,
    changed,
    speech: turn.speech,
    by: turn.origin.by,
    watch: turn.watch,
    assistant:
      proposal && needsAssistant(proposal) ? (session.project.inForce.assistant ? "ready" : "not-set-up") : undefined,
  };
}
