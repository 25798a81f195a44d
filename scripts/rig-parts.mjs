import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./programs.mjs";
import { quickSuites } from "./test-tiers.mjs";

/**
 * What the tests need beyond npm's packages, in the order of installation.
 *
 * @typedef {object} RigPart
 * @property {string} name
 * @property {string[]} found The part is there if one of these is: a program's name, or a path.
 * @property {string[]} suites The test folders or files that cannot run without it.
 * @property {string[]} [sources] The files that it is built from. It is built again when one of them has changed.
 * @property {boolean} [slow] Only the slow tier needs it.
 * @property {string} [debian] The Debian package that brings it.
 * @property {keyof typeof import("./rig-recipes.mjs").recipes} [recipe] How it is built, if no package brings it.
 */

/**
 * The test files in a folder whose text has these words.
 *
 * @param {string} folder
 * @param {RegExp} words
 */
function suitesWith(folder, words) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`)
    .filter((file) => file.endsWith(".test.ts") && words.test(readFileSync(join(root, file), "utf8")));
}

const editor = ["test/editor"];
const both = ["test/board", ...editor];
const slowBoard = suitesWith("test/board", /^/).filter((file) => !quickSuites.includes(file));
const agent = ["test/board/agent.test.ts"];
const adb = suitesWith("test/board", /rig\/adb/);
const windows = ["test/board/windows.test.ts"];
const debugging = ["test/board/programs.test.ts", "test/editor/programs.test.ts"];
const lean = suitesWith("test/board", /"yocto"|"buildroot"|BOARD_KINDS/);
const debian = suitesWith("test/board", /"debian"|BOARD_KINDS/);

/**
 * @param {"board" | "yocto" | "buildroot" | "debian"} recipe
 * @param {string[]} files Those in test/rig that it is made from.
 */
const image = (recipe, ...files) => ({
  recipe,
  found: [`.rig/${recipe}/initrd.gz`],
  sources: ["emulator.sh", ...files].map((file) => `test/rig/${file}`),
});
const leanFiles = ["board.sh", "lean-board.sh", "busybox/build.sh"];

const browsers = [process.env.CHROMIUM ?? "/usr/bin/chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome"];

/** @type {RigPart[]} */
const quickParts = [
  { name: "QEMU", found: ["qemu-system-arm"], debian: "qemu-system-arm", suites: both },
  { name: "Dropbear", found: ["dropbearkey"], debian: "dropbear-bin", suites: both },
  { name: "OpenSSH client", found: ["ssh-keygen"], debian: "openssh-client", suites: both },
  { name: "cpio", found: ["cpio"], debian: "cpio", suites: both },
  {
    name: "socat",
    found: ["socat"],
    debian: "socat",
    suites: [...both, ...suitesWith("test/unit", /socat|startPtyShell/)],
  },
  {
    name: "BusyBox",
    found: ["busybox"],
    debian: "busybox",
    suites: ["test/board", ...suitesWith("test/unit", /\b(busybox|checkProbed)\(/)],
  },
  {
    name: "junitparser",
    found: ["/usr/lib/python3/dist-packages/junitparser/__init__.py"],
    debian: "python3-junitparser",
    suites: ["test/unit/board-tests.test.ts", "test/board/board-tests.test.ts"],
  },
  { name: "Chromium", found: browsers, debian: "chromium", suites: editor },
  { name: "the emulated board's image", ...image("board", "board.sh"), suites: both },
  {
    name: "code-server",
    found: [
      ".rig/code-server/share/code-server/out/node/entry.js",
      ".rig/code-server/node_modules/code-server/out/node/entry.js",
    ],
    recipe: "code-server",
    suites: editor,
  },
];

/** @type {RigPart[]} */
const slowParts = [
  { name: "U-Boot", found: ["/usr/lib/u-boot/qemu_arm/u-boot.bin"], debian: "u-boot-qemu", suites: slowBoard },
  { name: "OpenSSH server", found: ["/usr/sbin/sshd"], debian: "openssh-server", suites: slowBoard },
  ...["ser2net", "zsh", "tcsh", "fish"].map((name) => ({ name, found: [name], debian: name, suites: slowBoard })),
  { name: "adb", found: ["adb"], debian: "adb", suites: adb },
  { name: "ip", found: ["ip", "/usr/sbin/ip"], debian: "iproute2", suites: adb },
  { name: "make", found: ["make"], debian: "make", suites: [...slowBoard, ...editor] },
  { name: "GCC", found: ["gcc"], debian: "gcc", suites: [...slowBoard, ...editor] },
  { name: "the C library's headers", found: ["/usr/include/stdio.h"], debian: "libc6-dev", suites: agent },
  ...["arm-linux-gnueabihf", "aarch64-linux-gnu", "riscv64-linux-gnu"].map((target) => ({
    name: `GCC for ${target}`,
    found: [`${target}-gcc`],
    debian: `gcc-${target}`,
    suites: [...agent, ...debugging],
  })),
  { name: "qemu-user", found: ["qemu-arm"], debian: "qemu-user", suites: agent },
  { name: "bzip2", found: ["bzip2"], debian: "bzip2", suites: lean },
  {
    name: "the C library for armhf",
    found: ["/usr/arm-linux-gnueabihf/include/stdio.h"],
    debian: "libc6-dev-armhf-cross",
    suites: [...lean, ...debugging],
  },
  { name: "QEMU for x86", found: ["qemu-system-x86_64"], debian: "qemu-system-x86", suites: debian },
  { name: "mmdebstrap", found: ["mmdebstrap"], debian: "mmdebstrap", suites: debian },
  { name: "mkfs.ext4", found: ["mkfs.ext4"], debian: "e2fsprogs", suites: debian },
  { name: "Git", found: ["git"], debian: "git", suites: ["test/install"] },
  {
    name: "Chinese fonts",
    found: ["/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"],
    debian: "fonts-noto-cjk",
    suites: [],
  },
  {
    name: "adbd and BusyBox's telnetd",
    found: [".rig/daemons/no-vsock.so"],
    recipe: "daemons",
    sources: ["test/rig/daemons.sh"],
    suites: suitesWith("test/board", /rig\/(adb|daemons)/),
  },
  {
    name: "MicroPython",
    found: [".rig/micropython/bin/micropython"],
    recipe: "micropython",
    suites: suitesWith("test/board", /rig\/micropython/),
  },
  { name: "gdb", found: ["gdb-multiarch"], debian: "gdb-multiarch", suites: debugging },
  {
    name: "gdbserver and a debug adapter",
    found: [".rig/debugger/board/usr/bin/gdbserver"],
    recipe: "debugger",
    sources: ["test/rig/debugger.sh"],
    suites: debugging,
  },
  { name: "Wine", found: ["wine"], debian: "wine", suites: windows },
  { name: "Wine for 64 bits", found: ["/usr/lib/wine/wine64"], debian: "wine64", suites: windows },
  { name: "Node.js for Windows", found: [".rig/windows/ready"], recipe: "windows", suites: windows },
  { name: "Yocto's board", ...image("yocto", ...leanFiles, "busybox/yocto.on"), suites: lean },
  { name: "Buildroot's board", ...image("buildroot", ...leanFiles, "busybox/buildroot.on"), suites: lean },
  { name: "Debian's board", ...image("debian", "debian-board.sh"), suites: debian },
];

/** @type {RigPart[]} */
export const rigParts = [...quickParts, ...slowParts.map((part) => ({ ...part, slow: true }))];
