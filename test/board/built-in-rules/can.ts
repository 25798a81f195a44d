import { expect, test } from "vitest";
import { eventually, forThisTest, kind, only, output, run, runApart, sh } from "./bench";
import { lackingCase, matrixCase } from "./matrix";
import { loading } from "./spare-network";

const bothUp = () =>
  forThisTest(
    "for i in can0 can1; do ip link set $i up type can bitrate 125000; done",
    "ip link set can0 down; ip link set can1 down",
  );

const withVirtual = () =>
  forThisTest(`${loading("can", "can-dev", "can-raw", "vcan")}; ip link add type vcan`, "ip link delete vcan0");

/** Resolves once candump listens, to its result. */
async function dumping(args: object) {
  const result = runApart("can.dump", args);
  await eventually("cat /proc/net/can/rcvlist_* 2>/dev/null || :").toMatch(/^ +v?can\d +[\da-f]+ /m);
  return { result };
}

export function canCases() {
  if (kind !== "debian") return withoutControllerCases();

  matrixCase(["can.setup", "can.status"], async () => {
    await bothUp();
    await sh("ip link set can0 down; ip link set can0 up type can listen-only on");
    const result = await run("can.setup", { interface: "can0", bitrate: "500000" });
    expect(result).toMatchObject({ status: 0, look: { message: "can0 is up at 500000 bit/s." } });
    expect(await sh("ip -d link show can0")).toMatch(/can state ERROR-ACTIVE[^]* bitrate 500000 /);
    await sh("ip link set can1 down");
    expect((await run("can.status")).table?.rows).toMatchObject([
      { interface: "can0", state: "error-active", bitrate: 500000, txErrorCounter: 0, busOff: 0 },
      { interface: "can1", state: "stopped", bitrate: 125000 },
    ]);
    expect(await run("can.dump", { interface: "can1" })).toEqual(
      only("can1 is down. Set its bit rate to bring it up."),
    );
    await output("can.setup", { interface: "can1", bitrate: "250000", loopback: "true" });
    expect(await sh("ip -d link show can1")).toMatch(/<LOOPBACK>[^]* bitrate 250000 /);
    await output("can.setup", { interface: "can1", bitrate: "250000" });
    expect(await sh("ip -d link show can1")).not.toContain("LOOPBACK");
    expect(await run("can.status", { interface: "eth0" })).toEqual(only("eth0 is not a CAN interface."));
    expect(await run("can.status", { interface: "can7" })).toEqual(only("This board has no can7. It has can0, can1."));
  });

  matrixCase(["can.send", "can.dump"], async () => {
    await bothUp();
    const { result } = await dumping({ interface: "can1", id: "0x18ff50e5", count: "1" });
    await output("can.send", { interface: "can0", id: "e5", data: "01" });
    const sent = await run("can.send", { interface: "can0", id: "18ff50e5", data: "00ff" });
    expect(sent).toMatchObject({ status: 0, look: { message: "can0 has sent the frame." } });
    expect((await result).stdout).toMatch(/^ +can1 +18FF50E5 +\[2\] +00 FF\n$/);
    const received = Number(await sh("cat /sys/class/net/can1/statistics/rx_packets"));
    expect((await run("can.status", { interface: "can1" })).table?.rows).toMatchObject([{ rxFrames: received }]);
  });

  test("a virtual interface comes up with no bit rate, and carries CAN FD", async () => {
    await withVirtual();
    await sh("ip link set vcan0 mtu 72");
    expect(await run("can.setup", { interface: "vcan0", bitrate: "500000" })).toMatchObject({
      status: 0,
      summary: "vcan0 is virtual, so it has no bit rate.",
    });
    const { result } = await dumping({ interface: "vcan0", count: "1" });
    await output("can.send", { interface: "vcan0", id: "7", data: "ab".repeat(12) });
    expect((await result).stdout).toMatch(/ 007 +\[12\] +(AB ){11}AB\n$/);
  });
}

function withoutControllerCases() {
  lackingCase([
    ["can.status", "no CAN interface"],
    ["can.setup", "no CAN interface", { interface: "can0", bitrate: "500000" }],
    ["can.dump", "no CAN interface", { interface: "can0" }],
    ["can.send", "no CAN interface", { interface: "can0", id: "123", data: "00" }],
  ]);

  test("with a CAN interface, the missing programs are named", async () => {
    await withVirtual();
    await sh("ip link set vcan0 up");
    expect((await run("can.status")).lacks).toContain("Install the package iproute2");
    expect((await run("can.dump", { interface: "vcan0" })).lacks).toContain("Install the package can-utils");
  });
}
