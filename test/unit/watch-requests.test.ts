import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchProject } from "../rig/scratch-project";

const boards = { evk: { link: "ssh", host: "evk.invalid" } };
const plan = (request) => scratchProject({ ".boardsay/project.json": { boards } }).session().plan(request);
const MB = 1 << 20;

test.each([
  ["every 5 minutes check the disk and tell me if it is over 90%", "disk.usage", "*/5 * * * *", { above: 90 }],
  ["每分钟看一次温度，超过80度告诉我", "system.temperature", "*/1 * * * *", { above: 80 }],
  ["每隔十分钟查一下磁盘空间，超过百分之九十就通知我", "disk.usage", "*/10 * * * *", { above: 90 }],
  [
    "ＥＶＥＲＹ ３０ Seconds check the temperature, alert me above ７５℃",
    "system.temperature",
    "*/30 * * * * *",
    { above: 75 },
  ],
  [
    "check memory every half hour and let me know if free memory drops below 20MB",
    "memory.usage",
    "*/30 * * * *",
    { below: 20 * MB, column: "available", number: "Mem" },
  ],
  [
    "tell me if free memory is below 70%",
    "memory.usage",
    "*/5 * * * *",
    { below: 70, column: "percentAvailable", number: "Mem" },
  ],
  ["每小时看一下磁盘，剩余低于10%告诉我", "disk.usage", "0 */1 * * *", { above: 90 }],
  ["every 2 hours check cpu load and warn me if it is over 80%", "cpu.load", "0 */2 * * *", { above: 80, number: "%" }],
  ["every day at 6pm check disk space", "disk.usage", "0 18 * * *", { failed: true }],
  ["每天早上8点半看一次内存", "memory.usage", "30 8 * * *", { failed: true }],
  ["alert me when the disk is 90% full", "disk.usage", "*/5 * * * *", { above: 90 }],
  ["every hour check free disk space and tell me if it is over 90% full", "disk.usage", "0 */1 * * *", { above: 90 }],
  ["每小时看一下磁盘剩余空间，使用率超过九成告诉我", "disk.usage", "0 */1 * * *", { above: 90 }],
  ["warn me if disk usage reaches 100%", "disk.usage", "*/5 * * * *", { above: 99 }],
  ["alert me if disk use is over 1,500 MB", "disk.usage", "*/5 * * * *", { above: 1500 * MB, column: "used" }],
  ["每分钟看一次温度，80度以上告诉我", "system.temperature", "*/1 * * * *", { above: 80 }],
  ["every night at 2 check the disk", "disk.usage", "0 2 * * *", { failed: true }],
  ["每天下午两点十五分看一次内存", "memory.usage", "15 14 * * *", { failed: true }],
  [
    "every minute read /tmp/state and tell me if it doesn't contain ready",
    "file.read",
    "*/1 * * * *",
    { notOutput: "ready" },
  ],
  ["alert me when webui dies", "service.status", "*/5 * * * *", { failed: true }],
  ["每分钟看一次 webui 服务状态，挂了告诉我", "service.status", "*/1 * * * *", { failed: true }],
  ["notify me if the board goes offline", "system.uptime", "*/5 * * * *", { unreachable: true }],
  ["every minute tell me if the board reboots", "system.uptime", "*/1 * * * *", { rebooted: true }],
  [
    'every minute tail /data/app.log and tell me if it contains "Error (i2c)"',
    "file.tail",
    "*/1 * * * *",
    { output: "Error \\(i2c\\)" },
  ],
  ["每5分钟看一次内核日志，出现 Oops 就告诉我", "log.kernel", "*/5 * * * *", { output: "Oops" }],
])("%s", (request, rule, schedule, when) => {
  const { status, steps, watch, reason } = plan(request);
  expect([reason, status, steps.map((step) => step.rule), watch?.schedule, watch?.when]).toEqual([
    undefined,
    "ready",
    [rule],
    schedule,
    when,
  ]);
});

test.each([
  ["reboot the board every night", /Only one read/],
  ["每小时重启 nginx", /Only one read/],
  ["every 7 minutes check the disk", /evenly/],
  ["every minute check the temperature and tell me if it is over 5 GB", /unit/],
  ["every 2 days check the disk and tell me if it is over 90%", /evenly/],
  ["alert me when the disk is full", /not understood/],
  ["每分钟看一次温度，不低于80度告诉我", /not understood/],
  ["alert me if the temperature is over 80 or below 10", /not understood/],
  ["alert me when webui goes offline", /Say what to check/],
  ["every 5 minutes", /Say what to check/],
])("%s proposes nothing, and says why", (request, why) => {
  expect(plan(request)).toMatchObject({
    status: "no-match",
    steps: [],
    reason: { message: expect.stringMatching(why) },
  });
});

test.each([
  "tell me if nginx is running",
  "why does the board reboot every night?",
  'search for "every 5 minutes" in /data/app.log',
  "告诉我内存还剩多少",
  "the customer says it reboots every night",
  "tell me when the board last rebooted",
])("%s is no watch", (request) =>
  expect([plan(request).watch, plan(request).reason?.message]).toEqual([undefined, undefined]),
);

test("a watch is confirmed even where reads are automatic, is written once, and then runs on its grant", async () => {
  const { cli, userFolder } = scratchProject({ "~/project.json": '// mine\n{ "policy": { "read": "auto" } }' });
  const request = "every 5 minutes check memory usage and tell me if it is over 100%";
  expect((await cli(["run", "--json", request])).json.error.code).toBe("unconfirmed");
  for (let times = 0; times < 2; times++) expect((await cli(["run", "--yes", request])).status).toBe(0);
  const settings = readFileSync(`${userFolder}/project.json`, "utf8");
  expect([settings.startsWith("// mine"), settings.match(/"schedule"/g).length]).toEqual([true, 1]);
  expect((await cli(["watch", "--once", "--json"])).json).toMatchObject({
    ok: true,
    watches: [{ id: "memory.usage", status: "ok" }],
  });
});
