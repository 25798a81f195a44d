import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "boardsay-install-"));
const repository = join(scratch, "repository");
const clone = join(scratch, "fresh clone");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

// What `npm test` says of this checkout must not steer the npm under test. The registry's settings stay.
const ofThisRun = /^(npm_(package|lifecycle|command|config_(local_|global_)?prefix)|INIT_CWD|NODE_ENV|GIT_)/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofThisRun.test(name))),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
  BOARDSAY_HOME: join(scratch, "user"),
};

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd, env, shell: process.platform === "win32" })).stdout;
}

beforeAll(async () => {
  const files = await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(repository, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  await run(repository, "git", "init", "--quiet");
  await run(repository, "git", "add", ".");
  await run(repository, "git", ...author, "commit", "--quiet", "--no-verify", "--message=snapshot");
  cpSync(repository, clone, { recursive: true });
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("npm start, on a fresh clone, answers a request from this computer", async () => {
  const answer = await run(clone, "npm", "start", "--silent", "--", "--yes", "--json", "how much memory is free");
  expect(JSON.parse(answer).results).toMatchObject([{ board: "local", rule: "memory.usage", exitCode: 0 }]);
});

let packing: Promise<string> | undefined;
const sources = {
  "npm pack": () =>
    (packing ??= (async () => {
      for (const built of ["dist", "prebuilds"]) rmSync(join(clone, built), { recursive: true, force: true });
      await run(clone, "npm", "pack", "--pack-destination", scratch);
      return join(scratch, `boardsay-${version}.tgz`);
    })()),
  "a git URL": async () => `git+${pathToFileURL(repository)}`,
};

test.each([
  ["npm pack", "into a project"],
  ["npm pack", "with -g"],
  ["a git URL", "with -g"],
] as const)("the CLI runs when installed from %s, %s", async (source, how) => {
  const prefix = mkdtempSync(join(scratch, "prefix-"));
  const global = how === "with -g";
  if (!global) writeFileSync(join(prefix, "package.json"), "{}");
  await run(prefix, "npm", "install", ...(global ? ["-g", "--prefix", prefix] : []), await sources[source]());

  const boardsay = join(prefix, global ? "bin" : "node_modules/.bin", "boardsay");
  const project = join(prefix, "project");
  mkdirSync(join(project, ".boardsay"), { recursive: true });
  const { results } = JSON.parse(await run(project, boardsay, "run", "--yes", "--json", "帮我看看磁盘还剩多少空间"));
  expect(results).toMatchObject([{ board: "local", rule: "disk.usage", outcome: "exited" }]);

  // Only serialport's native part can tell that a file is not a terminal.
  writeFileSync(join(project, "tty"), "");
  const boards = { uart: { link: "serial", path: join(project, "tty") } };
  writeFileSync(join(project, ".boardsay/project.json"), JSON.stringify({ version: 1, boards }));
  const refusal = await run(project, boardsay, "run", "--yes", "--json", "disk usage").catch(({ stdout }) => stdout);
  expect(JSON.parse(refusal).error).toMatchObject({ code: "connect", message: expect.stringContaining("ioctl") });
  expect(readdirSync(join(prefix, global ? "lib" : ".", "node_modules/boardsay"))).not.toContain("node_modules");
});
