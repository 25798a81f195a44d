import { posix } from "node:path";
import { t } from "../locale";
import { canRun, type Elf } from "../model/elf";
import type { Rule } from "../rules/rule";
import { argumentRefusal, shown } from "./argument-gate";
import { BoardPaths } from "./board-paths";
import type { CheckContext } from "./checked";
import { absolute } from "./path-gate";
import { probe, type Answers, type Probe } from "./probes";
import { quote } from "./quote";
import { pathRefusal, policyRefusal, type Refusal } from "./refusal";
import type { Target } from "./target";

/** Programs that run whatever their arguments say. They stay out even where their folder may be written. */
const RUNS_ANYTHING =
  /^(?:(?:a|ba|da|z|k|mk|c|tc|fi|hu|rba)?sh|busybox|toybox|coreutils|(?:micro)?python|perl|lua(?:jit)?|node|ruby|php|tclsh|[gmn]?awk|sed|find|env|xargs|nohup|nice|setsid|timeout|chroot|su|sudo|gdb(?:server)?|strace|ld(?:-\w[\w.-]*)?\.so)[\d.]*(?:\.(?:no)?suid|\.bash|\.coreutils)?$/;

const CHOOSES_CODE = /^(?:PATH|SHELL|ENV|BASH_ENV|IFS|PS4|SHELLOPTS|GCONV_PATH|PYTHONSTARTUP|PERL5OPT|NODE_OPTIONS)$/;

interface Judged {
  refusal?: Refusal;
  probe?: Probe;
}

/** A program lies in a folder that may be written, or in programs.allow: as typed, and as its links lead. */
export function programGate(path: string, target: Target, answers: Answers, asRoot: boolean): Judged {
  const use = { argument: "path", path };
  const paths = new BoardPaths(target, answers, asRoot);
  const listed = (target.programs?.allow ?? []).map((entry) => absolute(entry, paths.homes[0]));
  const list = new BoardPaths({ ...target, fences: [{ read: listed, write: [] }] }, answers, asRoot);
  const written = paths.judge([{ ...use, access: "write" }]);
  const { refusal, probe, real } =
    written.refusal || listed.includes(path) ? list.judge([{ ...use, access: "read" }]) : written;
  const leadsTo = (real ?? written.real)?.get(path) ?? path;
  const refuse = (reason: string): Judged => {
    const named = leadsTo === path ? shown(path) : t("{0}, which leads to {1}", shown(path), shown(leadsTo));
    return { refusal: pathRefusal(named, reason, "path") };
  };
  if (!listed.includes(path) && [path, leadsTo].some((one) => RUNS_ANYTHING.test(posix.basename(one))))
    return refuse(
      t("it would run any command at all. Run a script of your own, or name this very file in programs.allow."),
    );
  if (refusal)
    return refuse(
      t(
        "only a program in a folder that may be written is run. To allow this one, add it to programs.allow in project.json.",
      ),
    );
  return { probe };
}

/** Variables that choose other code to run. A library may be named if it lies where a program may. */
export function environmentGate(assignments: string[], target: Target, answers: Answers, asRoot: boolean): Judged[] {
  return assignments.flatMap((word) => {
    const [, name = "", value = ""] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    const libraries = /^LD_(PRELOAD|AUDIT)$/.test(name) ? value.split(/[: ]+/).filter(Boolean) : [];
    if (!CHOOSES_CODE.test(name) && libraries.every((path) => path.startsWith("/")))
      return libraries.map((path) => programGate(posix.normalize(path), target, answers, asRoot));
    const reason = t("it chooses other code to run. Set it in a script of your own.");
    return { refusal: argumentRefusal("environment", word, reason) };
  });
}

/** A model chooses a program's arguments, and so what it does. */
export function agentGate(
  { id, program, backtrace }: Rule,
  target: Pick<Target, "programs">,
  { by }: Pick<CheckContext, "by">,
): Refusal | undefined {
  if (!program && !backtrace) return undefined;
  const refuse = (reason: string): Refusal => policyRefusal(id, reason);
  if (by !== undefined && program?.gdbserver) return refuse(t("only a person can start a debugger."));
  if ((by !== "assistant" && by !== "mcp") || target.programs?.forAgents) return undefined;
  return refuse(
    t("the assistant and MCP may not run programs. To let them, set programs.forAgents in your own project.json."),
  );
}

/** Refuses a file of this computer that the board could not start. `machine` is the board's, as `uname -m` says it. */
export function machineGate(
  name: string,
  elf: Elf | undefined,
  target: Target,
  answers: Answers,
): Judged & { machine?: string } {
  const asked = probe(`uname -m;${elf?.loader ? `[ -e ${quote(elf.loader)} ]||echo no-loader;` : ""}:`, false);
  const [machine, loader] = answers.get(asked.command.text)?.split("\n") ?? [];
  if (machine === undefined) return { probe: asked };
  const reason =
    elf && !canRun(machine, elf)
      ? t(
          "it is built for {0}, and {1} is {2}. Build it with the board's cross compiler.",
          elf.machine,
          target.name,
          shown(machine),
        )
      : loader &&
        t(
          "it is built for {0} with the loader {1}, which {2} ({3}) does not have. Build it with the board's own toolchain, or link it with -static.",
          elf!.machine,
          elf!.loader!,
          target.name,
          shown(machine),
        );
  if (!reason) return { machine };
  return { refusal: argumentRefusal("path", name, reason) };
}
