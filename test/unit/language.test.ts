import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Context, Plan } from "../../agent-core/language/plan";
import { buildIndex } from "../../agent-core/language/ranking/rule-index";
import { suggest } from "../../agent-core/language/suggest";
import { understand } from "../../agent-core/language/understand";
import { answerOf, DEV_SET, linuxRules, readSet } from "../bench/labelled-set";
import { ruleWith } from "../rig/gates";

const index = buildIndex(linuxRules);
const context: Context = {
  boards: ["evk", "evk-2", "evk2"],
  places: [{ path: "/data/logs", names: ["log folder", "日志目录"] }],
};
const read = (text: string, more: Partial<Context> = {}) => understand(text, index, { ...context, ...more });
const short = ({ steps }: Pick<Plan, "steps">) =>
  steps
    .map(({ rule, args, board }) => [rule, ...Object.values(args), board && `@${board}`].filter(Boolean).join(" "))
    .join("; ");
const readyChanges = (plan: Plan) => {
  const { status, steps } = answerOf(plan);
  return status === "ready" ? steps.filter(({ risk }) => risk !== "read").map(({ rule }) => rule) : [];
};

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
  ["read /tmp/reboot.log", "file.read /tmp/reboot.log"],
  ['show file "/tmp/Ａ b.log"', "file.read /tmp/Ａ b.log"],
  ["把日志目录里的test.log文件删掉", "file.delete /data/logs/test.log"],
  ["uptime on evk-2", "system.uptime @evk-2"],
  ["要对时了，启动chronyd服务", "service.start chronyd"],
  ["重启后ip又变了，看下/etc/network/interfaces", "file.read /etc/network/interfaces"],
  ["I changed its config, so restart nginx", "service.restart nginx"],
  ["webui 又卡住了，重启一下", "service.restart webui"],
  ["pull gpiochip3 line 7 low", "gpio.write 7 0 gpiochip3"],
  ["强制杀掉 webui", "process.kill webui KILL"],
  ["给 412 发 HUP 信号", "process.kill 412 HUP"],
  ["logs from the last 10 minutes", "log.system 10m"],
  ["nginx 最近半小时的日志", "service.logs nginx 30m"],
  ["md5 /tmp/a.bin and /tmp/b.bin", "file.checksum /tmp/a.bin; file.checksum /tmp/b.bin"],
  ["stop and start nginx", "service.stop nginx; service.start nginx"],
  ["enable sensord at boot and start it", "service.enable sensord; service.start sensord"],
  ["rename /data/a.txt to b.txt", "file.move /data/a.txt /data/b.txt"],
  ["/tmp/a.log改名叫/tmp/c.log", "file.move /tmp/a.log /tmp/c.log"],
  ["把电脑上的out/a.bin传到/data", "file.upload out/a.bin /data"],
  ["restart webui on evk and evk2", "service.restart webui @evk; service.restart webui @evk2"],
  ["restart webui on both evk and evk2", "service.restart webui @evk; service.restart webui @evk2"],
  ["查看 evk 和 evk2 的内存", "memory.usage @evk; memory.usage @evk2"],
  ["reboot evk, then evk2", "system.reboot @evk; system.reboot @evk2"],
  ["uptime on evk and memory on evk2", "system.uptime @evk; memory.usage @evk2"],
  ["follow app.log and show only ERROR lines", "log.follow app.log ERROR"],
  ["kernel log about mmc", "log.kernel mmc -i"],
  ["内核日志，只看前十行", "log.kernel 10"],
  ["dmesg 过滤 eth，只要最后十条", "log.kernel eth -i 10"],
  ["kernel log without the usb noise", "log.kernel usb -iv"],
  ["kernel log | grep usb", "log.kernel usb"],
  ["show webui's log, errors only", "service.logs webui error -i"],
  ["erase mtd3", "mtd.erase mtd3"],
  ["my script stopped nginx earlier, start it again", "service.start nginx"],
  ["make led0 do the heartbeat blink", "led.trigger led0 heartbeat"],
  ["unmount /data, then reboot", "storage.unmount /data; system.reboot"],
  ["format the SD card as ext4", "storage.format sd ext4"],
  ["give eth1 10.0.0.7/24", "net.set-address eth1 10.0.0.7/24"],
  ["bring can1 up at 250k", "can.setup can1 250000"],
  ["let tcp 8443 through the firewall", "firewall.allow 8443 tcp"],
  ["poke 0xdeadbeef into 0x3033", "register.write 0x3033 0xdeadbeef"],
  ["copy /tmp/a.img to /dev/mmcblk0p1", "storage.write-image /tmp/a.img /dev/mmcblk0p1"],
  ["连接WiFi Lab_5G，密码是 a1b2!c3d4", "wifi.join Lab_5G a1b2!c3d4"],
  ["connect to wifi lab with key hunter2222", "wifi.join lab hunter2222"],
  ["count the lines in /data/sensor.csv", "file.read /data/sensor.csv -l"],
  ["delete ./data", "file.delete ./data"],
  ["upload ../build/app to /tmp", "file.upload ../build/app /tmp"],
  ["copy out/panel to /usr/bin", "file.upload out/panel /usr/bin"],
  ["把 out/panel 复制到 /usr/bin", "file.upload out/panel /usr/bin"],
  ["copy out/a.conf to /etc/a.conf", "file.upload out/a.conf /etc/a.conf"],
  ["copy /data/panel to /usr/bin", "file.copy /data/panel /usr/bin"],
  ["copy logs/a.log from the board to /tmp", "file.download logs/a.log /tmp"],
  ["从板子上把 logs/a.log 拷到 /tmp", "file.download logs/a.log /tmp"],
  ["stop bluetooth and disable it", "service.stop bluetooth; service.disable bluetooth"],
  ["停掉 watchdog 并禁用它", "service.stop watchdog; service.disable watchdog"],
  ["restart bluetooth and turn it on", "service.restart bluetooth; bluetooth.power on"],
  ["grep dmesg for usb", "log.kernel usb -i"],
  ["delete cache/images", "file.delete cache/images"],
  ["pwmchip0 通道1 输出 1kHz 占空比 50%", "pwm.set 0 1 1000000 500000"],
  ["pwmchip0 ch1 period 20ms duty 1.5ms", "pwm.set 0 1 20000000 1500000"],
  ["set pwmchip0 channel 1 to 50Hz, duty 7.5%", "pwm.set 0 1 20000000 1500000"],
  ["set eth0 speed to 1G", "net.set-speed eth0 1000"],
  ["set ttyS1 to 115200 8N1", "serial.configure ttyS1 115200 8N1"],
  ["send 123#11 22 3f on can0", "can.send can0 123 11223f"],
  ["往ttyS1发个 hello 过去", "serial.send ttyS1 hello"],
  ["record 5 seconds from hw:1,0 to /tmp/a.wav", "audio.record /tmp/a.wav 5 hw:1,0"],
  ["force kill 3310, signal 9", "process.kill 3310 KILL"],
  ["重新运行 /data/app", "program.run /data/app"],
  ["装一个 htop", "package.install htop"],
  ["把 /var/log 打个包放到 /tmp/log.tgz", "file.pack /var/log /tmp/log.tgz"],
  ["删除 /data/core 以后看下还剩多少空间", "file.delete /data/core; disk.usage"],
  ["upload out/a.sh to /tmp and make it executable", "file.upload out/a.sh /tmp; file.chmod +x /tmp/a.sh"],
  [
    "stop camd, upload out/camd to /usr/bin, then start it",
    "service.stop camd; file.upload out/camd /usr/bin; service.start camd",
  ],
  ["reboot, nobody else is using it", "system.reboot"],
  ["change the baud rate of ttyS1 from 9600 to 115200", "serial.configure ttyS1 115200"],
  ["change the governor from powersave to schedutil", "cpu.set-governor schedutil"],
  ["rename /data/a to /data/b and /data/c to /data/a", "file.move /data/a /data/b; file.move /data/c /data/a"],

  ["point /opt/now at /opt/v2 with a symlink", "file.link /opt/v2 /opt/now"],
  ["把 0x3c 写到 i2c 2 号总线上 0x1e 器件的 0x02 寄存器", "i2c.write 2 0x1e 0x02 0x3c"],
  ["pause process 412", "process.kill 412 STOP"],
  ["下载 app.bin 到板子", "file.upload app.bin"],
  ["copy ./out/app to /usr/bin", "file.upload ./out/app /usr/bin"],
  ["eth0 has no link", "diagnose.network eth0"],
  ["can0 keeps going bus-off", "diagnose.can can0"],
])("%s is %s, and nothing is unread", (text, steps) => {
  const plan = read(text);
  expect([short(plan), plan.unread]).toEqual([steps, []]);
});

