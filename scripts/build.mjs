import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

/** Large libraries are bundles of their own, which both programs share and load only when they need them. */
const APART = {
  ssh2: "ssh2",
  serialport: "serialport",
  "openai-sdk": "./agent-core/assistant/openai-sdk.ts",
  "adb-sdk": "./agent-core/links/adb/adb-sdk.ts",
  "iconv-lite": "iconv-lite",
  "html-to-text": "html-to-text",
  "@xterm/headless": "@xterm/headless",
  "bonjour-service": "bonjour-service",
  xmlbuilder: "xmlbuilder",
  inquirer: "./agent-core/cli/inquirer.ts",
  "mcp-sdk": "./agent-core/cli/mcp-sdk.ts",
};

/** @type {import("esbuild").BuildOptions} */
const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  minify: true,
  sourcemap: process.argv.includes("--sourcemap"),
  // jsonc-parser's CommonJS build hides its requires from bundlers.
  // Inquirer's editor prompt is not used, and would bring half a megabyte of character tables.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js", "@inquirer/editor": "@inquirer/input" },
  // ssh2 works without its optional native parts.
  external: ["vscode", "cpu-features", "*.node"],
  // zod looks for `navigator`, and the extension host logs an error for that.
  define: { navigator: "undefined" },
  supported: { "dynamic-import": false },
  outdir: "dist",
  logLevel: "warning",
};

/** @type {import("esbuild").Plugin} */
const keepApart = {
  name: "keep-apart",
  setup({ onResolve }) {
    for (const name of Object.keys(APART))
      onResolve({ filter: new RegExp(`^(\\./)?${name}$`) }, () => ({ path: `./${name}.js`, external: true }));
  },
};

/**
 * Builds a module, and gives its exports.
 * @param {string} contents
 * @returns {Promise<Record<string, any>>}
 */
async function evaluate(contents) {
  const { outputFiles } = await build({
    ...forNode,
    stdin: { contents, resolveDir: "." },
    write: false,
    sourcemap: false,
  });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0]?.text ?? "")(module, createRequire(import.meta.url));
  return module.exports;
}

const { features, jsonSchemas, builtInRules, readRule } = await evaluate(`
  export { features } from "./agent-core/composition/features";
  export { jsonSchemas } from "./agent-core/authoring/json-schema";
  export { builtInRules } from "./agent-core/rules/built-in";
  export { readRule } from "./agent-core/language/words/rule-words";`);

/** V8 reads data much faster as a string of JSON than as code. @type {import("esbuild").Plugin} */
const dataAsText = {
  name: "data-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /(read-ahead|\.rules|english-words-\d+|zh-cn)\.json$/ }, ({ path }) => {
      const data = path.endsWith("read-ahead.json")
        ? Object.fromEntries(builtInRules.map((/** @type {{ id: string }} */ rule) => [rule.id, readRule(rule)]))
        : JSON.parse(readFileSync(path, "utf8"));
      return { contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(data))})` };
    });
  },
};

rmSync("dist", { recursive: true, force: true });
await build({ ...forNode, entryPoints: APART });
await build({ ...forNode, entryPoints: { extension: "extension/extension.ts" }, plugins: [keepApart, dataAsText] });
const banner = { js: "#!/usr/bin/env node" };
await build({ ...forNode, entryPoints: { program: "agent-core/cli/main.ts" }, plugins: [keepApart, dataAsText] });
await build({ ...forNode, entryPoints: { cli: "agent-core/cli/start.ts" }, banner });
const requests = [
  "how much memroy is free",
  "帮我看看内存还剩多少",
  "stop nginx on evk, then show its log",
  "ls -l /tmp | head",
];
execFileSync(process.execPath, ["scripts/save-code-cache.mjs"], { input: requests.join("\n") });

await build({
  entryPoints: { chat: "media/chat/main.tsx", scores: "media/scores/main.tsx", watch: "media/watch/main.tsx" },
  outdir: "dist/media",
  bundle: true,
  target: "chrome120",
  minify: true,
  loader: { ".ttf": "file" },
  assetNames: "[name]",
  logLevel: "warning",
});

mkdirSync("dist/schemas");
const chinese = JSON.parse(readFileSync("l10n/schemas.zh-cn.json", "utf8"));
/** @type {(key: string, value: unknown) => unknown} */
const translated = (key, value) =>
  typeof value === "string" && (key === "description" || key === "label") ? (chinese[value] ?? value) : value;
for (const [name, schema] of Object.entries(jsonSchemas(features))) {
  writeFileSync(`dist/schemas/${name}.schema.json`, JSON.stringify(schema));
  writeFileSync(`dist/schemas/${name}.zh-cn.schema.json`, JSON.stringify(schema, translated));
}

cpSync("agent-core/export/c", "dist/agent", { recursive: true });
// serialport looks for its native parts one level above the bundle's folder.
cpSync("node_modules/@serialport/bindings-cpp/prebuilds", "prebuilds", { recursive: true });
// So does ssh2, for the small program through which it talks to Pageant.
cpSync("node_modules/ssh2/util/pagent.exe", "util/pagent.exe");
