import { t } from "../../locale";
import type { Parser } from "./parser";

export const debugParsers: Record<string, Parser> = {
  /** ldd, which exits with 0 though a library is missing, and the loader, which stops at the first. */
  libraries({ stdout, stderr, exitCode }) {
    const missing = (stdout + stderr).match(
      /\S+(?= => not found)|(?<=loading shared librar(?:ies:|y) )[^\s:]+|(?<=version `)\S+(?=' not found)/g,
    );
    if (missing) return { exitCode: 1, summary: t("Missing: {0}.", [...new Set(missing)].join(", ")) };
    if (/not a dynamic executable/i.test(stdout + stderr))
      return { summary: t("That is not a dynamically linked program for this board.") };
    return exitCode === 0 && stdout.includes("=>") ? { summary: t("No library is missing.") } : undefined;
  },

  /** A limit set in Boardsay's shell would end with that shell. */
  "cores-enabled": ({ exitCode }) =>
    exitCode === 0
      ? {
          summary: t(
            "This holds until the next boot. A program dumps only if it was started after ulimit -c unlimited, or by a unit with LimitCORE=infinity.",
          ),
        }
      : undefined,

  "core-pattern"({ stdout, exitCode }) {
    const pattern = stdout.trim();
    if (exitCode !== 0 || pattern === "" || pattern.startsWith("/")) return undefined;
    return {
      summary: pattern.startsWith("|")
        ? t("Core dumps are handed to {0}.", pattern.slice(1).split(" ")[0]!)
        : t("Core dumps are named {0}, and go to the folder that the program ran in.", pattern),
    };
  },

  "core-files": ({ stdout, exitCode, found }) =>
    exitCode === 0 && stdout === ""
      ? { summary: t("Core dumps go to {0}, and it holds none.", found.folder?.[0] ?? "") }
      : undefined,
};
