// No emulated board has an eMMC, or all of these at once, so these answers are written after the kernel's documentation of /sys.
import { expect, test } from "vitest";
import { check } from "../../agent-core/safety/check";
import { busybox, checkUnprobed, ruleWith, targetWith } from "../rig/gates";
import { scratchProject } from "../rig/scratch-project";

const MMC = "/sys/devices/platform/soc/mmc_host";
const block = (number: string, name: string, place: string, ...facts: string[]) =>
  [`device ${number} block/${name} ${name} ${place}`, ...facts.map((fact) => `fact ${fact}`)].join("\n");
const EMMC = `${MMC}/mmc0/block/mmcblk0`;
const SD = `${MMC}/mmc1/block/mmcblk1`;
const STICK = "/sys/devices/platform/usb1/1-1/block/sda";
const BOARD = [
  "swap /dev/sda2",
  "mount 20 1 179:2 / / rw - ext4 /dev/root rw",
  "mount 21 20 0:30 / /mnt/my\\040data rw shared:1 - btrfs /dev/mmcblk0p3 rw",
  "mount 22 20 0:31 / /overlay rw - jffs2 mtd:rootfs_data rw",
  block("179:0", "mmcblk0", EMMC, "size 15269888", "device/type MMC"),
  block("179:32", "mmcblk0boot0", `${EMMC}/mmcblk0boot0`, "size 8192"),
  ...[1, 2, 3].map((n) => block(`179:${n}`, `mmcblk0p${n}`, `${EMMC}/mmcblk0p${n}`, "size 2048", `partition ${n}`)),
  block("179:96", "mmcblk1", SD, "size 62333952", "device/type SD"),
  block("179:97", "mmcblk1p1", `${SD}/mmcblk1p1`, "size 62331904", "partition 1"),
  block("8:0", "sda", STICK, "size 4096"),
  block("8:1", "sda1", `${STICK}/sda1`, "size 2048", "partition 1", "holder dm-0"),
  block("8:2", "sda2", `${STICK}/sda2`, "size 2048", "partition 2"),
  "device 90:0 mtd/mtd0 mtd0 /sys/devices/spi/mtd/mtd0\nfact size 65536\nfact name u-boot\nfact type nor",
  "device 90:2 mtd/mtd1 mtd1 /sys/devices/spi/mtd/mtd1\nfact size 65536\nfact name firmware",
  "device 90:4 mtd/mtd2 mtd2 /sys/devices/spi/mtd/mtd1/mtd2\nfact size 4096\nfact name rootfs_data",
  "",
].join("\n");

const ruleFor = (fields) =>
  ruleWith({
    risk: "destructive",
    args: { device: { type: "device", kind: "block", overwrites: true, ...fields } },
    command: "wipe {{device}}",
    forms: ["wipe {{device}}"],
  });

function checked(device: string, fields = {}, typed?: string) {
  const answers = new Map();
  for (;;) {
    const result = check(ruleFor(fields), { device }, targetWith(), { shell: "posix", answers, now: 0, typed });
    if (result.kind !== "provisional") return result;
    const { text } = result.probe.command;
    answers.set(text, text.includes("blkid") ? '/dev/mmcblk1p1: LABEL="PHOTOS" UUID="1" TYPE="vfat"\n' : BOARD);
  }
}

test.each([
  ["the SD card", {}, "wipe /dev/mmcblk1", '/dev/mmcblk1: SD card, 29.7 GiB, vfat, label "PHOTOS".'],
  [
    "sd",
    { filesystem: true },
    "wipe /dev/mmcblk1p1",
    '/dev/mmcblk1p1: SD card partition, 29.7 GiB, vfat, label "PHOTOS".',
  ],
  ["u-boot", { kind: "mtd" }, "wipe /dev/mtd0", '/dev/mtd0: nor flash, 64 KiB, label "u-boot".'],
  ["0", { kind: "mtd" }, "wipe /dev/mtd0", expect.any(String)],
  ["/dev/mmcblk0p1", {}, "wipe /dev/mmcblk0p1", expect.stringContaining("eMMC partition, 1 MiB")],
])("%s, with %j, is found and described", (device, fields, text, note) => {
  expect(checked(device, fields)).toMatchObject({ kind: "cleared", text, notes: [note] });
});

test.each([
  ["mmcblk0p2", {}, "holds the root"],
  ["emmc", {}, "/dev/mmcblk0p2 holds the root"],
  ["mmcblk0p3", {}, "mounted on /mnt/my data"],
  ["sda1", {}, "in use by dm-0"],
  ["sda2", {}, "in use by swap"],
  ["firmware", { kind: "mtd" }, "/dev/mtd2 is mounted on /overlay"],
  ["usb", { filesystem: true }, "any of sda1, sda2"],
  ["/etc/passwd", {}, "a device is in /dev"],
  ["/dev/../etc/passwd", {}, "a device is in /dev"],
])("%s, with %j, is refused", (device, fields, reason) => {
  expect(checked(device, fields)).toMatchObject({ refusal: { message: expect.stringContaining(reason) } });
});

test.each(["/dev/mem", "mtd0", "sdb"])("%s is not in the list of disks, so nothing is sent", (device) => {
  expect(checked(device).unmet.message).toContain("It has: mmcblk0, mmcblk0boot0, mmcblk0p1");
});

