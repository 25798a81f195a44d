import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draftRule } from "../../agent-core/language/commands/draft-rule";
import { asShellLine, pipedFilters } from "../../agent-core/language/commands/typed-line";
import { builtInRules } from "../../agent-core/rules/built-in";
import { formFindings } from "../../agent-core/rules/form-faults";
import { argumentsOf, withFilter } from "../../agent-core/rules/form-filters";
import { appliesIn } from "../../agent-core/rules/rule";
import { ruleSchema } from "../../agent-core/rules/schema";
import { busybox, ruleWith, targetWith } from "../rig/gates";
import { scratchProject } from "../rig/scratch-project";
import { checkTypedStep, commandsOf, linuxRules, shownOf, typedLine } from "../rig/typed-line";

describe("a line that fits a form", () => {
  test.each([
    ["ip a", "net.addresses", {}],
    ["ip -4 -br addr show dev eth0", "net.addresses", { interface: "eth0" }],
    ["ls -la /data", "file.list", { path: "/data" }],
    ["ls logs", "file.list", { path: "logs" }],
    ["ls /data -l --color=never", "file.list", { path: "/data" }],
    ["ls -l -- /data", "file.list", { path: "/data" }],
    ["/sbin/ifconfig -a", "net.addresses", {}],
    ["cat /etc/hosts /etc/fstab", "file.read", { path: "/etc/hosts", path2: "/etc/fstab" }],
    ["cat '/data/my file.txt'", "file.read", { path: "/data/my file.txt" }],
    ["cat /data/日志.txt", "file.read", { path: "/data/日志.txt" }],
    ["cat /proc/cmdline", "system.cmdline", {}],
    ["tail -n5 /data/a.log", "file.tail", { lines: "5", path: "/data/a.log" }],
    ["tail --lines=5 /data/a.log", "file.tail", { lines: "5", path: "/data/a.log" }],
    ["tail -5 /data/a.log", "file.tail", { lines: "5", path: "/data/a.log" }],
    ["tail -n +5 /data/a.log", "file.tail", { path: "/data/a.log" }],
    ["tail -fn 5 /data/a.log", "log.follow", { path: "/data/a.log" }],
    ["tail -f /data/a.log | grep -i error", "log.follow", { path: "/data/a.log", text: "error" }],
    ["grep -rn TODO /data", "file.search", { text: "TODO", path: "/data" }],
    ["journalctl -u app -n 50", "service.logs", { service: "app", lines: "50" }],
    ["journalctl -xeu app --since -1h", "service.logs", { service: "app" }],
    ["dmesg -l err,warn", "log.kernel-errors", {}],
    ["dmesg | tail -n 25", "log.kernel", { lines: "25" }],
    ["dmesg | grep usb", "log.kernel", { grep: "usb" }],
    ["dmesg | grep -iE 'error|fail$'", "log.kernel", { grep: "error|fail$", grepOptions: "-iE" }],
    ["ps aux | grep python", "process.find", { name: "python" }],
    ["ps aux | grep -v root", "process.list", { grep: "root", grepOptions: "-v" }],
    ["kill -9 412", "process.kill", { signal: "9", process: "412" }],
    ["kill -s HUP 412", "process.kill", { signal: "HUP", process: "412" }],
    ["kill -0 412", "process.kill", { signal: "0", process: "412" }],
    ["/etc/init.d/S50sshd restart", "service.restart", { service: "sshd" }],
    ["df -hi", "disk.inodes", {}],
    ["mount -o remount,rw /", "storage.remount-rw", { path: "/" }],
    ["chmod u+x,go-w /data/app", "file.chmod", { mode: "u+x,go-w", path: "/data/app" }],
    ["ln -s ../releases/v2 /data/app/current", "file.link", { target: "../releases/v2", link: "/data/app/current" }],
    ["head -n 5 /etc/fstab", "file.head", { lines: "5", path: "/etc/fstab" }],
    ["journalctl -b -1 -n 40", "log.previous-boot", { lines: "40" }],
    ["apt-get install -y g++ gdb", "package.install", { package: "g++", package2: "gdb" }],
    ["docker logs --tail 50 mqtt", "container.logs", { lines: "50", container: "mqtt" }],
    ["i2cget -y 2 0x48 0x00", "i2c.read", { bus: "2", address: "0x48", register: "0x00" }],
  ])("%s is %s, and is shown as typed", (line, rule, args) => {
    expect(typedLine(line)!.steps.map((step) => [step.rule, step.args])).toEqual([[rule, args]]);
    expect(commandsOf(line)).toEqual([line]);
  });

  test.each([
    "$ ls -l /data",
    "# ls -l /data",
    "root@evk:~# ls -l /data",
    "sudo ls -l /data",
    "Ls -l /data",
    "ｌｓ　－ｌ　／ｄａｔａ",
    "ls –l “/data”",
    "\ufeffls  -l\t/data\r\n",
    "ls -l /data # what is there",
    "please run `ls -l /data`",
    "can you run ls -l /data?",
    "ls -l /data, thanks",
    "帮我敲一下 ls -l /data",
    "执行：ls -l /data",
    "ls -l /data看看",
  ])("%j is ls -l /data", (line) => expect(commandsOf(line)).toEqual(["ls -l /data"]));

  test("runs on each board that is named", () => {
    for (const line of ["df -h on evk and evk2", "在 evk 和 evk2 上执行 df -h", "on EVK, evk2: df -h"])
      expect(typedLine(line)!.steps.map(({ board }) => board)).toEqual(["evk", "evk2"]);
  });

  test("; and && part steps, and each meets the gates", () => {
    expect(commandsOf("ls /tmp; rm -rf /")).toEqual(["ls /tmp", "refused by path"]);
    expect(commandsOf("free -h && df -h\ndf -h")).toEqual(["free -h", "df -h", "df -h"]);
  });

  test("a cd holds for the rest of its line, and what is written is shown by its whole path", () => {
    expect(commandsOf("cd /data && ls -l; rm a.log")).toEqual(["cd /data && ls -l", "cd /data && rm /data/a.log"]);
    expect(commandsOf("cd /etc; cat shadow")).toEqual(["refused by path"]);
    expect(commandsOf("cd ~; cd ..; rm -f vmlinuz")).toEqual(["refused by path"]);
  });

  test("an alias runs the rule's own action", () => {
    expect(typedLine("vi /etc/hosts")!.steps).toMatchObject([{ rule: "file.edit", args: { path: "/etc/hosts" } }]);
    expect(commandsOf("ping 10.0.0.1")![0]).toContain("-c");
  });

  test("has its rule's policy", () => {
    const target = targetWith({ policy: { read: "auto", change: "confirm", destructive: "deny" } });
    expect(commandsOf("kill -9 412", { target })).toEqual(["refused by policy"]);
    expect(checkTypedStep(typedLine("uname -r")!.steps[0]!, { target })).toMatchObject({ auto: true });
  });

  test("a typed sudo is used for a login other than root, and never runs unconfirmed unless the settings ask for sudo", () => {
    const target = targetWith({ likelyHomes: ["/home/pi"], policy: { read: "auto" } });
    const checked = checkTypedStep(typedLine("sudo ls /root | wc -l")!.steps[0]!, { target });
    expect(checked).toMatchObject({ text: expect.stringMatching(/^sudo .*ls \/root \| wc -l$/), auto: false });
    expect(commandsOf("sudo ls", { target: targetWith({ local: true }) })).toEqual(["refused by template"]);
  });

  test.each([
    ["uboot", "=> printenv bootcmd bootargs", "uboot.env-get", "printenv bootcmd bootargs"],
    ["uboot", "setenv bootargs console=ttyS0,115200 rw", "uboot.env-set", "setenv bootargs console=ttyS0,115200 rw"],
    ["uboot", 'setenv note "a b"', "uboot.env-set", "setenv note 'a b'"],
    ["uboot", "md.b 40000000 20", "uboot.memory-display", "md.b 40000000 20"],
    ["zephyr", "uart:~$ kernel reboot warm", "zephyr.reboot", "kernel reboot warm"],
    ["nuttx", "nsh> ls -l /etc", "nuttx.list", "ls -l /etc"],
    ["nuttx", "cat /etc/shadow", "nuttx.read", "refused by path"],
    ["rt-thread", "msh />list_thread", "rt-thread.threads", "list_thread"],
    ["esp-idf", "heap", "esp-idf.memory", "heap"],
  ])("in %s, %s is %s", (shell, line, rule, command) => {
    const rules = builtInRules.filter((one) => appliesIn(one, shell));
    expect(typedLine(line, rules)!.steps[0]!.rule).toBe(rule);
    expect(commandsOf(line, { rules })).toEqual([command]);
  });
});