test.each([
  "zip it",
  "别重启",
  "don't reboot, the test is still running",
  "should I reboot?",
  "On shutdown, init stops every service.",
  "按住按钮后，设备将关机。",
  "we used to restart nginx by hand",
  "how does the scheduler pick a process",
  "what does rm -rf /tmp/x do",
  "need to turn off power saving in the wifi driver",
  "turn off promiscuous mode on eth0",
  "等会儿再关机，我还在拷东西",
  "reboot in 5 minutes",
  "六点关机",
  "if it hangs again, reboot",
  "不行的话就重启",
  "reboot when the copy is done",
  "我刚才把nginx重启了一下",
  "the temperature looks fine",
  "Failed to start webui.service: Unit webui.service not found.",
  "modprobe: FATAL: Module spidev not found in directory /lib/modules/6.1.0",
  "kernel: usb 1-1: USB disconnect, device number 4",
  "串口最后一句是 reboot: Power down",
  "Starting nginx...\nnginx: [emerg] bind() failed\nrestart the service\nJob for nginx.service failed.",
  "删掉 /tmp 下除了 a.log 以外的文件",
  "reboot my laptop",
  "nohup /opt/soak.sh > /data/soak.out 2>&1 &",
])("%s asks for no step", (text) => expect(short(read(text))).toBe(""));