test("a typed command is held to the same", () => {
  expect(checked("/dev/mmcblk0", {}, "wipe /dev/mmcblk0").refusal.message).toContain("holds the root");
  expect(checked("mmcblk1", {}, "wipe mmcblk1").refusal.message).toContain("Start it with /dev/");
  expect(checked("/dev/mmcblk1", {}, "wipe /dev/mmcblk1")).toMatchObject({
    text: "wipe /dev/mmcblk1",
    notes: [expect.stringContaining("SD card")],
  });
});

test("a typed command keeps what its rule says of the link, its time and its file", () => {
  const rule = ruleWith({
    args: { name: { type: "name" }, seconds: { type: "integer" }, path: { type: "path" } },
    ...{ command: "sniff {{name}} {{seconds}} {{path}}", forms: ["sniff [-v] {{name}} {{seconds}} {{path}}"] },
    ...{ changesNetwork: "name", stopsAfter: "seconds", makes: "path", streams: true },
  });
  const [given, answers] = [{ name: "lo", seconds: "2", path: "/tmp/a" }, new Map()];
  const next = () =>
    check(rule, given, targetWith(), { shell: "posix", answers, now: 0, typed: "sniff -v lo 2 /tmp/a" });
  for (let one = next(); one.kind === "provisional"; one = next())
    answers.set(one.probe.command.text, busybox(one.probe.command.text, { env: { PATH: process.env.PATH } }));
  expect(next()).toMatchObject({
    text: "sniff -v lo 2 /tmp/a",
    notes: ["Runs for 2 s.", expect.stringContaining("can cut that link")],
    made: { path: "/tmp/a" },
    command: { timeoutMs: 2000 },
  });
});

test("a read that is given a file to write is a change", () => {
  const args = { path: { type: "path", access: "write", optional: true } };
  const rule = ruleWith({ args, command: "sniff [-w {{path}}]" });
  const policy = (change: string) => targetWith({ policy: { read: "auto", change, destructive: "deny" } });
  expect(checkUnprobed(rule, {}, policy("deny"))).toMatchObject({ kind: "cleared", auto: true });
  expect(checkUnprobed(rule, { path: "/data/a" }, policy("deny"))).toMatchObject({ refusal: { gate: "policy" } });
  expect(checkUnprobed(rule, { path: "/data/a" }, policy("confirm"))).toMatchObject({ risk: "change", auto: false });
});

test("no typed mount gets round the path gate", () => {
  const session = scratchProject({
    "~/project.json": { boards: { evk: { link: "ssh", host: "evk.invalid" } } },
  }).session();
  const isReady = (line: string) => session.plan(line).status === "ready";
  const sound = [
    "mount -o ro,noatime /dev/sda1 /mnt",
    "mount -t nfs -o nolock,tcp lab:/srv /mnt",
    "mount -t tmpfs none /tmp/d",
    "mount -t debugfs none /sys/kernel/debug",
  ];
  const unsound = [
    "cd / && mount -t tmpfs -o bind dev /tmp/d",
    "cd / && mount -t nfs -o bind etc /tmp/d",
    "mount -o ro,bind /dev/sda /tmp/f",
    "mount -t tmpfs none /etc",
  ];
  expect([...sound, ...unsound].filter(isReady)).toEqual(sound);
});

test("before the board is asked, no real device stands for the SD card", () => {
  expect(checkUnprobed(ruleFor({}), { device: "sd" })).toMatchObject({
    kind: "provisional",
    text: "wipe /dev/mmcblkN",
  });
});

test.each([
  ["ip", "１０.0.0.1", "", "10.0.0.1"],
  ["ip", "10.0.0.256", "", undefined],
  ["cidr", "10.0.0.2/255.255.252.0", "", "10.0.0.2/22"],
  ["cidr", "10.0.0.2/255.0.255.0", "", undefined],
  ["cidr", "10.0.0.2/33", "", undefined],
  ["cidr", "fd00::2/64", ":ip", "fd00::2"],
  ["cidr", "10.0.0.2/20", ":netmask", "255.255.240.0"],
  ["mac", "02-00-5E-10-00-01", "", "02:00:5E:10:00:01"],
  ["mac", "02:00:5e:10:00", "", undefined],
  ["hex", "50", "", "0x50"],
  ["hex", "0x00FF", ":digits", "00FF"],
  ["hex", "ffffffffffffffff", ":decimal", "18446744073709551615"],
  ["size", "1.5 GiB", "", "1536M"],
  ["size", "4k", ":bytes", "4096"],
  ["size", "0.3", "", undefined],
  ["url", "http://lab/a?b=1&c=2", "", "'http://lab/a?b=1&c=2'"],
  ["url", "file:///etc/shadow", "", undefined],
  ["url", "http://me:pw@lab/", "", undefined],
  ["url", "http://lab/$(id)", "", undefined],
  ["flag", "yes", "", "-r"],
  ["flag", "no", "", ""],
])("the %s %s%s gives %s", (type, value, form, expected) => {
  const rule = ruleWith({ args: { value: { type, option: "-r" } }, command: `: {{value${form}}}` });
  const result = checkUnprobed(rule, { value });
  expect(result).toMatchObject(
    expected === undefined ? { refusal: { gate: "argument" } } : { text: `: ${expected}`.trim() },
  );
});
