import { BoardsayError } from "../errors/error";
import { hasLocalShell } from "../links/local";
import { localLink } from "../links/local-link";
import type { LinkEnvironment } from "../links/environment";
import { t } from "../locale";
import { PipedShell } from "./piped/piped-shell";
import type { Shell } from "./shell";

export async function openLocalShell(environment: LinkEnvironment, signal: AbortSignal): Promise<Shell> {
  if (!hasLocalShell()) {
    throw new BoardsayError("connect", t("This computer has no POSIX shell to run commands in. Add a board."));
  }
  return PipedShell.open(localLink(environment), { folder: environment.workspace }, signal);
}
