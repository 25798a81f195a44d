import { probe, quietProbe, type Probe } from "./probes";

export function uptimeProbe(): Probe {
  return probe("cat /proc/uptime", false);
}

const BOOT = 'echo "$(cat /proc/sys/kernel/random/boot_id)"';

/** Prints the boot's id, the length of the kernel's log, and its last line. Only the id, where the log is closed. */
export function kernelMarkProbe(asRoot: boolean): Probe {
  return quietProbe(`${BOOT};dmesg >/dev/null&&dmesg|sed -n '$=;$p'&&echo .`, asRoot);
}

/** Prints the boot's id, and the kernel's log from this line on. */
export function kernelLogProbe(fromLine: number, asRoot: boolean): Probe {
  return quietProbe(`${BOOT};dmesg|tail -n +${Math.trunc(fromLine)}`, asRoot);
}
