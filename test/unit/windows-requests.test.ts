import { expect, test } from "vitest";
import { buildIndex } from "../../agent-core/language/ranking/rule-index";
import { understand } from "../../agent-core/language/understand";
import { argumentGate } from "../../agent-core/safety/argument-gate";
import { linuxRules } from "../bench/labelled-set";

const index = buildIndex(linuxRules);
const read = (text: string) => understand(text, index, { boards: ["evk"], places: [] });

// The request, and then its one step: the rule and its arguments.
const STEPS = String.raw`
send .\build\app to /data                        | file.upload   | .\build\app | /data
upload "D:\work dir\app" to /data                | file.upload   | D:\work dir\app | /data
upload C:\work\app to /data                      | file.upload   | C:\work\app | /data
upload D:\work dir\app to /data                  | file.upload   | D:\work dir\app | /data
upload C:/work/app to /data                      | file.upload   | C:/work/app | /data
upload C:\Program Files (x86)\a\fw.bin to /tmp.  | file.upload   | C:\Program Files (x86)\a\fw.bin | /tmp
put build\app in /data/bin                       | file.upload   | build\app | /data/bin
upload fw\rootfs to /data                        | file.upload   | fw\rootfs | /data
upload \\wsl$\Ubuntu\home\li\app to /data        | file.upload   | \\wsl$\Ubuntu\home\li\app | /data
upload \\nas\share\app to /data                  | file.upload   | \\nas\share\app | /data
upload to /data from C:\work\app                 | file.upload   | C:\work\app | /data
copy C:\work\app to /data                        | file.upload   | C:\work\app | /data
cp C:\work\app /data                             | file.upload   | C:\work\app | /data
把D:\工作\固件\app.bin上传到/data                | file.upload   | D:\工作\固件\app.bin | /data
把C:\work\app下载到/data                         | file.upload   | C:\work\app | /data
往板子的/data传C:\work\app                       | file.upload   | C:\work\app | /data
copy /data/app.log to C:\logs                    | file.download | /data/app.log | C:\logs
save /data/app.log to .\logs\                    | file.download | /data/app.log | .\logs\
download /data/app.log to "D:\work dir\"         | file.download | /data/app.log | D:\work dir\
把/data/app.log拷到D:\日志                       | file.download | /data/app.log | D:\日志
send AT\r\n to /dev/ttyS2                        | serial.send   | /dev/ttyS2 | AT\r\n
find eth\d in /data/app.log                      | file.search   | eth\d | /data/app.log
grep 'C:\temp' /data/app.log                     | file.search   | C:\temp | /data/app.log`
  .trim()
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()));

test.each(STEPS)("%s", (request, rule, ...values) => {
  expect(read(request).steps.map((step) => [step.rule, ...Object.values(step.args)])).toEqual([[rule, ...values]]);
});

test.each([String.raw`delete C:\work\app`, String.raw`rm .\app`, String.raw`cat C:\work\app.log`])(
  "a path of this computer is never taken for the board's: %s",
  (request) => {
    expect(read(request).steps.map(({ args }) => args)).toEqual([{}]);
  },
);

test("the $ of a share's name passes the argument gate, and no other does", () => {
  const gate = (value: string) => argumentGate("source", { type: "path" }, value);
  for (const path of [String.raw`\\wsl$\Ubuntu\app`, String.raw`\\build\c$\app`]) expect(gate(path)).toBe(path);
  for (const path of [String.raw`\\wsl$\Ubuntu\$HOME`, String.raw`\\$(id)\a`, String.raw`C:\a$\b`])
    expect(gate(path)).toMatchObject({ gate: "argument" });
});