test.each(["why does webui keep dying?", "it shuts down by itself", "rmmod foo hangs"])(
  "%s is a complaint, and asks for no more than a diagnosis",
  (text) => expect(short(read(text))).toMatch(/^(diagnose\.\w+( \S+)?)?$/),
);

test.each([
  ["frobnicate /data/a.log, then delete /data/a.log", "order", "frobnicate /data/a.log"],
  ["encrypt /data/a.log and delete it", "order", "encrypt /data/a.log"],
  ["加密 /data/a.log 然后删掉", "order", "加密 /data/a.log"],
  ["defragment /data, then reboot", "order", "defragment /data"],
  ["stop nginx and reboot in 5 minutes", "time", "reboot in 5 minutes"],
  ["stop nginx, and if it hangs kill it", "condition", "if it hangs kill it"],
  ["copy /data/app.conf to /tmp but don't overwrite", "qualifier", "don't overwrite"],
  ["delete /tmp/*.log but keep /tmp/a.log", "qualifier", "keep /tmp/a.log"],
  ["the touchscreen is stuck, restart it", "object", "restart it"],
  ["copy /data/a.log to /data/b.log, then delete it", "object", "it"],
])("%s waits on its unread %s", (text, kind, words) => {
  const plan = read(text);
  expect(plan.unread).toEqual([
    { kind, text: words, start: text.lastIndexOf(words), end: text.lastIndexOf(words) + words.length },
  ]);
  expect(readyChanges(plan)).toEqual([]);
});

