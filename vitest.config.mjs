import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { filesOf, quickSuites } from "./scripts/test-tiers.mjs";

// Vitest's own --exclude does not reach projects, so scripts/test.mjs names here the suites that lack a part of the rig.
const skipped = JSON.parse(process.env.SKIPPED_SUITES ?? "[]").map(filesOf);

/** Vitest starts the largest files first. These are small and take longest, and would leave a core idle at the end. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) =>
      /rules\/debian/.test(moduleId) ? 0 : /built-in-rules\/|diagnosis\/|install\//.test(moduleId) ? 1 : 2;
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

// `--mode quick` and `--mode slow` choose a tier. Without either, all tests run.
export default defineConfig(({ mode }) => {
  const suite = (name, options) => {
    const folder = `test/${name}`;
    const quick = quickSuites.filter((one) => one.startsWith(folder)).map(filesOf);
    const include = mode === "quick" ? quick : [filesOf(folder)];
    const exclude = [...(mode === "slow" ? quick : []), ...skipped];
    return { test: { name, include, exclude, expect: { poll: { timeout: 60_000 } }, ...options } };
  };
  // At most three emulators and browsers run at once: a worker of the editor's tests has a browser and a board, so it
  // runs alone, after the others. The slow tests often wait for a paced console, so two would leave a core idle.
  const [first, last] = [
    { maxWorkers: mode === "slow" ? 3 : 2, sequence: { groupOrder: 1 } },
    { maxWorkers: 1, sequence: { groupOrder: 2 } },
  ];
  return {
    test: {
      sequence: { sequencer: LongestFirst },
      projects: [
        suite("unit", { ...first, testTimeout: 240_000, hookTimeout: 60_000 }),
        suite("board", { ...first, testTimeout: 240_000, hookTimeout: 360_000 }),
        suite("install", { ...first, testTimeout: 300_000, hookTimeout: 300_000 }),
        // Not isolated, so that the files share a window and a board.
        suite("editor", { ...last, isolate: false, testTimeout: 180_000, hookTimeout: 360_000 }),
      ],
    },
  };
});
