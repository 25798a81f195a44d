// Compiling the program is half of a cold start, so it is run from the code that V8 made of it during the build.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "program.js");
/** Node checks only V8's version, and crashes on a cache from another system, as when WSL built what Windows runs. */
export const cache = join(__dirname, `program-${process.platform}-${process.arch}-${process.versions.node}.cache`);
const source = `(function (require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;

export const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });

(script.runInThisContext() as (load: NodeJS.Require, file: string, folder: string) => void)(
  require,
  filename,
  __dirname,
);
