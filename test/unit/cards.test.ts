import fc from "fast-check";
import { expect, test } from "vitest";
import { markdownOf } from "../../agent-core/journal/markdown";
import { resultIn } from "../../agent-core/journal/outcome";
import { rounded, roundedParts } from "../../agent-core/language/ranking/rounding";
import { secretNamesOf } from "../../agent-core/links/kinds";
import { compare } from "../../agent-core/results/compare";
import { csvOf } from "../../agent-core/results/csv";
import { sampleOf } from "../../agent-core/results/numbers";
import { addSample } from "../../agent-core/results/series";
import { tableOf } from "../../agent-core/results/table";
import { LineFilter } from "../../extension/chat/line-filter";
import { withPlaces } from "../../media/chat/source-links";
import { ask, prepare } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";

const SETTINGS = ".boardsay/project.json";
const twoBoards = { boards: { one: { link: "local" }, two: { link: "local" } }, defaultBoard: "one" };

test.each([
  ["show b.txt", { path: "c.txt" }, "show c.txt"],
  ["show the last two lines of b.txt", { lines: "7" }, "show the last two lines of b.txt (Lines: 7)"],
])("after an edit, the heading of %s says what runs, in the journal too", async (text, values, heading) => {
  const session = scratchProject({ "b.txt": "b", "c.txt": "c" }).session();
  const { machine } = await prepare(session, text);
  await machine.answer({ kind: "edit", values: [Object.fromEntries(Object.keys(values).map((name) => [name, ""]))] });
  const { proposal } = await machine.answer({ kind: "edit", values: [values] });
  expect([proposal.heading, session.journal.latest({ root: session.project.root }, 1)[0].request]).toEqual([
    heading,
    heading,
  ]);
});

test("the journal brings a table back, and credits a build to the workspace", async () => {
  const session = scratchProject({ [SETTINGS]: { ...twoBoards, tasks: { build: { command: "true" } } } }).session();
  const { table } = await ask(session, "disk space");
  await ask(session, "build");
  const [build, disk] = session.journal.latest({ root: session.project.root }, 2);
  expect([table.rows.length > 0, resultIn(disk.steps[0].outcome).table]).toEqual([true, table]);
  expect(markdownOf([build])).toContain("**workspace**");
});

test("a plot of memory rises with files in RAM, and names its unit", () => {
  const series = { times: [], lines: [] };
  for (const [at, available] of [100, 75].entries()) {
    const table = tableOf(
      "memory",
      `total used free shared buff/cache available\nMem: 125 10 ${available} 0 0 ${available}`,
      "free -m",
    );
    addSample(series, at * 2000, sampleOf({ table, text: "" }), 10);
  }
  expect(csvOf(series)).toMatch(/^"time","Mem \(% in use\)"\r\n.*,20\r\n.*,40\r\n$/);
});

test("a plot on all boards has a line for each, and the journal keeps its samples", async () => {
  const session = scratchProject({ [SETTINGS]: twoBoards }).session();
  const [stop, names] = [new AbortController(), new Set()];
  const onSample = ([{ name }]) => void (names.add(name).size === 2 && stop.abort());
  await ask(session, "plot memory on all boards", { signal: stop.signal, onSample });
  expect([...names].sort()).toEqual(["one Mem", "two Mem"]);
  expect(session.journal.latest({ root: session.project.root }, 1)[0].samples.length).toBeGreaterThanOrEqual(2);
});

test.each(["compare memory on all boards", "对比一下所有板子的内存"])("%s reads it on each", (text) => {
  const { steps, unread } = scratchProject({ [SETTINGS]: twoBoards })
    .session()
    .plan(text);
  expect([steps.map(({ rule, board }) => `${rule} ${board}`), unread]).toEqual([
    ["memory.usage one", "memory.usage two"],
    [],
  ]);
});

test("two snapshots that are named together are compared with each other", () => {
  const { steps } = scratchProject({ [SETTINGS]: twoBoards })
    .session()
    .plan("对比快照v1.2和v1.3");
  expect(steps).toMatchObject([{ rule: "snapshot.compare", args: { name: "v1.2", other: "v1.3" } }]);
});

test("a long comparison keeps the rows that differ, and says what it left out", () => {
  const lines = Array.from({ length: 500 }, (_, at) => `line ${at}`);
  const answers = [lines, lines.with(450, "other")].map((own, at) => ({ board: `${at}`, output: own.join("\n") }));
  const { rows, leftOut } = compare(answers, "");
  expect([rows.at(-1).cells, leftOut]).toEqual([["line 450", "other"], "Rows not shown: 300. Of those, 0 differ."]);
});

test("a filter keeps its matches, whatever follows, and finds those from before it was typed", () => {
  const filter = new LineFilter();
  const noise = Buffer.from("INFO fine\n".repeat(5000));
  for (const chunk of [Buffer.from("ERROR early\n"), noise]) filter.add(chunk);
  filter.lookFor("error");
  const late = Buffer.from("ERROR 温度\n");
  for (const chunk of [late.subarray(0, 8), late.subarray(8), noise]) filter.add(chunk);
  expect(filter.matches.end).toBe("ERROR early\nERROR 温度\n");
});

test("places in source files are found in output, and addresses and times are not", () => {
  const text = 'src/a.c:12: x\n  File "app.py", line 3\n10.0.0.1:80 at 12:30, example.com:443';
  const pieces = withPlaces(text);
  expect(pieces.flatMap(({ place }) => place ?? [])).toEqual([
    { file: "src/a.c", line: 12 },
    { file: "app.py", line: 3 },
  ]);
  expect(pieces.map((piece) => piece.text).join("")).toBe(text);
});

test("the parts of a score, as shown, add up to the total as shown", () => {
  const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
  const sixteenths = fc.array(fc.integer({ min: -99, max: 99 }).map((count) => count / 16));
  fc.assert(
    fc.property(sixteenths, (parts) => Math.abs(sum(roundedParts(parts)) - rounded(sum(parts))) < 1e-6),
    { seed: 1 },
  );
});

test("in an English request's scores, no row is Chinese, and no ignored word costs points", () => {
  const session = scratchProject().session();
  for (const text of [
    "free memory of the gizmo",
    "export a bug report",
    "the screen is dark",
    "hostname",
    "can bus errors",
  ]) {
    const { spans, clauses } = session.plan(text).trace;
    expect(
      clauses.flatMap(({ scores }) => scores.flatMap(({ parts }) => parts.map(({ label }) => label))).join(),
    ).not.toMatch(/\p{Script=Han}/u);
    const costly = clauses
      .flatMap(({ scores }) => scores[0]?.parts ?? [])
      .filter(({ label }) => label.endsWith("is not explained"));
    const ignored = spans.filter(({ role }) => role === "ignored").map(({ start }) => start);
    expect(costly.filter(({ words }) => ignored.includes(words[0].start))).toEqual([]);
  }
});

test.each([
  [{ link: "ssh", host: "me@evk.invalid" }, "me@evk.invalid:22"],
  [{ link: "serial", path: "/dev/ttyUSB0" }, "root@/dev/ttyUSB0"],
  [{ link: "tcp", host: "lab.invalid", port: 7001, user: "pi" }, "pi@lab.invalid:7001"],
])("removing %j forgets the passwords of its login", async (settings, name) => {
  expect(await secretNamesOf(settings, scratchProject().session().environment)).toEqual([name, `sudo:${name}`]);
});
