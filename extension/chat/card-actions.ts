import { posix, resolve } from "node:path";
import * as vscode from "vscode";
import { BoardsayError, boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { allowFolder, allowTask, alwaysRunReads } from "../../agent-core/project/edit";
import { commandOf, reasonOf, refusalOf, type Proposal } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import { csvOf } from "../../agent-core/results/csv";
import { saveLineAsRule } from "../rules/teach";
import { saveCsv } from "../save-csv";
import { uriOf } from "../workspace/uris";
import { boardForAuto, keyboardAhead } from "./entry";
import type { CardAction } from "./messages";
import type { Transcript } from "./transcript";
import type { Turn } from "./turn";

const PICTURE = /\.(png|jpe?g|bmp|gif|webp)$/i;

export interface ChatParts {
  session: Session;
  transcript: Transcript;
  explain: (request: string, proposal?: Proposal) => void;
  openOutput: (name: string, text: string, before?: string) => Promise<void>;
}

function keptText(turn: Turn, step: number): string {
  const text = turn.output.records[step]?.text();
  if (text === undefined) throw boardsayError("editor.output-dropped");
  return text;
}

/** The click confirms the download, unless it would replace a file. A picture is then opened, and any other file shown. */
async function downloadAndShow(
  source: string,
  board: string | undefined,
  { session, transcript }: ChatParts,
): Promise<void> {
  const calls = [{ rule: "file.download", args: { source, target: `downloads/${posix.basename(source)}` } }];
  const machine = transcript.ask({ kind: "rules", text: t("Download {0}", source), board, calls }, { upTo: "read" });
  await machine.ended;
  if (machine.state.kind !== "done") return;
  const file = uriOf(resolve(session.project.root!, machine.state.proposal.steps[0]!.args.target!));
  await vscode.commands.executeCommand(PICTURE.test(file.path) ? "vscode.open" : "revealInExplorer", file);
}

export async function actOnCard(turn: Turn, action: CardAction, parts: ChatParts): Promise<void> {
  const { session, transcript, explain, openOutput } = parts;
  const { request, state, asked } = turn;
  const { proposal } = state;
  const entry = proposal?.entry;
  const fallback = state.kind === "failed" && state.error instanceof BoardsayError ? state.error.fallback : undefined;
  const reason = reasonOf(proposal);
  const line = reason?.kind === "shell-line" ? reason.line : proposal?.status === "refused" ? request : "";
  switch (action.type) {
    case "answer":
      if (action.answer.kind === "board" && turn.open) session.selectedBoard = action.answer.board;
      return turn.answer(action.answer);
    case "cancel":
      return turn.cancel();
    case "pause-stream":
      return transcript.pauseStreamFor(turn);
    case "discard-line":
      return keyboardAhead(turn, session)?.discardLine();
    case "always-run-reads": {
      const board = turn.open && boardForAuto(turn, session);
      if (board) await alwaysRunReads(session.project, board);
      return turn.answer({ kind: "check-again" });
    }
    case "allow": {
      const step = turn.open ? proposal?.steps[action.step] : undefined;
      const remedy = refusalOf(step)?.remedy;
      if (remedy?.kind === "allow-task") await allowTask(session.project, remedy.task);
      if (step?.board && remedy?.kind === "allow-folder")
        await allowFolder(session.project, step.board, remedy.access, remedy.folder);
      return turn.answer({ kind: "check-again" });
    }
    case "add-board": {
      const board = await vscode.commands.executeCommand<string | undefined>("boardsay.addBoard", "card");
      return board ? turn.answer({ kind: "board", board }) : undefined;
    }
    case "again":
      // Trying again what never began goes on from where that try did, and not from the start of its plan.
      if (asked && (!entry || (asked.kind === "resume" && turn.output.records.length === 0)))
        return void transcript.ask(asked);
      return void transcript.ask({ kind: "again", entry });
    case "resume":
      return void transcript.ask({ kind: "resume", entry });
    case "fallback":
      return void transcript.ask({ kind: "resume", entry, fallback });
    case "learn-address": {
      const board = session.project.boards.get(fallback ?? "")?.consoleOf;
      const learnt = await vscode.commands.executeCommand("boardsay.learnAddress", board);
      return learnt ? void transcript.ask({ kind: "resume", entry }) : undefined;
    }
    case "console":
      if (line) return vscode.commands.executeCommand("boardsay.putInConsole", line);
      return vscode.commands.executeCommand("boardsay.openConsole", proposal?.steps[0]?.board);
    case "save-line":
      if (await saveLineAsRule(session, line)) await vscode.commands.executeCommand("boardsay.ask", line);
      return;
    case "ask-assistant": {
      const question = { request, allowReads: action.allowReads, resume: turn.reply?.conversation };
      if (turn.reply) turn.say({ unfinished: false }, false);
      return vscode.commands.executeCommand("boardsay.askAssistant", question);
    }
    case "decide-edit":
      return turn.assistant?.decide(action.approved);
    case "save-answer":
      if (await vscode.commands.executeCommand("boardsay.saveAnswer", turn.reply?.conversation))
        turn.say({ canSave: false }, false);
      return;
    case "save-test":
      return vscode.commands.executeCommand("boardsay.saveAsTest", entry);
    case "show-watches":
      return vscode.commands.executeCommand("boardsay.watches.focus");
    case "export-csv":
      return turn.output.series && saveCsv(csvOf(turn.output.series), "plot");
    case "pick-rule":
      if (turn.open) return turn.answer({ kind: "candidate", rule: action.rule });
      return void transcript.ask({ kind: "text", text: request, pick: action.rule });
    case "explain":
      return explain(request, proposal?.trace && proposal);
    case "teach":
    case "new-rule": {
      const command = action.type === "teach" ? "boardsay.teach" : "boardsay.newRule";
      const learnt = await vscode.commands.executeCommand(command, request);
      if (learnt === true) await vscode.commands.executeCommand("boardsay.ask", request);
      return;
    }
    case "download": {
      const made = turn.output.records[action.step]?.view().made;
      return made && downloadAndShow(made.path, proposal!.steps[action.step]!.board, parts);
    }
    case "next-step": {
      const { findings = [], offer } = turn.output.records[action.step]?.view() ?? {};
      const next = action.finding === undefined ? offer : findings[action.finding]?.suggest;
      const { board } = proposal?.steps[action.step] ?? {};
      if (!next) return;
      // The click is all that a crash's backtrace takes.
      const upTo = session.project.rules.get(next.rule)?.backtrace ? "read" : undefined;
      return void transcript.ask({ kind: "rules", text: next.title ?? next.rule, board, calls: [next] }, { upTo });
    }
    case "filter":
      return turn.output.filter(action.step, action.text);
    case "open-difference": {
      const found = turn.output.records[action.step]?.differences[action.difference];
      return found && openOutput(`${found.from} ↔ ${found.to}`, found.after, found.before);
    }
    case "show-saved": {
      const saved = turn.output.records[action.step]?.view().saved;
      return saved && vscode.commands.executeCommand("revealInExplorer", uriOf(saved.path));
    }
    case "copy-command": {
      const step = proposal?.steps[action.step];
      return vscode.env.clipboard.writeText((step && commandOf(step)) ?? "");
    }
    case "copy-output":
      return vscode.env.clipboard.writeText(keptText(turn, action.step));
    case "open-output": {
      const step = proposal?.steps[action.step];
      return openOutput(`${step?.rule} (${step?.board}).log`, keptText(turn, action.step));
    }
  }
}