test.each([
  ["echo 1 > /data/x.txt", "redirection"],
  ["cat /etc/hosts >> /tmp/x", "redirection"],
  ["cat a b > c", "redirection"],
  ["dmesg 2>&1 | grep usb", "redirection"],
  ["cat /tmp/$(reboot)", "substitution"],
  ['ls "`reboot`"', "substitution"],
  ["ls $HOME", "substitution"],
  ["rm /tmp/{a,b}", "substitution"],
  ["ls ~pi", "substitution"],
  ["ls /tmp || reboot", "syntax"],
  ["reboot &", "syntax"],
  ["LANG=C ls /data", "syntax"],
  ["grep -i 'usb /data/a.log", "syntax"],
  ["for i in 1 2; do ls; done", "syntax"],
  ["clear", "program"],
  ["pwd", "program"],
  ["cd /data", "program"],
  ["/usr/bin/app -v", "program"],
  ["gst-launch-1.0 --version", "program"],
  ["chmod +x /tmp/app && /tmp/app | logger", "program"],
  ["dmesg -D", "option"],
  ["dmesg -TE", "option"],
  ["dmesg -D; dmesg", "option"],
  ["find /data -size +1M -delete", "option"],
  ["sort -o /tmp/x /etc/hosts", "option"],
  ["uniq /etc/hosts /tmp/x", "option"],
  ["killall -u root", "option"],
  ["kill -9 -1", "option"],
  ["ps -efo pid", "option"],
  ["ps -eo environ", "option"],
  ["systemctl mask app", "option"],
  ["apt-get install -y app openssh-server-", "option"],
  ["tar xf /tmp/a.tar --to-command=sh", "option"],
  ["tar xPf /tmp/a.tar", "option"],
  ["strace -f /tmp/app", "option"],
  ["find /data -name x -exec rm", "option"],
  ["/etc/init.d/reboot status", "program"],
  ["ip addr flush dev eth0", "option"],
  ["grep x /etc/hosts -e /etc/shadow", "option"],
  ["dmesg | grep -f /etc/shadow", "option"],
  ["dmesg | grep root /etc/shadow", "option"],
  ["dmesg | sort -o /tmp/x", "option"],
  ["ls /tmp | sh", "filter"],
  ["reboot | grep x", "filter"],
])("%s gives no step, because of its %s", (line, reason) => {
  expect(typedLine(line)).toMatchObject({ steps: [], shellLine: { line, reason } });
});

