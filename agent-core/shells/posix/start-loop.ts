import { BOARD_LOOP, LOOP_VARIABLE } from "./board-loop";
import { STARVED_MS_PER_BYTE } from "./exchange";
import { endsIn, repliesIn, SYNTAX_ERROR } from "./frames";
import { readings, withoutStampedLines } from "./kernel-lines";
import { awaitPrompt, type FoundShell, probePosix } from "./reach-shell";
import { questionIn, waitingFor } from "./prompts";
import { showsRestart } from "./screen";
import type { Terminal } from "../terminal";
import { typeLine } from "./typing";

const ANSWER_MS = 1500;
const BUSY_MS = 10_000;
const [SMALLEST_PIECE, LARGEST_PIECE] = [16, 256];
const MOST_FAILURES_IN_A_ROW = 12;
/**
 * Adds a piece to `_b` if its two copies agree, and it starts and ends where its line says. So a line can safely be
 * sent again. An empty line ends it. It is short enough for the smallest line editor of BusyBox, of 128 bytes.
 */
const PIECE_READER =
  'while echo =${#_b}=;IFS=@ read -r _x _i _p _q _x;[ "$_i" ];do _x=$_b$_p;[ "$_i$_q" = "${#_b},${#_x}$_p" ]&&_b=$_x;done';

/** Starts `sh` from zsh, tcsh or fish, in words that mean the same to all three. */
export async function startSh(terminal: Terminal): Promise<FoundShell | undefined> {
  if (!(await typeLine(terminal, " env _bn=n ENV= 'PS1=sh$ ' sh"))) return undefined;
  if (!(await terminal.until((heard) => heard.includes("\n") && waitingFor(heard) === "prompt", 10_000)))
    return undefined;
  const shell = await probePosix(terminal);
  return shell?.kind === "nested" ? shell : undefined;
}

/**
 * Stores the loop in a variable of the login shell. `read` takes it in, past the line editor and its length limit.
 * Returns false if the line is too noisy.
 */
export async function storeLoop(terminal: Terminal): Promise<boolean> {
  const whole = terminal.echoes && (await storeWhole(terminal));
  if (!whole && !(await storeInPieces(terminal))) return false;
  const line = ` ${LOOP_VARIABLE}=$_b;echo =\${#${LOOP_VARIABLE}}=`;
  return confirm(terminal, line, `=${BOARD_LOOP.length}=`);
}

/** The quick way, for a clean line. The tty's echo shows what has arrived, and the length that `read` got all of it. */
async function storeWhole(terminal: Terminal): Promise<boolean> {
  if (!(await startReader(terminal, " echo =0=;IFS=@ read -r _x _b _x;echo =${#_b}="))) return false;
  const line = `#@${BOARD_LOOP}@${SYNTAX_ERROR}`;
  const length = await offer(terminal, line);
  await awaitPrompt(terminal);
  return length === BOARD_LOOP.length && readings(terminal.heard).some((reading) => reading.includes(line));
}

async function storeInPieces(terminal: Terminal): Promise<boolean> {
  let [stored, size, reading] = [0, LARGEST_PIECE, false];
  for (let failures = 0; stored < BOARD_LOOP.length; failures++) {
    if (failures === MOST_FAILURES_IN_A_ROW || (!reading && !(await clearLine(terminal)))) return false;
    reading ||= await startReader(terminal, ` ${stored === 0 ? "_b=;" : ""}${PIECE_READER}`);
    if (!reading) continue;
    const piece = BOARD_LOOP.slice(stored, stored + size);
    const length = await offer(terminal, `#@${stored},${stored + piece.length}@${piece}@${piece}@${SYNTAX_ERROR}`);
    const kept = length === stored + piece.length;
    // A byte that was damaged into a newline makes two lines, and the second has an answer too.
    if (!kept) await terminal.settle(ANSWER_MS, 50 + terminal.wireMs(32));
    if (!kept && !terminal.echoes && failures % 4 === 3) terminal.slowDown();
    reading = length !== undefined && !waitingFor(terminal.heard);
    size = kept ? Math.min(LARGEST_PIECE, size * 2) : Math.max(SMALLEST_PIECE, size >> 1);
    if (kept) failures = -1;
    // The board checks each piece's place, so believing a damaged number costs one more line at most.
    if (length !== undefined && length <= BOARD_LOOP.length) stored = length;
  }
  return clearLine(terminal);
}

async function startReader(terminal: Terminal, line: string): Promise<boolean> {
  if (!(await typeLine(terminal, line))) return false;
  await terminal.until((heard) => lengthIn(heard) !== undefined || waitingFor(heard), BUSY_MS, 2 * ANSWER_MS);
  return lengthIn(terminal.heard) !== undefined;
}

/** Sends a line to the reader, and returns the length that it answers with. */
async function offer(terminal: Terminal, line: string): Promise<number | undefined> {
  terminal.take();
  await terminal.send(`${line}\n`);
  const answered = (heard: string): unknown => /=\r?\n|\n=/.test(heard) || waitingFor(heard.replace(/#@.*/g, ""));
  await terminal.until(answered, BUSY_MS + terminal.wireMs(2 * line.length), ANSWER_MS / 2);
  // The shell reads a byte at a time. Giving up on a busy board would put each later answer out of step.
  if (!terminal.echoes || /;\r?\n/.test(terminal.heard))
    await terminal.until(answered, ANSWER_MS + STARVED_MS_PER_BYTE * line.length);
  await terminal.until((heard) => lengthIn(heard) !== undefined, ANSWER_MS, 200);
  if (terminal.echoes) terminal.noteEcho(line, terminal.heard);
  return lengthIn(terminal.heard);
}

function lengthIn(heard: string): number | undefined {
  const digits = [...withoutStampedLines(heard).matchAll(/=(\d+)=\r?\n/g)].at(-1)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Ends a reader, or a line that damage has left open. Returns false if the shell has gone. */
async function clearLine(terminal: Terminal): Promise<boolean> {
  const heard = terminal.take().replace(/#@.*/g, "");
  if (waitingFor(heard) === "login" || questionIn(heard) || showsRestart(heard)) return false;
  await terminal.send("\x11\x03");
  await terminal.until(waitingFor, ANSWER_MS);
  return true;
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
