// Compiling the program is half of a cold start, so it is run from the code that V8 made of it during the build.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const [filename, cache] = [join(__dirname, "program.js"), join(__dirname, "program.cache")];
const source = `(function (require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;

/** Another version of Node ignores the cache, and compiles as usual. */
export const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });

(script.runInThisContext() as (load: NodeJS.Require, file: string, folder: string) => void)(
  require,
  filename,
  __dirname,
);
