/** What stands after the second mark when the code arrived damaged, and so did not run. */
export const DAMAGED = "damaged";

/**
 * The raw REPL has no echo, no checksum and no status, and its end mark is a byte that a program may print. So code goes
 * in this envelope. It runs the code only if its sum is right, and prints `mark` before and after, then the status of
 * any sys.exit(). It leaves no name behind.
 */
export function envelopeOf(code: Buffer, mark: string): string {
  const sum = code.reduce((total, byte, at) => total + byte * ((at % 251) + 1), 0);
  const hex = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const literal = code.toString("latin1").replace(/[^ -~]|['\\]/g, (byte) => (byte === "\n" ? "\\n" : hex(byte)));
  return [
    "def _boardsay(c):",
    " s=''",
    " try:",
    `  del globals()['_boardsay'];print(end='${mark}')`,
    `  if sum(b*(i%251+1) for i,b in enumerate(c))==${sum}:exec(c,globals())`,
    `  else:s='${DAMAGED}'`,
    " except SystemExit as e:s=e.args and e.args[0] or 0",
    ` finally:print(end='${mark}'+str(s))`,
    `_boardsay(b'${literal}')`,
  ].join("\n");
}

/** Without the envelope's own frames, and with the code's under its name. */
export function tracebackOf(printed: string, name: string): string {
  return printed
    .replaceAll("\r\n", "\n")
    .replace(/^ {2}File "<stdin>".*\n/gm, "")
    .replaceAll('File "<string>"', () => `File "${name}"`);
}
