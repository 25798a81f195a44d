import fc from "fast-check";
import { expect, test } from "vitest";
import { buildIndex } from "../../agent-core/language/ranking/rule-index";
import { understand } from "../../agent-core/language/understand";
import { answerOf, DEV_SET, judge, linuxRules, percent, readSet } from "../bench/labelled-set";
import { ruleWith } from "../rig/gates";

const index = buildIndex(linuxRules);
const context = { boards: ["evk", "evk-2"], places: [{ path: "/data/logs", names: ["log folder", "日志目录"] }] };
const read = (text, previous?) => understand(text, index, { ...context, previous });
const short = ({ steps }) =>
  steps
    .map(({ rule, args, board }) => [rule, ...Object.values(args), board && `@${board}`].filter(Boolean).join(" "))
    .join("; ");
const rows = readSet(DEV_SET);

test("the sample requests are understood", () => {
  const judged = rows.map((row) => judge(row, answerOf(read(row.text))));
  const share = (keep) => percent(judged.filter(keep), "right");
  expect(share(({ lang }) => lang === "en")).toBeGreaterThanOrEqual(90);
  expect(share(({ lang }) => lang !== "en")).toBeGreaterThanOrEqual(90);
  expect(share(({ steps }) => steps.length === 0)).toBeGreaterThanOrEqual(90);
});

test.each([
  ["內存還剩多少", "memory.usage"],
  ["ＳＨＯＷ ＭＥＭＯＲＹ", "memory.usage"],
  ["chekc the memroy", "memory.usage"],
  ["内存和磁盘", "memory.usage; disk.usage"],
  ["stop webui, then reboot", "service.stop webui; system.reboot"],
  ["power off, but show the kernel log first", "log.kernel; system.poweroff"],
  ["once you've stopped nginx, delete /tmp/a.lock", "service.stop nginx; file.delete /tmp/a.lock"],
  ["ov5640模块卸了再重新加载", "module.unload ov5640; module.load ov5640"],
  ["/tmp/a.yuv没用了，删了吧", "file.delete /tmp/a.yuv"],
  ["last twenty five lines of /tmp/a.log", "file.tail /tmp/a.log 25"],
  ["cat /data/config", "file.read /data/config"],
  ["top processes", "process.list"],
  ["read /tmp/reboot.log", "file.read /tmp/reboot.log"],
  ['show file "/tmp/Ａ b.log"', "file.read /tmp/Ａ b.log"],
  ["把日志目录里的test.log文件删掉", "file.delete /data/logs/test.log"],
  ["uptime on evk-2", "system.uptime @evk-2"],
  ["要对时了，启动chronyd服务", "service.start chronyd"],
])("%s is %s", (text, steps) => expect(short(read(text))).toBe(steps));

test.each([
  "zip it",
  "别重启",
  "don't reboot, the test is still running",
  "should I reboot?",
  "On shutdown, init stops every service.",
  "按住按钮后，设备将关机。",
  "we used to restart nginx by hand",
  "how does the scheduler pick a process",
  "symlink /bin/a to b",
  "why does webui keep dying?",
])("%s asks for no step", (text) => expect(short(read(text))).toBe(""));

test.each(["did nginx restart?", "nginx重启了吗", "laod averge"])("%s changes nothing", (text) => {
  expect(
    read(text)
      .steps.map(({ rule }) => index.byId.get(rule).rule.risk)
      .filter((risk) => risk !== "read"),
  ).toEqual([]);
});

test.each([
  ["again", "service.status nginx"],
  ["restart it", "service.restart nginx"],
  ["same on evk-2", "service.status nginx @evk-2"],
])("after a look at nginx, %s is %s", (text, steps) =>
  expect(short(read(text, read("nginx status").steps))).toBe(steps),
);

test("a rule with only keywords wins them, and leaves the built-in rules theirs", () => {
  const own = buildIndex([
    ...linuxRules,
    ruleWith({ id: "app.log", keywords: ["app log", "应用日志"], command: "cat /a" }),
  ]);
  const winners = ["show the app log", "看下应用日志", "kernel log"].map((text) =>
    short(understand(text, own, context)),
  );
  expect(winners).toEqual(["app.log", "app.log", "log.kernel"]);
});

test("whatever is typed, the parts sum to the score, lie inside the request, and come out the same again", () => {
  const words = fc.constantFrom(...rows.flatMap(({ text }) => text.match(/\p{Script=Han}{1,2}|\S+/gu)));
  const requests = fc.array(fc.oneof({ arbitrary: words, weight: 8 }, fc.string({ unit: "binary", maxLength: 4 })), {
    maxLength: 12,
  });
  fc.assert(
    fc.property(requests, fc.constantFrom(" ", ""), (parts, gap) => {
      const text = parts.join(gap);
      const plan = read(text);
      for (const { score, parts } of plan.trace.clauses.flatMap(({ scores }) => scores)) {
        expect(parts.reduce((sum, { points }) => sum + points, 0)).toBe(score);
        expect(parts.flatMap(({ words }) => words).filter(({ start, end }) => start < 0 || end > text.length)).toEqual(
          [],
        );
      }
      expect(read(text)).toEqual(plan);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
