import { assistantSettingsOf } from "../../agent-core/assistant/settings";
import { needsAssistant } from "../../agent-core/assistant/usage";
import type { Keyboard } from "../../agent-core/board/keyboard";
import { BoardsayError, messageOf } from "../../agent-core/errors/error";
import { limits } from "../../agent-core/limits";
import { t } from "../../agent-core/locale";
import { commandOf, reasonOf, type ProposedStep } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import type { Entry } from "./messages";
import type { Turn } from "./turn";

function currentStep({ state, output }: Turn): ProposedStep | undefined {
  return state.proposal?.steps.find((_, at) => !output.records[at]?.ended);
}

/** The board on which the card's next step needs its turn. */
function boardOf(turn: Turn, session: Session): string | undefined {
  const step = currentStep(turn);
  const isOwn = step?.board && step.kind !== "task" && !step.group && session.project.boards.has(step.board);
  return isOwn && (turn.phase === "checking" || turn.phase === "running") ? step.board : undefined;
}

/** The card whose command this one waits for. A plot leaves gaps, and so does a stream anywhere but on a console. */
function turnAhead(turn: Turn, all: Turn[], session: Session): Turn | undefined {
  const board = boardOf(turn, session);
  if (!board) return undefined;
  const holdsQueue = (other: Turn): boolean =>
    !other.state.proposal?.plot && (!currentStep(other)!.streams || session.board(board).port !== undefined);
  return all.find(
    (other) =>
      other.id < turn.id && other.phase === "running" && boardOf(other, session) === board && holdsQueue(other),
  );
}

/** The stream that keeps this card waiting, if it only reads and so may be started again. */
export function streamAhead(turn: Turn, all: Turn[], session: Session): Turn | undefined {
  const ahead = turnAhead(turn, all, session);
  const step = ahead && currentStep(ahead);
  return step?.streams && step.risk === "read" && !ahead!.paused && !ahead!.state.proposal!.by ? ahead : undefined;
}

/** The console's keyboard, if this card waits for the end of a line that is being typed there. */
export function keyboardAhead(turn: Turn, session: Session): Keyboard | undefined {
  const board = boardOf(turn, session);
  const keyboard = board === undefined ? undefined : session.board(board).port?.keyboard;
  return keyboard?.awaitsLine ? keyboard : undefined;
}

function progressOf(turn: Turn, all: Turn[], session: Session): string {
  const step = currentStep(turn);
  const board = boardOf(turn, session);
  if (turn.phase === "running" && turn.state.proposal?.plot) return t("Running until you stop it…");
  if (board) {
    if (keyboardAhead(turn, session)) return t("Waiting for you to finish the line in the console of {0}…", board);
    const ahead = turnAhead(turn, all, session);
    if (ahead) {
      const earlier = currentStep(ahead)!;
      const what = (commandOf(earlier) ?? ahead.request).slice(0, 120);
      return earlier.streams
        ? t('Waiting for "{0}", which has the console of {1} until it is stopped…', what, board)
        : t('Waiting for "{0}" on {1}…', what, board);
    }
    if (turn.phase === "running" && step!.reboots) return t("Restarting {0}, and waiting for it to come back…", board);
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
    resumable: !turn.paused && isResumable(turn, all),
    progress: !reply && (phase === "checking" || phase === "running") ? progressOf(turn, all, session) : undefined,
    wayAhead: keyboardAhead(turn, session) ? "discard-line" : streamAhead(turn, all, session) && "pause-stream",
    paused: turn.paused,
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
