import { Readable } from "node:stream";
import type { Quoting } from "../rules/shell-words";
import type { Command } from "../shells/shell";

/** How a command names the secret at this place among its secrets, given the quotes around it. */
export function secretWord(at: number, around: Quoting): string {
  const word = `"$secret${at}"`;
  return { none: word, single: `'${word}'`, double: `"${word}"` }[around];
}

/** The secrets go to the command's stdin, so that no console echoes them and sudo does not log them. */
export function withSecrets(command: string, secrets: string[]): Pick<Command, "text" | "input" | "secretInput"> {
  const reads = secrets.map((_, at) => `IFS= read -r secret${at}||exit\n`).join("");
  const bytes = Buffer.from(secrets.map((secret) => `${secret}\n`).join(""));
  return {
    text: reads + command,
    secretInput: true,
    input: { [Symbol.asyncIterator]: () => Readable.from([bytes])[Symbol.asyncIterator]() },
  };
}
