import { expect, test } from "vitest";
import { scratchProject } from "../rig/scratch-project";

test.each([
  [{ hardware: false }, "gpio.write", false],
  [{ system: false }, "memory.usage", false],
  [{ hardware: false, pins: true }, "gpio.write", true],
  [{ hardware: false }, "memory.usage", true],
])("with the packs %j, a rule that has moved, %s, is on: %s", (packs, id, on) => {
  const { project } = scratchProject({ ".boardsay/project.json": { packs } }).session();
  expect(project.rules.has(id)).toBe(on);
});
