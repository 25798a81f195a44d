import { BoardsayError, messageOf } from "../errors/error";
import { t } from "../locale";
import type { Hop } from "./ssh-route";

/** Words a failure of the network or of ssh2 as a cause and a next step. */
export function connectError(error: unknown, hop: Hop): BoardsayError {
  return error instanceof BoardsayError ? error : new BoardsayError("connect", explain(error, hop));
}

function explain(error: unknown, { address, host, oldAlgorithms }: Hop): string {
  switch ((error as NodeJS.ErrnoException).code ?? "") {
    case "ECONNREFUSED":
      return t("{0} refused the connection. Check the port, and that the board's SSH server is running.", address);
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return t("Can't find the host {0}. Check its name, or use its IP address.", host);
    case "EHOSTUNREACH":
    case "ENETUNREACH":
      return t("Can't reach {0}. Check that the board is on, and on this computer's network.", address);
  }
  const cause = messageOf(error);
  if (/no matching/i.test(cause) && !oldAlgorithms) {
    return t("{0} offers only old algorithms ({1}). To allow them, set oldAlgorithms to true.", address, cause);
  }
  return t("Can't connect to {0}: {1}. Check that an SSH server answers there, then try again.", address, cause);
}
