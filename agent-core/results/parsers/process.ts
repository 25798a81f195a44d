import { t } from "../../locale";
import type { Parser } from "./parser";

export const processParsers: Record<string, Parser> = {
  /** Some lines of ps. With none, the process has ended since it was found. */
  "found-processes"({ stdout, stderr, args }) {
    if (/^ *\d+ /m.test(stdout) || stderr !== "") return undefined;
    return { summary: t("No process matches {0}.", args.name ?? ""), exitCode: 1 };
  },
};