test.each([
  "find large files",
  "kill the webui process",
  "kill",
  "top memory users",
  "free space on /data",
  "rm old logs",
  "grep error in /var/log/messages",
  "ping the gateway",
  "ping rack-3",
  "chmod executable /data/app",
  "clear /data/app.log",
  "show uptime",
  "cat config",
  "df usage",
  "show /etc/hosts | head",
  'show file "/tmp/a b.log"',
  "查看 mount /data",
  "show history",
  "cat the file that's in /tmp",
  "ls /data下有什么",
  "ls -l /data on rack-9",
  "df -h; restart webui",
  "不要 rm -rf /tmp/x",
  "rm -rf /tmp/x 吗",
  "what does rm -rf /tmp/x do",
  "rm -rf /tmp/x failed",
  "rmmod foo hangs",
  "systemctl stop app timed out",
  "kill -9 412 if it hangs",
  "ls: cannot access '/x': No such file or directory",
  "# rmmod foo\nrmmod: ERROR: Module foo is in use",
])("%j is a sentence", (line) => expect(typedLine(line)).toBeUndefined());

test("a request that no rule matched is offered to the console only if it looks like a command", () => {
  expect(asShellLine("my_tool status", [])).toMatchObject({ reason: "program", line: "my_tool status" });
  expect(asShellLine("foo > /tmp/x", [])).toMatchObject({ reason: "redirection" });
  for (const sentence of ["make coffee", "wi-fi is slow", "你好"]) expect(asShellLine(sentence, [])).toBeUndefined();
});

