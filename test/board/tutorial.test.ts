import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

test("the tutorial works from top to bottom, on the emulated board", async () => {
  const board = await startBoard();
  onTestFinished(board.stop);
  const { write, cli, workspace } = scratchProject();
  const printed = [];
  for (const [, kind, text] of readFileSync("docs/tutorial.md", "utf8").matchAll(/```(jsonc|sh)\n([^]*?)```/g)) {
    if (kind === "jsonc") {
      write(/^\/\/ (\S+)/.exec(text)[1], text.replace(/\{ "link".*?\}/, JSON.stringify(board.ssh)));
      continue;
    }
    for (const line of text.trim().split("\n")) {
      const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
      const { status, stdout, stderr } = await cli([
        ...words.slice(1),
        ...(printed.length ? [] : ["--accept-new-host-key"]),
      ]);
      expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
      printed.push(stdout);
    }
  }
  expect(printed.join("")).toMatch(/Filesystem[^]*Linux version[^]*smoke/);
  expect(readFileSync(join(workspace, "results.xml"), "utf8")).toMatch(/<testcase [^>]*name="smoke"/);
});
