import { t, t as translate } from "../locale";
import { catalogue, type ErrorId } from "./catalogue";
import type { ErrorCode } from "./entry";

/** Boardsay itself could not go on. The message names the cause and the next step, and holds no secret. */
export class BoardsayError extends Error {
  readonly code: ErrorCode;
  /** Another way to the same board, which may still work. */
  fallback: string | undefined;

  constructor(
    readonly id: ErrorId,
    private readonly values: (string | number)[],
  ) {
    const { code, cause, next } = catalogue[id];
    super(`${translate(cause, ...values)} ${translate(next, ...values)}`);
    this.code = code;
  }

  withFallback(fallback: string): BoardsayError {
    const error = new BoardsayError(this.id, this.values);
    error.message += ` ${t("Its console, {0}, may still answer.", fallback)}`;
    return Object.assign(error, { fallback });
  }
}

export function boardsayError(id: ErrorId, ...values: (string | number)[]): BoardsayError {
  return new BoardsayError(id, values);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether work ended because its signal said so. */
export function isAbort(error: unknown): error is DOMException {
  return error instanceof Error && error.name === "AbortError";
}