describe("filters", () => {
  const shown = (args: Record<string, string>, rule = "system.cmdline"): string =>
    shownOf(checkTypedStep({ rule, args }));

  test("follow in the order of their arguments", () => {
    expect(shown({ head: "5", grep: "a b", grep2: "c", grep2Options: "-v", sort: "yes", wc: "-l" })).toBe(
      "cat /proc/cmdline | head -n 5 | grep 'a b' | grep -v c | sort | wc -l",
    );
  });

  test("said in words, look for the text as it stands", () => {
    expect(shown(withFilter(withFilter({}, { keep: "1.2" }), { drop: "x" }))).toBe(
      "cat /proc/cmdline | grep -iF 1.2 | grep -iv x",
    );
    expect(pipedFilters("kernel log ｜ head -3")).toEqual({ filters: [{ program: "head", value: "3" }], start: 11 });
  });

  test.each([
    { grep: "-f/etc/shadow" },
    { grep: "-i", grepOptions: "root" },
    { grep: "/etc/shadow", grepOptions: "-f" },
    { grep: "/etc/shadow", grepOptions: "root" },
    { grep: "x", grepOptions: "-r" },
    { grep: "x", grepOptions: "-i; reboot" },
    { grep: "$(reboot)" },
    { grep: "a\nb" },
    { head: "5 /etc/shadow" },
    { tail: "5", tailOptions: "-f -n" },
    { sort: "-o /tmp/x" },
    { uniq: "- /tmp/x" },
    { wc: "/etc/shadow" },
  ])("%j is refused", (args) => expect(shown(args as Record<string, string>)).toBe("refused by argument"));

  test("are not for a change, nor for a stream that they would hold back", () => {
    expect(shown({ grep: "x" }, "system.reboot")).toBe("refused by template");
    for (const filter of ["wc -l", "sort", "tail", "grep -c x", "uniq -c"])
      expect(commandsOf(`tail -f /data/a.log | ${filter}`)).toEqual(["refused by argument"]);
  });

  test("say so where they take the place of a summary", () => {
    const rules = [ruleWith({ command: "cat /proc/meminfo", parser: "meminfo" })];
    expect(checkTypedStep({ rule: "a.rule", args: { grep: "Mem" } }, { rules, probe: busybox })).toMatchObject({
      notes: [expect.stringContaining("not the summary")],
      parse: { parser: undefined },
    });
  });

  test("leave no table, and are fields of the card", () => {
    const rule = ruleWith({ command: "df -h", table: "disk" });
    const tableOf = (args: Record<string, string>): unknown => {
      const checked = checkTypedStep({ rule: rule.id, args }, { rules: [rule], probe: busybox });
      return checked.kind === "cleared" && checked.parse?.table;
    };
    expect([tableOf({}), tableOf({ head: "2" })]).toEqual(["disk", undefined]);
    expect(Object.keys(argumentsOf(rule, { grep: "a", grepOptions: "-i", other: "x" }))).toEqual([
      "grep",
      "grepOptions",
    ]);
  });
});

test("a typed line has a table only if it is the command that its rule would choose", () => {
  const variants = [{ when: { works: ["true"] }, command: "df -k" }];
  const rules = [ruleWith({ command: "df -h", variants, table: "disk", forms: ["df [-hkm]"] })];
  const seen = ["df -k", "df -h", "df -m"].map((line) => {
    const checked = checkTypedStep(typedLine(line, rules)!.steps[0]!, { rules, probe: busybox });
    return checked.kind === "cleared" && [checked.text, checked.parse?.table];
  });
  expect(seen).toEqual([
    ["df -k", "disk"],
    ["df -h", undefined],
    ["df -m", undefined],
  ]);
});

