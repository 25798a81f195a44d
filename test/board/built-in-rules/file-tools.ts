import { expect, test } from "vitest";
import { failure, kind, only, output, run, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

const sorted = (text: string) => text.trim().split("\n").sort();

export function fileToolCases() {
  matrixCase(["file.head", "file.which", "file.hexdump", "file.type"], async () => {
    expect(await output("file.head", { path: "/data/logs/20k.log", lines: "2" })).toMatch(/^0001 .*\n0002 .*\n$/);
    expect(await output("file.which", { program: "sh" })).toMatch(/^(\/usr)?\/bin\/sh\n$|^sh\n$/);
    const absent = await run("file.which", { program: "none" });
    expect(absent).toMatchObject({ status: 1, summary: "There is no none in this login's PATH." });
    expect(await output("file.hexdump", { path: "/bin/sh", bytes: "4" })).toMatch(/^0+ +7f 45 4c 46 +[|>]\.ELF/);
    const { stdout, text = stdout } = await run("file.type", { path: "/bin/sh" });
    expect(text).toMatch(kind === "debian" ? /ELF 64-bit .*x86-64/ : /^ELF, 32-bit, for ARM\.\n$/);
  });

  matrixCase("file.find", async () => {
    await tree("/tmp/t", { "a b/板.dtb": "x", "old.dtb": "x".repeat(3000), "new.txt": "x", "server.key": "x" });
    await sh("touch -t 202003040506 /tmp/t/old.dtb; ln -s /data /tmp/t/link");
    const found = async (args: object) => sorted(await output("file.find", { path: "/tmp/t", ...args }));
    expect(await found({ name: "*.dtb" })).toEqual(["/tmp/t/a b/板.dtb", "/tmp/t/old.dtb"]);
    expect(await found({ newer: "1h" })).toEqual(["/tmp/t/a b/板.dtb", "/tmp/t/new.txt"]);
    expect(await found({ larger: "2K" })).toEqual(["/tmp/t/old.dtb"]);
    expect((await run("file.find", { path: "/tmp/t", name: "app.log" })).summary).toContain("No file matched");
  });

  matrixCase(["file.make-folder", "file.write", "file.link", "file.chown"], async () => {
    await tree("/tmp/t", { outside: "" });
    await output("file.make-folder", { path: "/tmp/t/新 a/b" });
    const path = "/tmp/t/新 a/b/c";
    await output("file.write", { path, text: "old" });
    expect((await run("file.write", { path, text: "1" })).command).toBe(`echo 1 >'${path}'`);
    await output("file.write", { path, text: "a\\nb", append: "true" });
    expect(await sh(`cat '${path}'`)).toBe("1\na\\nb");
    await output("file.link", { target: "/tmp/t/outside", link: "/tmp/t/新 a/link" });
    expect(await sh("readlink '/tmp/t/新 a/link'")).toBe("/tmp/t/outside");
    expect(await run("file.link", { target: "/tmp/none", link: "/tmp/t/x" })).toEqual(
      only("This board has no /tmp/none. Give the whole path of what the link points to."),
    );
    await output("file.chown", { path: "/tmp/t/新 a", owner: "1000:1000", recursive: "true" });
    expect(sorted(await sh("cd /tmp/t; find . ! -user 1000"))).toEqual([".", "./outside"]);
  });

  test("a folder is copied and deleted whole, unless it holds a denied file or a link is in the way", async () => {
    await tree("/tmp/t", { "app/sub/a": "one", "keys/deep/server.key": "", "ssl/private/x": "", "to/app/b": "" });
    await sh("cd /tmp/t; ln -s /etc to/app/sub; ln -s ssl/private alias; ln -s app current");
    await output("file.copy", { source: "/tmp/t/current", target: "/tmp/t/copy" });
    expect(await sh("[ ! -L /tmp/t/copy ]; cat /tmp/t/copy/sub/a")).toBe("one");
    expect(await run("file.copy", { source: "/tmp/t/app", target: "/tmp/t/to" })).toMatchObject(failure("in the way"));
    for (const source of ["/tmp/t/keys", "/tmp/t/alias"])
      expect(await run("file.copy", { source, target: "/tmp/t/x" })).toMatchObject(failure("always denied"));
    expect(await run("file.delete", { path: "/tmp/t/k*", recursive: "true" })).toMatchObject(failure("always denied"));
    await output("file.delete", { path: "/tmp/t/copy", recursive: "true" });
    expect(sorted(await sh("ls /tmp/t"))).toEqual(["alias", "app", "current", "keys", "ssl", "to"]);
  });

  test("file.list takes a pattern and sorts by time, and file.search has grep's options", async () => {
    await tree("/tmp/t", { "a.log": "x\nFail\ny", "b.log": "fail\nfail", c: "" });
    await sh("touch -t 202003040506 /tmp/t/a.log; touch -t 201903040506 /tmp/t/c");
    expect(await output("file.list", { path: "/tmp/t", newest_first: "true" })).toMatch(/b\.log\n.*a\.log\n.* c\n$/);
    expect(await output("file.list", { path: "/tmp/t/*.log" })).toMatch(/^.*a\.log\n.*b\.log\n$/);
    const counted = await run("file.search", { path: "/tmp/t", text: "fail", ignore_case: "true", count: "true" });
    expect(sorted(counted.text!)).toEqual(["/tmp/t/a.log:1", "/tmp/t/b.log:2", "Lines that match: 3."]);
    expect(await output("file.search", { path: "/tmp/t", text: "Fail", context: "1" })).toMatch(/x\n.*Fail\n.*y\n$/);
  });

  matrixCase(["file.pack", "file.unpack"], async () => {
    await tree("/tmp/t", { "logs/测试 a.log": "one", "out/kept": "", "keys/id_rsa": "" });
    await sh("cd /tmp/t; ln -s logs link; ln -s ../up logs/relative; ln logs/测* logs/hard");
    const archive = "/tmp/t/logs.tgz";
    await output("file.pack", { path: "/tmp/t/link", archive });
    expect(await sh(`zcat ${archive} | tar tf -`)).toContain("logs/relative");
    await output("file.unpack", { archive, target: "/tmp/t/out" });
    // The second time, its own link is there already.
    await output("file.unpack", { archive, target: "/tmp/t/out" });
    expect(await sh("cd /tmp/t/out/logs; cat '测试 a.log' hard; readlink relative")).toBe("one\none\n../up");
    expect(await run("file.pack", { path: "/tmp/t/keys", archive })).toMatchObject(failure("always denied"));
    expect(await run("file.pack", { path: "/tmp/t", archive })).toMatchObject(failure("would lie inside"));
  });

  test("file.unpack writes nothing through a link, and no denied file", async () => {
    await tree("/tmp/t", { "in/lib/a": "", "in/.ssh/authorized_keys": "", "out/x": "", "elsewhere/x": "" });
    await sh("cd /tmp/t; tar cf lib.tar -C in lib; tar cf keys.tar -C in .ssh; ln -s ../elsewhere out/lib");
    const unpack = (name: string) => run("file.unpack", { archive: `/tmp/t/${name}`, target: "/tmp/t/out" });
    expect(await unpack("lib.tar")).toMatchObject(failure("through the symbolic link lib"));
    expect(await unpack("keys.tar")).toMatchObject(failure("always denied"));
    expect(await unpack("out/x")).toMatchObject(failure("no tar or zip archive"));
    expect(await sh("cd /tmp/t; ls -A elsewhere; ls -A out")).toBe("x\nlib\nx");
  });

  test("file.unpack takes a zip, unless a name in it leads outside", async () => {
    await tree("/tmp/t", { "out/x": "" });
    const unzip = async (name: string) => {
      const bytes = [...emptyFileZipped(name)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
      await sh(`printf '${bytes}' >/tmp/t/a.zip`);
      return run("file.unpack", { archive: "/tmp/t/a.zip", target: "/tmp/t/out" });
    };
    expect(await unzip("www/a b")).toMatchObject({ status: 0 });
    // BusyBox's unzip drops the dots by itself, when it lists and when it unpacks.
    expect(await unzip("../x")).toMatchObject(kind === "debian" ? failure("outside the folder") : { status: 0 });
    expect(sorted(await sh("cd /tmp/t; find . -type f"))).toEqual(["./a.zip", "./out/www/a b", "./out/x"]);
  });
}

/** A local header, a central directory and its end, as in PKWARE's APPNOTE. */
function emptyFileZipped(name: string) {
  const [local, central, end] = [Buffer.alloc(30), Buffer.alloc(46), Buffer.alloc(22)];
  local.write("PK\x03\x04\x0a");
  local.writeUInt16LE(name.length, 26);
  central.write("PK\x01\x02\x0a\0\x0a");
  central.writeUInt16LE(0x5021, 14);
  central.writeUInt16LE(name.length, 28);
  end.write("PK\x05\x06\0\0\0\0\x01\0\x01");
  end.writeUInt32LE(central.length + name.length, 12);
  end.writeUInt32LE(local.length + name.length, 16);
  return Buffer.concat([local, Buffer.from(name), central, Buffer.from(name), end]);
}
