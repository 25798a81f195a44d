import { assistantSettingsOf } from "../../agent-core/assistant/settings";
import { needsAssistant } from "../../agent-core/assistant/usage";
import { BoardsayError, messageOf } from "../../agent-core/errors/error";
import { limits } from "../../agent-core/limits";
import { t } from "../../agent-core/locale";
import { reasonOf, type ProposedStep } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import type { Entry } from "./messages";
import type { Turn } from "./turn";

function currentStep({ state, output }: Turn): ProposedStep | undefined {
  return state.proposal?.steps.find((_, at) => !output.records[at]?.ended);
}

function progressOf(turn: Turn, all: Turn[], session: Session): string {
  const step = currentStep(turn);
  const board = step?.board;
  if (turn.phase === "running" && turn.state.proposal?.plot) return t("Running until you stop it…");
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
export function boardForAuto({ state: { proposal } }: Turn, { project }: Session): string | undefined {
  const name = proposal?.steps[0]?.board;
  const entry = project.boards.get(name ?? "");
  if (!entry || proposal?.status !== "ready" || proposal.watch || entry.target.policy.read === "auto") return undefined;
  if (entry.layer === "project" && !project.trusted) return undefined;
  return proposal.steps.every(({ risk, board }) => risk === "read" && board === name) ? name : undefined;
}

/** Going on differs from asking again only where some of a plan has been tried. */
function isResumable({ state, output }: Turn, all: Turn[]): boolean {
  const { kind, proposal } = state;
  if ((kind !== "interrupted" && kind !== "failed") || !proposal || output.records.length === 0) return false;
  const wentOn = ({ asked, output }: Turn): boolean =>
    asked?.kind === "resume" && asked.entry === proposal.entry && output.records.length > 0;
  return (proposal.steps.length > 1 || proposal.resumed) && !all.some(wentOn);
}

/** A turn as the page gets it. Its size is bounded, whatever was typed or printed. */
export function entryOf(turn: Turn, all: Turn[], session: Session): Entry {
  const { id, phase, state, output, edited, reply } = turn;
  const { proposal } = state;
  const assistant = assistantSettingsOf(session.project) ? "ready" : "not-set-up";
  return {
    ...{ id, phase, edited, reply, comparisons: output.comparisons, series: output.series },
    request: turn.request.slice(0, 2 * limits.requestCharacters),
    proposal: proposal && { ...proposal, trace: undefined },
    approval: state.kind === "awaiting" ? (state.readable ? "open" : "unseen") : undefined,
    runs: Array.from(output.records, (record) => record?.view() ?? null),
    resumable: isResumable(turn, all),
    progress: !reply && (phase === "checking" || phase === "running") ? progressOf(turn, all, session) : undefined,
    offersAuto: turn.open && boardForAuto(turn, session) !== undefined,
    error: state.kind === "failed" ? errorOf(state.error) : undefined,
    help: reasonOf(proposal)?.kind === "help" ? session.help(turn.request) : undefined,
    changed: "changed" in state && state.changed,
    watch: state.kind === "done" ? state.watch : undefined,
    assistant: proposal && needsAssistant(proposal) ? assistant : undefined,
  };
}

function errorOf(error: unknown): Entry["error"] {
  const { id, code, fallback } = error instanceof BoardsayError ? error : {};
  return { id, code, fallback, message: messageOf(error) };
}
