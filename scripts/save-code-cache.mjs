// Plans a few requests with the built program, and keeps the code that V8 compiled on the way.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const cli = resolve("dist/cli.js");
const home = mkdtempSync(join(tmpdir(), "boardsay-"));
writeFileSync(join(home, "project.json"), JSON.stringify({ boards: { evk: { link: "ssh", host: "evk.invalid" } } }));
writeFileSync(
  join(home, "app.rules.json"),
  JSON.stringify({ rules: [{ id: "app", keywords: ["app"], command: "id" }] }),
);
process.env.BOARDSAY_HOME = home;
process.chdir(home);
process.argv = [process.execPath, cli, "plan", "--json", "--stdin"];

const { script, cache } = createRequire(import.meta.url)(cli);
process.on("exit", () => {
  writeFileSync(cache, script.createCachedData());
  process.chdir(tmpdir());
  rmSync(home, { recursive: true });
});
