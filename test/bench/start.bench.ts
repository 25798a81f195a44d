// A cold `boardsay plan` beside a bare `node`, with the two taking turns.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const RUNS = 21;
const scratch = mkdtempSync(join(tmpdir(), "boardsay-start-"));
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

function folderWith(name: string, files: Record<string, object>) {
  const folder = join(scratch, name);
  mkdirSync(join(folder, ".boardsay"), { recursive: true });
  for (const [file, value] of Object.entries(files))
    writeFileSync(join(folder, ".boardsay", file), JSON.stringify(value));
  return folder;
}

function time(cwd: string, args: string[], expected: string) {
  const env = { ...process.env, BOARDSAY_HOME: join(scratch, "home") };
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
  if (!stdout.includes(expected)) throw new Error(`Expected ${expected} in: ${stdout}`);
  return performance.now() - start;
}

const empty = folderWith("empty", {});
const project = folderWith("project", {
  "project.json": { version: 1, boards: { evk: { link: "ssh", host: "192.168.7.2", user: "root" } } },
  "app.rules.json": { version: 1, rules: [{ id: "app.log", keywords: ["app log"], command: "cat /data/app.log" }] },
});

console.log("| Folder | Request | boardsay plan | node | Ratio (target: 3) |\n| --- | --- | --- | --- | --- |");
for (const [name, folder, request] of [
  ["no settings", empty, "how much memory is free"],
  ["a project", project, "how much memory is free"],
  ["a project", project, "帮我看看内存还剩多少"],
  ["a project", project, "chekc the memroy"],
] as const) {
  const [ours, bare]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(time(folder, [resolve("dist/cli.js"), "plan", "--json", request], "memory.usage"));
    bare.push(time(folder, ["-e", "0"], ""));
  }
  const [a, b] = [median(ours), median(bare)];
  console.log(`| ${name} | ${request} | ${a.toFixed(0)} ms | ${b.toFixed(0)} ms | ${(a / b).toFixed(2)} |`);
}
rmSync(scratch, { recursive: true });
