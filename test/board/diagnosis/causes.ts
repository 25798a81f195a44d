import type { Guest } from "./guest";

export interface Cause {
  /** Ends in "(stand-in)" where the guest cannot have the cause, and only its traces are planted. */
  name: string;
  plant?: string | ((guest: Guest) => Promise<unknown>);
  /** The diagnosis, its arguments, and the login or link. */
  ask: [diagnosis: string, args?: object, board?: string];
  /** The id of the first finding, and what its sentence must hold. */
  finds: [id: string, message: string | RegExp];
  undo?: string;
}

const until = (test: string) => `n=0; until ${test}; do n=$((n+1)); [ $n -lt 600 ]; sleep 0.2; done`;
const background = (command: string) => `setsid sh -c '${command}' </dev/null >/dev/null 2>&1 & echo $! >/tmp/planted`;
const END = `kill -9 -$(cat /tmp/planted); ${until("! kill -0 -$(cat /tmp/planted) 2>/dev/null")}`;
const CLEAR = "dmesg -c >/dev/null";
const logged = (line: string) => ({ plant: `echo "${line}" >/dev/kmsg`, undo: CLEAR });
const tmpfs = (options: string, then = ":") => ({
  plant: `mkdir -p /mnt/t; mount -t tmpfs -o ${options} tmpfs /mnt/t; ${then}`,
  undo: "umount /mnt/t",
});
/** Files in place of those that a folder of /sys has on hardware. */
const covered = (folder: string, files: Record<string, string>) => ({
  plant: [
    `mount -t tmpfs tmpfs ${folder}; cd ${folder}`,
    ...Object.entries(files).map(([name, text]) => `mkdir -p $(dirname ${name}); echo '${text}' >${name}`),
  ].join("; "),
  undo: `umount ${folder}`,
});
const script = (text: string, mode = 755) => `printf '${text}' >/tmp/app; chmod ${mode} /tmp/app`;
const FILL = "cat /dev/zero >/mnt/t/big 2>/dev/null || :";
const APP: Cause["ask"] = ["program", { path: "/tmp/app" }];

