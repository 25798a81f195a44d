import { t } from "../../locale";
import { shown } from "../argument-gate";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const WRITTEN =
  /^(?:(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日号]?)?[ T]*(?:(\d\d?)[:点时](\d\d?)?(?:[:分](\d\d?)?秒?)?)?$/;

function isDay(year: number, month: number, day: number): boolean {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= ([31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0);
}

/** In the one notation that GNU's date and BusyBox's both take. */
function writtenTime(text: string): string | undefined {
  const [, year, month, day, hour, minute, second] = WRITTEN.exec(text) ?? [];
  if (year === undefined && hour === undefined) return undefined;
  const two = (number = "0"): string => number.padStart(2, "0");
  const date = year === undefined ? undefined : `${year}-${two(month)}-${two(day)}`;
  const time = `${two(hour)}:${two(minute)}:${two(second)}`;
  // BusyBox would take 30 February for 2 March.
  if (date !== undefined && !isDay(Number(year), Number(month), Number(day))) return undefined;
  if (!/^([01]\d|2[0-3])(:[0-5]\d){2}$/.test(time)) return undefined;
  return date === undefined ? time : `${date} ${time}`;
}

export const timeLookups: Record<string, Lookup> = {
  "written-time": {
    inShell: (text) => `echo ${text}`,
    read(_, text) {
      const time = writtenTime(text);
      return time ? [time] : unmet(t('"{0}" is no date or time. Write it as 2030-06-01 12:00:00.', shown(text)));
    },
  },

  /** Of a zone or its city, in any case: its name in the board's own database. */
  "time-zone": {
    script: (zone) =>
      `cd /usr/share/zoneinfo&&echo .&&find . ! -type d -iname ${quote(zone.replaceAll(" ", "_").replace(/.*\//, ""))}`,
    guess: (zone) => quote(zone),
    read(answer, zone) {
      const [sign, ...files] = linesOf(answer);
      if (sign === undefined) return unmet(t("This board has no time zones. Install the package tzdata."));
      const wanted = `/${zone.replaceAll(" ", "_").toLowerCase()}`;
      const [name] = files
        .filter((file) => /^\.\/[A-Z][^.]*$/.test(file) && file.toLowerCase().endsWith(wanted))
        .sort((a, b) => a.length - b.length);
      return name
        ? [name.slice(2)]
        : unmet(t("This board has no time zone {0}. Write it as Europe/Berlin.", shown(zone)));
    },
  },
};
