import type { Request } from "../request/request";
import { answer } from "./answer";
import { CANCELLED } from "./exit-status";
import { untilInterrupted } from "./interruption";
import { openSession } from "./open-session";
import { requestsOf, type RequestFlags } from "./requests";
import { personAtTerminal } from "./terminal";

/** With `--stdin`, the exit status is that of the last request, as in a shell. */
export function run(words: string[], flags: RequestFlags): Promise<number> {
  return runAll(requestsOf(words, flags), flags);
}

export function runFromJournal(
  kind: "again" | "resume",
  entry: string | undefined,
  flags: RequestFlags,
): Promise<number> {
  return runAll([{ kind, entry }], flags);
}

function runAll(requests: AsyncIterable<Request> | Request[], given: RequestFlags): Promise<number> {
  const flags = { ...given, json: given.json ?? given.stdin };
  const session = openSession(personAtTerminal(flags));
  // A reader that has gone, as after `| head`, makes the next write fail, and that stops the command.
  process.stdout.on("error", () => undefined);
  return untilInterrupted(async (signal) => {
    let status = 0;
    if (flags.stdin) signal.addEventListener("abort", () => process.stdin.destroy());
    try {
      for await (const request of requests) {
        status = await answer(session, request, flags, signal);
        if (signal.aborted || process.stdout.destroyed) return status === 0 && flags.stdin ? CANCELLED : status;
      }
      return status;
    } catch (error) {
      if (signal.aborted) return CANCELLED;
      throw error;
    } finally {
      await session.close();
    }
  });
}
