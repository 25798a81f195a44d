// What the rules gave on each board. The runs are held to these files, and docs/built-in-rules.md is made from them.
// With RECORD_MATRIX=test/board/built-in-rules/results, the cases that run write their results there instead.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { BoardKind } from "../../rig/qemu-board";

/** "works", "stand-in", "refused" (to an ordinary user), or the message that says what the board lacks. */
export type Cell = string;
/** For each rule: a cell by link and login, as in "ssh root". */
export type Results = Record<string, { cells: Record<string, Cell> }>;

export const isRecording = Boolean(process.env.RECORD_MATRIX);
const folder = process.env.RECORD_MATRIX || "test/board/built-in-rules/results";

export function readResults(board: BoardKind): Results {
  const file = `${folder}/${board}.json`;
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

/** Adds to what is there, so that only the cases that have changed need to run. */
export function record(board: BoardKind, id: string, cells: Record<string, Cell>) {
  const all = readResults(board);
  all[id] = { cells: { ...all[id]?.cells, ...cells } };
  const lines = Object.keys(all)
    .sort()
    .map((name) => `  "${name}": ${JSON.stringify(all[name])}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${board}.json`, `{\n${lines.join(",\n")}\n}\n`);
}
