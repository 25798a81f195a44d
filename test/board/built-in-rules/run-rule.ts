import type { Board, RunOptions } from "../../../agent-core/board/board";
import { runCommand, type CommandParts } from "../../../agent-core/request/run-command";
import { builtInRules } from "../../../agent-core/rules/built-in";
import { check } from "../../../agent-core/safety/check";
import type { Checked } from "../../../agent-core/safety/checked";
import type { Cleared } from "../../../agent-core/safety/cleared";
import type { Probe } from "../../../agent-core/safety/probes";
import type { Target } from "../../../agent-core/safety/target";
import { posix } from "../../rig/scripted-person";

/** The full BusyBox runs its applets whatever PATH holds, so they can't be removed or replaced by a file. */
export interface Pretence {
  /** Programs that the probe does not find. */
  without?: string[];
  /** Shell functions that stand in for applets. */
  functions?: string;
  /** For a rule that runs until it is stopped. */
  options?: RunOptions;
}

export type RuleResult = Awaited<ReturnType<typeof resultOf>>;

/** Every run so far. */
export const runs: { id: string; result: RuleResult }[] = [];

export function targetOf(home: string, more: Partial<Target> = {}): Target {
  return {
    name: "board",
    local: false,
    likelyHomes: [home],
    policy: { read: "confirm", change: "confirm", destructive: "confirm" },
    fences: [{ read: ["/"], write: ["/tmp", "/data"] }],
    trusted: true,
    ...more,
  };
}

/** Takes a built-in rule through the gates and runs it. The board is probed afresh, as tests change what it has. */
export async function runRule(board: Board, target: Target, id: string, args = {}, pretence: Pretence = {}) {
  const rule = builtInRules.find((one) => one.id === id);
  if (!rule) throw new Error(`No built-in rule is named ${id}`);
  const send = (command: Cleared, options?: RunOptions) =>
    board.run(pretence.functions ? posix(`${pretence.functions}\n${command.text}`) : command, options);
  const ask = async ({ command }: Probe) => {
    const { kind, output } = await send(command);
    // An answer that was lost must not pass for an empty one.
    if (kind !== "exited" || !output.exact)
      throw new Error(`A probe of ${id} ended as ${kind}, exact: ${output.exact}`);
    const lines = output.stdout.toString().split("\n");
    return lines.filter((line) => !pretence.without?.includes(line)).join("\n");
  };
  const knowledge = { shell: "posix", answers: new Map<string, string>(), now: Math.floor(Date.now() / 1000) };
  let checked = check(rule, args, target, knowledge);
  while (checked.kind === "provisional") {
    knowledge.answers.set(checked.probe.command.text, await ask(checked.probe));
    checked = check(rule, args, target, knowledge);
  }
  if (checked.kind !== "cleared") throw new Error(`${id} was not cleared: ${JSON.stringify(checked)}`);
  const result = await resultOf(checked, { run: () => send(checked.command as Cleared, pretence.options), ask });
  runs.push({ id, result });
  return result;
}

async function resultOf(checked: Extract<Checked, { kind: "cleared" }>, parts: CommandParts) {
  const { outcome, ...reading } = await runCommand(checked, parts);
  const status = outcome.kind === "exited" ? outcome.exitCode : outcome.kind;
  return {
    ...reading,
    status,
    /** What the card shows, unless nothing was sent. */
    command: checked.unmet ? undefined : checked.text,
    stdout: outcome.output.stdout.toString(),
    stderr: outcome.output.stderr.toString(),
    /** The plain message of a board that lacks something. */
    lacks: status === 0 ? undefined : (checked.unmet?.message ?? (status === 127 ? reading.summary : undefined)),
  };
}
