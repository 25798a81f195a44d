import { once } from "node:events";
import pLimit from "p-limit";
import { createColors } from "picocolors";
import { version } from "../../package.json";
import { AGENT_OUTPUT_CHARACTERS, AGENT_TOOLS, runRule } from "../assistant/rule-tools";
import { toolNamed, type ToolContext } from "../assistant/tool";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { fieldOf } from "../project/validate";
import { attemptOf, confirmWith, type Confirm } from "../request/attempt";
import { errorJson } from "../request/contract";
import { cardText } from "./card";
import { untilInterrupted } from "./interruption";
import { CallToolRequestSchema, ListToolsRequestSchema, Server, StdioServerTransport } from "./mcp-sdk";
import { openSession } from "./open-session";
import type { RequestFlags } from "./requests";
import { personAtTerminal } from "./terminal";

/** Clients commonly give up on a call after 60 s, some without saying so. An answer after that must run nothing. */
const PATIENCE_MS = 55_000;

function confirmThrough(server: Server, signal: AbortSignal, deadline: number): Confirm {
  return async ({ proposal, confirmation: { atRisk } }) => {
    // A destructive step takes a deliberate tick beside the name of its board.
    const title = atRisk.length > 0 ? t("Run on {0}", atRisk.join(", ")) : t("Run");
    const confirm = { type: "boolean", title, default: atRisk.length === 0 } as const;
    const question = {
      message: `${t("Run this on the board?")}\n\n${cardText(proposal, createColors(false))}`,
      requestedSchema: { type: "object", properties: { confirm } },
    } as const;
    const timeout = deadline - performance.now();
    const answer = timeout > 0 && (await server.elicitInput(question, { signal, timeout }).catch(() => undefined));
    if (!answer) throw boardsayError("request.no-answer");
    return answer.action === "accept" && (answer.content?.confirm ?? confirm.default) === true;
  };
}

/** Serves until the client closes its end. stdin carries the protocol, so nobody is asked for a password. */
export function serve(flags: RequestFlags): Promise<number> {
  const session = openSession(personAtTerminal({ ...flags, stdin: true }));
  const server = new Server({ name: "boardsay", version }, { capabilities: { tools: {} } });
  const inTurn = pLimit(1);
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: AGENT_TOOLS.map(({ name, description, inputSchema }) => ({
      ...{ name, description, inputSchema },
      annotations: { readOnlyHint: name !== runRule.name },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const deadline = performance.now() + PATIENCE_MS;
    const cannotAsk = (): Error => boardsayError("request.client-cannot-ask");
    const unattended = server.getClientCapabilities()?.elicitation ? undefined : cannotAsk;
    const carryOut: ToolContext["carryOut"] = (request) =>
      inTurn(async () => {
        const machine = session.open(request, { signal, unattended, fixed: true });
        return confirmWith(machine, confirmThrough(server, signal, deadline)).then(
          () => attemptOf(machine),
          (error: unknown) => ({ ...attemptOf(machine), error }),
        );
      });
    const context = { session, signal, carryOut, most: AGENT_OUTPUT_CHARACTERS };
    const call = async (): Promise<string | object> =>
      toolNamed(AGENT_TOOLS, params.name).call(params.arguments ?? {}, context);
    const result = await call().catch(errorJson);
    const notRun = params.name !== "plan_request" && (fieldOf(result, "status") ?? "ready") !== "ready";
    const text = JSON.stringify(result);
    return {
      content: [{ type: "text", text }],
      structuredContent: JSON.parse(text) as Record<string, unknown>,
      isError: notRun || fieldOf(result, "error") !== undefined,
    };
  });
  return untilInterrupted(async (signal) => {
    await server.connect(new StdioServerTransport());
    await once(process.stdin, "end", { signal }).catch(() => undefined);
    await server.close();
    await session.close();
    return 0;
  });
}
