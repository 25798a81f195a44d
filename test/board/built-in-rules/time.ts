import { expect, test } from "vitest";
import { background, eventually, failure, forThisTest, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";
import { lookPassed } from "./service";

const keepClock = () => forThisTest(":", `date -s @$(date -d @${Math.floor(Date.now() / 1000)} +%s); hwclock -uw`);

/** Answers each SNTP request with the board's own time and one hour, as RFC 4330 lays it out. */
const NTP_SERVER = `import socket,struct,time
s=socket.socket(socket.AF_INET,socket.SOCK_DGRAM);s.bind(("127.0.0.1",123));ahead=time.time()-time.monotonic()+2208992400
while 1:q,a=s.recvfrom(99);t=struct.pack("!Q",int((time.monotonic()+ahead)*2**32));s.sendto(b"\\x24\\1\\6\\xec"+bytes(8)+b"LOCL"+t+q[40:48]+t+t,a)`;

export function timeCases() {
  matrixCase(["rtc.write", "rtc.read"], async () => {
    await keepClock();
    await sh("date -s '2031-02-03 04:05:00'");
    expect(await run("rtc.write")).toMatchObject(lookPassed);
    expect(await sh("cat /sys/class/rtc/rtc0/date")).toBe("2031-02-03");
    expect(await output("rtc.read")).toMatch(/2031-02-03 04:0|Feb +3 04:0.* 2031/);
    expect((await run("rtc.read", { device: "rtc7" })).lacks).toContain("rtc0");
  });

  test("system.set-clock takes a written time, and no impossible one", async () => {
    await keepClock();
    expect(await run("system.set-clock", { time: "2030年6月1日 9:30" })).toMatchObject(lookPassed);
    expect(await sh("date '+%F %H'")).toBe("2030-06-01 09");
    expect(await run("system.set-clock", { time: "2030-02-30" })).toMatchObject(failure("is no date or time"));
  });

  if (kind === "debian") {
    matrixCase("time.set-zone", async () => {
      await forThisTest(":", "ln -sf /usr/share/zoneinfo/Etc/UTC /etc/localtime");
      expect(await run("time.set-zone", { zone: "shanghai" })).toMatchObject(lookPassed);
      expect(await sh("date +%z")).toBe("+0800");
      expect(await run("time.set-zone", { zone: "../../../etc/passwd" })).toMatchObject(failure("no time zone"));
    });
    matrixCase("time.ntp-sync", async () => {
      await keepClock();
      await tree("/tmp/t", { "ntp.py": NTP_SERVER });
      await background("python3 /tmp/t/ntp.py");
      await eventually("ss -uln").toContain(":123 ");
      const before = Number(await sh("date +%s"));
      await output("time.ntp-sync", { server: "127.0.0.1" });
      expect(Number(await sh("date +%s")) - before).toBeGreaterThanOrEqual(3599);
    });
  } else
    lackingCase([
      ["time.set-zone", "tzdata", { zone: "UTC" }],
      ["time.ntp-sync", "no NTP client", { server: "127.0.0.1" }],
    ]);

  matrixCase(["system.set-hostname", "system.last-crash"], async () => {
    const before = await sh("uname -n");
    await forThisTest(":", `hostname ${before}; echo ${before} >/etc/hostname`);
    expect(await run("system.set-hostname", { name: "lab-7" })).toMatchObject(lookPassed);
    expect(await sh("uname -n; cat /etc/hostname")).toBe("lab-7\nlab-7");
    expect(await run("system.set-hostname", { name: "a b" })).toMatchObject(failure("only letters"));
    expect((await run("system.last-crash")).summary).toMatch(/^(Nothing says why|No panic or watchdog reset)/);
  });

  lackingCase([["system.serial-number", "does not report a serial number"]]);

  if (kind === "busybox")
    test("system.serial-number reads a made-up device tree", async () => {
      await tree("/sys/firmware/devicetree/base", { "serial-number": "10000000a1b2c3d4" });
      expect(await output("system.serial-number")).toBe("10000000a1b2c3d4\n");
    });
}
