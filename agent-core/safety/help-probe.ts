import { dialectOf } from "../shells/prompt/dialects";
import { clear } from "./cleared";
import type { Probe } from "./probes";

/** What makes a firmware's shell list a command such as "list_thread", or a subcommand such as "kernel threads". */
export function helpProbe(shell: string, command: string): Probe | undefined {
  const menu = command.split(" ").slice(0, -1).join(" ");
  // Any other command might do something when run without its subcommand.
  if (shell === "micropython" || (menu !== "" && !dialectOf(shell, undefined).menus?.includes(menu))) return undefined;
  return { command: clear({ text: menu || "help", shell, timeoutMs: 30_000 }), lasting: true, anyStatus: true };
}

/** Help has a command to a line, before its description, or else commands in columns. */
export function helpLists(help: string, command: string): boolean {
  const name = command.split(" ").at(-1)!;
  return help.split("\n").some((line) => {
    const described = /^\s*([\w.-]+?)\s*(:|- )/.exec(line)?.[1];
    return described === undefined
      ? line.startsWith(`${name} `) ||
          line
            .trim()
            .split(/\s{2,}/)
            .includes(name)
      : described === name;
  });
}