/** What both kinds of guest can have. `binary` is a dynamically linked program, and `module` gives a module's file. */
function everywhere(binary: string, loader: string, module: (name: string) => string): Cause[] {
  const patched = (old: string, made: string) => (guest: Guest) => guest.patch(binary, "/tmp/app", old, made);
  const brokenModule = (old: string, made: string) => async (guest: Guest) => {
    await guest.patch(module("dummy"), "/tmp/dummy.ko", old, made);
    await guest.sh("! insmod /tmp/dummy.ko 2>/dev/null");
  };
  const SPARE: Cause["ask"] = ["network", { interface: "lab0" }];
  const route = (gateway: string) => `ip route del default; ip route add default via ${gateway}`;
  const resolver = (text: string) => ({
    plant: `cp /etc/resolv.conf /tmp; echo '${text}' >/etc/resolv.conf`,
    undo: "cp /tmp/resolv.conf /etc",
  });
  return [
    { name: "no space", ...tmpfs("size=1m", FILL), ask: ["disk"], finds: ["disk.full", "/mnt/t is full: 0 B of 1 MB"] },
    { name: "no space, in a health check", ...tmpfs("size=1m", FILL), ask: ["health"], finds: ["disk.full", "/mnt/t"] },
    {
      name: "no inodes",
      ...tmpfs("size=1m,nr_inodes=5", "cd /mnt/t; touch a b c d"),
      ask: ["disk", { path: "/mnt/t/new" }],
      finds: ["disk.no-inodes", "/mnt/t has run out of inodes: 0 of 5"],
    },
    { name: "a read-only mount", ...tmpfs("ro"), ask: ["disk"], finds: ["disk.read-only", "/mnt/t"] },
    {
      name: "a deleted file held open",
      plant: `${tmpfs("size=1m", FILL).plant}; exec 3</mnt/t/big; rm /mnt/t/big; ${background("exec sleep 999")}`,
      ask: ["disk"],
      finds: ["disk.deleted-open", /holds 1 MB .* \/mnt\/t\/big/],
      undo: `${END}; umount /mnt/t`,
    },
    {
      name: "no permission",
      ask: ["disk", { path: "/etc/new.conf" }, "user"],
      finds: ["disk.permission", "its owner is root"],
    },

    {
      name: "a link that is down",
      plant: "ip link set lab0 down",
      ask: SPARE,
      finds: ["net.link-down", "lab0 is down"],
    },
    { name: "no cable", plant: "ip link set lab0 up", ask: SPARE, finds: ["net.no-carrier", "lab0"] },
    {
      name: "no address",
      plant: "ip link set $(ls /sys/class/net | grep veth) up",
      ask: SPARE,
      finds: ["net.no-address", "lab0"],
    },
    {
      name: "no route",
      plant: "ip route del default",
      ask: ["network"],
      finds: ["net.no-route", "no default route"],
      undo: "ip route add default via 10.0.2.2",
    },
    {
      name: "a silent gateway",
      plant: `${route("10.0.2.99")}; mv /etc/resolv.conf /tmp`,
      ask: ["network"],
      finds: ["net.gateway-silent", "10.0.2.99 does not answer"],
      undo: `${route("10.0.2.2")}; cp /tmp/resolv.conf /etc`,
    },
    { name: "no name server", ...resolver(""), ask: ["network"], finds: ["net.no-dns", "No name server"] },
    {
      name: "a name server that does not answer",
      plant: `${resolver("nameserver 127.0.0.9").plant}; mv /etc/hosts /tmp`,
      ask: ["network"],
      finds: ["net.dns-silent", "127.0.0.9"],
      undo: "cp /tmp/resolv.conf /tmp/hosts /etc",
    },
    {
      name: "a wrong clock",
      plant: "date -s @$(($(date +%s) - 100 * 86400))",
      ask: ["network", { host: "example.com" }],
      finds: ["net.wrong-clock", /(99|100) days off/],
      undo: "date -s @$(($(date +%s) + 100 * 86400))",
    },
    {
      name: "a clock that is an hour behind",
      plant: "date -s @$(($(date +%s) - 3600))",
      ask: ["clock"],
      finds: ["clock.drift", /(59|60) minutes off/],
      undo: "date -s @$(($(date +%s) + 3600))",
    },
    {
      name: "a hardware clock that is wrong (stand-in)",
      ...covered("/sys/class/rtc", { "rtc0/since_epoch": "946684800", "rtc0/date": "2000-01-01" }),
      ask: ["clock"],
      finds: ["clock.rtc-wrong", "2000-01-01"],
    },
    {
      name: "a flat clock battery (stand-in)",
      ...logged("rtc-pcf8563 0-0051: low voltage detected, date/time is not reliable."),
      ask: ["clock"],
      finds: ["clock.rtc-power", "battery"],
    },

    {
      name: "a process that takes the CPU",
      plant: background("exec md5sum /dev/zero"),
      ask: ["slow"],
      finds: ["slow.cpu-hog", /md5sum.* \(PID \d+\)/],
      undo: END,
    },
    {
      name: "memory pressure",
      plant: `${background(`dd if=/dev/zero count=1 bs=$(($(sed -n "s/MemAvailable: *//p" /proc/meminfo | tr -d " kB") - $(sed -n "s/MemTotal: *//p" /proc/meminfo | tr -d " kB") / 20))k | (head -c 1 >/tmp/taken; sleep 999)`)}; ${until("[ -s /tmp/taken ]")}`,
      ask: ["slow"],
      finds: ["slow.memory-pressure", /dd \(PID \d+\) takes the most/],
      undo: END,
    },
    {
      name: "an interrupt storm (stand-in)",
      ...logged('irq 57: nobody cared (try booting with the \\"irqpoll\\" option)'),
      ask: ["slow"],
      finds: ["slow.interrupt-storm", "Interrupt 57"],
    },
    {
      name: "throttling (stand-in)",
      ...covered("/sys/class/thermal", {
        "thermal_zone0/type": "cpu-thermal",
        "thermal_zone0/temp": "86200",
        "thermal_zone0/trip_point_0_type": "passive",
        "thermal_zone0/trip_point_0_temp": "85000",
      }),
      ask: ["slow"],
      finds: ["slow.throttled", "cpu-thermal is at 86 °C"],
    },

    {
      name: "a program that is not executable",
      plant: script("#!/bin/sh\\n", 644),
      ask: APP,
      finds: ["program.not-executable", "/tmp/app"],
    },
    {
      name: "noexec",
      ...tmpfs("noexec", `cp ${binary} /mnt/t/app`),
      ask: ["program", { path: "/mnt/t/app" }],
      finds: ["program.noexec", "/mnt/t"],
    },
    { name: "CRLF", plant: script("#!/bin/sh\\r\\necho\\r\\n"), ask: APP, finds: ["program.crlf", "CRLF"] },
    {
      name: "a missing interpreter",
      plant: script("#!/usr/bin/env ruby\\n"),
      ask: APP,
      finds: ["program.missing-interpreter", "ruby"],
    },
    {
      name: "the wrong architecture",
      plant: `cp ${binary} /tmp/app; printf '\\267' | dd of=/tmp/app bs=1 seek=18 conv=notrunc 2>/dev/null`,
      ask: APP,
      finds: ["program.wrong-architecture", "built for AArch64"],
    },
    {
      name: "a missing loader",
      plant: patched(loader, loader.replace("linux", "uclib")),
      ask: APP,
      finds: ["program.missing-loader", "ld-uclib"],
    },
    {
      name: "a missing library",
      plant: patched("libc.so.6", "libq.so.6"),
      ask: APP,
      finds: ["program.missing-library", "libq.so.6"],
    },
    {
      name: "a newer glibc",
      plant: patched("GLIBC_2.34", "GLIBC_2.99"),
      ask: APP,
      finds: ["program.newer-glibc", "GLIBC_2.99"],
    },

    {
      name: "no camera",
      ask: ["device", { kind: "camera" }],
      finds: ["device.not-enumerated", "no video device"],
    },
    { name: "no such device", ask: ["device", { device: "ttyUSB0" }], finds: ["device.not-enumerated", "ttyUSB0"] },
    {
      name: "a failed probe (stand-in)",
      ...logged("imx219: probe of 1-0010 failed with error -5"),
      ask: ["device"],
      finds: ["device.probe-failed", "imx219 failed to probe 1-0010"],
    },
    {
      name: "missing firmware (stand-in)",
      ...logged("rtl8xxxu 1-1:1.0: Direct firmware load for rtlwifi/rtl8188eufw.bin failed with error -2"),
      ask: ["device"],
      finds: ["device.missing-firmware", "rtlwifi/rtl8188eufw.bin"],
    },
    {
      name: "a deferred probe (stand-in)",
      ...covered("/sys/kernel/debug", { devices_deferred: "1-0010\ti2c: supplier regulator-cam not ready" }),
      ask: ["device"],
      finds: ["device.deferred", "1-0010"],
    },

    {
      name: "a module for another kernel",
      plant: brokenModule(" SMP ", " XMP "),
      ask: ["module", { module: "/tmp/dummy.ko" }],
      finds: ["module.version-mismatch", "XMP"],
      undo: CLEAR,
    },
    {
      name: "an unknown symbol",
      plant: brokenModule("ether_setup", "ether_setuq"),
      ask: ["module"],
      finds: ["module.unknown-symbol", "ether_setuq"],
      undo: CLEAR,
    },
    {
      name: "a missing dependency",
      plant: `cp ${module("can-raw")} /tmp; ! insmod /tmp/can-raw.ko 2>/dev/null`,
      ask: ["module", { module: "/tmp/can-raw.ko" }],
      finds: ["module.missing-dependency", "can_raw needs the module can,"],
      undo: CLEAR,
    },

    {
      name: "a panic in pstore (stand-in)",
      ...covered("/sys/fs", {
        "pstore/dmesg-ramoops-0": "<0>[   81.2] Kernel panic - not syncing: sysrq triggered crash",
      }),
      ask: ["reboot"],
      finds: ["reboot.panic", "sysrq triggered crash"],
    },
    {
      name: "a reset by the watchdog (stand-in)",
      ...covered("/sys/class/watchdog", { "watchdog0/bootstatus": "32" }),
      ask: ["reboot"],
      finds: ["reboot.watchdog", "watchdog"],
    },
    {
      name: "under-voltage (stand-in)",
      ...logged("hwmon hwmon1: Undervoltage detected!"),
      ask: ["reboot"],
      finds: ["reboot.under-voltage", "voltage"],
    },
  ];
}

