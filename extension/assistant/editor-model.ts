import * as vscode from "vscode";
import type { Message } from "../../agent-core/assistant/message";
import type { Model, Reply } from "../../agent-core/assistant/model";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";

const { LanguageModelChatMessage: Sent } = vscode;

function inputOf(text: string): object {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}

/** The editor's API has no system role. */
function toSent(message: Message): vscode.LanguageModelChatMessage {
  const words = new vscode.LanguageModelTextPart(message.text);
  if (message.role === "tool") return Sent.User([new vscode.LanguageModelToolResultPart(message.call, [words])]);
  if (message.role !== "assistant") return Sent.User([words]);
  const calls = message.calls.map(
    (call) => new vscode.LanguageModelToolCallPart(call.id, call.name, inputOf(call.arguments)),
  );
  return Sent.Assistant(message.text ? [words, ...calls] : calls);
}

/** One of the models that the editor itself offers, by its id. */
export function editorModel(id: string): Model {
  return {
    destination: t("the editor's model {0}", id),
    list: async () => (await vscode.lm.selectChatModels()).map((model) => model.id),
    async reply(messages, tools, signal, listener) {
      const [model] = await vscode.lm.selectChatModels({ id });
      if (!model) throw boardsayError("assistant.no-editor-model", id);
      const source = new vscode.CancellationTokenSource();
      const cancel = (): void => source.cancel();
      signal.addEventListener("abort", cancel);
      try {
        const described = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
        const { stream } = await model.sendRequest(messages.map(toSent), { tools: described }, source.token);
        const reply: Reply = { text: "", calls: [] };
        for await (const part of stream) {
          if (part instanceof vscode.LanguageModelTextPart) reply.text += part.value;
          listener?.onText(reply.text);
          if (part instanceof vscode.LanguageModelToolCallPart)
            reply.calls.push({ id: part.callId, name: part.name, arguments: JSON.stringify(part.input) });
        }
        signal.throwIfAborted();
        return reply;
      } finally {
        signal.removeEventListener("abort", cancel);
        source.dispose();
      }
    },
  };
}
