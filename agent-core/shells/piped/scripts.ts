/** The shell code that runs steps. It needs only builtins, and writes no file. */

import { STEP_ENVIRONMENT } from "../step-environment";

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Every marker starts with a byte that text does not hold, so output is not held back as a possible marker. */
export const MARKER_START = "\x1e";

/**
 * `_boardsay_alone` holds if no process that began since its last call is alive. The last field of /proc/loadavg is the
 * newest process id; it is read again at the end, because a daemon may fork and exit during the search. Where /proc is
 * absent, hides processes or shows too many new ones, the answer is no.
 *
 * A daemon may still hold the output pipes, and its next write after the link has closed them would kill it with
 * SIGPIPE. So `_boardsay_retire` opens them for reading, and the shell leaves readers that end when the daemon does.
 */
const FUNCTIONS = `_boardsay_mark() { echo "${MARKER_START}$1" >&2; echo "${MARKER_START}$*"; }
_boardsay_newest() { read -r _boardsay_pid </proc/loadavg; _boardsay_pid=\${_boardsay_pid##* }; } 2>/dev/null
_boardsay_alone() {
  _boardsay_at=$_boardsay_pid; _boardsay_newest; set -- "$_boardsay_pid"
  [ -e /proc/1 ] && [ "$1" -gt "$_boardsay_at" ] && [ "$1" -lt $((_boardsay_at + 200)) ] || return
  while [ "$_boardsay_at" -lt "$1" ]; do
    _boardsay_at=$((_boardsay_at + 1)); [ -e /proc/$_boardsay_at ] && return 1
  done
  _boardsay_newest; [ "$_boardsay_pid" = "$1" ]
} 2>/dev/null
_boardsay_drain() { read -r _boardsay_line && exec cat; }
_boardsay_retire() {
  if [ -p /proc/$$/fd/1 ] && [ -r /proc/$$/fd/1 ] && [ -p /proc/$$/fd/2 ]; then
    exec 8</proc/$$/fd/1 9</proc/$$/fd/2
    trap 'exec >/dev/null 2>&1; cd /; _boardsay_drain <&8 & _boardsay_drain <&9 &' EXIT
  fi
  return 1
}`;

/** Ends with the marker and the shell's process id. */
export function setUpScript(marker: string, folder: string | undefined): string {
  return `${FUNCTIONS}
${STEP_ENVIRONMENT}
cd ${folder === undefined ? "" : quote(folder)} 2>/dev/null
_boardsay_newest; _boardsay_mark ${marker} $$
`;
}

/** Ends with the marker and the exit status. */
export function stepScript(marker: string, text: string): string {
  // Under eval, an open quote or a syntax error fails the step and cannot swallow the marker.
  return `(eval ${quote(text)}) </dev/null; _boardsay_mark ${marker} $?\n`;
}

/**
 * A step that reads the rest of the shell's own stdin. The shell reads ahead, so the input must wait for the first
 * marker. It is one line and ends in `exit`, so input that the step leaves unread is never run.
 */
export function fedStepScript(marker: string, text: string): string {
  return `{ _boardsay_mark ${marker} 0; (eval ${quote(text)}); _boardsay_mark ${marker} $?; exit; }\n`;
}

/** Ends with the marker, and 0 if the last step surely left no process behind. */
export function leftoverScript(marker: string): string {
  return `_boardsay_alone || _boardsay_retire; _boardsay_mark ${marker} $?\n`;
}
