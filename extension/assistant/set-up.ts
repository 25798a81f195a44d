import * as vscode from "vscode";
import { endpointModel } from "../../agent-core/assistant/endpoint";
import type { Model } from "../../agent-core/assistant/model";
import { assistantSchema, type AssistantSettings } from "../../agent-core/assistant/schema";
import { setAssistant } from "../../agent-core/assistant/settings";
import { assistantOf, testConnection } from "../../agent-core/assistant/setup";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import type { Session } from "../../agent-core/request/session";
import { plainLabel } from "../plain-label";
import { askText, picked } from "../prompts";
import { editorModel } from "./editor-model";

export async function modelOf(settings: AssistantSettings): Promise<Model> {
  if (!settings.baseUrl) return editorModel(settings.model);
  const http = vscode.workspace.getConfiguration("http");
  const [proxy, direct] = [http.get<string>("proxy"), http.get<string[]>("noProxy")?.join()];
  const own = { ...(proxy && { http_proxy: proxy, https_proxy: proxy }), ...(direct && { no_proxy: direct }) };
  return endpointModel(settings, { ...process.env, ...own });
}

const waiting = <T>(work: () => Promise<T>): Thenable<T> =>
  vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: t("Asking for the models…") },
    work,
  );

async function askEndpoint(title: string): Promise<Omit<AssistantSettings, "model">> {
  const fits = (field: "baseUrl" | "apiKeyEnv") => (text: string) =>
    assistantSchema.shape[field].safeParse(text.trim() || undefined).error?.issues[0]?.message;
  const baseUrl = await askText({
    title,
    prompt: t("The endpoint's URL"),
    value: "http://127.0.0.1:8080/v1",
    validateInput: fits("baseUrl"),
  });
  const prompt = t("The environment variable that holds the API key. Leave it empty for none.");
  return { baseUrl, apiKeyEnv: (await askText({ title, prompt, validateInput: fits("apiKeyEnv") })) || undefined };
}

/** Asks where the model is, offers the models that are there, and writes the choice to the user's own settings. */
export async function setUpAssistant(session: Session): Promise<true> {
  const title = t("Set Up Assistant");
  const local = (label: string, port: number) => ({ label, description: `http://127.0.0.1:${port}/v1` });
  const [own, other] = [t("The editor's own models"), t("Another OpenAI-compatible endpoint")];
  const places = [
    local("LM Studio", 1234),
    local("Ollama", 11434),
    ...[other, own].map((label) => ({ label, description: "" })),
  ];
  const { label, description } = await picked(places, { title, placeHolder: t("Where is the model?") });
  const where = label === other ? await askEndpoint(title) : { baseUrl: description || undefined };
  const models = await waiting(async () => (await modelOf({ ...where, model: "" })).list());
  if (models.length === 0) throw boardsayError("assistant.no-models");
  const { id } = await picked(
    models.map((id) => ({ id, label: plainLabel(id) })),
    { title, placeHolder: t("Which model?") },
  );
  await setAssistant(session.project, { apiKeyEnv: undefined, baseUrl: undefined, ...where, model: id });
  return true;
}

export async function testAssistant(session: Session): Promise<void> {
  const settings = assistantOf(session.project);
  const { ok, message } = await waiting(async () => testConnection(await modelOf(settings), settings.model));
  void (ok ? vscode.window.showInformationMessage : vscode.window.showErrorMessage)(plainLabel(message));
}
