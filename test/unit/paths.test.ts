import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi, onTestFinished } from "vitest";
import { fileNameIn, pathBelow, samePath, withSlashes } from "../../agent-core/paths";
import { LastGood } from "../../agent-core/project/last-good";
import { WatchStore } from "../../agent-core/watches/state";
import { scratchProject } from "../rig/scratch-project";

const rows = (table: string) =>
  table
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/ {2,}/));

test.each(
  rows(String.raw`
    c:\Users\li                  C:\users\LI\                          same
    C:\work\app                  c:/work/x/../app                      same
    C:\work                      \\?\C:\work                           same
    \\nas\share\a                \\?\UNC\NAS\Share\A                   same
    \\wsl$\Ubuntu\home\li        \\wsl.localhost\ubuntu\home\li        same
    \\wsl$\Ubuntu\home\li        \\wsl$\Ubuntu\home\Li                 different
    c:\vscode-remote:\ssh\app    C:\vscode-remote:\ssh\app             same
    C:\vscode-remote:\ssh\app    C:\vscode-remote:\ssh\App             different
    C:\work                      D:\work                               different
    /home/li/                    /home/li                              same`),
)("%s and %s are %s", (one, other, verdict) => {
  expect(samePath(one, other)).toBe(verdict === "same");
});

test.each([
  ["linux", false],
  ["darwin", true],
] as const)("on %s, whether case and composition make no difference: %s", (system, same) => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue(system);
  onTestFinished(() => platform.mockRestore());
  expect([samePath("/Users/li", "/users/Li"), samePath("/caf\u00e9", "/cafe\u0301")]).toEqual([same, same]);
});

test.each(
  rows(String.raw`
    c:\Work              C:\work\Build\App                        Build/App
    C:\                  c:\a                                     a
    C:\work              C:\work2\a                               outside
    C:\work              C:\work\..\a                             outside
    \\nas\share          \\NAS\share\a\b                          a/b
    \\nas\share          \\nas\share2\a                           outside
    \\wsl$\Ubuntu\a      \\wsl.localhost\Ubuntu\a\B               B
    \\wsl$\Ubuntu\a      \\wsl$\Ubuntu\A\b                        outside
    /                    /data/a                                  data/a
    /work                /work/..a\b                              ..a\b
    /work                /work2                                   outside`),
)("from %s, %s is %s", (folder, path, way) => {
  expect(pathBelow(folder, path) ?? "outside").toBe(way);
});

test.each(
  rows(String.raw`
    12:30:00.log    12_30_00.log
    what?.log       what_.log
    aux.log         aux_.log
    COM1            COM1_
    nul.tar.gz      nul_.tar.gz
    core.           core_
    ..\a            .._a
    console.log     console.log
    测试 日志.log   测试 日志.log`),
)("on Windows, a board's %s is saved as %s", (name, saved) => {
  expect([fileNameIn("C:\\work", name), fileNameIn("\\\\wsl$\\Ubuntu\\a", name)]).toEqual([saved, saved]);
  expect([fileNameIn("/work", name), fileNameIn("C:\\vscode-remote:\\ssh\\work", name)]).toEqual([name, name]);
});

test("typed backslashes are separators on every system, but not systemd's escapes", () => {
  expect(withSlashes(String.raw`.\units\mnt-a\x2db.mount`)).toBe(String.raw`./units/mnt-a\x2db.mount`);
});

test("a Windows path finds the workspace's file on Linux too, unless it has a drive", async () => {
  const { cli } = scratchProject({
    ".boardsay/project.json": { boards: { evk: { link: "ssh", host: "evk.invalid" } } },
    "build/app": "",
  });
  const stepOf = async (request: string) => (await cli(["plan", "--json", request])).json.steps[0];
  expect((await stepOf(String.raw`send .\build\app to /data`)).command).toBe("build/app → evk:/data/app");
  expect((await stepOf(String.raw`download /data/a to C:\logs`)).refusal.gate).toBe("path");
});

test.each(["c", "C"])("the last good copy that the last release kept under %s: is found", (drive) => {
  const { userFolder } = scratchProject();
  const file = `${drive}:\\Work\\.boardsay\\project.json`;
  mkdirSync(join(userFolder, "last-good"), { recursive: true });
  const name = createHash("sha256").update(file).digest("hex").slice(0, 32);
  writeFileSync(join(userFolder, "last-good", `${name}.json`), JSON.stringify({ version: 1, file, value: { a: 1 } }));
  for (const other of "cC") expect(new LastGood(userFolder).recall(other + file.slice(1))).toEqual({ a: 1 });
});

test("of a watch that was kept twice, the later state goes on, and a grant counts only for its own terms", () => {
  const { userFolder } = scratchProject({
    "~/watches/editor.json": { checkedAt: 2, told: ["later"] },
    "~/watches/terminal.json": { checkedAt: 1, told: ["earlier"] },
    "~/watches/editor.grant.json": { terms: "outdated" },
    "~/watches/terminal.grant.json": { terms: "agreed" },
  });
  const store = (terms: string) =>
    new WatchStore(userFolder, { key: "one", formerKeys: ["terminal", "editor"], terms });
  expect(store("agreed").read().told).toEqual(["later"]);
  expect(["other", "agreed", "outdated"].map((terms) => store(terms).granted)).toEqual([false, true, false]);
});
