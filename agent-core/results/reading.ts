import { inEnglish, isChinese, t } from "../locale";
import type { Outcome } from "../model/outcome";
import { missingProgramText } from "../rules/programs";
import type { ParseContext } from "../rules/rule";
import type { Reading } from "./parsers/parser";
import { parsers } from "./parsers/table";
import { tableOf } from "./table";

/** As ash, dash, bash and sudo say it. */
const NOT_FOUND = /^(?:[^\n]*: )?([\w.+-]+): (?:command |applet )?not found$/m;
const REFUSED = /not permitted|(permission|access) denied|authentication required|superuser|must be root/i;

/** Reads what a step printed. Output that was damaged or cut is not read at all, so it can give no wrong number. */
export function readOutcome(context: ParseContext, outcome: Outcome): Reading {
  const reading = read(context, outcome);
  if (!isChinese() || (reading.text ?? reading.summary) === undefined) return reading;
  const { text, summary } = inEnglish(() => read(context, outcome));
  return { ...reading, english: { text, summary } };
}

function read(context: ParseContext, outcome: Outcome): Reading {
  const { output } = outcome;
  if ((outcome.kind !== "exited" && outcome.kind !== "finished") || !output.exact || output.truncated) return {};
  const [stdout, stderr] = [output.stdout.toString(), output.stderr.toString()];
  const exitCode = outcome.kind === "exited" ? outcome.exitCode : 0;
  const missing = stdout === "" ? missingProgram(context.command, stderr) : undefined;
  if (missing) return { summary: missingProgramText(missing), exitCode: 127 };
  const { parser = "none", table, command, lacksSudo } = context;
  const reading =
    parser === "none"
      ? { table: table && tableOf(table, stdout, command) }
      : (parsers[parser]?.({ ...context, stdout, stderr, exitCode }) ?? {});
  const wasRefused = lacksSudo && (reading.exitCode ?? exitCode) !== 0 && REFUSED.test(stderr);
  return wasRefused
    ? { summary: t('If this login is not root, set "become": "sudo" for the board, or log in as root.'), ...reading }
    : reading;
}

/** Only a program that the command itself starts: a script may miss one and carry on, and a file may be "not found". */
function missingProgram(command: string, stderr: string): string | undefined {
  const name = NOT_FOUND.exec(stderr.slice(0, 500))?.[1];
  const programs = [...command.matchAll(/(?:^|[|;&(']\s*)(?:sudo )?([\w.+-]+)/g)].map(([, program]) => program);
  return name !== undefined && programs.includes(name) && !/\|\||\n/.test(command) ? name : undefined;
}
