import type { ClearedTransfer } from "../../safety/cleared";
import type { Ending, Sink } from "../../shells/shell";
import { BoardEnd, type TransferShell } from "./board-end";
import { download } from "./download";
import { Interruption, TransferFailure } from "./failure";
import { PythonTransfer } from "./micropython";
import { isUnchanged } from "./unchanged";
import { upload } from "./upload";

/** Carries one file, and ends as a command would: a summary in stdout, or a status and a message in stderr. */
export async function runTransfer(
  shell: TransferShell,
  transfer: ClearedTransfer,
  sink: Sink,
  signal: AbortSignal,
): Promise<Ending & { exact: boolean }> {
  const board = new BoardEnd(shell, transfer.asRoot, sink, signal);
  const python = transfer.shell === "micropython" ? new PythonTransfer(shell, sink, signal) : undefined;
  const { direction } = transfer;
  try {
    if (direction === "run") return await python!.runScript(transfer);
    if (transfer.unlessSame && (await isUnchanged(board, transfer)))
      return { kind: "exited", exitCode: 0, exact: true };
    const summary = await (python?.[direction](transfer) ?? { upload, download }[direction](board, transfer));
    await sink.stdout(Buffer.from(`${summary}\n`));
    return { kind: "exited", exitCode: 0, exact: true };
  } catch (error) {
    if (error instanceof Interruption) return { ...error.ending, exact: true };
    if (signal.aborted) return { kind: "cancelled", exact: true };
    if (!(error instanceof TransferFailure)) throw error;
    await sink.stderr(Buffer.from(`${error.message}\n`));
    return { kind: "exited", exitCode: error.exitCode, exact: true };
  }
}
