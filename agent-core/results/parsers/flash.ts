import { t } from "../../locale";
import { toTable, type Row } from "../table";
import type { Parser } from "./parser";

/** JEDEC counts wear in tenths of the rated life, from 1, and 11 is past it. */
function wearText(code: number): string | undefined {
  if (code === 11) return t("The eMMC is past its rated life.");
  return code >= 1 && code <= 10
    ? t("The eMMC has used {0}% to {1}% of its rated life.", 10 * code - 10, 10 * code)
    : undefined;
}

export const flashParsers: Record<string, Parser> = {
  /** It exits with 2 where it finds nothing. */
  blkid({ stdout, stderr, exitCode }) {
    if (stdout + stderr === "") return { summary: t("No filesystem was recognised."), exitCode: 1 };
    const lines = stdout.trimEnd().split("\n");
    if (exitCode !== 0 || !lines.every((line) => /^\/dev\/\S+: .*="/.test(line))) return undefined;
    const rows = lines.map((line): Row => {
      const field = (name: string): string | null => new RegExp(` ${name}="(.*?)"`).exec(line)?.[1] ?? null;
      return { device: line.split(": ")[0]!, type: field("TYPE"), label: field("LABEL"), uuid: field("UUID") };
    });
    return { table: toTable("list", rows) };
  },

  /** Its status 1 says that it found errors and repaired them all. */
  fsck: ({ exitCode, stdout }) =>
    exitCode === 1 && /MODIFIED|was changed|Writing changes|Performing changes/.test(stdout)
      ? { summary: t("Errors were found and repaired."), exitCode: 0 }
      : undefined,

  /** `mmc extcsd read`, or life_time in /sys. Each gives one estimate for each kind of cell. */
  "emmc-wear"({ stdout }) {
    const estimates = [...stdout.matchAll(/(?:LIFE_TIME_EST_TYP_[AB]\]: |^life_time:)(.*)/gm)].flatMap(
      ([, codes]) => codes!.match(/0x[\da-f]+/gi) ?? [],
    );
    const summary = wearText(Math.max(...estimates.map(Number)));
    return summary === undefined ? undefined : { summary };
  },

  /** Files of /sys/class/mtd, as grep prints them. */
  "mtd-table"({ stdout, exitCode, args }) {
    const devices = new Map<string, Record<string, string>>();
    for (const line of stdout.trimEnd().split("\n")) {
      const [, device = args.device?.replace("/dev/", ""), file, value] =
        /^(?:(mtd\d+)\/)?(\w+):(.*)$/.exec(line) ?? [];
      if (exitCode !== 0 || !device || !file) return undefined;
      devices.set(device, { ...devices.get(device), [file]: value! });
    }
    const bytes = (text = ""): number | null => (/^\d+$/.test(text) ? Number(text) : null);
    const rows = [...devices]
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([device, { name = null, type = null, size, erasesize, writesize }]): Row => ({
        ...{ device, name, type, size: bytes(size) },
        ...{ eraseBlock: bytes(erasesize), page: bytes(writesize) },
      }));
    return { table: toTable("list", rows) };
  },
};
