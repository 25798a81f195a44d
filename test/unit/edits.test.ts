import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { workingCopy } from "../../agent-core/request/edits";
import { scratchProject } from "../rig/scratch-project";

test("saving a tab that is months old keeps its copy and those of other files, and drops its own earlier ones", () => {
  const { write } = scratchProject();
  const [, copy] = ["100-a.conf", "200-a.conf", "100-b.conf"].map((name) => {
    const path = write(`~/edits-v1/${name}`, name);
    utimesSync(path, 1000, 1000);
    return path;
  });
  expect(readFileSync(workingCopy({ copy }), "utf8")).toBe("200-a.conf");
  expect(readdirSync(dirname(copy))).toEqual(["100-b.conf", "200-a.conf", "200-a.conf.edited"]);
});