const APP_SERVICE: Cause["ask"] = ["service", { service: "app" }];

/** A daemon with an init script, as the guest's own have. */
function initScript(body: string, ended = until("! pidof app >/dev/null && [ -s /var/log/app.log ]")) {
  return {
    plant: `printf '%s\\n' '#!/bin/sh' 'exec >/var/log/app.log 2>&1' '${body}' >/usr/bin/app; chmod +x /usr/bin/app; cp /etc/init.d/sensord /etc/init.d/app; /etc/init.d/app start; ${ended}`,
    ask: APP_SERVICE,
    undo: `rm /var/run/app.pid /var/log/app.log; ${CLEAR}`,
  };
}

function unit(command: string, ended = "systemctl is-failed -q app") {
  return {
    plant: `systemd-run -q -u app ${command}; ${until(ended)}`,
    ask: APP_SERVICE,
    undo: `systemctl stop app; systemctl reset-failed; ${CLEAR}`,
  };
}

export const busyboxCauses: Cause[] = [
  ...everywhere("/usr/sbin/dropbear", "ld-linux-armhf", (name) => `/lib/modules/${name}.ko`),
  {
    name: "a service that exits with an error",
    ...initScript("cat /etc/app.conf"),
    finds: ["service.error", "app is not running"],
  },
  {
    name: "a dead service, in a health check",
    ...initScript("echo"),
    ask: ["health"],
    finds: ["service.failed", "app"],
  },
  {
    name: "a service that crashes",
    ...initScript(String.raw`sh -c "kill -SEGV \$\$"; exit`),
    finds: ["service.crash", "app crashed"],
  },
  {
    name: "a service whose port is in use",
    ...initScript("exec httpd -f -p 22"),
    finds: ["service.port-in-use", "app cannot start"],
  },
  {
    name: "a service that is killed for memory",
    ...initScript("echo 1000 >/proc/self/oom_score_adj; echo up; echo f >/proc/sysrq-trigger; while :; do :; done"),
    finds: ["service.out-of-memory", "killed app"],
  },
  {
    name: "a restart loop",
    // The runs overlap, so that no look falls between two of them.
    plant: `printf '#!/bin/sh\\nsleep 1\\n:\\n' >/usr/bin/app; chmod +x /usr/bin/app; ${background("while :; do /usr/bin/app & echo $! >/var/run/app.pid; sleep 0.5; done")}; ${until("pidof app")}`,
    ask: APP_SERVICE,
    finds: ["service.restart-loop", "restart loop"],
    undo: `${END}; rm /var/run/app.pid`,
  },
  {
    name: "a device with no driver",
    plant: "echo 9010000.pl031 >/sys/bus/amba/drivers/rtc-pl031/unbind",
    ask: ["device", { device: "pl031" }],
    finds: ["device.no-driver", "amba"],
    undo: "echo 9010000.pl031 >/sys/bus/amba/drivers/rtc-pl031/bind",
  },
  {
    name: "a node that is disabled in the device tree (stand-in)",
    ...covered("/sys/firmware/devicetree/base", {
      "soc/i2c@30a20000/status": "disabled",
      "soc/i2c@30a20000/camera@10/compatible": "sony,imx219",
    }),
    ask: ["device", { device: "imx219" }],
    finds: ["device.disabled", "i2c@30a20000 is disabled"],
  },
];

