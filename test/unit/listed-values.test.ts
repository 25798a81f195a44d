import { expect, test } from "vitest";
import { buildIndex } from "../../agent-core/language/ranking/rule-index";
import { understand } from "../../agent-core/language/understand";
import { CONTEXT, linuxRules } from "../bench/labelled-set";

const index = buildIndex(linuxRules);

test.each([
  ["download /tmp/a.log and /tmp/b.log", "file.download /tmp/a.log; file.download /tmp/b.log"],
  ["upload a.sh, b.sh and c.sh to /tmp", "file.upload a.sh /tmp; file.upload b.sh /tmp; file.upload c.sh /tmp"],
  ["move /tmp/a and /tmp/b to /data", "file.move /tmp/a /data; file.move /tmp/b /data"],
  ["set gpio 3 and 4 high", "gpio.write 3 1; gpio.write 4 1"],
  ["set gpio 3 high and 4 low", "gpio.write 3 1; gpio.write 4 0"],
  ["ping 10.0.0.1 and 10.0.0.2 5 times", "net.ping 10.0.0.1 5; net.ping 10.0.0.2 5"],
  [
    "stop sensord, empty /tmp/a.log, then start it",
    "service.stop sensord; file.empty /tmp/a.log; service.start sensord",
  ],
  ["uptime and failed units", "system.uptime; service.failed"],
  ["leave the network alone and stop the cron service", "service.stop cron"],
  ["卸掉 foo_drv 模块，接着列一下模块，最后看内核日志最后10行", "module.unload foo_drv; module.list; log.kernel 10"],
])("each of a list gets a step, and what is said of all: %s", (request, wanted) => {
  const { steps, unread } = understand(request, index, CONTEXT);
  expect([steps.map(({ rule, args }) => [rule, ...Object.values(args)].join(" ")).join("; "), unread]).toEqual([
    wanted,
    [],
  ]);
});
