import pLimit from "p-limit";
import * as vscode from "vscode";
import { assistantSettingsOf } from "../../agent-core/assistant/settings";
import type { ToolContext } from "../../agent-core/assistant/tool";
import { withSignal } from "../../agent-core/links/abort";
import type { ChatView } from "../chat/chat-view";
import type { Host } from "../host";
import { askForRoutine } from "../rules/teach";
import type { Question } from "./assistant-chat";

const TOOL_NAMES = ["list_rules", "plan_request", "run_rule", "diagnose"];

/** The assistant's commands, and the rules as tools for the editor's other agents. Their code loads on first use. */
export function supportAssistant(host: Host, chat: ChatView): void {
  const { session, context, commands } = host;
  commands({
    "boardsay.setUpAssistant": async () => (await import("./set-up")).setUpAssistant(session),
    "boardsay.testConnection": async () => (await import("./set-up")).testAssistant(session),
    "boardsay.askAssistant": async (question) => {
      if (!assistantSettingsOf(session.project)) await (await import("./set-up")).setUpAssistant(session);
      await (await import("./assistant-chat")).askAssistant(host, chat.transcript, question as Question);
    },
    "boardsay.saveAnswer": async (id) => {
      const { Conversation } = await import("../../agent-core/assistant/conversation");
      const { question, stepsThatWorked } = Conversation.recall(session, String(id));
      return askForRoutine(session, question, stepsThatWorked);
    },
  });
  // A new card withdraws the one that waits, so calls take turns.
  const inTurn = pLimit(1);
  for (const name of TOOL_NAMES) {
    const invoke: vscode.LanguageModelTool<object>["invoke"] = ({ input }, token) =>
      withSignal([], undefined, async (signal, abort) => {
        const { AGENT_TOOLS, AGENT_OUTPUT_CHARACTERS: most } = await import("../../agent-core/assistant/rule-tools");
        const listening = token.onCancellationRequested(abort);
        const carryOut: ToolContext["carryOut"] = async (request) => {
          await chat.reveal();
          return inTurn(() => chat.transcript.carryOut(request, signal));
        };
        const tool = AGENT_TOOLS.find((one) => one.name === name)!;
        const result = await tool
          .call(input, { session, signal, most, carryOut })
          .finally(() => void listening.dispose());
        return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(JSON.stringify(result))]);
      });
    context.subscriptions.push(vscode.lm.registerTool(`boardsay_${name}`, { invoke }));
  }
}
