import { t } from "../../locale";
import { toTable } from "../table";
import { aligned, linesOf } from "./layout";
import type { Parser } from "./parser";

export const containerParsers: Record<string, Parser> = {
  /** `docker ps` and `podman ps`. A cell may be empty or hold spaces, so the header says where each starts. */
  containers({ stdout, exitCode, args }) {
    const [header = "", ...lines] = linesOf(stdout);
    if (exitCode !== 0 || !/^CONTAINER ID +IMAGE .* STATUS +PORTS +NAMES$/.test(header)) return undefined;
    if (lines.length === 0)
      return { text: `${args.all ? t("There are no containers.") : t("No container is running.")}\n` };
    const rows = lines.map((line) => {
      const cell = (from: string, to?: string): string =>
        line.slice(header.indexOf(from), to === undefined ? undefined : header.indexOf(to)).trim();
      const [name, status, image] = [cell("NAMES"), cell("STATUS", "PORTS"), cell("IMAGE", "COMMAND")];
      return { name, status, image, ports: cell("PORTS", "NAMES") };
    });
    if (rows.some(({ name }) => !/^[\w.,/-]+$/.test(name))) return undefined;
    return { table: toTable("list", rows), text: aligned(rows.map((row) => Object.values(row))) };
  },
};
