import { execFileSync, spawn, spawnSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { targetWith } from "../rig/gates";
import { checkTypedStep, shownOf, typedLine } from "../rig/typed-line";

const top = realpathSync(mkdtempSync(join(tmpdir(), "boardsay-typed-")));
afterAll(() => rmSync(top, { recursive: true }));
const applets = join(top, "bin");
mkdirSync(applets);
execFileSync(execFileSync("sh", ["-c", "command -v busybox"]).toString().trim(), ["--install", "-s", applets]);

const FILES = {
  "a.log": "usb 1\nUSB 2\nmmc 3\nmmc 3\nerror: it's [x]\n日志 9\nlast",
  "b c.log": "usb 4\n",
  "big.txt": "a line\n".repeat(100_000),
  "plain/one.conf": "token=1\n",
  "plain/deep/two.conf": "token=2\n",
  "keys/app.conf": "token=3\n",
  "keys/app.key": "token=SECRET\n",
  "hidden/.ssh/other": "token=SECRET\n",
  "linked/app.conf": "token=4\n",
  "../outside/file": "untouched",
};

describe.each([
  ["BusyBox", "busybox", ["sh", "-c"], applets],
  ["dash and GNU", "dash", ["-c"], process.env.PATH],
])("on %s", (_, program, options, PATH) => {
  /** A home of its own, which is the only folder that a step may write to. */
  function bench() {
    const home = join(mkdtempSync(join(top, "case-")), "home");
    for (const [name, text] of Object.entries(FILES)) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), text);
    }
    symlinkSync("../keys/app.key", join(home, "linked/innocent"));
    symlinkSync("hidden/.ssh", join(home, "door"));
    symlinkSync("plain", join(home, "shortcut"));
    const shell = execFileSync("sh", ["-c", `command -v ${program}`])
      .toString()
      .trim();
    const settings = { cwd: home, env: { PATH, HOME: home } };
    const sh = (command: string) => {
      const { stdout, stderr, status } = spawnSync(shell, [...options, command], { ...settings, encoding: "utf8" });
      return { stdout, stderr, status };
    };
    const target = targetWith({ likelyHomes: [home], fences: [{ read: ["/"], write: [home] }] });
    const check = (line: string) =>
      checkTypedStep(typedLine(`$ ${line}`)!.steps[0]!, { target, probe: (text) => sh(text).stdout });
    const sent = (line: string): string => {
      const checked = check(line);
      if (checked.kind !== "cleared" || !("text" in checked.command)) throw new Error(shownOf(checked));
      return checked.command.text;
    };
    const start = (line: string) => spawn(shell, [...options, sent(line)], { ...settings, detached: true });
    return { home, sh, check, start, run: (line: string) => sh(sent(line)) };
  }

  test("a line gives what the shell gives", () => {
    const { sh, run } = bench();
    for (const line of [
      "ls",
      "ls -1 shortcut/ ~/plain",
      "ls -d p* ./*.log [k]eys",
      "cd plain && ls -R",
      "du -a plain",
      "cat 'b c.log' b\\ c.log",
      "cat '*.log'",
      "cat nothing",
      "head -2 a.log",
      "tail -n +6 a.log",
      "wc -l *.log",
      "md5sum ./a.log",
      "grep -in usb *.log",
      "grep -rn token plain",
      "grep -r absent plain",
      'grep -F "it\'s [x]" a.log',
      "grep '{{a}}' a.log",
      "cat a.log | grep -iE '^usb|3$' | sort -r | uniq -c | head -3",
      "cat a.log | egrep -e 日志 -e last -c",
      "cat a.log | grep mmc -A1 | tail -c 9",
      "cat a.log | grep absent",
      "cat a.log | grep absent | wc",
      "grep absent a.log | wc -l",
      "cat big.txt | head -n 1",
    ])
      expect(run(line), line).toEqual(sh(line));
  });

  test("a filter does not hide that the read failed", () => {
    const { sh, run } = bench();
    const line = "cat nothing | sort | wc -l";
    expect(run(line)).toEqual({ ...sh(line), status: 1 });
  });

  test("no link, pattern or recursion shows a denied file", () => {
    const { run, check } = bench();
    for (const line of [
      "cat linked/innocent",
      "cat keys/*.k?y",
      "cat linked/*",
      "cd door && cat other",
      "head door/../door/other",
      "cp -r keys copy",
      "cp -a hidden/.ssh copy",
    ])
      expect(shownOf(check(line)), line).toBe("refused by path");
    for (const [line, stdout] of [
      ["grep token keys/*", "token=3\n"],
      ["grep -r token keys", "keys/app.conf:token=3\n"],
      ["grep -R token linked", "linked/app.conf:token=4\n"],
      ["grep -rh token door", ""],
      ["grep -rh token | sort", "token=1\ntoken=2\ntoken=3\ntoken=4\n"],
    ])
      expect(run(line!).stdout, line).toBe(stdout);
    expect(run("cp -r linked copy").status).toBe(0);
    expect(shownOf(check("cat copy/innocent"))).toBe("refused by path");
  });

  test("nothing is written outside the allowed folder, or above the one that was named", () => {
    const { home, run, check } = bench();
    symlinkSync("../../outside/file", join(home, "plain/a.log"));
    mkdirSync(join(home, "dest/deep"), { recursive: true });
    symlinkSync("../../../outside/file", join(home, "dest/deep/two.conf"));
    for (const line of [
      "cp a.log plain",
      "cp -r plain/deep dest",
      "cp -r plain/deep/. dest/deep",
      "rm ../outside/file",
      "rm -rf plain/deep/.*",
      "chmod -R 777 keys",
    ])
      expect(shownOf(check(line)), line).toBe("refused by path");
    expect(run("rm -rf plain/deep/..").status).toBe(1);
    expect(run("cp -r plain/deep copy").status).toBe(0);
    expect(run("rm -r plain").status).toBe(0);
    expect([existsSync(join(home, "plain")), existsSync(join(home, "copy/two.conf"))]).toEqual([false, true]);
    expect(readFileSync(join(home, "../outside/file"), "utf8")).toBe("untouched");
  });

  test.concurrent.for([
    ["grep -i 'error: i'", "ERROR: it\n"],
    ["grep -v ok | grep -E '^E|z$'", "ERROR: it\n"],
    ["uniq | head -n 9", "ok\nERROR: it\n"],
  ])("a followed log's lines come at once through %s", async ([filters, printed], { expect, onTestFinished }) => {
    const { home, start } = bench();
    writeFileSync(join(home, "new.log"), "ok\nok\n");
    const child = start(`tail -f new.log | ${filters}`);
    onTestFinished(() => void process.kill(-child.pid!, "SIGKILL"));
    let seen = "";
    child.stdout.on("data", (chunk) => (seen += chunk));
    appendFileSync(join(home, "new.log"), "ERROR: it\n");
    await expect.poll(() => seen, { timeout: 20_000 }).toBe(printed);
  });
});
