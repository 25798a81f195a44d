import { t } from "../locale";
import { gdbNames, gdbSetup, localSetting, missingGdbText } from "../model/gdb";
import type { Rule } from "../rules/rule";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTask } from "./cleared";
import { unmet } from "./lookups/lookup";
import { policyGate } from "./policy-gate";
import { quietProbe } from "./probes";
import { quote } from "./quote";
import { needsSudo, type Target } from "./target";

const GDB_MS = 300_000;
const MOST_FRAMES = 40;
const OOPS = /Internal error: |Oops[: ]|Unable to handle kernel|kernel BUG at|WARNING: CPU: /;
/** The lines of an oops and of its stack. Nothing else is fetched, since a console is slow. */
const SCRIPT = `cat /proc/version;dmesg|grep -E '${OOPS.source}|[+]0x[0-9a-f]+/0x'|tail -n 200`;
/** Only a name of this form, and so nothing else that the board says, reaches gdb. */
const FRAME = /(?<![\w.])([A-Za-z_]\w*)\+(0x[\da-f]+)\/0x[\da-f]+(?! \[\w+\])(?![\da-f])/g;

/** Looks up the frames of the kernel's last oops in its vmlinux. A frame in a module is left out. */
export function checkOops(rule: Rule, target: Target, { answers, computer }: CheckContext): Checked {
  const policy = policyGate(target.local ? { ...rule, risk: "change" } : rule, target);
  if (typeof policy === "object") return refused(policy);
  const settings = target.debug ?? {};
  const workspace = computer.workspace ?? computer.userFolder;
  const vmlinux = localSetting(settings.vmlinux ?? "vmlinux", workspace);
  const probe = quietProbe(SCRIPT, needsSudo(rule, target));
  const answer = answers.get(probe.command.text);
  const [version = "", ...lines] = answer?.split("\n") ?? [];
  const start = lines.findLastIndex((line) => OOPS.test(line));
  // x86 marks with ? what it only found lying on the stack.
  const stack = lines.slice(start).filter((line) => start >= 0 && !/\s\? /.test(line));
  const found = stack.flatMap((line) => [...line.matchAll(FRAME)].map(([, name, offset]) => `${name}+${offset}`));
  const frames = [...new Set(found)].slice(0, MOST_FRAMES);
  const text = `gdb -batch -ex 'info line *(${frames[0] ?? "FUNCTION+OFFSET"})' ${quote(settings.vmlinux ?? "vmlinux")}`;
  if (answer === undefined) return { kind: "provisional", text, auto: policy === "auto", probe };

  const machine = computer.elfOf(vmlinux)?.machine;
  const gdb = machine && computer.findProgram(gdbNames(settings, machine, workspace));
  const fault =
    frames.length === 0
      ? unmet(t("The kernel's log holds no oops."), 0)
      : settings.vmlinux === undefined || !machine
        ? unmet(t("Name the kernel's vmlinux, with its debug information, as debug.vmlinux in project.json."))
        : gdb
          ? undefined
          : unmet(missingGdbText(settings, machine));
  // Below the top, an address is that of the instruction after the call.
  const asked = frames.flatMap((frame, at) => [`echo frame ${frame}\\n`, `info line *(${frame}${at > 0 ? "-1" : ""})`]);
  const setup = ["set auto-load off", "set filename-display absolute", ...gdbSetup(settings, workspace, undefined)];
  const commands = [...asked, 'printf "%s", linux_banner'];
  return {
    ...{ kind: "cleared", text, auto: policy === "auto", unmet: fault },
    notes: [fault?.message ?? t("Runs on this computer, for each of the {0} frames.", frames.length)],
    parse: { parser: "oops", command: text, args: { version, workspace }, found: {} },
    command: clearTask({
      task: gdb || "gdb",
      argv: [
        "-nx",
        "-batch",
        ...setup.flatMap((one) => ["-iex", one]),
        ...commands.flatMap((one) => ["-ex", one]),
        vmlinux,
      ],
      folder: computer.userFolder,
      timeoutMs: GDB_MS,
      releasesPort: false,
    }),
  };
}
