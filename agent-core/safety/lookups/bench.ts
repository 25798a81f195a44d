import { posix } from "node:path";
import { t } from "../../locale";
import { bytesIn } from "../../rules/value-types";
import { shown } from "../argument-gate";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const SCRATCH = "speed.tmp";
const MIB = 2 ** 20;

/** As memtester has it, a bare number counts megabytes. */
const megabytesOf = (size: string): number => (/^\d+$/.test(size) ? Number(size) : Math.ceil(bytesIn(size) / MIB));

export const benchLookups: Record<string, Lookup> = {
  /** Of a folder, or of a file that does not exist, and of megabytes: a new file that has room for them. */
  "scratch-file": {
    script: (path) =>
      `f=${quote(path)};[ -d "$f" ]&&f=$f/${SCRATCH};echo "$f";[ -e "$f" ]||[ -L "$f" ]&&exec echo taken;` +
      `cd "\${f%/*}/"&&echo free&&{ df -k .||grep MemAvailable /proc/meminfo;}|tail -n 1`,
    guess: (path) => quote(posix.join(path, SCRATCH)),
    read(answer, path, megabytes) {
      const [file = path, state, space = ""] = linesOf(answer);
      if (state === "taken") return unmet(t("{0} exists, and would be overwritten. Delete it first.", shown(file)));
      if (state !== "free") return unmet(t("There is no folder {0}. Create it first.", shown(posix.dirname(file))));
      // df has no line for a root in RAM.
      const free = Math.floor(Number(/(\d+) +(?:\d+%|kB$)/.exec(space)?.[1]) / 1024);
      return free <= Number(megabytes) ? unmet(t("Only {0} MB are free. Ask for fewer megabytes.", free)) : [file];
    },
  },

  /** Of a number, which may be left out: it, or the number of cores. */
  workers: {
    script: () => "nproc||grep -c ^processor /proc/cpuinfo",
    guess: (count) => (count ? String(Number(count)) : "$(nproc)"),
    read: (answer, count) => (count ? [String(Number(count))] : linesOf(answer).slice(0, 1)),
  },

  /** Of a size: it, if the board can spare it. With more, the kernel would kill other processes. */
  "spare-memory": {
    script: () => "cat /proc/meminfo",
    guess: (size) => `${megabytesOf(size)}M`,
    read(answer, size) {
      const kiB = (/^MemAvailable: +(\d+)/m.exec(answer) ?? /^MemFree: +(\d+)/m.exec(answer))?.[1];
      const free = Math.floor(Number(kiB) / 1024);
      return free <= megabytesOf(size)
        ? unmet(t("Only {0} MB are free. Ask for fewer megabytes.", free))
        : [`${megabytesOf(size)}M`];
    },
  },
};
