import { t } from "../../locale";
import type { Parser } from "./parser";

const PER_MBIT: Record<string, number> = { "": 1e-6, K: 1e-3, M: 1, G: 1e3 };

/** What `time` measured, or else dd itself. */
function secondsTaken(stderr: string): number {
  const timed = [...stderr.matchAll(/^real\s+(?:(\d+)h )?(\d+)m ?([\d.]+)s$/gm)];
  if (timed.length === 0) return Number([...stderr.matchAll(/copied, ([\d.e-]+) s/g)].at(-1)?.[1]);
  return timed.reduce((all, [, h = 0, m, s]) => all + Number(h) * 3600 + Number(m) * 60 + Number(s), 0);
}

export const benchParsers: Record<string, Parser> = {
  /** dd with blocks of 1 MiB. The status is that of the rm after it, so only its own words tell of a failure. */
  "disk-speed"({ stderr, exitCode, command }) {
    const blocks = Number(/^(\d+)\+\d+ records out/m.exec(stderr)?.[1]);
    if (exitCode !== 0 || /(^|\r)dd: /m.test(stderr) || Number.isNaN(blocks)) return { exitCode: exitCode || 1 };
    const seconds = secondsTaken(stderr);
    // `time` counts in hundredths.
    if (blocks === 0 || !(seconds >= (stderr.includes("real") ? 0.05 : 1e-6)))
      return { summary: t("That was too quick to measure. Ask for more megabytes.") };
    const speed = Number((blocks / seconds).toPrecision(3));
    const mayBeCached = command.includes("of=/dev/null") && !command.includes("iflag=direct");
    const result = t("{0} MiB/s: {1} MiB in {2} s.", speed, blocks, Number(seconds.toPrecision(3)));
    return {
      summary: mayBeCached
        ? `${result} ${t("This dd cannot pass by the cache, so a second run may be too fast.")}`
        : result,
      measures: [{ name: "MiB/s", value: speed }],
    };
  },

  /** The last line for the receiver, which counts only what arrived. */
  iperf({ stdout, stderr, exitCode, args }) {
    if (/unable to connect/.test(stdout + stderr))
      return { summary: t("No iperf3 server answers on {0}. Run iperf3 -s there first.", args.host ?? "") };
    const [, rate, unit = "", rest = ""] =
      [...stdout.matchAll(/([\d.]+) ([KMG]?)bits\/sec(.*)receiver$/gm)].at(-1) ?? [];
    if (exitCode !== 0 || rate === undefined) return undefined;
    const speed = Number((Number(rate) * PER_MBIT[unit]!).toPrecision(3));
    const lost = /\(([\d.e+-]+)%\)/.exec(rest)?.[1];
    return {
      summary:
        lost === undefined
          ? t("{0} Mbit/s arrived.", speed)
          : t("{0} Mbit/s arrived, and {1}% was lost.", speed, Number(lost)),
      measures: [{ name: "Mbit/s", value: speed }],
    };
  },

  /** Its status has the bits 2 and 4 for tests that failed. It draws its progress with backspaces. */
  memtester({ stdout, exitCode }) {
    if (!/^Done\.$/m.test(stdout)) return undefined;
    const tested = [...stdout.matchAll(/^got +(\d+)MB/gm)].at(-1)?.[1] ?? "?";
    return {
      text: stdout.replace(/: [^\n]*[\b]/g, ": "),
      summary: exitCode === 0 ? t("No fault was found in {0} MB.", tested) : t("The memory test found faults."),
    };
  },
};
