import { boardsayError } from "../errors/error";
import { windowsAnswers } from "../links/local/windows";
import type { Shell } from "./shell";

/** `local` on Windows. It starts no program, and answers a few reads in place of the POSIX shell that is not there. */
export function openWindowsComputer(workspace: string): Shell {
  let markClosed: () => void;
  return {
    name: "posix",
    closed: new Promise((resolve) => (markClosed = resolve)),
    close: () => Promise.resolve(markClosed()),
    async run({ text }, sink) {
      const answer = windowsAnswers.get(text);
      if (!answer) throw boardsayError("local.no-shell");
      await sink.stdout(Buffer.from(`${await answer(workspace)}\n`));
      return { kind: "exited", exitCode: 0, exact: true };
    },
  };
}
