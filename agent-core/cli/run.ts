import { BoardsayError } from "../errors/error";
import { repetition, resumption } from "../request/resume";
import { t } from "../locale";
import type { Wish } from "../request/proposal";
import type { Session } from "../request/session";
import { answer } from "./answer";
import { CANCELLED } from "./exit-status";
import { untilInterrupted } from "./interruption";
import { openSession } from "./open-session";
import { wishesOf, type RequestFlags } from "./requests";
import { personAtTerminal } from "./terminal";

/** With `--stdin`, the exit status is that of the last request, as in a shell. */
export function run(words: string[], flags: RequestFlags): Promise<number> {
  return runWishes(flags, () => wishesOf(words, flags));
}

export function resume(id: string | undefined, flags: RequestFlags): Promise<number> {
  return runWishes(flags, ({ journal, project }) => [resumption(journal, project.root, id)]);
}

export function again(id: string | undefined, flags: RequestFlags): Promise<number> {
  return runWishes(flags, ({ journal, project }) => {
    for (const entry of journal.entries({ root: project.root }))
      if (id === undefined || entry.id === id) return [repetition(entry)];
    throw new BoardsayError("settings", t("The journal has no such entry. To list them, run: boardsay history"));
  });
}

function runWishes(given: RequestFlags, wishes: (session: Session) => AsyncIterable<Wish> | Wish[]): Promise<number> {
  const flags = { ...given, json: given.json ?? given.stdin };
  const session = openSession(personAtTerminal(flags));
  // A reader that has gone, as after `| head`, makes the next write fail, and that stops the command.
  process.stdout.on("error", () => undefined);
  return untilInterrupted(async (signal) => {
    let status = 0;
    if (flags.stdin) signal.addEventListener("abort", () => process.stdin.destroy());
    try {
      for await (const wish of wishes(session)) {
        status = await answer(session, wish, flags, signal);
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
