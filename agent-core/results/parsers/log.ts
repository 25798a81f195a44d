import { t } from "../../locale";
import { generalParsers } from "./general";
import type { Parser } from "./parser";

const pipeline = generalParsers.pipeline!;

/** journalctl exits with 0 after showing a login only its own entries. */
const journal: Parser = (printed) => {
  if (!/not seeing messages|insufficient permissions/.test(printed.stderr)) return pipeline(printed);
  const summary = t(
    'This login sees only its own entries. Set "become": "sudo" for the board, or add the login to the group systemd-journal.',
  );
  return { ...pipeline(printed), summary };
};

export const logParsers: Record<string, Parser> = {
  journal,
  /** `dmesg -r`, which leads each line with its level, or `dmesg -l`. */
  "kernel-errors"(printed) {
    const { stdout, stderr, exitCode } = printed;
    if (stderr !== "" || exitCode !== 0) return pipeline(printed);
    return { text: stdout === "" ? `${t("The kernel log holds no errors.")}\n` : stdout.replace(/^<\d+>/gm, "") };
  },
  /** grep exits with 1 where no line has the priority, which is good news. */
  "log-matches": (printed) =>
    printed.stdout + printed.stderr === "" ? { exitCode: 0, summary: t("Nothing matched.") } : pipeline(printed),
  /** logread from a time that a probe has just seen in it. */
  "log-from-time"(printed) {
    if (printed.stdout !== "" || printed.stderr !== "") return pipeline(printed);
    return { summary: t("The log has moved on since the command was made. Ask again."), exitCode: 1 };
  },
  /** The lines of one service, picked out of the system's log. */
  "service-lines"(printed) {
    const { stdout, stderr, args } = printed;
    if (stdout !== "" || stderr !== "") return pipeline(printed);
    if (args.since) return { summary: t("Nothing was logged in the last {0}.", args.since), exitCode: 0 };
    return { summary: t("No log that this user can read has lines from {0}.", args.service ?? ""), exitCode: 1 };
  },
};
