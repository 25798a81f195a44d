import { StringDecoder } from "node:string_decoder";
import { t } from "../locale";
import { bytesText } from "../results/compare";
import { csvLine } from "../results/series";
import { outcomeText, wentWell } from "../model/outcome-text";
import type { Proposal } from "../request/proposal";
import type { RunOptions } from "../request/run";
import { colours, harmless, plain, say } from "./print";

/** Passes a run's output on as it arrives: exact bytes into a pipe, and harmless text to a terminal. */
export function liveOutput({ steps }: Proposal): RunOptions {
  let midLine = false;
  const writer = (stream: NodeJS.WriteStream): ((chunk: Buffer) => Promise<void>) => {
    const decoder = new StringDecoder();
    return (chunk) => {
      if (stream.isTTY && chunk.length > 0) midLine = chunk.at(-1) !== 0x0a;
      return new Promise((resolve, reject) => {
        stream.write(stream.isTTY ? harmless(decoder.write(chunk)) : chunk, (error) =>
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
    steps.filter(({ group }) => group).length > 1 && steps[index]!.group !== undefined;
  return {
    // Several boards speak at once, so their answers are printed afterwards, as a table.
    onStep: (index) =>
      inGroup(index)
        ? undefined
        : {
            stdout: writer(process.stdout),
            stderr: writer(process.stderr),
            console: (line) => note(colours.dim(t("console: {0}", plain(line)))),
            progress(done, total) {
              if (process.stderr.isTTY)
                process.stderr.write(`\r\x1b[K${done < total ? `${bytesText(done)} / ${bytesText(total)}` : ""}`);
            },
          },
    onResult({ step, board, outcome }) {
      const { reboots } = steps[step]!;
      const text = `${inGroup(step) ? `${board}: ` : ""}${outcomeText(outcome, reboots)}`;
      note((wentWell(outcome, reboots) ? colours.dim : colours.red)(plain(text)));
      if (inGroup(step) && outcome.output.stderr.length > 0)
        note(plain(outcome.output.stderr.toString("utf8", 0, 2000).trimEnd()));
      if (!outcome.output.exact) note(colours.yellow(t("Noise may have damaged this output.")));
    },
    onFailure: ({ board, error }) => note(colours.red(plain(`${board}: ${error.message}`))),
    onSample(numbers) {
      if (!columns) process.stdout.write(csvLine(["time", ...(columns = [...numbers.keys()]).map(plain)]));
      process.stdout.write(csvLine([new Date().toISOString(), ...columns.map((name) => numbers.get(name))]));
    },
  };
}
