import { join, posix } from "node:path";
import { t } from "../locale";
import { machineFamily } from "../model/elf";
import { gdbNames, gdbSetup, localSetting, missingGdbText } from "../model/gdb";
import { fill } from "../rules/actions";
import type { Rule } from "../rules/rule";
import { isPlainValue, shown } from "./argument-gate";
import { BoardPaths } from "./board-paths";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTask, clearTransfer } from "./cleared";
import { linesOf, unmet } from "./lookups/lookup";
import { absolute } from "./path-gate";
import { policyGate } from "./policy-gate";
import { quietProbe } from "./probes";
import { agentGate, machineGate } from "./program-gate";
import { placeOfProgram } from "./program-place";
import { quote } from "./quote";
import { needsSudo, type Target } from "./target";

const GDB_MS = 300_000;
/** The kernel cuts a process's name to this length. */
const LONGEST_NAME = 15;

/** A loader lists a program's libraries without running it. */
const librariesScript = (program: string): string =>
  `for l in /lib64/ld-linux*.so* /lib/ld-linux*.so* /lib/ld-musl-*.so.1;do [ -x $l ]&&$l --list ${quote(program)}&&break;done`;

/** The names that core_pattern gives this program's cores, as a shell pattern. The kernel may add the PID by itself. */
function coresOf(pattern: string, program: string, folder: string): string {
  const name = posix.basename(program);
  const known: Record<string, string> = { "%e": name.slice(0, LONGEST_NAME), "%f": name, "%%": "%" };
  const parts = posix.resolve(folder, pattern || "core").split(/(%.)/);
  const glob = parts.map((part, at) => (at % 2 === 1 && !known[part] ? "*" : part && quote(known[part] ?? part)));
  return `${glob.join("")} ${glob.join("")}.[0-9]*`;
}

/**
 * Fetches the core, the program and its libraries into the user's folder, and runs gdb on them there. The program is
 * always the board's copy: the one in the workspace may have been rebuilt, and would then give wrong lines.
 */
export function checkBacktrace(
  rule: Rule,
  values: Map<string, string>,
  target: Target,
  context: CheckContext,
): Checked {
  const { answers, computer } = context;
  const [action, settings] = [rule.backtrace!, target.debug ?? {}];
  const filled = (text = ""): string => fill(text, values);
  const policy =
    agentGate(rule, target, context) ?? policyGate(target.local ? { ...rule, risk: "change" } : rule, target);
  if (typeof policy === "object") return refused(policy);
  const asRoot = needsSudo(rule, target);
  const paths = new BoardPaths(target, answers, asRoot);
  const folder = absolute(filled(action.folder) || "~", paths.homes[0]);
  const place = placeOfProgram(filled(action.path), filled(action.to), folder, { ...context, target, paths, asRoot });
  if ("gate" in place) return refused(place);
  const { remote: program } = place;
  const board = machineGate(program, undefined, target, answers);
  const own = paths.judge([{ argument: "path", path: program, access: "read" }]);
  if (own.refusal) return refused(own.refusal);
  let probe = place.probe ?? own.probe ?? board.probe;
  const ask = (script: string): string[] => {
    const asked = quietProbe(script, asRoot);
    if (!answers.has(asked.command.text)) probe ??= asked;
    return linesOf(answers.get(asked.command.text) ?? "");
  };

  const named = filled(action.core) ? absolute(filled(action.core), folder) : undefined;
  const [pattern = ""] = named ? [] : ask("cat /proc/sys/kernel/core_pattern");
  // An older core is that of an earlier build.
  const newest = `n=;for f in ${coresOf(pattern, program, folder)};do [ -f "$f" ]&&! [ ${quote(program)} -nt "$f" ]&&{ [ -z "$n" ]||[ "$f" -nt "$n" ];}&&n=$f;done;echo "$n"`;
  const core = named ?? (pattern.startsWith("|") ? undefined : ask(newest).find(isPlainValue));
  // Over a console the C library alone would take minutes.
  const listed = settings.sysroot !== undefined || target.onConsole ? [] : ask(librariesScript(program));
  const libraries = [...new Set(listed.flatMap((line) => line.match(/(?<=^|\s)\/[\w./+-]+(?=\s)/g) ?? []))]
    .map((path) => posix.resolve(path))
    .filter((path) => !paths.judge([{ argument: "path", path, access: "read" }]).refusal);
  const files = [...(core ? [core] : []), program, ...libraries];
  const judged = paths.judge(files.map((path) => ({ argument: "core", path, access: "read" })));
  if (judged.refusal) return refused(judged.refusal);

  const workspace = computer.workspace ?? computer.userFolder;
  const machine = place.local?.elf?.machine ?? machineFamily(board.machine ?? "") ?? "?";
  const gdb = computer.findProgram(gdbNames(settings, machine, workspace));
  const fault = pattern.startsWith("|")
    ? t(
        'Core dumps are handed to {0}. Ask "enable core dumps in /tmp", and let the program crash again.',
        shown(pattern.slice(1).split(" ")[0]!),
      )
    : !core
      ? t(
          "The board has no core file of this build of {0}. Run it from here, and ask again once it has crashed.",
          program,
        )
      : !gdb && missingGdbText(settings, machine);
  probe ??= judged.probe;
  const fetches = t("First fetches the core file, the program and its libraries, and runs gdb on this computer.");
  const text = `gdb -batch -ex bt ${quote(program)} ${quote(core ?? "core")}`;
  const card = { text, auto: policy === "auto", notes: [fault && !probe ? fault : fetches] };
  if (probe) return { kind: "provisional", ...card, probe };

  const copies = join(computer.userFolder, "debug-v1", target.name.replace(/[^\w-]/g, "_"));
  const copyOf = (path: string): string => join(copies, path.replace(/[\\:*?"<>|]/g, "_"));
  const coreCopy = join(copies, "core");
  const sysroot = settings.sysroot === undefined ? copies : localSetting(settings.sysroot, workspace);
  // The files come from the board, so no script that they name may be loaded.
  const setup = ["set auto-load off", "set filename-display absolute", ...gdbSetup(settings, workspace, sysroot)];
  return {
    kind: "cleared",
    ...card,
    unmet: fault ? unmet(fault) : undefined,
    first: files.map((remote) => {
      const local = remote === core ? coreCopy : copyOf(remote);
      return clearTransfer({ direction: "download", remote, local, asRoot, unlessSame: remote !== core });
    }),
    parse: { parser: "backtrace", command: text, args: { program, workspace }, found: {} },
    command: clearTask({
      task: gdb ?? "gdb",
      argv: ["-nx", "-batch", ...setup.flatMap((one) => ["-iex", one]), "-ex", "bt 200", copyOf(program), coreCopy],
      folder: copies,
      timeoutMs: GDB_MS,
      releasesPort: false,
    }),
  };
}
