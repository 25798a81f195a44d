import { BoardsayError } from "../errors/error";
import { t } from "../locale";
import { consoleFor } from "../project/boards";
import { tableOf } from "../results/table";
import { addressesProbe } from "../safety/value-probes";
import { entryFor } from "./choose-board";
import type { Session } from "./session";

/** Asks an SSH board, on its fallback console, for its IPv4 addresses. */
export async function learnAddresses({ project, connections }: Session, board: string): Promise<string[]> {
  const entry = entryFor(project, board);
  const console = consoleFor(entry, project.boards);
  if (!console || console === entry)
    throw new BoardsayError("settings", t('{0} has no console to ask on. Name one as its "fallback".', board));
  const rows = tableOf("addresses", await connections.ask(console, addressesProbe()))?.rows ?? [];
  const found = rows.flatMap(
    ({ address }) => /^(?!127\.)\d{1,3}(\.\d{1,3}){3}(?=\/|$)/.exec(String(address))?.[0] ?? [],
  );
  if (found.length === 0)
    throw new BoardsayError("connect", t("{0} has no IPv4 address. Check its cable and its DHCP server.", board));
  return found;
}
