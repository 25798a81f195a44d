import { StringDecoder } from "node:string_decoder";
import { t } from "../locale";
import { outcomeText, wentWell } from "../model/outcome-text";
import type { ProposedStep } from "../request/proposal";
import type { RunListener, StepResult } from "../request/run";
import { bytesText } from "../results/compare";
import { csvLine } from "../results/csv";
import { labelOf } from "../results/series";
import { differenceCard, findingsCard } from "./findings";
import { colours, coloursFor, plain, say, withoutControls } from "./print";

/** Passes a run's output on as it arrives: exact bytes into a pipe, and harmless text to a terminal. */
export function liveOutput(steps: () => readonly ProposedStep[]): RunListener {
  let midLine = false;
  const writer = (stream: NodeJS.WriteStream): ((chunk: Buffer) => Promise<void>) => {
    const decoder = new StringDecoder();
    return (chunk) => {
      if (stream.isTTY && chunk.length > 0) midLine = chunk.at(-1) !== 0x0a;
      return new Promise((resolve, reject) => {
        stream.write(stream.isTTY ? withoutControls(decoder.write(chunk)) : chunk, (error) =>
          error ? reject(error) : resolve(),
        );
      });
    };
  };
  const note = (text: string): void => {
    say(`${colours.reset(midLine ? "\n" : "")}${text}`);
    midLine = false;
  };
  let columns: string[] | undefined;
  const inGroup = (index: number): boolean =>
    steps().filter(({ group }) => group).length > 1 && steps()[index]!.group !== undefined;
  // A person is shown what the rule's parser makes of the output, so a terminal does not get the raw text first.
  const heldBack = new Set<number>();
  const report = ({ step, board, outcome, summary, made, ...result }: StepResult): void => {
    const { findings, differences } = result;
    const paint = coloursFor(process.stdout);
    const text = findings
      ? findingsCard(findings, paint)
      : (differences?.map((one) => differenceCard(one, paint)).join("") ?? result.text);
    // A table of boards has no room for these.
    if (inGroup(step) && (findings ?? differences))
      void writer(process.stdout)(Buffer.from(findings ? `${plain(board)}:\n${text}` : text!));
    const { reboots } = steps()[step]!;
    if (heldBack.delete(step))
      void writer(process.stdout)(text === undefined ? outcome.output.stdout : Buffer.from(text));
    const from = inGroup(step) ? `${board}: ` : "";
    if (summary) note(plain(from + summary));
    note((wentWell(outcome, reboots) ? colours.dim : colours.red)(plain(from + outcomeText(outcome, reboots))));
    if (inGroup(step) && outcome.output.stderr.length > 0)
      note(plain(outcome.output.stderr.toString("utf8", 0, 2000).trimEnd()));
    if (made) note(plain(t("To look at it, ask: download {0}", made.path)));
    if (!outcome.output.exact) note(colours.yellow(t("Noise may have damaged this output.")));
  };
  const tellLook = ({ step, board, look }: StepResult): void => {
    const paint = { running: colours.dim, passed: colours.green, failed: colours.red, unknown: colours.yellow };
    note(paint[look!.state](plain(`${inGroup(step) ? `${board}: ` : ""}${look!.message}`)));
  };
  return {
    // Several boards speak at once, so their answers are printed afterwards, as a table.
    onStep: (index, parsed) =>
      inGroup(index)
        ? undefined
        : {
            stdout:
              parsed && process.stdout.isTTY && !steps()[index]!.streams
                ? void heldBack.add(index)
                : writer(process.stdout),
            wantsBytes: !process.stdout.isTTY,
            stderr: writer(process.stderr),
            console: (line) => note(colours.dim(t("console: {0}", plain(line)))),
            progress(done, total) {
              if (process.stderr.isTTY)
                process.stderr.write(`\r\x1b[K${done < total ? `${bytesText(done)} / ${bytesText(total)}` : ""}`);
            },
          },
    onLook: (result) => (report(result), tellLook(result)),
    onResult: (result) => (result.look ? tellLook : report)(result),
    onFailure: ({ board, error }) => note(colours.red(plain(`${board}: ${error.message}`))),
    onSample(sample) {
      const numbers = new Map(sample.map((one) => [labelOf(one), one.value]));
      // Each board of a group brings its own columns, with its first reading.
      if (!columns || (steps().length > 1 && [...numbers.keys()].some((name) => !columns!.includes(name)))) {
        columns = [...new Set([...(columns ?? []), ...numbers.keys()])];
        process.stdout.write(csvLine(["time", ...columns.map(plain)]));
      }
      process.stdout.write(csvLine([new Date().toISOString(), ...columns.map((name) => numbers.get(name))]));
    },
  };
}
