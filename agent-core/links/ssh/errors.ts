import { BoardsayError, boardsayError, messageOf } from "../../errors/error";
import type { Hop } from "./route";

/** Words a failure of the network or of ssh2 as a cause and a next step. */
export function connectError(error: unknown, { address, host, oldAlgorithms }: Hop, hostKey?: Buffer): BoardsayError {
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
  // Desktop VS Code runs extensions in Electron, whose BoringSSL has dropped what only old servers ask for.
  if (/unknown (DH )?group/i.test(cause))
    return boardsayError("ssh.editor-crypto", address, "diffie-hellman-group1-sha1");
  if (
    process.versions.electron &&
    /signature verification/.test(cause) &&
    hostKey?.subarray(4, 11).toString() === "ssh-dss"
  )
    return boardsayError("ssh.editor-crypto", address, "ssh-dss");
  return boardsayError(
    /no matching/i.test(cause) && !oldAlgorithms ? "ssh.old-algorithms" : "ssh.failed",
    address,
    cause,
  );
}
