import { boardsayError } from "../errors/error";
import type { Shell } from "../shells/shell";

/** The second byte of a character may be one of these. A shell reads bytes, and would act on it. */
const SHELL_SIGN = /[\\`|[\]{}~^]/;
const NOT_ASCII = /[^\0-\x7f]/gu;

export const isAscii = (text: string): boolean => text.search(NOT_ASCII) < 0;

/** The encoding's usual name, and nothing for UTF-8, which needs no conversion. */
export function foreignEncodingOf(settings: object): string | undefined {
  const label = "encoding" in settings ? (settings.encoding as string | undefined) : undefined;
  const name = label && new TextDecoder(label).encoding;
  return name === "utf-8" ? undefined : name;
}

/** Decodes a stream whose characters may be split between chunks. With no chunk, it gives what is left. */
export function decoderFor(encoding = "utf-8"): (chunk?: Buffer) => string {
  // GBK's decoder in ICU lacks the four-byte characters, which the web's standard gives it.
  const decoder = new TextDecoder(encoding === "gbk" ? "gb18030" : encoding, { ignoreBOM: true });
  return (chunk) => decoder.decode(chunk, { stream: chunk !== undefined });
}

export async function encode(text: string, encoding: string | undefined): Promise<Buffer> {
  if (!encoding || isAscii(text)) return Buffer.from(text);
  const { default: iconv } = await import("iconv-lite");
  return iconv.encode(text, encoding === "gbk" ? "gb18030" : encoding);
}

/** Sends commands in the board's encoding. In UTF-8, a search for a Chinese word would quietly find nothing there. */
export function speaking(shell: Shell, encoding: string | undefined): Pick<Shell, "name" | "account" | "run"> {
  if (!encoding) return shell;
  return {
    get name() {
      return shell.name;
    },
    get account() {
      return shell.account;
    },
    async run(command, sink, signal) {
      if (shell.name !== "posix") return shell.run(command, sink, signal);
      // In a UTF-8 locale, GNU grep takes such text for a binary file.
      const text = `export LC_ALL=C;${await asBytes(command.text, encoding)}`;
      return shell.run({ ...command, text }, sink, signal);
    },
  };
}

async function asBytes(text: string, encoding: string): Promise<string> {
  if (isAscii(text)) return text;
  for (const character of new Set(text.match(NOT_ASCII))) {
    const bytes = await encode(character, encoding);
    const decode = decoderFor(encoding);
    if (decode(bytes) + decode() !== character || SHELL_SIGN.test(bytes.toString("latin1")))
      throw boardsayError("board.encoding", character, encoding);
  }
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const bytes = (await encode(text, encoding)).toString("latin1");
  return `eval "$(printf '${bytes.replace(/[^ -~]|[\\%']|^-/g, octal)}')"`;
}
