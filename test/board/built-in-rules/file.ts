import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { failure, kind, only, output, run, runApart, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

export function fileCases() {
  matrixCase("file.list", async () => {
    await tree("/tmp/t", { "测试 日志.log": "温度", ".hidden": "", "-n": "", "a\\nb": "", "empty/x": "" });
    await sh("cd /tmp/t; chmod 640 测*; touch -t 202003040506 测*; ln -s 没有 dangling; rm empty/x; ln -s . link");
    const { status, stdout, text = stdout } = await run("file.list", { path: "/tmp/t/link" });
    expect([status, stdout]).toEqual([0, expect.stringContaining("测试 日志.log\n")]);
    expect(text).toMatch(/^-rw-r----- .* 7 (2020-03-04 05:06|Mar {2}4 {2}2020) 测试 日志\.log$/m);
    for (const name of [" .hidden\n", " -n\n", " a\\nb\n", " dangling -> 没有\n"]) expect(text).toContain(name);
  });

  test("file.list is plain ls wherever that prints the names, and takes a file", async () => {
    const plain = await run("file.list", { path: "/etc/init.d" });
    expect(plain).toMatchObject({ status: 0, command: "ls -lAH /etc/init.d" });
    const { stdout, text = stdout } = await run("file.list", { path: "/data/logs/测试日志.log" });
    expect(text).toMatch(/^-.* 13 .* \/data\/logs\/测试日志\.log\n$/);
    expect((await run("file.list", { path: "/tmp/none" })).stderr).toContain("No such file");
  });

  matrixCase(["file.read", "file.tail"], async () => {
    expect(await output("file.read", { path: "/data/logs/测试日志.log" })).toBe("温度正常\n");
    expect(await run("file.read", { path: "/data/none" })).toMatchObject(failure("No such file"));
    expect(await output("file.tail", { path: "/data/logs/20k.log", lines: "2" })).toMatch(/^0319 .*\n0320 .*\n$/);
  });

  matrixCase("file.checksum", async () => {
    const sums = await output("file.checksum", { path: "/data/logs/old run.log" });
    for (const hash of ["sha256", "md5"])
      expect(sums).toContain(createHash(hash).update("name with spaces\n").digest("hex"));
  });

  matrixCase("file.search", async () => {
    await tree("/tmp/t", { "a b/日志": "x\nkey a.c[\nabc[", "server.key": "key a.c[", ".ssh/notes": "key a.c[" });
    await sh("ln -s /data/logs /tmp/t/folder; ln -s /data/logs/app.log /tmp/t/file");
    // The text is taken literally, denied files are skipped, and only a link that is named is followed.
    expect(await output("file.search", { text: "a.c[", path: "/tmp/t" })).toBe("/tmp/t/a b/日志:2:key a.c[\n");
    const none = await run("file.search", { text: "ERROR", path: "/tmp/t" });
    expect(none).toMatchObject({ status: 1, stdout: "", summary: "Nothing matched." });
    expect(await output("file.search", { text: "ERROR", path: "/tmp/t/file" })).toContain(":3:ERROR i2c");
  });

  matrixCase("file.delete", async () => {
    await tree("/tmp/t", { "a [b]": "", "a b": "", "folder/c": "" });
    await output("file.delete", { path: "/tmp/t/a [b]" });
    expect(await run("file.delete", { path: "/tmp/t/folder" })).toMatchObject(failure("directory"));
    expect(await run("file.delete", { path: "/tmp/t/none" })).toMatchObject(failure("No such file"));
    expect(await sh("cd /tmp/t; find . -type f | sort")).toBe("./a b\n./folder/c");
  });

  for (const [id, left] of [
    ["file.copy", ["./a b", "./c"]],
    ["file.move", []],
  ] as const) {
    matrixCase(id, async () => {
      await tree("/tmp/t", { "a b": "one", c: "two", a: "new", precious: "old" });
      await sh("mkdir /tmp/t/to; ln -s ../precious /tmp/t/to/a");
      await output(id, { source: "/tmp/t/a b", target: "/tmp/t/to" });
      await output(id, { source: "/tmp/t/c", target: "/tmp/t/to/新" });
      // Neither writes through a link in the target folder.
      expect(await run(id, { source: "/tmp/t/a", target: "/tmp/t/to" })).toMatchObject(failure("symbolic link"));
      const files = (await sh("cd /tmp/t; find . -type f")).split("\n");
      expect(files.sort()).toEqual(["./a", "./precious", "./to/a b", "./to/新", ...left].sort());
      expect(await sh("cd /tmp/t; cat 'to/a b' to/新 a precious")).toBe("one\ntwo\nnew\nold");
    });
  }

  matrixCase("file.chmod", async () => {
    await tree("/tmp/t", { a: "" });
    await output("file.chmod", { mode: "600", path: "/tmp/t/a" });
    await output("file.chmod", { mode: "u+x,g=r", path: "/tmp/t/a" });
    expect(await sh("ls -l /tmp/t/a")).toMatch(/^-rwxr----- /);
    expect(await run("file.chmod", { mode: "999", path: "/tmp/t/a" })).toMatchObject(failure("invalid mode"));
  });

  matrixCase("file.empty", async () => {
    await tree("/tmp/t", { a: "text" });
    const inode = await sh("ls -i /tmp/t");
    await output("file.empty", { path: "/tmp/t/a" });
    expect(await run("file.empty", { path: "/tmp/t/b" })).toEqual(only("There is no such file to empty."));
    expect(await sh("ls -i /tmp/t; wc -c </tmp/t/a")).toBe(`${inode}\n0`);
  });

  if (kind !== "busybox") return;

  test("file.list fails on a folder that may be entered but not read", async () => {
    await tree("/tmp/t", { "private/a": "" });
    await sh("chmod 711 /tmp/t/private");
    expect(await runApart("file.list", { path: "/tmp/t/private" }, "user")).toMatchObject(failure("Permission denied"));
  });

  test("file.search goes into /proc only when asked to", async () => {
    expect(await output("file.search", { text: "温度正常", path: "/" })).toBe("/data/logs/测试日志.log:1:温度正常\n");
    expect(await output("file.search", { text: "MemTotal", path: "/proc/meminfo" })).toContain("MemTotal:");
  });

  test("file.search fails if a file could not be searched, and still shows its matches", async () => {
    await tree("/tmp/t", { open: "word", closed: "word" });
    await sh("chmod 600 /tmp/t/closed");
    const result = await runApart("file.search", { text: "word", path: "/tmp/t" }, "user");
    expect(result).toMatchObject({ ...failure("Permission denied"), stdout: "/tmp/t/open:1:word\n" });
  });
}
