import { t, t as translate } from "../locale";
import { catalogue, type ErrorId } from "./catalogue";
import type { ErrorCode } from "./entry";

/** Boardsay itself could not go on. The message names the cause and the next step, and holds no secret. */
export class BoardsayError extends Error {
  id?: ErrorId;

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Another way to the same board, which may still work. */
    readonly fallback?: string,
  ) {
    super(message);
  }

  withFallback(fallback: string): BoardsayError {
    const message = `${this.message} ${t("Its console, {0}, may still answer.", fallback)}`;
    return Object.assign(new BoardsayError(this.code, message, fallback), { id: this.id });
  }
}

export function boardsayError(id: ErrorId, ...values: (string | number)[]): BoardsayError {
  const { code, cause, next } = catalogue[id];
  const error = new BoardsayError(code, `${translate(cause, ...values)} ${translate(next, ...values)}`);
  return Object.assign(error, { id });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether work ended because its signal said so. */
export function isAbort(error: unknown): error is DOMException {
  return error instanceof Error && error.name === "AbortError";
}
