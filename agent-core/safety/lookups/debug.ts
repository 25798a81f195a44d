import { posix } from "node:path";
import { linesOf, type Lookup } from "./lookup";

function corePart(part: (pattern: string) => string): Lookup {
  return {
    script: () => "cat /proc/sys/kernel/core_pattern",
    read: (answer) => (/^\/[^%]*\/[^/]+\n$/.test(answer) ? [part(answer.trim())] : []),
  };
}

export const debugLookups: Record<string, Lookup> = {
  /** glibc's loader, which lists a program's libraries without running it. Some other ldd programs do run it. */
  "dynamic-loader": {
    script: () => "for f in /lib64/ld-linux*.so* /lib/ld-linux*.so*;do [ -x $f ]&&echo $f;done",
    read: (answer) => linesOf(answer).slice(0, 1),
  },
  /** Where the kernel writes core dumps, if that is one folder. */
  "core-folder": corePart((pattern) => posix.dirname(pattern)),
  /** What their names look like. The kernel may add the PID by itself. */
  "core-name": corePart((pattern) => `${posix.basename(pattern)}*`.replace(/(%.|\*)+/g, "*")),
};
