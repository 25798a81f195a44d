import { BoardsayError, boardsayError, messageOf } from "../../errors/error";
import type { Hop } from "./route";

/** Words a failure of the network or of ssh2 as a cause and a next step. */
export function connectError(error: unknown, { address, host, oldAlgorithms }: Hop): BoardsayError {
  if (error instanceof BoardsayError) return error;
  switch ((error as NodeJS.ErrnoException).code ?? "") {
    case "ECONNREFUSED":
      return boardsayError("ssh.port-closed", address);
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return boardsayError("ssh.unknown-host", host);
    case "EHOSTUNREACH":
    case "ENETUNREACH":
      return boardsayError("ssh.unreachable", address);
  }
  const cause = messageOf(error);
  return boardsayError(
    /no matching/i.test(cause) && !oldAlgorithms ? "ssh.old-algorithms" : "ssh.failed",
    address,
    cause,
  );
}
