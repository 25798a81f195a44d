import { createHash } from "node:crypto";
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { shownPath } from "../../files/mounts";
import { t } from "../../locale";
import type { Transfer } from "../../safety/cleared";
import type { Ending, Shell, Sink } from "../../shells/shell";
import { Interruption, lastLine, TransferFailure } from "./failure";
import { LocalSource } from "./local-source";
import { replaceLocalFile } from "./local-target";

/** An ESP8266 has about 30 KB free, and holds a piece three times over. */
const PIECE_BYTES = 1536;
const PIECE_MS = 30_000;
/** More than any microcontroller's flash or memory takes. */
const [LARGEST_FILE, LARGEST_SCRIPT] = [16 * 2 ** 20, 256 * 1024];

/** Every JSON string is a Python string too. */
const literal = JSON.stringify;

/** Prints a file's size and sum, and with `e` its bytes first. The smallest builds have no hashlib. */
const reading = (path: string, prints: boolean): string => `def _boardsay(f,e,n=0,h=None):
 import binascii as a
 try:import hashlib;h=hashlib.sha256()
 except ImportError:pass
 while 1:
  b=f.read(384)
  if not b:break
  n+=len(b)
  if h:h.update(b)
  if e:print(a.b2a_base64(b).decode(),end='')
 f.close();print('=',n,a.hexlify(h.digest()).decode() if h else '-')
try:_boardsay(open(${literal(path)},'rb'),${Number(prints)})
finally:del _boardsay`;

/** Carries one file to or from a MicroPython board, or runs one there without storing it. */
export class PythonTransfer {
  constructor(
    private readonly shell: Pick<Shell, "run">,
    private readonly sink: Sink,
    private readonly signal: AbortSignal,
  ) {}

  async runScript({ local, remote: name }: Transfer): Promise<Ending & { exact: boolean }> {
    const text = new TextDecoder().decode(await this.contentOf(local, LARGEST_SCRIPT));
    return this.shell.run({ text, name, streams: true }, this.sink, this.signal);
  }

  /** The file is written beside its place, and put there only once its sum is right. */
  async upload({ local, remote }: Transfer): Promise<string> {
    const content = await this.contentOf(local, LARGEST_FILE);
    const temporary = posix.join(posix.dirname(remote), ".boardsay-upload");
    const fault = (said: string): string => t("Can't write {0}: {1}", remote, explained(said));
    const folders = remote.split("/").map((_, at, names) => names.slice(0, at).join("/"));
    const make = folders.slice(2).map((folder) => `try:os.mkdir(${literal(folder)})\nexcept OSError:pass\n`);
    await this.python(`import os\n${make.join("")}open(${literal(temporary)},'wb').close()`, fault);
    try {
      for (let at = 0; at < content.length; at += PIECE_BYTES) {
        this.sink.progress?.(at, content.length);
        const piece = `__import__('binascii').a2b_base64('${content.toString("base64", at, at + PIECE_BYTES)}')`;
        await this.python(`(lambda f:(f.write(${piece}),f.close()))(open(${literal(temporary)},'ab'))`, fault);
      }
      const evidence = evidenceOf(content, await this.python(reading(temporary, false), fault));
      if (!evidence)
        throw new TransferFailure(
          t("The file changed or was damaged on its way, so {0} was left as it was. Try again.", remote),
        );
      await this.python(`os.rename(${literal(temporary)},${literal(remote)})`, fault);
      this.sink.progress?.(content.length, content.length);
      return t("Uploaded {0} ({1}).", remote, evidence);
    } catch (error) {
      const tidy = { text: `os.remove(${literal(temporary)})`, timeoutMs: PIECE_MS };
      await this.shell.run(tidy, SILENT, AbortSignal.timeout(PIECE_MS)).catch(() => undefined);
      throw error;
    }
  }

  async download({ local, remote }: Transfer): Promise<string> {
    const fault = (said: string): string => t("Can't read {0}: {1}", remote, explained(said));
    const printed = await this.python(reading(remote, true), fault, false);
    const lines = printed.split("\n").filter((line) => !line.startsWith("= "));
    const content = Buffer.concat(lines.map((line) => Buffer.from(line, "base64")));
    const evidence = evidenceOf(content, printed);
    if (!evidence)
      throw new TransferFailure(t("{0} changed or was damaged on its way, so nothing was kept. Try again.", remote));
    await replaceLocalFile(local, 0o644, async (write) => write(content));
    return t("Downloaded {0} to {1} ({2}).", remote, shownPath(local), evidence);
  }

  private async contentOf(local: string, most: number): Promise<Buffer> {
    const source = await LocalSource.at(local);
    if (source.size > most)
      throw new TransferFailure(
        t("{0} is over {1} KB, too large for a microcontroller.", shownPath(local), most / 1024),
      );
    return buffer(source.chunks(this.signal));
  }

  private async python(text: string, fault: (said: string) => string, isQuick = true): Promise<string> {
    const said = { stdout: "", stderr: "" };
    const keep = (name: keyof typeof said) => (chunk: Buffer) => void (said[name] += chunk.toString());
    const sink = { ...SILENT, stdout: keep("stdout"), stderr: keep("stderr") };
    const ending = await this.shell.run({ text, timeoutMs: isQuick ? PIECE_MS : undefined }, sink, this.signal);
    if (ending.kind !== "exited") throw new Interruption(ending);
    if (ending.exitCode !== 0) throw new TransferFailure(fault(said.stderr));
    return said.stdout;
  }
}

const SILENT: Sink = { stdout: () => undefined, stderr: () => undefined, console: () => undefined };

/** Nothing where the board's size or sum is not that of these bytes. */
function evidenceOf(content: Buffer, printed: string): string | undefined {
  const [, size, sum] = /^= (\d+) (\S+)$/m.exec(printed) ?? [];
  if (Number(size) !== content.length) return undefined;
  if (sum === "-") return t("{0} bytes; the board has no checksum program, so only the size was compared", size!);
  const isSame = sum === createHash("sha256").update(content).digest("hex");
  return isSame ? t("{0} bytes, {1} {2}", size!, "sha256", sum) : undefined;
}

/** MicroPython gives many errors by number alone. */
function explained(traceback: string): string {
  const said = lastLine(traceback);
  const causes: Record<string, string> = {
    2: t("there is no such file or folder."),
    21: t("it is a folder."),
    28: t("the flash is full."),
  };
  return causes[/^OSError: (?:\[Errno )?(\d+)/.exec(said)?.[1] ?? ""] ?? said;
}
