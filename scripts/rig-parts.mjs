/**
 * What the tests need beyond npm's packages, in the order of installation.
 *
 * @typedef {object} RigPart
 * @property {string} name
 * @property {string[]} found The part is there if one of these is: a program's name, or a path.
 * @property {string[]} suites The test folders or files that cannot run without it.
 * @property {string} [debian] The Debian package that brings it.
 * @property {keyof typeof import("./rig-recipes.mjs").recipes} [recipe] How scripts/rig-recipes.mjs builds it, if no package brings it.
 */

const board = ["test/board"];
const editor = ["test/editor"];
const agent = ["test/board/agent.test.ts"];
const matrix = ["test/board"];
const both = [...board, ...editor];

const browsers = [process.env.CHROMIUM ?? "/usr/bin/chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome"];

/** @type {RigPart[]} */
export const rigParts = [
  { name: "QEMU", found: ["qemu-system-arm"], debian: "qemu-system-arm", suites: both },
  { name: "U-Boot", found: ["/usr/lib/u-boot/qemu_arm/u-boot.bin"], debian: "u-boot-qemu", suites: board },
  { name: "Dropbear", found: ["dropbearkey"], debian: "dropbear-bin", suites: both },
  { name: "OpenSSH client", found: ["ssh-keygen"], debian: "openssh-client", suites: both },
  { name: "OpenSSH server", found: ["/usr/sbin/sshd"], debian: "openssh-server", suites: board },
  { name: "cpio", found: ["cpio"], debian: "cpio", suites: both },
  { name: "socat", found: ["socat"], debian: "socat", suites: both },
  { name: "BusyBox", found: ["busybox"], debian: "busybox", suites: board },
  { name: "ser2net", found: ["ser2net"], debian: "ser2net", suites: board },
  { name: "make", found: ["make"], debian: "make", suites: both },
  { name: "GCC", found: ["gcc"], debian: "gcc", suites: both },
  { name: "the C library's headers", found: ["/usr/include/stdio.h"], debian: "libc6-dev", suites: agent },
  ...["arm-linux-gnueabihf", "aarch64-linux-gnu", "riscv64-linux-gnu"].map((target) => ({
    name: `GCC for ${target}`,
    found: [`${target}-gcc`],
    debian: `gcc-${target}`,
    suites: agent,
  })),
  { name: "qemu-user", found: ["qemu-arm"], debian: "qemu-user", suites: agent },
  { name: "bzip2", found: ["bzip2"], debian: "bzip2", suites: matrix },
  {
    name: "the C library for armhf",
    found: ["/usr/arm-linux-gnueabihf/include/stdio.h"],
    debian: "libc6-dev-armhf-cross",
    suites: matrix,
  },
  { name: "QEMU for x86", found: ["qemu-system-x86_64"], debian: "qemu-system-x86", suites: matrix },
  { name: "mmdebstrap", found: ["mmdebstrap"], debian: "mmdebstrap", suites: matrix },
  { name: "mkfs.ext4", found: ["mkfs.ext4"], debian: "e2fsprogs", suites: matrix },
  { name: "Git", found: ["git"], debian: "git", suites: ["test/install"] },
  { name: "Chromium", found: browsers, debian: "chromium", suites: editor },
  {
    name: "Chinese fonts",
    found: ["/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"],
    debian: "fonts-noto-cjk",
    suites: [],
  },
  { name: "the emulated board's image", found: [".rig/board/initrd.gz"], recipe: "board", suites: both },
  { name: "Yocto's board", found: [".rig/yocto/initrd.gz"], recipe: "yocto", suites: matrix },
  { name: "Buildroot's board", found: [".rig/buildroot/initrd.gz"], recipe: "buildroot", suites: matrix },
  { name: "Debian's board", found: [".rig/debian/root.img"], recipe: "debian", suites: matrix },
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
