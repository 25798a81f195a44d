import { BOARD_LOOP, LOOP_VARIABLE } from "./board-loop";
import { endsIn, repliesIn, SYNTAX_ERROR } from "./frames";
import { readings, withoutOneLine } from "./kernel-lines";
import { awaitPrompt, type FoundShell, probePosix } from "./reach-shell";
import { questionIn, waitingFor } from "./prompts";
import { showsRestart } from "./screen";
import type { Terminal } from "../terminal";
import { typeLine } from "./typing";

const ANSWER_MS = 1500;
const SMALLEST_PIECE = 24;
const MOST_FAILURES_IN_A_ROW = 12;

/** Starts `sh` from zsh, tcsh or fish, in words that mean the same to all three. */
export async function startSh(terminal: Terminal): Promise<FoundShell | undefined> {
  if (!(await typeLine(terminal, " env _bn=n ENV= 'PS1=sh$ ' sh"))) return undefined;
  if (!(await terminal.until((heard) => heard.includes("\n") && waitingFor(heard) === "prompt", 10_000)))
    return undefined;
  const shell = await probePosix(terminal);
  return shell?.kind === "nested" ? shell : undefined;
}

/**
 * Stores the loop in a variable of the login shell. Each piece is taken in by `read`, past the line editor and its
 * length limit, and is kept only after the board has repeated it exactly. Returns false if the line is too noisy.
 */
export async function storeLoop(terminal: Terminal): Promise<boolean> {
  let size = BOARD_LOOP.length;
  let stored = 0;
  for (let failures = 0; stored < BOARD_LOOP.length;) {
    const piece = BOARD_LOOP.slice(stored, stored + size);
    if (await offer(terminal, piece)) {
      if (!(await keep(terminal, stored, piece.length))) return false;
      stored += piece.length;
      failures = 0;
      continue;
    }
    if (++failures > MOST_FAILURES_IN_A_ROW) return false;
    if (failures % 4 === 0 && !terminal.echoes) terminal.slowDown();
    size = Math.max(SMALLEST_PIECE, Math.ceil(size * 0.6));
    if (waitingFor(terminal.heard) === "login" || questionIn(terminal.heard) || showsRestart(terminal.heard))
      return false;
    // Ends a `read` that lost its newline, or a line that damage left open.
    terminal.take();
    await terminal.send("\x11\x03");
    await awaitPrompt(terminal);
  }
  return confirm(terminal, ` ${LOOP_VARIABLE}=$_b;echo =\${#${LOOP_VARIABLE}}=`, `=${BOARD_LOOP.length}=`);
}

async function offer(terminal: Terminal, piece: string): Promise<boolean> {
  if (!(await typeLine(terminal, ` echo $?:;IFS=@ read -r _x _p _x;printf '%s@\\n' "$_p"`))) return false;
  if (!(await terminal.until((heard) => /\d:\r?\n/.test(heard), ANSWER_MS))) return false;
  terminal.take();
  const line = `#@${piece}@${SYNTAX_ERROR}`;
  await terminal.send(`${line}\n`);
  const ended = (heard: string): boolean => /@\r?\n/.test(heard);
  await terminal.until(ended, ANSWER_MS + terminal.wireMs(6 * line.length), ANSWER_MS / 2);
  await awaitPrompt(terminal);
  const repeats = (heard: string): boolean => `\n${heard}`.replaceAll("\r", "").includes(`\n${piece}@\n`);
  if (readings(terminal.heard).some(repeats)) return true;
  for (const repaired of withoutOneLine(terminal.heard)) if (repeats(repaired)) return true;
  if (terminal.echoes) terminal.noteEcho(line + piece, terminal.heard);
  return false;
}

/** The piece is added only at the length before it, so that this line can safely be typed again. */
function keep(terminal: Terminal, stored: number, added: number): Promise<boolean> {
  const line = stored === 0 ? " _b=$_p" : ` [ \${#_b} = ${stored} ]&&_b=$_b$_p`;
  return confirm(terminal, `${line};echo =\${#_b}=`, `=${stored + added}=`);
}

async function confirm(terminal: Terminal, line: string, answer: string): Promise<boolean> {
  for (let tries = 0; tries < 8; tries++) {
    if (!(await typeLine(terminal, line))) continue;
    const answered = (heard: string): boolean => readings(heard).some((reading) => reading.includes(answer));
    await terminal.until((heard) => answered(heard) || waitingFor(heard), ANSWER_MS);
    await awaitPrompt(terminal);
    if (answered(terminal.heard)) return true;
  }
  return false;
}

/**
 * Runs the stored loop in a shell of its own, free of the login's aliases and options. The text travels in the
 * environment so that `ps` stays readable. Returns the loop's greeting, "" if that was damaged, or nothing.
 */
export async function startLoop(terminal: Terminal, inPlace: boolean): Promise<string | undefined> {
  const start = inPlace ? `export _b="$${LOOP_VARIABLE}";exec` : `_b=$${LOOP_VARIABLE}`;
  if (!(await typeLine(terminal, ` ${start} \${BASH:-sh} -c 'eval "$_b"'`))) return undefined;
  await terminal.until((heard) => endsIn(heard) > 0 || waitingFor(heard), 10_000);
  if (!/[\x1d-\x1f]/.test(terminal.heard)) return undefined;
  return repliesIn(terminal.take()).find(({ id }) => id === "hi")?.text ?? "";
}
