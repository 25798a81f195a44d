import { setTimeout as sleep } from "node:timers/promises";
import { BoardsayError, boardsayError, messageOf } from "../errors/error";
import { withSignal } from "../links/abort";
import { t } from "../locale";
import { oneLine } from "../results/one-line";
import type { Message } from "./message";
import type { Listener, Model, Reply, ToolDescription } from "./model";
import type * as Sdk from "./openai-sdk";
import { proxyFor } from "./proxy";
import type { AssistantSettings } from "./schema";

const RETRIES = 2;
const LONGEST_PAUSE_MS = 60_000;
/** A model that never stops must not fill the memory. */
const MOST_CHARACTERS = 1 << 20;

type Sent = Sdk.OpenAI.ChatCompletionMessageParam;

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

function toSent(message: Message): Sent {
  if (message.role === "tool") return { role: "tool", tool_call_id: message.call, content: message.text };
  if (message.role !== "assistant" || message.calls.length === 0) return { role: message.role, content: message.text };
  const calls = message.calls.map(({ id, name, arguments: text, extra }) => ({
    id,
    extra_content: extra,
    type: "function" as const,
    // Ollama and llama.cpp refuse a history that has broken arguments in it.
    function: { name, arguments: isJson(text) ? text : "{}" },
  }));
  return { role: "assistant", content: message.text, tool_calls: calls, ...{ reasoning_content: message.reasoning } };
}

/** Retry-After is a number of seconds or a date. OpenAI also gives it in milliseconds. */
function pauseAskedBy(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const pauses = [
    parseFloat(headers?.get("retry-after-ms") ?? ""),
    1000 * Number(after || NaN),
    Date.parse(after) - Date.now(),
  ];
  return pauses.find((ms) => ms >= 0);
}

async function gather(chunks: AsyncIterable<Sdk.OpenAI.ChatCompletionChunk>, listener?: Listener): Promise<Reply> {
  const reply: Reply = { text: "", calls: [] };
  const open = new Map<number | undefined, Reply["calls"][number]>();
  let [ended, size] = [false, 0];
  for await (const { choices, usage } of chunks) {
    const { delta, finish_reason } = choices?.[0] ?? {};
    reply.text += delta?.content ?? "";
    if (delta?.content) listener?.onText(reply.text);
    const { reasoning_content: reasoning } = (delta ?? {}) as { reasoning_content?: string | null };
    if (typeof reasoning === "string") reply.reasoning = (reply.reasoning ?? "") + reasoning;
    for (const { index, id, function: part, ...more } of delta?.tool_calls ?? []) {
      // Some servers give every call the index 0, or none.
      if (!open.has(index) || (id && id !== open.get(index)!.id)) {
        open.set(index, { id, name: "", arguments: "" });
        reply.calls.push(open.get(index)!);
      }
      const call = open.get(index)!;
      call.name = part?.name || call.name;
      if ("extra_content" in more) call.extra = more.extra_content;
      call.arguments +=
        typeof part?.arguments === "object"
          ? JSON.stringify(part.arguments ?? {}).replace(/^\{\}$/, "")
          : (part?.arguments ?? "");
    }
    reply.tokens = usage?.total_tokens ?? reply.tokens;
    size += JSON.stringify(delta ?? "").length;
    reply.cut ||= finish_reason === "length" || size > MOST_CHARACTERS;
    ended ||= Boolean(finish_reason) || reply.cut;
    if (size > MOST_CHARACTERS) break;
  }
  if (!ended) throw new Error(t("The reply broke off."));
  return reply;
}

