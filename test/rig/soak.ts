import { connect } from "./console-user";
import { startBoard } from "./qemu-board";
import { seededRandom, startRelay } from "./relay";
import { scratchEnvironment } from "./scripted-person";

const NOISE = { drop: 0.0004, flip: 0.0002, delay: 0.0003, stamped: 0.0006, bare: 0.0002 };
const SLOW_MS = 30_000;

/**
 * Sends commands to the emulated board through a noisy wire. Each writes its own text to a file on the board, which is
 * read over SSH: so a command that was changed, or ran twice, shows whatever Boardsay reported.
 */
export async function soak(
  count: number,
  rebootEvery: number,
  { seed = 1, signal = new AbortController().signal } = {},
) {
  const qemu = await startBoard();
  const relay = await startRelay(qemu.serial.path, { seed });
  const environment = scratchEnvironment({ env: { BOARD_PASSWORD: qemu.password } });
  const random = seededRandom(seed);
  const tally = { exact: 0, admitted: 0, notStarted: 0, wrongResults: 0, wrongCommands: 0, reboots: 0, slowestMs: 0 };
  // A password that has never worked is tried only once, so the first login is spared. Those after a reboot are not.
  const board = await connect({ ...qemu.serial, path: relay.path }, environment);
  relay.noise = NOISE;

  /** Prints what has passed the wire, while a command is slow and if it does not end as it should. */
  async function run(text: string, options: { reboots?: boolean; timeoutMs: number }) {
    signal.throwIfAborted();
    const started = performance.now();
    const report = (what: string) => {
      const heading = `${text}: ${what} after ${Math.round(performance.now() - started)} ms`;
      console.warn([heading, ...relay.transcript(started).slice(-40)].join("\n"));
    };
    const watch = setInterval(() => report("still running"), options.reboots ? 3 * SLOW_MS : SLOW_MS);
    const result = await board.run(text, { ...options, signal }).catch((error: Error) => report(error.message));
    clearInterval(watch);
    const sound = result?.kind === "rebooted" ? result.backAfterMs : result?.kind === "exited" && result.exact;
    if (result && !sound) report(JSON.stringify({ ...result, bytes: undefined, stdout: undefined }));
    return result || undefined;
  }
  let [certain, possible] = [[] as string[], new Set<string>()];
  async function audit() {
    const ran = (await qemu.sh("cat /tmp/ran; :")).split("\n").slice(0, -1);
    tally.wrongCommands +=
      ran.filter((word) => !possible.delete(word)).length + certain.filter((word) => !ran.includes(word)).length;
    [certain, possible] = [[], new Set()];
  }
  try {
    for (let at = 1; at <= count; at++) {
      const [word, status, lines] = [
        `w${at}-${Math.floor(random() * 1e9)}`,
        Math.floor(random() * 4),
        random() < 0.1 ? 400 : Math.floor(random() * 4),
      ];
      const stdout = Array.from({ length: lines }, (_, line) => `${line + 1}\n`).join("") + word;
      const started = performance.now();
      const text = `echo ${word} >>/tmp/ran; seq 1 ${lines}; printf ${word}; echo 错${at} >&2; exit ${status}`;
      const result = await run(text, { timeoutMs: 60_000 });
      tally.slowestMs = Math.max(tally.slowestMs, Math.round(performance.now() - started));
      if (result) possible.add(word);
      if (result?.kind === "exited") certain.push(word);
      const wrongText = result?.exact && (result.stdout !== stdout || result.stderr !== `错${at}\n`);
      if (!result) tally.notStarted++;
      else if (result.kind === "exited" && (result.exitCode !== status || wrongText)) tally.wrongResults++;
      else tally[result.kind === "exited" && result.exact ? "exact" : "admitted"]++;
      if (at % rebootEvery > 0 || at === count) continue;
      await audit();
      const reboot = await run(tally.reboots % 2 ? "reboot" : "reboot -f", { reboots: true, timeoutMs: 180_000 });
      if (reboot?.kind === "rebooted") tally.reboots++;
    }
    await audit();
    return { ...tally, ...relay.counts, kernelLines: relay.kernelLines.length };
  } finally {
    await board.close();
    await relay.stop();
    await qemu.stop();
    environment.remove();
  }
}
