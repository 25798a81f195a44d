import type { Ending, Sink } from "../shell";
import { fitsAny } from "./dialects";
import type { LineEditor } from "./line-editor";
import { shown } from "./screen";

const MOST_HELD = 200;

/** Sorts the lines that follow a command into its output, the firmware's logs, and its status. */
export class Output {
  /** U-Boot's, which it echoes before `mark`. */
  status: number | undefined;
  /** A line has begun with the prompt: another thread may have printed once the command was over. */
  sawPrompt = false;
  private complaint: string | undefined;
  /** That line and those after it, which are output only if another prompt follows. */
  private held: string[] = [];
  private readonly trailer: RegExp;

  constructor(
    private readonly editor: LineEditor,
    private readonly sink: Sink,
    mark: string,
  ) {
    this.trailer = new RegExp(`:(\\d*|\\$\\?):${mark}$`);
  }

  async addLine(line: string): Promise<void> {
    const { dialect } = this.editor;
    const afterPrompt = dialect.name === "uboot" ? undefined : this.editor.afterPrompt(line);
    this.sawPrompt ||= afterPrompt !== undefined;
    if (fitsAny(afterPrompt ?? line, dialect.logs)) {
      this.noteFailure(line);
      this.log(afterPrompt ?? line);
    } else if (afterPrompt === undefined && this.held.length === 0) await this.print(line, "\n");
    else if (this.held.push(line) > MOST_HELD) await this.flush();
  }

  /** Takes the bytes of the prompt's line. Output with no final newline stands before the prompt. */
  async end(raw: string): Promise<void> {
    if (shown(raw).trim() === "") {
      for (const line of this.held.splice(0)) this.log(this.editor.afterPrompt(line) ?? line);
      return;
    }
    await this.flush();
    const [start = ""] = this.editor.dialect.prompt.trim().split("*");
    // NuttX wipes the line before it draws its prompt.
    const rest = raw.split(/\r|\x1b\[2K/).map(shown)[0]!;
    const text = rest.includes(start) ? rest.slice(0, rest.lastIndexOf(start)) : rest;
    if (start !== "" && text.trim() !== "") await this.print(text, "");
  }

  async flush(): Promise<void> {
    for (const line of this.held.splice(0)) await this.print(line, "\n");
  }

  /** A status of 0 does not outweigh a line that means failure. */
  ending(status: number | undefined): Ending {
    const { complaint } = this;
    if (status !== undefined && (status !== 0 || complaint === undefined)) return { kind: "exited", exitCode: status };
    return { kind: "finished", ...(complaint !== undefined && { complaint }) };
  }

  private async print(line: string, end: string): Promise<void> {
    const status = this.trailer.exec(line);
    if (/^\d+$/.test(status?.[1] ?? "")) this.status = Number(status![1]);
    this.noteFailure(line);
    await this.sink.stdout(Buffer.from(status ? line.slice(0, status.index) : line + end, "latin1"));
  }

  private noteFailure(line: string): void {
    if (fitsAny(line, this.editor.dialect.failures)) this.complaint ??= decoded(line).trim().slice(0, 200);
  }

  private log(line: string): void {
    this.sink.console(decoded(line).trimStart());
  }
}

function decoded(line: string): string {
  return Buffer.from(line, "latin1").toString();
}
