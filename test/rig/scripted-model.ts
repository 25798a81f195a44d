// A stand-in for an OpenAI-compatible endpoint. It answers each request with the next line of its script.
import { webServer } from "./web-server";

const event = (response, value) => response.write(`data: ${JSON.stringify(value)}\n\n`);
const delta = (response, delta, finish_reason = null) =>
  event(response, { choices: [{ index: 0, delta, finish_reason }] });

export function streamed(deltas, reason) {
  return (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const one of deltas) delta(response, one);
    delta(response, {}, reason);
    event(response, { choices: [], usage: { total_tokens: 100 } });
    response.end("data: [DONE]\n\n");
  };
}

export const says = (text) =>
  streamed(
    text.split(/(?<= )/).map((content) => ({ content })),
    "stop",
  );

/** The arguments arrive in two pieces, and every call has the same id, as from llama.cpp. */
export function calls(name, input = {}) {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const parts = [
    { id: "call_0", function: { name, arguments: text.slice(0, 5) } },
    { function: { arguments: text.slice(5) } },
  ];
  return streamed(
    parts.map((part) => ({ tool_calls: [{ index: 0, ...part }] })),
    "tool_calls",
  );
}

export const callsWithObject = (name, input) =>
  streamed([{ tool_calls: [{ function: { name, arguments: input } }] }], "stop");
export const runs = (rule, args) => calls("run_rule", { rule, args });

export const fails =
  (status, message, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify({ error: { message } }));

export function breaksOff(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(`data: ${JSON.stringify({ choices: [{ delta: { content: "Half a " } }] })}\n\n`, () =>
    response.destroy(),
  );
}

export const hangs = () => {};

export async function scriptedModel(...script) {
  const server = await webServer((response, { url, body }) => {
    if (url.pathname === "/v1/models")
      return response.setHeader("content-type", "application/json").end(JSON.stringify({ data: [{ id: "qwen3-8b" }] }));
    // As LM Studio does.
    const unfit = body.tools?.some(
      ({ function: { parameters } }) => parameters.type !== "object" || !parameters.properties,
    );
    if (unfit || typeof body.tool_choice === "object") return fails(400, "Invalid tool schema")(response);
    (script.shift() ?? fails(400, "The script is over"))(response);
  });
  return {
    script,
    requests: server.requests,
    settings: { baseUrl: `${server.url}/v1`, model: "qwen3-8b" },
    /** The results of tools that the last request held. */
    told: () =>
      server.requests
        .at(-1)
        .body.messages.filter(({ role }) => role === "tool")
        .map(({ content }) => content),
  };
}