test.each([
  "did nginx restart?",
  "nginx重启了吗",
  "laod averge",
  "back up /data/a.db, then delete /data/a.db",
  "delete the files in /tmp",
  "erase foo",
  "kill %1",
  "change the root password to hunterhunter",
  "join the wifi lab with password hunter2222.",
  "disable ipv6 on eth0",
  "eth0 down, check the kernel log",
  "reboot evk or evk2",
  "restart nginx twice",
  "测试跑完再重启",
  "reboot, never mind",
  "take cpu3 offline",
  "symlink /data/log as /var/log/app",
  "turn the volume down by 20%",
  "音量调高10",
  "CPU最低频率设为 600MHz",
  "make net.core.rmem_max 4 MiB",
  "set dns to 8.8.8.8 and 1.1.1.1",
  "set debug=1 in /etc/app.conf",
  "make /data/a.sh not executable",
  "move /data/a out of /data/old",
  "extract a.txt from /tmp/x.tar",
  "write mtd3 to /tmp/a.bin",
  "set bit 3 of register 0x30330000",
  "关闭 eth0 的 dhcp",
  "把 RTC 时间同步到系统",
  "create the file /data/a.txt",
  "reboot to fastboot",
  "check the filesystem on sda1 without repairing",
  "格式化 /dev/sdb1 为 ext4，记得先卸载",
  "删除 /data/old 整个目录，删前打包到 /mnt/usb/old.tar.gz",
  "flash /tmp/u-boot.imx to /dev/mtd0 after saving what's there to /data/uboot.bak",
  "power off, having stopped recorder",
  "关 eth0 之前先开 eth1",
  "copy /etc/hosts to /data and /etc/fstab as well",
  "gpiochip2 的 3、4 脚置高，5 脚置低",
  "download http://10.0.0.5/app.tgz to /tmp/app.tgz, unpack it in /opt, delete it",
  'back up /etc/fstab as /etc/fstab.orig and add "x" to the end of it',
  "升级完又回滚了",
  "build main.c, push it to /tmp and run it",
  "开个热点，名字 Lab_AP，信道 6",
  "set pwmchip0 channel 0 duty to 30%",
])("%s readies no change", (text) => expect(readyChanges(read(text))).toEqual([]));

test("a percentage is no level", () => {
  const argsOf = (text) => read(text).steps[0].args;
  expect(["set the backlight to 50%", "亮度调到百分之50", "set the backlight to 50"].map(argsOf)).toEqual([
    { percent: "50" },
    { percent: "50" },
    { value: "50" },
  ]);
});

test("a read says what it leaves out", () => {
  expect(read("show the temperature of the heater")).toMatchObject({
    steps: [{ rule: "system.temperature" }],
    unread: [{ kind: "qualifier", text: "heater" }],
  });
});

describe("boards", () => {
  test.each([
    ["restart sensord on rack-3", "rack-3", "service.restart sensord @rack-3"],
    ["在 rack3 上重启 sensord", "rack3", "service.restart sensord @rack3"],
    ["restart sensord on staging", "staging", "service.restart sensord @staging"],
    ["reboot evk3", "evk3", "system.reboot @evk3"],
    ["restart webui on evk and bob", "bob", "service.restart webui @evk; service.restart webui @bob"],
    ["ls -l /data on rack-9", "rack-9", "file.list /data @rack-9"],
  ])("%s names the unknown board %s", (text, name, steps) => {
    const plan = read(text);
    expect([plan.unknownBoard, short(plan)]).toEqual([name, steps]);
  });

  test("a service keeps its name where a board has it too", () => {
    expect(short(read("restart sensord on evk", { boards: ["evk", "sensord"] }))).toBe("service.restart sensord @evk");
  });

  test("the board's own list makes an everyday word a service, and an unlisted name a doubt", () => {
    const names = { services: ["gateway", "webui"] };
    expect(readyChanges(read("restart gateway"))).toEqual([]);
    expect(short(read("restart gateway", { names }))).toBe("service.restart gateway");
    expect(read("restart frobd", { names }).unread).toMatchObject([{ kind: "object", text: "frobd" }]);
  });
});

describe("an earlier request", () => {
  const after = (first: string, text: string) => read(text, { previous: read(first).steps });

  test.each([
    ["again", "service.status nginx"],
    ["restart it", "service.restart nginx"],
    ["重启那个服务", "service.restart nginx"],
    ["same on evk-2", "service.status nginx @evk-2"],
  ])("counts where %s points back to it", (text, steps) => expect(short(after("nginx status", text))).toBe(steps));

  test.each([
    ["is ssh running", "reload systemd"],
    ["is ssh running", "restart the service"],
    ["cat /data/app.conf", "clear"],
    ["cat /data/app.conf", "kill"],
    ["cat /data/app.conf", "pwd"],
    ["cat /data/app.conf", "删除"],
  ])("%s lends nothing to %s", (first, text) => expect(short(after(first, text))).toBe(short(read(text))));

  test.each([
    ["wifi status", "turn it off"],
    ["cat /data/app.conf", "restart it"],
    ["cat /data/app.conf", "kill it"],
  ])("after %s, %s readies no change", (first, text) => expect(readyChanges(after(first, text))).toEqual([]));
});