describe("editing a typed step", () => {
  const edited = (line: string, args: Record<string, string>): string => {
    const step = typedLine(line)!.steps[0]!;
    return shownOf(checkTypedStep({ ...step, args: { ...step.args, ...args } }));
  };

  test.each([
    ["tail -qn5 /data/a", { lines: "100", path: "/data/b c" }, "tail -qn100 '/data/b c'"],
    ["dmesg -T | tail -3", { lines: "7" }, "dmesg -T | tail -n 7"],
    ["dmesg | grep usb", { grep: "" }, "dmesg"],
    ["cat /etc/hosts", { path: "/etc/shadow" }, "refused by path"],
    ["cat /etc/hosts", { path: "" }, "missing path"],
    ["rm /tmp/a", { path: "-rf" }, "refused by argument"],
    ["kill -9 412", { signal: "u" }, "refused by argument"],
    ["/etc/init.d/app status", { service: "reboot" }, "refused by argument"],
    ["dmesg -T", { lines: "5" }, "refused by argument"],
  ])("%s with %j", (line, args, command) => expect(edited(line, args)).toBe(command));

  test("a line that its rule has no form for is refused, wherever the step came from", () => {
    for (const typed of ["reboot", "ls; reboot", "ls > /tmp/x", "ls | sh", "cd /tmp && ls && reboot"])
      expect(shownOf(checkTypedStep({ rule: "file.list", args: {}, typed }))).toBe("refused by template");
  });
});

test("no typed line gives a command with a word that was not typed, or drops one", () => {
  const odd = fc.string({ unit: fc.constantFrom(..."ab1 '\"\\#*{}[]=,!(é日|-"), minLength: 1, maxLength: 6 });
  const value = fc.oneof(
    fc.constantFrom("5", "412", "eth0", "app", "a.b"),
    odd.map((text) => `/tmp/${text}`),
    odd,
  );
  const option = fc.constantFrom(..."-l -n -f -r -i -a -h -9 -u -c -s -e -rn -la -n5 -- --all --color=auto".split(" "));
  const program = fc.constantFrom(..."ls cat tail head grep rm cp kill df du dmesg journalctl ps ping free".split(" "));
  const word = fc.oneof(option, value, fc.constant("/tmp/a.log"));
  const command = fc.tuple(program, fc.array(word, { maxLength: 4 })).map(([first, rest]) => [first, ...rest]);
  const filter = fc.oneof(
    value.map((pattern) => ["grep", "-v", pattern]),
    fc.constantFrom(["head", "-n", "3"], ["sort", "-rn"], ["uniq"], ["wc", "-l"]),
  );
  const spell = (one: string): string => (/^[\w/.=-]+$/.test(one) ? one : `"${one.replace(/["\\]/g, "\\$&")}"`);
  const cases: { stages: string[][]; shown: string }[] = [];
  for (const stages of fc.sample(fc.tuple(command, fc.array(filter, { maxLength: 2 })), { seed: 15, numRuns: 1500 })) {
    const all = [stages[0], ...stages[1]];
    const [step] = typedLine(`$ ${all.map((words) => words.map(spell).join(" ")).join(" | ")}`)?.steps ?? [];
    const checked = step?.typed === undefined ? undefined : checkTypedStep(step);
    if (checked && "text" in checked) cases.push({ stages: all, shown: checked.text });
  }
  expect(cases.length).toBeGreaterThan(150);
  // A real shell says what the words are: each program is a function that passes on its input, and then its words.
  const names = [...new Set(cases.flatMap(({ stages }) => stages.map(([name]) => name)))];
  const print = names.map(
    (name) => `${name}() { while IFS= read -r l;do printf '%s\\n' "$l";done;printf '%s\\t' ${name} "$@";echo; }`,
  );
  const script = [...print, ...cases.map(({ shown }) => `:|${shown};echo ===`)].join("\n");
  const printed = busybox("sh", { input: script }).split("===\n");
  for (const [i, { stages, shown }] of cases.entries()) {
    // The one thing added: a path that is written to is shown from the root.
    const got = printed[i]!.replaceAll("\t/root/", "\t").split("\t\n").slice(0, -1);
    expect(
      got.map((line) => line.split("\t")),
      shown,
    ).toEqual(stages);
  }
});

