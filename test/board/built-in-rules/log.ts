import { expect, test } from "vitest";
import { background, eventually, failure, kind, only, output, run, runApart, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

let marks = 0;
const newMark = () => `mark-${++marks}-end`;

/** A line as syslogd would have written it that many seconds ago, by the board's clock. */
const lineFrom = async (seconds: number, text: string, format = "%b %e %T") =>
  `${await sh(`date -d @$(($(date +%s) - ${seconds})) '+${format}'`)} b ${text}`;

async function logged(tag: string) {
  const mark = newMark();
  await sh(`logger -t ${tag} ${mark}`);
  await eventually(`journalctl -n 20 2>/dev/null || logread 2>/dev/null || cat /var/log/messages`).toContain(mark);
  return mark;
}

export function logCases() {
  matrixCase(["log.kernel", "log.kernel-errors"], async ({ login }) => {
    const [error, notice] = [newMark(), newMark()];
    await sh(`echo '<3>${error}' >/dev/kmsg; echo '<6>${notice} error count is 0' >/dev/kmsg`);
    const [end, errors] = [await run("log.kernel", { lines: "2" }), await run("log.kernel-errors")];
    if (login === "user")
      return expect([end, errors]).toMatchObject([failure("not permitted"), failure("not permitted")]);
    expect(end.stdout.trim()).toBe(await sh("dmesg | tail -n 2"));
    expect(end.command).toBe(`${login === "sudo" ? "sudo " : ""}dmesg | tail -n 2`);
    expect(errors.text).toMatch(new RegExp(`^\\[.*\\] ${error}$`, "m"));
    expect(errors.text).not.toContain(notice);
  });

  test("the kernel log, whole and by time", async () => {
    expect(await output("log.kernel")).toMatch(/Linux version/);
    expect(await output("log.kernel", { since: "1h" })).toMatch(/Linux version/);
    const [mark, seconds] = [newMark(), parseInt(await sh("cat /proc/uptime"))];
    await sh(`echo '<6>${mark}' >/dev/kmsg`);
    const recent = await output("log.kernel", { since: `${seconds - 2}s` });
    expect([recent.includes(mark), recent.includes("Linux version")]).toEqual([true, false]);
  });

  matrixCase("log.system", async ({ login }) => {
    if (kind === "busybox") return expect(await run("log.system")).toEqual(only("This board keeps no system log."));
    const mark = await logged("app");
    const end = await run("log.system", { lines: "30" });
    if (login === "user") return expect(end.summary).toContain("systemd-journal");
    expect(end.stdout).toContain(mark);
    expect(end.stdout.trim().split("\n").length).toBeLessThanOrEqual(30);
    expect(await output("log.system", { since: "10m", lines: "30" })).toContain(mark);
  });

  matrixCase("service.logs", async ({ login }) => {
    const result = await run("service.logs", { service: "webui" });
    if (login === "user") return expect(result).toEqual(only("No log that this user can read has lines from webui."));
    expect([result.stdout.includes("INFO webui alive"), result.stdout.includes("sensord")]).toEqual([true, false]);
    expect(await output("service.logs", { service: "webui", lines: "1" })).toMatch(/^.*webui.*\n$/);
    expect(await output("service.logs", { service: "webui", since: "1h" })).toContain("INFO webui alive");
  });

  matrixCase("log.follow", async () => {
    await tree("/tmp/followed", { "a.log": "old a\\b" });
    for (const args of [{}, { text: "a\\b" }]) {
      const stop = new AbortController();
      let seen = "";
      const sink = { stdout: (chunk: Buffer) => void (seen += chunk.toString()) };
      const following = run(
        "log.follow",
        { path: "/tmp/followed/a.log", ...args },
        { options: { signal: stop.signal, sink } },
      );
      await expect.poll(() => seen, { timeout: 60_000 }).toContain("old");
      const mark = newMark();
      await sh(`printf '%s\\n' other '${mark} a\\b' >>/tmp/followed/a.log`);
      await expect.poll(() => seen, { timeout: 60_000 }).toContain(mark);
      stop.abort();
      expect([(await following).status, seen.includes("other")]).toEqual(["cancelled", !("text" in args)]);
    }
  });

  if (kind === "debian")
    test("the journal of this boot", async () => expect(await output("log.system")).toContain("Linux version"));
  if (kind === "busybox") fileAndRingCases();
}

function fileAndRingCases() {
  test("no pipe hides that dmesg was refused, and a log with no errors says so", async () => {
    expect(await runApart("log.kernel", { lines: "5" }, "user")).toMatchObject(failure("not permitted"));
    expect(await runApart("log.kernel-errors", {}, "user")).toMatchObject(failure("not permitted"));
    const quiet = { functions: "dmesg() { echo '<6>[ 0.0] fine'; }" };
    expect((await run("log.kernel-errors", {}, quiet)).text).toBe("The kernel log holds no errors.\n");
  });

  test("with no syslog, the rules say so", async () => {
    for (const args of [{}, { lines: "5" }, { since: "5m" }]) {
      expect(await run("log.system", args)).toEqual(only("This board keeps no system log."));
      expect(await run("service.logs", { service: "app", ...args })).toEqual(
        only("No log that this user can read has lines from app."),
      );
    }
  });

  test("logs are found in files, where logread exists but fails", async () => {
    await tree("/var/log", {
      messages: "Jan 1 b app[7]: one\nJan 1 b webapp: two\nJan 1 b app: three",
      "own.log": "own line",
      "nginx/error.log": "nginx line",
    });
    expect(await output("log.system")).toMatch(/one\n.*two\n.*three\n$/);
    expect(await output("log.system", { lines: "1" })).toBe("Jan 1 b app: three\n");
    expect(await output("service.logs", { service: "app" })).toBe("Jan 1 b app[7]: one\nJan 1 b app: three\n");
    expect(await output("service.logs", { service: "app", lines: "1" })).toBe("Jan 1 b app: three\n");
    expect(await output("service.logs", { service: "own" })).toBe("own line\n");
    expect(await output("service.logs", { service: "nginx" })).toBe("nginx line\n");
    expect(await run("service.logs", { service: "db" })).toMatchObject({
      status: 1,
      summary: expect.stringContaining("No log"),
    });
    expect((await run("service.logs", { service: "own", since: "1h" })).lacks).toContain("cannot be read");
  });

  test("a span of time starts at the right line, past last year's and an earlier month's", async () => {
    const DAY = 86_400;
    const old = await Promise.all([365 * DAY + 60, 364 * DAY, 31 * DAY, 3600].map((ago) => lineFrom(ago, "app: old")));
    const recent = [await lineFrom(300, "app: new"), "  its second line", await lineFrom(200, "db: new")];
    const own = [await lineFrom(3600, "old", "%F %T"), await lineFrom(300, "new", "%FT%T")];
    await tree("/var/log", { messages: [...old, ...recent].join("\n"), "own.log": own.join("\n") });
    expect(await output("log.system", { since: "10 minutes" })).toBe(`${recent.join("\n")}\n`);
    expect(await output("service.logs", { service: "app", since: "10m" })).toBe(`${recent[0]}\n`);
    expect(await output("service.logs", { service: "own", since: "10m" })).toBe(`${own[1]}\n`);
    const none = { status: 0, stdout: "", summary: "Nothing was logged in the last 1m." };
    expect(await run("log.system", { since: "1m" })).toMatchObject(none);
  });

  test("logs are found in syslogd's ring buffer", async () => {
    await background("syslogd -n -C16");
    await eventually("logread || :").toContain("syslogd started");
    const mark = await logged("app");
    const own = new RegExp(`^.* app: ${mark}\n$`);
    for (const args of [{}, { since: "1h" }]) {
      expect(await output("log.system", args)).toContain("syslogd started");
      expect(await output("service.logs", { service: "app", ...args })).toMatch(own);
    }
    expect(await output("log.system", { lines: "1" })).toMatch(/^.*\n$/);
    expect(await output("service.logs", { service: "app", lines: "1" })).toMatch(own);
    // OpenWrt's logread writes the day of the week and the year too.
    const lines = [
      await lineFrom(3600, "app: old", "%a %b %e %T %Y"),
      await lineFrom(60, "app: new", "%a %b %e %T %Y"),
    ];
    const openWrt = { functions: `logread() { printf '%s\\n' '${lines.join("' '")}'; }` };
    expect(await output("log.system", { since: "10m" }, openWrt)).toBe(`${lines[1]}\n`);
    expect(await output("service.logs", { service: "app", since: "10m" }, openWrt)).toBe(`${lines[1]}\n`);
  });
}
