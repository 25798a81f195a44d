import { boardsayError } from "../errors/error";
import { consoleFor } from "../project/boards";
import { tableOf } from "../results/table";
import { addressesProbe } from "../safety/value-probes";
import { entryFor } from "../project/choose-board";
import type { Session } from "./session";

/** Asks an SSH board, on its fallback console, for its IPv4 addresses. */
export async function learnAddresses({ project, connections }: Session, board: string): Promise<string[]> {
  const entry = entryFor(project, board);
  const console = consoleFor(entry, project.boards);
  if (!console || console === entry) throw boardsayError("board.no-console", board);
  if ("place" in entry.settings) throw boardsayError("labgrid.own-address", entry.settings.place);
  const rows = tableOf("addresses", await connections.ask(console, addressesProbe()))?.rows ?? [];
  const found = rows.flatMap(
    ({ address }) => /^(?!127\.)\d{1,3}(\.\d{1,3}){3}(?=\/|$)/.exec(String(address))?.[0] ?? [],
  );
  if (found.length === 0) throw boardsayError("board.no-address", board);
  return found;
}