describe("a rule of one's own", () => {
  const withRules = (...rules: Parameters<typeof ruleWith>[0][]) => {
    const own = buildIndex([...linuxRules, ...rules.map((rule) => ruleWith(rule))]);
    return (text: string) => short(understand(text, own, context));
  };

  test("wins its keywords with no examples, and leaves the built-in rules theirs", () => {
    const winner = withRules({ id: "app.log", keywords: ["app log", "应用日志"], command: "cat /a" });
    expect(["show the app log", "看下应用日志", "kernel log"].map(winner)).toEqual([
      "app.log",
      "app.log",
      "log.kernel",
    ]);
  });

  test("with three examples wins requests that are none of them, with no training", () => {
    const winner = withRules({
      id: "tank.level",
      keywords: ["tank level", "液位"],
      examples: ["how full is the tank", "water left in the tank", "液位多少"],
      command: "cat /a",
    });
    const requests = [
      "is the tank nearly full",
      "check the level of the tank",
      "现在液位怎么样",
      "how full is the disk",
    ];
    expect(requests.map(winner)).toEqual(["tank.level", "tank.level", "tank.level", "disk.usage"]);
  });

  test("takes over a keyword that it repeats", () => {
    expect(withRules({ id: "own.heat", keywords: ["temperature"], command: "cat /a" })("show the temperature")).toBe(
      "own.heat",
    );
  });

  test.each([
    ["please give nginx some fresh air", "own.air nginx"],
    ["give nginx some fresh air on evk", "own.air nginx @evk"],
    ["give webui some fresh air", "own.air webui"],
    ["give fresh air nginx", "own.air nginx"],
    ["don't give nginx some fresh air", ""],
  ])("holds a taught sentence as %s", (text, steps) => {
    const winner = withRules({
      id: "own.air",
      keywords: ["ventilate"],
      examples: ["give nginx some fresh air"],
      args: { service: { type: "name", source: "services" } },
      command: "air {{service}}",
      risk: "change",
    });
    expect(winner(text)).toBe(steps);
  });
});

test.each([
  ["how much mem", "memory.usage"],
  ["show the temper", "system.temperature"],
  ["restart webu", "service.restart"],
  ["看下内", "memory.usage"],
])("while %s is being typed, %s is among five", (text, rule) => {
  const list = suggest(text, index, context);
  expect(list.length).toBeLessThanOrEqual(5);
  expect(list.find((one) => one.rule === rule)?.steps.at(-1)?.rule).toBe(rule);
});

test("whatever is typed, the parts sum to the score, all ranges lie inside the request, and it comes out the same again", () => {
  const words = fc.constantFrom(...readSet(DEV_SET).flatMap(({ text }) => text.match(/\p{Script=Han}{1,2}|\S+/gu)!));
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
      expect(plan.unread.filter((one) => one.text === "" || text.slice(one.start, one.end) !== one.text)).toEqual([]);
      expect(read(text)).toEqual(plan);
    }),
    { seed: 1, numRuns: 600 },
  );
});

test("an unknown order beside any change keeps it from being ready", () => {
  const changes = ["restart nginx", "reboot", "delete /tmp/a.log", "set gpio 4 high", "重启板子", "停掉 webui"];
  const unknown = ["zorch /data/x", "quux the modem", "blorp it", "把屏幕擦亮", "焊一下 /data/x"];
  const joiners = [", then ", " and ", "，然后", " and then "];
  const requests = changes.flatMap((change) =>
    unknown.flatMap((other) => joiners.flatMap((joiner) => [change + joiner + other, other + joiner + change])),
  );
  expect(requests.filter((text) => readyChanges(read(text)).length > 0)).toEqual([]);
});
