import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { samePath } from "../paths";
import { entryOf, JOURNAL_VERSION, type Entry, type Event, type Line } from "./entry";
import { Segments } from "./segments";

export interface Search {
  /** Only this project's. */
  root: string | undefined;
  /** Words that the entry must hold, in any case. */
  text?: string;
  /** Only what came after the chat was last cleared. */
  sinceCleared?: boolean;
  /** How many entries of any project to look through. */
  within?: number;
}

export function newEntryId(): string {
  return `${Date.now().toString(36)}-${randomBytes(3).toString("hex")}`;
}

/** Every request, approval and outcome, in the user's folder. The editor and the command line share it. */
export class Journal {
  private readonly segments: Segments;

  constructor(userFolder: string) {
    this.segments = new Segments(join(userFolder, "journal"));
  }

  get fault(): Error | undefined {
    return this.segments.fault;
  }

  write(id: string, event: Event): void {
    this.segments.append(JSON.stringify({ version: JOURNAL_VERSION, id, at: Date.now(), ...event }));
  }

  flush(): void {
    this.segments.flush();
  }

  /** Newest first, and read only as far as they are taken. */
  *entries({ root, text = "", sinceCleared, within = Infinity }: Search): Generator<Entry> {
    const words = text.normalize("NFKC").toLowerCase().split(/\s+/).filter(Boolean);
    const open = new Map<string, Line[]>();
    for (const raw of this.segments.newestFirst()) {
      const line = parse(raw);
      if (line?.type === "cleared" && sinceCleared && samePath(line.root, root)) return;
      if (!line || line.type === "cleared") continue;
      const lines = open.get(line.id) ?? [];
      open.set(line.id, lines);
      lines.push(line);
      if (line.type !== "request" || !line.first) continue;
      open.delete(line.id);
      if (--within < 0) return;
      const entry = samePath(line.root, root) ? entryOf(lines.reverse()) : undefined;
      const said = entry && words.length > 0 ? textOf(entry) : "";
      if (entry && words.every((word) => said.includes(word))) yield entry;
    }
  }

  latest(search: Search, count: number): Entry[] {
    const found: Entry[] = [];
    for (const entry of this.entries(search)) if (found.push(entry) >= count) break;
    return found;
  }
}

function textOf({ request, steps }: Entry): string {
  const parts = steps.flatMap(({ rule, board, command, outcome }) => [
    rule,
    board,
    command,
    outcome?.stdout,
    outcome?.stderr,
  ]);
  return [request, ...parts].join("\n").normalize("NFKC").toLowerCase();
}

/** A line that was cut short, or that a newer Boardsay wrote, is passed over. */
function parse(raw: string): Line | undefined {
  try {
    const line = JSON.parse(raw) as Line;
    return line.version === JOURNAL_VERSION ? line : undefined;
  } catch {
    return undefined;
  }
}
