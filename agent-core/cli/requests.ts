import { boardsayError } from "../errors/error";
import { limits } from "../limits";
import type { Request } from "../request/request";

export interface RequestFlags {
  json?: boolean;
  board?: string;
  stdin?: boolean;
  rule?: string;
  arg?: string[];
  yes?: boolean;
  allowReads?: boolean;
  allowDestructive?: boolean;
  acceptNewHostKey?: boolean;
  repeatUnknown?: boolean;
  skipUnknown?: boolean;
}

/** The one request of the command line, or with `--stdin` each line as it arrives. */
export async function* requestsOf(
  words: string[],
  { board, stdin, rule, arg = [] }: RequestFlags,
): AsyncGenerator<Request> {
  const sources = [words.length > 0, stdin, rule !== undefined].filter(Boolean);
  if (sources.length !== 1 || (arg.length > 0 && rule === undefined)) {
    throw boardsayError("request.bad-source");
  }
  if (stdin) for await (const text of stdinLines()) yield { kind: "text", text, board };
  else if (rule === undefined) yield { kind: "text", text: words.join(" "), board };
  else yield { kind: "rules", text: rule, board, calls: [{ rule, args: Object.fromEntries(arg.map(nameAndValue)) }] };
}

function nameAndValue(pair: string): [string, string] {
  const at = pair.indexOf("=");
  if (at < 1) throw boardsayError("request.bad-arg");
  return [pair.slice(0, at), pair.slice(at + 1)];
}

/** Only a line feed ends a request, so that each line gets one answer. readline would also split at a lone CR. */
export async function* stdinLines(): AsyncGenerator<string> {
  // Enough is kept of an endless line for it to be refused as too long.
  const longest = 4 * limits.requestCharacters;
  let open = "";
  for await (const chunk of process.stdin.setEncoding("utf8") as AsyncIterable<string>) {
    const [first, ...others] = chunk.split("\n");
    const lines = [open + first!, ...others].map((line) =>
      line.length > longest ? line.slice(0, longest).replace(/\s/g, "_") : line,
    );
    open = lines.pop()!;
    yield* lines;
  }
  if (open !== "") yield open;
}
