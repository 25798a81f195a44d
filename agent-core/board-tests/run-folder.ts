import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../errors/error";
import { t } from "../locale";
import { csvLine } from "../results/csv";
import { aroundCrash, failureText } from "./report";
import { hasFailed, type TestResult } from "./result";

const KEPT_RUNS = 50;
/** A result stays in memory until the run ends, so it keeps only the end of what its file has whole. */
const KEPT_LINES = 200;
const KEPT_CONSOLE = 32 * 1024;

/** Where a run keeps the log of each failure, and its boot times. Nothing is made until there is something to keep. */
export class RunFolder {
  readonly path: string;
  private readonly runs: string | undefined;
  private hasBoots = false;

  /** Without `chosen`, it is a new folder among the latest runs in the user's folder. */
  constructor(userFolder: string, chosen?: string) {
    this.runs = chosen === undefined ? join(userFolder, "test-runs") : undefined;
    this.path = chosen ?? join(this.runs!, new Date().toISOString().replace(/[:.]/g, "-"));
  }

  /** Absent where no board has restarted. */
  get bootTimes(): string | undefined {
    return this.hasBoots ? join(this.path, "boot-times.csv") : undefined;
  }

  /** Written as each test ends, so a run that is killed loses nothing. A full disk does not end the run. */
  keep(result: TestResult): TestResult {
    try {
      if (result.bootMs.length > 0) this.addBoots(result);
      if (!hasFailed(result)) return result;
      const { rule, board, round, failure } = result;
      const log = join(this.path, `${rule}.${board.replace(/[^\p{L}\p{N}_-]/gu, "_")}.${round}.log`);
      const console = failure.console === undefined ? "" : `\n${t("Console:")}\n${failure.console}\n`;
      this.write(log, `${failureText(failure, Infinity)}\n${console}`, "w");
      const kernel = aroundCrash(failure.kernel, KEPT_LINES);
      return { ...result, failure: { ...failure, log, kernel, console: failure.console?.slice(-KEPT_CONSOLE) } };
    } catch (error) {
      return { ...result, warnings: [...result.warnings, t("The log was not written: {0}", messageOf(error))] };
    }
  }

  private addBoots({ rule, board, round, startedAt, status, bootMs }: TestResult): void {
    const head = this.hasBoots ? "" : csvLine(["time", "test", "board", "round", "status", "seconds"]);
    const rows = bootMs.map((ms) =>
      csvLine([new Date(startedAt).toISOString(), rule, board, round, status, ms / 1000]),
    );
    this.write(join(this.path, "boot-times.csv"), head + rows.join(""), this.hasBoots ? "a" : "w");
    this.hasBoots = true;
  }

  private write(file: string, text: string, flag: "a" | "w"): void {
    const isNew = mkdirSync(this.path, { recursive: true }) !== undefined;
    writeFileSync(file, text, { flag });
    if (!isNew || !this.runs) return;
    for (const old of readdirSync(this.runs).sort().slice(0, -KEPT_RUNS))
      rmSync(join(this.runs, old), { recursive: true, force: true });
  }
}
