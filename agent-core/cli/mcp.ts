import { once } from "node:events";
import pLimit from "p-limit";
import { createColors } from "picocolors";
import { version } from "../../package.json";
import { AGENT_OUTPUT_CHARACTERS, AGENT_TOOLS, runRule } from "../assistant/rule-tools";
import type { Reach } from "../assistant/tool";
import { BoardsayError } from "../errors/error";
import { withSignal } from "../links/abort";
import { t } from "../locale";
import { fieldOf } from "../project/validate";
import { attempt, declined, type Confirmer } from "../request/attempt";
import { errorJson } from "../request/contract";
import { cardText } from "./card";
import { untilInterrupted } from "./interruption";
import { CallToolRequestSchema, ListToolsRequestSchema, Server, StdioServerTransport } from "./mcp-sdk";
import { openSession } from "./open-session";
import type { RequestFlags } from "./requests";
import { personAtTerminal } from "./terminal";

/** Clients commonly give up on a call after 60 s, some without saying so. An answer after that must run nothing. */
const PATIENCE_MS = 55_000;

function confirmer(server: Server, signal: AbortSignal, deadline: number): Confirmer {
  return {
    async confirm(proposal) {
      if (proposal.status !== "ready") return undefined;
      if (proposal.steps.every(({ auto }) => auto)) return "policy";
      if (!server.getClientCapabilities()?.elicitation) {
        throw new BoardsayError(
          "unconfirmed",
          t(
            'This step needs confirming, and this client cannot ask the person. Reads run unasked where policy.read is "auto".',
          ),
        );
      }
      // A destructive step takes a deliberate tick beside the name of its board.
      const atRisk = [...new Set(proposal.steps.flatMap(({ risk, board }) => (risk === "destructive" ? board! : [])))];
      const title = atRisk.length > 0 ? t("Run on {0}", atRisk.join(", ")) : t("Run");
      const confirm = { type: "boolean", title, default: atRisk.length === 0 } as const;
      const question = {
        message: `${t("Run this on the board?")}\n\n${cardText(proposal, createColors(false))}`,
        requestedSchema: { type: "object", properties: { confirm } },
      } as const;
      const timeout = deadline - performance.now();
      const answer = timeout > 0 && (await server.elicitInput(question, { signal, timeout }).catch(() => undefined));
      if (!answer) throw new BoardsayError("unconfirmed", t("No confirmation came in time, so nothing was run."));
      if (answer.action !== "accept" || (answer.content?.confirm ?? confirm.default) !== true) throw declined();
      return "person";
    },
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
    const carryOut: Reach["carryOut"] = (wish) =>
      inTurn(() =>
        withSignal([signal], undefined, (own) => attempt(session, wish, confirmer(server, own, deadline), own)),
      );
    const tool = AGENT_TOOLS.find(({ name }) => name === params.name);
    const result = await (
      tool?.call(params.arguments ?? {}, { session, signal, carryOut, most: AGENT_OUTPUT_CHARACTERS }) ??
      Promise.reject(
        new Error(
          t('There is no tool "{0}". The tools are: {1}.', params.name, AGENT_TOOLS.map(({ name }) => name).join(", ")),
        ),
      )
    ).catch(errorJson);
    const notRun = tool === runRule && fieldOf(result, "status") !== "ready";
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
