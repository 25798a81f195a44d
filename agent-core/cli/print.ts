import { createColors } from "picocolors";
import { messageOf } from "../errors/error";
import { shortPath } from "../project/folders";
import type { Problem } from "../project/problem";
import { errorJson } from "../request/contract";

export type Colours = ReturnType<typeof createColors>;

export function coloursFor(stream: NodeJS.WriteStream): Colours {
  return createColors(stream.isTTY === true && !process.env.NO_COLOR);
}

/** For what Boardsay itself says, which goes to stderr. */
export const colours = coloursFor(process.stderr);

/** Text from a board or a file must not move the cursor, retitle the window or write the clipboard. Colours stay. */
export function withoutControls(text: string): string {
  return text.replace(
    /\x1b\[[\d;]*m|\r\n|(\x1b\[[\d;?]*[@-~]|[^\P{Cc}\n\t]|\p{Bidi_Control})/gu,
    (all, unsafe?: string) => (unsafe ? "" : all),
  );
}

/** As `withoutControls`, for text that may not even colour itself: a colour can hide a command. */
export function plain(text: string): string {
  return withoutControls(text).replace(/\x1b\[[\d;]*m/g, "");
}

export function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printError(error: unknown, json: boolean | undefined): void {
  if (json) printJson(errorJson(error));
  else say(colours.red(plain(messageOf(error))));
}

export function problemLine(
  { file, line, column, severity, message }: Problem,
  root: string | undefined,
  paint: Colours,
): string {
  return `${plain(shortPath(file, root))}:${line}:${column}: ${(severity === "error" ? paint.red : paint.yellow)(severity)}: ${plain(message)}`;
}
