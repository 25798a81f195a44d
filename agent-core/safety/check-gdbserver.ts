import { t } from "../locale";
import { machineFamily } from "../model/elf";
import { localSetting } from "../model/gdb";
import { argumentRefusal, shown } from "./argument-gate";
import type { TransferContext } from "./check-transfer";
import type { Debuggee, Unmet } from "./checked";
import { clearTransfer, type ClearedTransfer } from "./cleared";
import { unmet } from "./lookups/lookup";
import { processLookups } from "./lookups/process";
import { quietProbe, type Probe } from "./probes";
import { machineGate } from "./program-gate";
import type { ProgramPlace } from "./program-place";
import { quote } from "./quote";
import { policyRefusal, type Refusal } from "./refusal";
import { workspaceGate } from "./workspace-gate";

const UPLOADED = "/tmp/gdbserver";

interface Part {
  /** Shell words. */
  words: string[];
  notes?: string[];
  probe?: Probe;
  unmet?: Unmet;
  upload?: ClearedTransfer;
}

/** What stands before the program's own words, and what the debugger will need to know. */
export function checkGdbserver(
  port: string,
  attach: string,
  typed: string,
  place: ProgramPlace | undefined,
  scope: TransferContext,
): (Part & { debuggee: Debuggee }) | Refusal {
  const { target, answers, computer } = scope;
  if (!/^\d*$/.test(port)) return argumentRefusal("port", port, t("it must be a whole number."));
  if (target.onConsole && !port) {
    const reason = t("a console cannot carry a debugger's connection. Ask over SSH, or name a port for it to open.");
    return policyRefusal("gdbserver", reason);
  }
  const symbols = attach && typed ? workspaceGate(typed, "read", computer) : undefined;
  if (symbols && "gate" in symbols) return symbols;
  const file = symbols?.real ?? place?.local?.path;
  const elf = file === undefined ? undefined : computer.elfOf(file);
  const board = machineGate(typed, elf, target, answers);
  const server = board.refusal ?? serverOf(scope);
  if ("gate" in server) return server;
  const pid = attach ? pidOf(attach, scope) : undefined;
  const address = port ? `:${port}` : "127.0.0.1:0";
  const open = t("Port {0} is open to the board's network meanwhile, and gdbserver asks for no password.", port);
  const notProgram = file !== undefined && !elf ? unmet(t("{0} is not a compiled program.", shown(typed))) : undefined;
  return {
    words: [...server.words, "--once", ...(pid ? ["--attach", address, ...pid.words] : [address])],
    notes: [...(server.notes ?? []), ...(port ? [open] : [])],
    probe: board.probe ?? server.probe ?? pid?.probe,
    unmet: notProgram ?? server.unmet ?? pid?.unmet,
    upload: server.upload,
    debuggee: { file, attached: attach !== "", machine: elf?.machine ?? machineFamily(board.machine ?? "") ?? "?" },
  };
}

function serverOf({ target, answers, computer, paths, asRoot }: TransferContext): Part | Refusal {
  const named = target.debug?.gdbserver;
  if (named === undefined) {
    const asked = quietProbe("command -v gdbserver", asRoot);
    const answer = answers.get(asked.command.text);
    const missing = t(
      "This board has no gdbserver. Install the package gdbserver (Buildroot: BR2_PACKAGE_GDB_SERVER), or name a static one on this computer as debug.gdbserver in project.json, and it is uploaded.",
    );
    if (answer === undefined) return { words: ["gdbserver"], probe: asked };
    return { words: ["gdbserver"], unmet: answer === "" ? unmet(missing, 127) : undefined };
  }
  const local = localSetting(named, computer.workspace ?? computer.userFolder);
  const elf = computer.elfOf(local);
  const gates = [
    paths.judge([{ argument: "path", path: UPLOADED, access: "write" }]),
    machineGate(named, elf, target, answers),
  ];
  return (
    gates.find(({ refusal }) => refusal)?.refusal ?? {
      words: [UPLOADED],
      notes: [t("First uploads {0}, if it has changed.", `${quote(named)} → ${target.name}:${UPLOADED}`)],
      probe: gates.find(({ probe }) => probe)?.probe,
      unmet: elf ? undefined : unmet(t("There is no program {0}. Fix debug.gdbserver in project.json.", local), 127),
      upload: clearTransfer({ direction: "upload", local, remote: UPLOADED, asRoot: false, unlessSame: true }),
    }
  );
}

function pidOf(name: string, { answers, asRoot }: TransferContext): Part {
  const lookup = processLookups["pids-of"]!;
  const asked = quietProbe(lookup.script!(name), asRoot);
  const answer = answers.get(asked.command.text);
  const words = [lookup.guess!(name)];
  if (answer === undefined) return { words, probe: asked };
  const pids = lookup.read(answer, name);
  if (!Array.isArray(pids)) return { words, unmet: pids };
  if (pids.length > 1)
    return { words, unmet: unmet(t("Several processes match {0}: {1}. Give one PID.", name, pids.join(", "))) };
  return { words: pids, unmet: pids[0] === "1" ? unmet(t("Stopping PID 1 would stop the whole board.")) : undefined };
}
