import { expect } from "vitest";
import { background, eventually, kind, only, run, sh, tree } from "./bench";
import { matrixCase } from "./matrix";

export function processUsageCases() {
  matrixCase(["process.top", "process.usage"], async () => {
    const grow = `s = "x"; while (length(s) < 2e7) s = s s; print "grown" >"/tmp/grown"; fflush("/tmp/grown")`;
    await sh(": >/tmp/grown");
    const pid = Number(await background(`awk 'BEGIN { ${grow}; while (1); }'`));
    const resident = `awk '/^VmRSS/ { print $2 }' /proc/${pid}/status`;
    await eventually("cat /tmp/grown").toBe("grown");
    const { table, stdout } = await run("process.top", { count: "3" });
    expect(table?.rows, stdout).toHaveLength(3);
    expect(
      table?.rows.find((row) => row.pid === pid),
      stdout,
    ).toMatchObject({ command: expect.stringContaining("awk") });
    expect(table?.rows.find((row) => row.pid === pid)?.cpu).toBeGreaterThan(5);
    const largest = await run("process.top", { by: "memory", count: "2" });
    expect(largest.table?.rows.map((row) => row.pid)).toContain(pid);
    const [usage] = (await run("process.usage", { process: `${pid}` })).table!.rows;
    expect(usage).toMatchObject({ pid, threads: 1, command: "awk", memory: Number(await sh(resident)) * 1024 });
    expect(usage!.cpu).toBeGreaterThan(5);
    expect(await run("process.usage", { process: "nothing" })).toEqual(only("No process matches nothing."));
  });

  matrixCase(["process.threads", "process.open-files", "process.using"], async () => {
    await tree("/tmp/t", { held: "", free: "" });
    const pids = [await background("tail -f /tmp/t/held"), await background("tail -f /tmp/t/held")].map(Number);
    for (const pid of pids) await eventually(`ls -l /proc/${pid}/fd`).toContain("held");
    const [pid] = pids;
    expect((await run("process.threads", { process: `${pid}` })).table?.rows).toMatchObject([
      { tid: pid, name: "tail" },
    ]);
    expect((await run("process.threads", { process: "tail" })).summary).toBe("Threads: 2.");
    for (const process of [`${pid}`, "tail"]) {
      const { table } = await run("process.open-files", { process });
      expect(table?.rows).toContainEqual({ pid, fd: 3, file: "/tmp/t/held" });
    }
    const using = await run("process.using", { path: "/tmp/t/held" });
    if (kind === "busybox") return expect(using.lacks).toContain("no fuser");
    const rows = pids.map((pid) => ({ pid, command: "tail" }));
    expect(using.table?.rows).toEqual(rows);
    expect((await run("process.using", { path: "/tmp/t" })).table?.rows).toEqual(rows);
    expect((await run("process.using", { path: "/tmp/t/free" })).summary).toContain("No process");
    const onConsole = await run("process.using", { device: kind === "debian" ? "ttyS0" : "ttyAMA0" });
    expect(onConsole.text).toMatch(/getty|login|sh/);
  });
}
