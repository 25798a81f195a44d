import { createInterface } from "node:readline";
import { t } from "../locale";
import { entryFor } from "../project/choose-board";
import type { Request } from "../request/request";
import { answer } from "./answer";
import { untilInterrupted } from "./interruption";
import { openSession } from "./open-session";
import { colours, plain, say } from "./print";
import { stdinLines, type RequestFlags } from "./requests";
import { hasTerminal, personAtTerminal } from "./terminal";

/** With the earlier requests on the Up key, which Inquirer does not have. Gives nothing on Ctrl-C or Ctrl-D. */
async function readRequest(prompt: string, history: string[]): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, history, prompt });
  lines.prompt();
  const line = (await lines[Symbol.asyncIterator]().next()).value as string | undefined;
  lines.close();
  if (line === undefined) say("");
  return line;
}

export async function chat(flags: RequestFlags): Promise<number> {
  const session = openSession(personAtTerminal(flags));
  if (flags.board !== undefined) session.selectedBoard = entryFor(session.project, flags.board).target.name;
  say(
    colours.dim(
      t('Say what you want, or "help". A board\'s name switches to it. Ctrl-C stops a command, and Ctrl-D leaves.'),
    ),
  );

  async function* typed(): AsyncGenerator<string> {
    const history: string[] = [];
    const next = (): Promise<string | undefined> =>
      readRequest(`${colours.bold(plain(session.currentBoard() ?? ""))}> `, history);
    for (let line = await next(); line !== undefined; line = await next()) yield line;
  }

  let nextSteps: Request[] = [];
  try {
    for await (const line of hasTerminal(flags) ? typed() : stdinLines()) {
      const request = line.trim();
      if (/^(exit|quit|退出)$/i.test(request)) break;
      if (session.project.boards.has(request)) session.selectedBoard = request;
      else if (request !== "") {
        const stoppedBy = await untilInterrupted(async (signal) => {
          const chosen = nextSteps[Number(request.normalize("NFKC")) - 1];
          await answer(session, chosen ?? { kind: "text", text: request }, flags, signal, (next) => (nextSteps = next));
          return signal.reason as string | undefined;
        });
        if (stoppedBy !== undefined && stoppedBy !== "SIGINT") break;
      }
    }
    return 0;
  } finally {
    await session.close();
  }
}
