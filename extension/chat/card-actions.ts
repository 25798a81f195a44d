import * as vscode from "vscode";
import { resumption } from "../../agent-core/request/resume";
import { t } from "../../agent-core/locale";
import { allowFolder, allowTask, alwaysRunReads } from "../../agent-core/project/edit";
import { csvOf } from "../../agent-core/results/series";
import { onFallback } from "../../agent-core/request/choose-board";
import type { Proposal } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import { saveCsv } from "../save-csv";
import { boardForAuto } from "./entry";
import type { Amendment, CardAction } from "./messages";
import type { Transcript } from "./transcript";
import type { Turn } from "./turn";

export interface ChatParts {
  session: Session;
  transcript: Transcript;
  explain: (request: string, proposal?: Proposal) => void;
  openOutput: (name: string, text: string) => Promise<void>;
}

function keptText(turn: Turn, step: number): string {
  const text = turn.records[step]?.text();
  if (text === undefined) throw new Error(t("This output has made room for newer ones. Run the command again."));
  return text;
}

async function amend(turn: Turn, action: Amendment, { session }: ChatParts): Promise<void> {
  const { steps, proposal } = turn;
  switch (action.type) {
    case "run":
      return turn.run(action.proposal);
    case "edit":
      return turn.edit(action.values);
    case "pick-board":
      session.selectedBoard = action.board;
      return turn.propose({ steps });
    case "always-run-reads": {
      const board = boardForAuto(turn, session);
      if (!board || action.proposal !== proposal?.id) return;
      alwaysRunReads(session.project, board);
      return turn.propose({ steps });
    }
    case "allow": {
      const { board, refusal: { remedy } = {} } = proposal?.steps[action.step] ?? {};
      if (remedy?.kind === "allow-task") allowTask(session.project, remedy.task);
      if (board && remedy?.kind === "allow-folder") allowFolder(session.project, board, remedy.access, remedy.folder);
      return turn.propose({ steps });
    }
    case "add-board": {
      const board = await vscode.commands.executeCommand<string | undefined>("boardsay.addBoard");
      if (board && turn.open) await turn.propose({ steps: steps?.map((step) => ({ ...step, board })) });
    }
  }
}

export async function actOnCard(turn: Turn, action: CardAction, parts: ChatParts): Promise<void> {
  const { session, transcript, explain, openOutput } = parts;
  const { request, proposal, reading } = turn;
  switch (action.type) {
    case "cancel":
      return turn.cancel();
    case "again":
      return transcript.ask({ request, steps: turn.steps?.map((step) => ({ ...step, mark: undefined })) });
    case "resume":
      return transcript.ask(resumption(session.journal, session.project.root, proposal?.entry));
    case "fallback": {
      const rest =
        turn.records.length > 0
          ? resumption(session.journal, session.project.root, proposal?.entry)
          : { request, steps: turn.steps };
      return transcript.ask({
        ...rest,
        steps: onFallback(rest.steps ?? [], session.project, turn.error?.fallback ?? ""),
      });
    }
    case "learn-address": {
      const board = session.project.boards.get(turn.error?.fallback ?? "")?.consoleOf;
      const learnt = await vscode.commands.executeCommand("boardsay.learnAddress", board);
      return learnt ? actOnCard(turn, { type: turn.records.length > 0 ? "resume" : "again" }, parts) : undefined;
    }
    case "ask-assistant": {
      const question = { request, allowReads: action.allowReads, resume: turn.speech?.conversation };
      if (turn.speech) turn.say({ unfinished: false }, "done");
      return vscode.commands.executeCommand("boardsay.askAssistant", question);
    }
    case "decide-edit":
      return turn.listeners.decide?.(action.approved);
    case "save-answer":
      if (await vscode.commands.executeCommand("boardsay.saveAnswer", turn.speech?.conversation))
        turn.say({ canSave: false }, "done");
      return;
    case "show-watches":
      return vscode.commands.executeCommand("boardsay.watches.focus");
    case "export-csv":
      return turn.series && saveCsv(csvOf(turn.series), "plot");
    case "pick-rule": {
      const steps = proposal?.candidates.find(({ rule }) => rule === action.rule)?.steps;
      if (steps)
        await (turn.open ? turn.propose({ steps, picked: true }) : transcript.ask({ request, steps, picked: true }));
      return;
    }
    case "explain":
      // The scores are those that read the request, and the verdicts those of the steps as they now stand.
      return explain(request, proposal && reading && { ...proposal, trace: reading.trace });
    case "teach":
    case "new-rule": {
      const command = action.type === "teach" ? "boardsay.teach" : "boardsay.newRule";
      const learnt = await vscode.commands.executeCommand(command, request);
      if (learnt === true) await vscode.commands.executeCommand("boardsay.ask", request);
      return;
    }
    case "copy-command": {
      const step = proposal?.steps[action.step];
      return vscode.env.clipboard.writeText(step?.command ?? step?.preview ?? "");
    }
    case "copy-output":
      return vscode.env.clipboard.writeText(keptText(turn, action.step));
    case "open-output": {
      const step = proposal?.steps[action.step];
      return openOutput(`${step?.rule} (${step?.board}).log`, keptText(turn, action.step));
    }
    default:
      if (turn.open) await amend(turn, action, parts);
  }
}
