import type { Board } from "../board/board";
import type { BoardEntry } from "../project/boards";
import { argumentGate } from "../safety/argument-gate";
import { isDenied } from "../safety/denied";
import { absolute, allowedFolders, pathGate } from "../safety/path-gate";
import { linksProbe, readLinks, type Probe } from "../safety/probes";
import { folderProbe, sourceProbe } from "../safety/value-probes";
import type { Connections } from "./connections";
import type { Draft } from "./draft";

const MOST = 50;
const FRESH_MS = 5000;

export interface Completion {
  /** Each item stands for the text from here to the end. */
  start: number;
  items: string[];
}

type Ask = (probe: Probe) => Promise<string>;

/** One look at the board serves all the keystrokes of a word. */
const recent = new WeakMap<Board, Map<string, { at: number; answer: Promise<string> }>>();

export async function completeArgument(
  text: string,
  { steps, entry: usual, plan, project }: Draft,
  connections: Connections,
): Promise<Completion | undefined> {
  const step = steps.at(-1);
  const entry = step?.entry ?? usual;
  const board = entry && connections.board(entry);
  // One path that is refused may be half typed. A bad argument, or one of several steps, is not put right by completing.
  const hopeless = steps.some(
    ({ checked }) => checked.kind === "refused" && (checked.refusal.gate === "argument" || steps.length > 1),
  );
  if (!board || board.shellName !== "posix" || hopeless) return undefined;
  const looks = new Map([...(recent.get(board) ?? [])].filter(([, { at }]) => Date.now() - at < FRESH_MS));
  recent.set(board, looks);
  const ask: Ask = async (probe) => {
    const { text } = probe.command;
    // Typing never opens a link, and never queues behind a command.
    if (!looks.has(text) && board.state !== "connected") return "";
    if (!looks.has(text)) looks.set(text, { at: Date.now(), answer: connections.look(entry, probe) });
    return looks.get(text)!.answer;
  };

  const path = /(?<![\w./-])\/[^\s"'“”]*$/.exec(text);
  if (path) return offer(path.index, path[0], await pathsUnder(path[0].replace(/[^/]*$/, ""), entry, ask));
  const typed = /[\w.:@-]*$/.exec(text.slice(-100))![0];
  // Half of a name may not yet look like one, so the runners-up count too.
  const runnersUp = typed === "" ? [] : (plan?.trace.clauses.at(-1)?.scores ?? []).slice(0, 3);
  const rules = step ? [step.rule] : runnersUp.flatMap(({ rule }) => project.rules.get(rule) ?? []);
  const [source] = rules
    .flatMap(({ args }) => Object.entries(args))
    .flatMap(([name, argument]) => {
      const isOpen = step?.step.args[name] === undefined || step.step.args[name] === typed;
      return isOpen && "source" in argument && argument.source ? [argument.source] : [];
    });
  return source && offer(text.length - typed.length, typed, (await ask(sourceProbe(source))).split("\n"));
}

async function pathsUnder(typed: string, { target }: BoardEntry, ask: Ask): Promise<string[]> {
  const homes = target.likelyHomes;
  const use = { argument: "path", path: absolute(typed, homes[0]), access: "read" as const };
  const folders = allowedFolders(target.fences, "read", homes).flat();
  if (pathGate(use, target, homes)) return folders.map((folder) => folder.replace(/\/?$/, "/"));
  const paths = [use.path, ...folders];
  if (pathGate(use, target, homes, readLinks(paths, await ask(linksProbe(paths, false))))) return [];
  const names = (await ask(folderProbe(use.path))).split("\n").filter(Boolean);
  return names.map((name) => typed + name).filter((path) => !isDenied(absolute(path, "/"), "read"));
}

function offer(start: number, typed: string, values: string[]): Completion | undefined {
  const fits = (value: string): boolean =>
    value !== "" &&
    value !== typed &&
    value.toLowerCase().startsWith(typed.toLowerCase()) &&
    typeof argumentGate("", { type: "text" }, value) === "string";
  const items = [...new Set(values)].filter(fits).sort().slice(0, MOST);
  return items.length > 0 ? { start, items: items.map((item) => (/\s/.test(item) ? `"${item}"` : item)) } : undefined;
}
