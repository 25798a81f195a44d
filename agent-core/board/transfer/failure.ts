import { limits } from "../../limits";
import { t } from "../../locale";
import type { Ending } from "../../shells/shell";

/** The exit status of an upload that was `basedOn` something the board's file no longer holds. */
export const CHANGED_MEANWHILE = 75;

/** The transfer did not happen, and the message says why. */
export class TransferFailure extends Error {
  constructor(
    message: string,
    readonly exitCode = 1,
  ) {
    super(message);
  }
}

/** One of the transfer's commands ended without a status. */
export class Interruption extends Error {
  constructor(readonly ending: Ending) {
    super(ending.kind);
  }
}

export function changedMeanwhile(path: string): TransferFailure {
  return new TransferFailure(
    t(
      "{0} has changed on the board since it was opened, so nothing was saved. Open it again, to compare the two.",
      path,
    ),
    CHANGED_MEANWHILE,
  );
}

/** Puts what a program of the board, or this computer's system, said about a write into plain words. */
export function writeFailure(path: string, said: string): TransferFailure {
  if (/no space left|quota exceeded/i.test(said)) {
    return new TransferFailure(
      t("Can't write {0}: the disk is full. Free some space, or choose another folder.", path),
    );
  }
  if (/read-only file system/i.test(said)) {
    return new TransferFailure(
      t("Can't write {0}: the file system is read-only. Remount it writable, or choose another folder.", path),
    );
  }
  if (/permission denied|not permitted/i.test(said)) return notPermitted(path);
  return new TransferFailure(t("Can't write {0}: {1}", path, lastLine(said)));
}

export function notPermitted(path: string): TransferFailure {
  return new TransferFailure(
    t("Can't write {0}: permission denied. Check who owns it and its folder, or choose another place.", path),
  );
}

export function notAFile(path: string): TransferFailure {
  return new TransferFailure(t("{0} is not an ordinary file. Name a file, not a folder or a device.", path));
}

export function tooLargeForRemote(path: string): TransferFailure {
  return new TransferFailure(
    t(
      "{0} is over {1} MB, which is more than a remote window carries. Use the command line where the workspace is.",
      path,
      limits.remoteFileBytes / 2 ** 20,
    ),
  );
}

export function brokenLink(path: string): TransferFailure {
  return new TransferFailure(t("{0} is a symbolic link that leads nowhere. Remove it, or use another name.", path));
}

export function lastLine(said: string): string {
  return said.trim().split("\n").at(-1) || t("no reason was given");
}
