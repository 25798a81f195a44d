import { posix } from "node:path";
import type { Condition } from "../rules/probe-schema";
import { clear, type Cleared } from "./cleared";
import { quote, throughSudo } from "./quote";

/** A fixed, read-only look at a board. It needs no approval. */
export interface Probe {
  command: Cleared;
  /** Its answer holds until the board is changed or restarted. */
  lasting: boolean;
  /** A firmware's shell may have no status, or count its help as a failure. */
  anyStatus?: boolean;
}

/** What probes printed, by their command's text. */
export type Answers = ReadonlyMap<string, string>;

export interface Facts {
  home: string | undefined;
  init: string | undefined;
  /** The programs and files that the board has, of those asked about. */
  present: Set<string>;
}

export function probe(text: string, lasting: boolean, timeoutMs = 30_000): Probe {
  return { command: clear({ text, shell: "posix", timeoutMs }), lasting };
}

/** Runs a script whose status and complaints say nothing: only what it prints counts. */
export function quietProbe(script: string, asRoot: boolean, lasting = false, timeoutMs?: number): Probe {
  const text = `( ${script}\n) 2>/dev/null;:`;
  return probe(asRoot ? throughSudo(text) : text, lasting, timeoutMs);
}

const INIT =
  "if [ -d /run/systemd/system ];then echo systemd;elif [ -x /sbin/procd ];then echo procd;" +
  "elif [ -d /run/openrc ];then echo openrc;else echo sysv;fi";

/** A path with neither a pattern nor a placeholder. */
export function isFixedPath(path: string): boolean {
  return !/\*|\{\{/.test(path);
}

export function factsProbe(conditions: Condition[]): Probe {
  const each = (names: string[], test: string): string[] =>
    names.length > 0
      ? [`for n in ${[...new Set(names)].map((name) => quote(name)).join(" ")};do ${test}&&echo "$n";done`]
      : [];
  const parts = [
    'echo "$HOME"',
    conditions.some(({ init }) => init) ? INIT : "echo",
    ...each(
      conditions.flatMap(({ programs = [] }) => programs),
      'command -v "$n">/dev/null',
    ),
    ...each(
      conditions.flatMap(({ files = [] }) => files.filter(isFixedPath)),
      '[ -e "$n" ]',
    ),
    ":",
  ];
  return probe(parts.join(";"), true);
}

export function readFacts(answer: string): Facts {
  const [home, init, ...present] = answer.split("\n");
  return { home: home?.startsWith("/") ? home : undefined, init, present: new Set(present) };
}

// `readlink -f` fails where a parent is missing, so this climbs to the nearest folder that exists and follows links
// by itself. It prints nothing for a path that it cannot follow.
const FOLLOW =
  'do r= n=;until cd -P "${p:-/}" 2>/dev/null;do if [ -L "$p" ];then n=x$n;' +
  "l=$([ ${#n} -lt 41 ]&&readlink \"$p\"&&echo .)||{ printf '\\0';continue 2;};l=${l%?.};" +
  "case $l in /*)p=$l;;*)p=${p%/*}/$l;;esac;else r=/${p##*/}$r p=${p%/*};fi;done;printf '%s\\0' \"$PWD$r\";done";

/** A step that runs through sudo can follow links that the login cannot see, so its probe does too. */
export function linksProbe(paths: string[], asRoot: boolean): Probe {
  const text = `for p in ${paths.map((path) => quote(path)).join(" ")};${FOLLOW}`;
  return probe(asRoot ? throughSudo(text) : text, false);
}

export function readLinks(paths: string[], answer: string): Map<string, string | undefined> {
  const found = answer.split("\0");
  return new Map(paths.map((path, i) => [path, found[i]?.startsWith("/") ? posix.resolve(found[i]) : undefined]));
}