describe("the forms of a rule file", () => {
  const args = { name: { type: "name" }, file: { type: "path" }, disk: { type: "device", kind: "block" } } as const;
  const faultOf = (form: string | { alias: string }): string | undefined =>
    formFindings({ command: "app", forms: [form] }, args, [])[0]?.message;

  test("of the built-in rules have no fault", () => {
    expect(builtInRules.flatMap((rule) => formFindings(rule, rule.args, [rule.id]))).toEqual([]);
  });

  test.each([
    ["app [-v", "bracket"],
    ["app {{nmae}}", "has no argument"],
    ["app {{n:number}}", "no type"],
    ["app {{name", "never closed"],
    ["app x|", "no word beside"],
    ["[-v] app", "starts with"],
    ["app [-ab {{name}}]", "several options"],
    ["app --in={{file:text}}", "is a path"],
    ["app x{{file}}", "part of a word"],
    ["app > {{file}}", "one command"],
    ["app {{disk}}...", "one device"],
    ["app | sh", "After |"],
    ["{{name}} -v", "as a program"],
    ["sh (-c {{name}})", "as a program"],
    ["awk {{script:text}} {{file}}", "as a program"],
    ["timeout 5 {{name}}", "as a program"],
    [{ alias: "app {{n:integer}}" }, "would drop"],
  ])("%j is faulty", (form, message) => expect(faultOf(form)).toContain(message));

  test("check names the line of a faulty form", async () => {
    const rules = [{ id: "app", keywords: ["app"], command: "app", forms: ["app", "app [-v"] }];
    const text = JSON.stringify({ rules }, null, 2);
    const { json, status } = await scratchProject({ ".boardsay/app.rules.json": text }).cli(["check", "--json"]);
    const line = text.split("\n").findIndex((one) => one.includes("[-v")) + 1;
    expect([status, json.problems]).toMatchObject([1, [{ severity: "error", line }]]);
  });

  test("take a package's name, but neither a file nor a name that asks for its removal", () => {
    const rules = [ruleWith({ command: "pkg", forms: ["pkg add {{name:package}}"] })];
    const fits = (name: string): boolean => typedLine(`$ pkg add ${name}`, rules)!.steps.length > 0;
    expect(["g++", "libc6:armhf=2.36-9", "vim-", "a.deb", "./a"].filter(fits)).toEqual(["g++", "libc6:armhf=2.36-9"]);
  });

  test("of a team come before the built-in ones, and their paths meet the gate", () => {
    const forms = ["ls [-l] {{file}}", "appctl [-v] dump [--out {{file}}] {{name}}"];
    const rules = [...linuxRules, ruleWith({ args, command: "appctl", risk: "change", forms })];
    expect(typedLine("ls -l /data", rules)!.steps[0]!.rule).toBe("a.rule");
    expect(commandsOf("appctl dump --out /tmp/a -v cam", { rules })).toEqual(["appctl dump --out /tmp/a -v cam"]);
    expect(commandsOf("appctl dump --out /etc/a cam", { rules })).toEqual(["refused by path"]);
    expect(commandsOf("appctl dump --out=/etc/a cam", { rules })).toEqual([]);
  });
});

test.each([
  "echo 1 > /data/x.txt",
  "v4l2-ctl -d /dev/video0 --all",
  "sudo tar -xzf /tmp/a.tgz -C /data",
  "cansend can0 5A1#1122",
  "dmesg | awk '{ print $2 }'",
  "sh /tmp/x.sh",
  "my_tool > /tmp/out",
  "pwd",
])("the rule drafted from %s is sound, and runs that line when it is typed again", (line) => {
  const drafted = ruleSchema.parse({ id: "team.a", ...draftRule(line) });
  const rules = [...linuxRules, ruleWith(drafted)];
  expect(drafted.risk).toBe("change");
  expect(commandsOf(line, { rules })).toEqual([line.replace("sudo ", "").replace("5A1#1122", "'5A1#1122'")]);
});
