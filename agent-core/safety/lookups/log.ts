import { t } from "../../locale";
import { secondsOf } from "../../rules/duration";
import type { Unmet } from "../checked";
import { quote } from "../quote";
import { unmet, type Lookup } from "./lookup";

/**
 * Prints how many lines have a time, and the number and time of the first since `from`. Syslog writes no year, so times
 * are compared as MMDDhh:mm:ss. One that lies ahead is from last year, or from an earlier boot of a board with no
 * clock, and so is all before it. A year has also gone by where lines of two other months follow.
 */
const FIRST_SINCE = `{h=substr($0,1,40);k=""
if(match(h,/[A-Z][a-z][a-z] [ 0-9][0-9] [0-9][0-9]:[0-9][0-9]:[0-9][0-9]/)){s=substr(h,RSTART,RLENGTH)
k=sprintf("%02d%02d%s",(index("JanFebMarAprMayJunJulAugSepOctNovDec",substr(s,1,3))+2)/3,substr(s,5,2)+0,substr(s,8))}
else if(match(h,/[0-9][0-9][-\\/][0-9][0-9][T ][0-9][0-9]:[0-9][0-9]:[0-9][0-9]/)){s=substr(h,RSTART,RLENGTH);k=substr(s,1,2) substr(s,4,2) substr(s,7)}
if(k=="")next;n++
if(from<=to?k>=from&&k<=to:k>=from||k<=to){if(!line){line=NR;time=s;m=""}}else if(k>to||(m!=""&&m!=substr(k,1,2)))line=0;else m=substr(k,1,2)}
END{print NR,n+0,line+0,time}`;

/** Past this, a time with no year says nothing. */
const LONGEST_SECONDS = 300 * 86_400;

function firstSince(source: string, since: string): string {
  const at = (offset: string): string => `$(date -d @$((now${offset})) +%m%d%T)`;
  const [from, to] = [at(`>${secondsOf(since)}?now-${secondsOf(since)}:0`), at("+60")];
  return `now=$(date +%s);from=${from}&&to=${to}&&${source}|awk -v from=$from -v to=$to ${quote(FIRST_SINCE)}`;
}

function readFirst(answer: string, since: string): { line: string; time: string } | Unmet {
  const [, lines, timed, line = "0", time = ""] = /^(\d+) (\d+) (\d+) (.*)\n$/.exec(answer) ?? [];
  if (lines === undefined || (lines !== "0" && timed === "0") || secondsOf(since) > LONGEST_SECONDS)
    return unmet(t("The times in this log cannot be read. Ask for a number of lines."));
  return line === "0" ? unmet(t("Nothing was logged in the last {0}.", since), 0) : { line, time };
}

/** As BusyBox's syslogd and OpenWrt's logread write them, from the worst. */
const LEVELS = ["emerg|panic", "alert", "crit", "err", "warn", "notice", "info"];

export const logLookups: Record<string, Lookup> = {
  /** Of a file and a duration: the number of the first line that was written within it. */
  "line-since": {
    needsRoot: true,
    oncePerRequest: true,
    script: (file, since) => `[ -r ${quote(file)} ]||exit;${firstSince(`cat ${quote(file)}`, since)}`,
    read(answer, _, since) {
      const first = readFirst(answer, since);
      return "line" in first ? [first.line] : first;
    },
  },
  /** Of a duration: the time of logread's first line within it, or "all". Its lines have no lasting numbers. */
  "logread-since": {
    needsRoot: true,
    oncePerRequest: true,
    script: (since) => firstSince("logread", since),
    read(answer, since) {
      const first = readFirst(answer, since);
      return "line" in first ? [first.line === "1" ? "all" : first.time] : first;
    },
  },
  /** Of a duration: the kernel's clock that long ago. */
  "uptime-since": {
    needsRoot: true,
    oncePerRequest: true,
    script: () => "cat /proc/uptime;dmesg|head -n 1",
    guess: (since) => `$(($(cut -d. -f1 /proc/uptime)-${secondsOf(since)}))`,
    read(answer, since) {
      const [, uptime, line = ""] = /^(\d+).*\n(.*)/.exec(answer) ?? [];
      // With no line at all, dmesg itself will say why.
      if (uptime === undefined || !/^(\[ *\d+\.\d+\]|$)/.test(line))
        return unmet(t("The times in this log cannot be read. Ask for a number of lines."));
      return [String(Math.max(0, Number(uptime) - secondsOf(since)))];
    },
  },
  /** Of a priority: a pattern for the lines that have it, or a worse one. */
  "syslog-levels": {
    inShell: () => ":",
    read(_, priority) {
      const last = LEVELS.findIndex((level) => level.startsWith(priority.slice(0, 3)));
      return [`[.](${LEVELS.slice(0, last + 1).join("|")}) `];
    },
  },
};
