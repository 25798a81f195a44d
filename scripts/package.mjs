// Writes the .vsix from what `npm run build` has made.
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";

// V8's cache of the command-line program fits only the Node that built it, and would be a quarter of the package.
const name = readdirSync("dist").find((file) => file.endsWith(".cache"));
const [cache, aside] = [`dist/${name}`, "node_modules/.cache/program.cache"];
mkdirSync("node_modules/.cache", { recursive: true });
renameSync(cache, aside);
try {
  await createVSIX({ dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false });
} finally {
  renameSync(aside, cache);
}
