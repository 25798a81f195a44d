const UNITS = [
  { letter: "s", seconds: 1, names: /^(s|secs?|seconds?|秒钟?)$/ },
  { letter: "m", seconds: 60, names: /^(m|mins?|minutes?|分钟?)$/ },
  { letter: "h", seconds: 3600, names: /^(h|hrs?|hours?|个?小时)$/ },
  { letter: "d", seconds: 86_400, names: /^(d|days?|天)$/ },
];

/** "10 minutes" as "10m", which journalctl, sleep and timeout all take. A number with no unit is no duration. */
export function toDuration(text: string): string | undefined {
  const [, count, name = ""] = /^(\d{1,6}) ?(\D+)$/.exec(text.normalize("NFKC").trim().toLowerCase()) ?? [];
  const unit = UNITS.find(({ names }) => names.test(name));
  return unit && Number(count) > 0 ? `${Number(count)}${unit.letter}` : undefined;
}

/** For a value that `toDuration` gave. */
export function secondsOf(duration: string): number {
  return parseInt(duration) * (UNITS.find(({ letter }) => duration.endsWith(letter))?.seconds ?? 0);
}