/** A model behind an OpenAI-compatible endpoint. */
export async function endpointModel(settings: AssistantSettings, env: NodeJS.ProcessEnv): Promise<Model> {
  const { baseUrl = "", model, apiKeyEnv, connectTimeoutSeconds = 15, readTimeoutSeconds = 180 } = settings;
  if (!baseUrl) throw boardsayError("assistant.no-endpoint");
  const key = apiKeyEnv && env[apiKeyEnv]?.trim();
  if (apiKeyEnv && !key) throw boardsayError("assistant.no-key", apiKeyEnv);
  const { OpenAI, Agent, ProxyAgent, fetch } = await import("./openai-sdk");
  const silence = readTimeoutSeconds * 1000;
  const timeouts = {
    connect: { timeout: connectTimeoutSeconds * 1000 },
    headersTimeout: silence,
    bodyTimeout: silence,
  };
  const proxy = proxyFor(baseUrl, env);
  const dispatcher = proxy ? new ProxyAgent({ ...timeouts, uri: proxy }) : new Agent(timeouts);
  // OpenAI's reasoning models refuse the older name, and other servers pass over the newer one without a word.
  let limit: "max_tokens" | "max_completion_tokens" = "max_tokens";
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey: "unused",
    maxRetries: 0,
    timeout: connectTimeoutSeconds * 1000 + silence,
    logLevel: "off",
    // The headers are replaced, since the library adds keys and ids from OPENAI_* variables, which are for another host.
    fetch: ((url: string, init: object) => fetch(url, { ...init, headers, dispatcher, redirect: "manual" })) as never,
  });

  function explained(error: unknown): BoardsayError {
    let cause = error;
    while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
    const said = oneLine(key ? messageOf(cause).replaceAll(key, "…") : messageOf(cause));
    const status: unknown = error instanceof OpenAI.APIError ? error.status : undefined;
    if (status === 401 || status === 403) return boardsayError("assistant.bad-key", baseUrl);
    if (status === 404 || (status === 400 && /model.*not (found|exist)|invalid model/i.test(said))) {
      return boardsayError("assistant.no-model", baseUrl, model, said);
    }
    if (status === 400 && /tool/i.test(said)) return boardsayError("assistant.no-tools", model, said);
    return boardsayError("assistant.no-answer", baseUrl, said);
  }

  /** The library's own retries would leave out a stream that breaks, and tell nobody why it waits. */
  async function retrying<T>(attempt: () => Promise<T>, signal?: AbortSignal, listener?: Listener): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await attempt();
      } catch (error) {
        signal?.throwIfAborted();
        const { status = 500, headers } = (error instanceof OpenAI.APIError ? error : {}) as {
          status?: number;
          headers?: Headers;
        };
        if (status === 400 && limit === "max_tokens" && messageOf(error).includes("max_completion_tokens")) {
          limit = "max_completion_tokens";
          continue;
        }
        const pause = pauseAskedBy(headers) ?? 500 * 2 ** tries;
        if (pause > LONGEST_PAUSE_MS) throw boardsayError("assistant.busy", baseUrl, Math.ceil(pause / 1000));
        if (tries >= RETRIES || (status < 500 && ![408, 409, 429].includes(status))) throw explained(error);
        listener?.onText("");
        listener?.onDelay(
          status === 429 ? t("The endpoint is busy. Trying again…") : t("The endpoint failed. Trying again…"),
        );
        await sleep(pause, undefined, { signal });
      }
    }
  }

  const toTool = ({ name, description, inputSchema }: ToolDescription): Sdk.OpenAI.ChatCompletionTool => ({
    type: "function",
    function: { name, description, parameters: inputSchema },
  });
  return {
    destination: baseUrl,
    list: (signal) => retrying(async () => (await client.models.list({ signal })).data.map(({ id }) => id), signal),
    reply(messages, tools, signal, listener) {
      const body = {
        ...{ model, temperature: settings.temperature },
        ...({ stream: true, stream_options: { include_usage: true } } as const),
        messages: messages.map(toSent),
        tools: tools.length > 0 ? tools.map(toTool) : undefined,
      };
      const attempt = (): Promise<Reply> =>
        withSignal([signal], undefined, async (own) =>
          gather(
            await client.chat.completions.create({ ...body, [limit]: settings.maxTokens }, { signal: own }),
            listener,
          ),
        );
      return retrying(attempt, signal, listener);
    },
  };
}