export const debianCauses: Cause[] = [
  ...everywhere("/usr/bin/true", "ld-linux-x86-64", (name) => `$(/sbin/modinfo -n ${name})`).filter(
    // Planted traces read the same on every guest, and this one is slow.
    ({ name }) => !name.endsWith("(stand-in)"),
  ),
  { name: "a CAN interface that is down", ask: ["can", { interface: "can1" }], finds: ["can.down", "can1 is down"] },
  {
    name: "an error that made a filesystem read-only",
    plant:
      "truncate -s 8M /tmp/disk; mkfs.ext4 -q /tmp/disk; mount -o loop,errors=remount-ro /tmp/disk /mnt/t; echo planted >/sys/fs/ext4/$(basename $(findmnt -no SOURCE /mnt/t))/trigger_fs_error",
    ask: ["disk"],
    finds: ["disk.read-only-after-error", "/mnt/t turned read-only after an error on loop"],
    undo: `umount /mnt/t; rm /tmp/disk; ${CLEAR}`,
  },
  {
    name: "I/O wait",
    plant: `systemd-run -q -u app -p 'IOReadIOPSMax=/dev/vdb 5' dd if=/dev/vdb of=/dev/null iflag=direct; ${until("grep -q '^State:.D' /proc/$(pidof dd)/status 2>/dev/null")}`,
    ask: ["slow"],
    finds: ["slow.io-wait", "waiting for storage"],
    undo: "systemctl stop app",
  },
  {
    name: "a service that exits with an error",
    ...unit("cat /etc/app.conf"),
    finds: ["service.error", "app is not running"],
  },
  { name: "a failed unit, in a health check", ...unit("false"), ask: ["health"], finds: ["service.failed", "app"] },
  {
    name: "a service that crashes",
    ...unit(String.raw`sh -c 'kill -SEGV $$$$'`),
    finds: ["service.crash", "signal 11"],
  },
  {
    name: "a service that is killed for memory",
    ...unit("-p MemoryMax=4M dd if=/dev/zero of=/dev/null bs=16M"),
    finds: ["service.out-of-memory", "killed app"],
  },
  {
    name: "a restart loop",
    ...unit("-p Restart=always -p StartLimitBurst=3 -p StartLimitIntervalSec=600 true"),
    finds: ["service.restart-loop", "app"],
  },
  {
    name: "a service whose port is in use",
    ...unit("iperf3 -s -p 22"),
    finds: ["service.port-in-use", "app cannot start"],
  },
  {
    name: "a USB device with no driver",
    plant: "cd /sys/bus/usb/drivers/usbhid; echo *:1.0 | tee /tmp/port >unbind",
    ask: ["device", { kind: "usb" }],
    finds: ["device.no-driver", "usb:v0627"],
    undo: "cat /tmp/port >/sys/bus/usb/drivers/usbhid/bind",
  },
];
