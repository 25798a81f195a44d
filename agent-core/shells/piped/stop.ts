import { setTimeout as sleep } from "node:timers/promises";

/** Runs fixed shell code on the board and resolves to its stdout. */
export type Ask = (text: string) => Promise<string>;

interface Process {
  pid: number;
  parent: number;
  group: number;
  /** Tells a process from a later one with the same id. */
  identity: string;
}

const GRACE_MS = 1000;
const KILL_ROUNDS = 12;
const POLL_MS = 50;

/**
 * Ends a shell and all that it started: SIGTERM, and SIGKILL for what is left after a second. Resolves to whether all
 * were seen to end. `sudo` defines the function that reaches root's processes.
 *
 * A process group alone is not enough. Without `setsid` a step shares Dropbear's, and programs such as `timeout` and
 * `sudo` start their own. So the process tree is followed too.
 */
export async function stopProcesses(shell: number, ask: Ask, sudo: string | undefined): Promise<boolean> {
  const known = new Set<string>();
  const list = async (): Promise<Process[]> => parseProcesses(await ask("cat /proc/[0-9]*/stat"));
  const signal = (name: string, pids: number[]): Promise<string> => {
    const kill = `kill -${name} ${pids.join(" ")} 2>/dev/null`;
    const asRoot = sudo && pids.length > 0 ? `\n${sudo}\nsudo ${kill}` : "";
    // The group goes first: it is signalled at one stroke, so no member can start the next command.
    return ask(`kill -${name} -${shell} 2>/dev/null; ${kill}${asRoot}`);
  };

  const all = await list();
  for (const process of all) if (process.pid === shell) known.add(process.identity);
  const survivors = async (): Promise<number[]> => {
    if (all.length > 0) return family(await list(), shell, known);
    // With no /proc, as on macOS, only the group can be watched.
    return (await ask(`{ kill -0 -${shell} || kill -0 ${shell}; } 2>/dev/null && echo alive`)) ? [shell] : [];
  };

  // Frozen first, a process cannot start a child that the search would miss once its parent is gone.
  await signal("STOP", all.length > 0 ? family(all, shell, known) : [shell]);
  let left = await survivors();
  await signal("TERM", left);
  await signal("CONT", left);

  const killAt = performance.now() + GRACE_MS;
  for (let rounds = 0; (left = await survivors()).length > 0; await sleep(POLL_MS)) {
    if (performance.now() < killAt) continue;
    if (rounds++ === KILL_ROUNDS) return false;
    await signal("KILL", left);
    // A busy board takes a while to run even a process's exit.
    await sleep(rounds * POLL_MS);
  }
  return true;
}

/** The live processes in the text of /proc/PID/stat files. A name may hold spaces and brackets. */
function parseProcesses(text: string): Process[] {
  return [...text.matchAll(/^(\d+) \(.*\) ([^ZX]) (\d+) (\d+) (?:-?\d+ ){16}(\d+)/gm)].map((fields) => ({
    pid: Number(fields[1]),
    parent: Number(fields[3]),
    group: Number(fields[4]),
    identity: `${fields[1]} ${fields[5]}`,
  }));
}

/** The group's members, the known processes and the descendants of both, parents first. Adds them to `known`. */
function family(processes: Process[], group: number, known: Set<string>): number[] {
  const members = new Set(processes.filter((process) => process.group === group || known.has(process.identity)));
  for (const member of members) {
    known.add(member.identity);
    for (const process of processes) if (process.parent === member.pid) members.add(process);
  }
  return [...members].map((member) => member.pid);
}
