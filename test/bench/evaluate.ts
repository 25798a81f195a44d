// Measures understanding on labelled requests, through the built `boardsay plan --json --stdin`.
// npm run build && npm run evaluate -- FILE… [--misses] [--cli PATH]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildIndex } from "../../agent-core/language/ranking/rule-index";
import { judge, missesOf, readSet, rulesOf, shellOf, tableOf, type Answer, type Labelled } from "./labelled-set";
import { listing } from "./listing";

const { values: flags, positionals: paths } = parseArgs({
  options: { misses: { type: "boolean" }, cli: { type: "string", default: "dist/cli.js" } },
  allowPositionals: true,
});

function plansOf(rows: Labelled[], shell: string): Answer[] {
  const home = mkdtempSync(join(tmpdir(), "boardsay-"));
  // Planning connects to nothing. Every path may be written, so that no gate hides a wrong change.
  const bench =
    shell === "posix" ? { link: "ssh", host: "bench.invalid" } : { link: "serial", path: "/dev/null", shell };
  writeFileSync(
    join(home, "project.json"),
    JSON.stringify({ boards: { bench }, paths: { read: ["/"], write: ["/"] } }),
  );
  // A request that names nothing stands between two rows, so that "it" never means the row before.
  const input = rows.map(({ text }) => `version\n${text.replace(/\s*\n\s*/g, " ")}\n`).join("");
  const env = { PATH: process.env.PATH, HOME: home, BOARDSAY_HOME: home };
  const printed = execFileSync(process.execPath, [resolve(flags.cli), "plan", "--json", "--stdin"], {
    input,
    env,
    cwd: home,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  rmSync(home, { recursive: true });
  const lines = printed.trim().split("\n");
  return lines.filter((_, at) => at % 2 === 1).map((line) => ({ status: "error", steps: [], ...JSON.parse(line) }));
}

if (paths.length === 0) throw new Error("Name a file of labelled requests, such as test/fixtures/requests.jsonl.");
for (const path of paths) {
  const all = readSet(path);
  const judged = [...new Set(all.map(shellOf))].flatMap((shell) => {
    const rows = all.filter((row) => shellOf(row) === shell);
    const index = buildIndex(rulesOf(shell));
    return plansOf(rows, shell).map((answer, at) => listing(judge(rows[at]!, answer), index));
  });
  console.log(`${path}\n\n${tableOf(judged)}\n`);
  if (flags.misses) console.log(missesOf(judged).join("\n"));
}
