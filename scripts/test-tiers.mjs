/**
 * The quick tier, which `npm test` runs: the unit tests, and requests on the emulated board over both links, from the
 * command line and from the packaged extension in a real editor. Every other test is in the slow tier.
 */
export const quickSuites = [
  "test/unit",
  "test/board/built-in-rules-local.test.ts",
  "test/board/session.test.ts",
  "test/editor/chat-on-board.test.ts",
];

/** @param {string} suite A test folder or file. */
export const filesOf = (suite) => (suite.endsWith(".ts") ? suite : `${suite}/**/*.test.ts`);
