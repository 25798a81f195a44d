import { realpathSync } from "node:fs";
import { join } from "node:path";
import { mountOf } from "../files/mounts";
import { addressOf, isConsole } from "../links/kinds";
import { clientArguments } from "../links/labgrid/settings";
import { hasLocalShell } from "../links/local/open";
import { mergeProgramSettings } from "../model/program-settings";
import type { BoardSettings, Paths, Policy, ProjectSettings } from "../model/settings";
import type { Fence, Target } from "../safety/target";
import { shellNameOf } from "../shells/prompt/dialects";

export const LOCAL = "local";
const DEFAULT_FENCE: Fence = { read: ["/"], write: ["/tmp", "/data", "~"] };

export interface BoardEntry {
  settings: BoardSettings;
  target: Target;
  /** The SSH board whose `fallback` this is. */
  consoleOf?: string;
  /** A project.json states `paths` for this very board. */
  hasOwnPaths: boolean;
  /** Whose project.json defines it. */
  layer: "built-in" | "user" | "project";
}

export interface SettingsLayers {
  user: ProjectSettings;
  project: ProjectSettings;
  trusted: boolean;
  root: string | undefined;
  workspace: string;
}

/** The fence that these `paths` give, the most specific first. Stating `paths` allows no writing that it does not list. */
export function fenceOf(...chain: (Paths | undefined)[]): Fence {
  const stated = chain.filter((paths) => paths !== undefined);
  if (!stated[0]) return DEFAULT_FENCE;
  return { read: stated.find((paths) => paths.read)?.read ?? DEFAULT_FENCE.read, write: stated[0].write ?? [] };
}

export function pathsOf(board: BoardSettings | undefined): Paths | undefined {
  return board && "paths" in board ? board.paths : undefined;
}

export function boardNamed(settings: ProjectSettings, name: string): BoardSettings | undefined {
  return settings.boards && Object.hasOwn(settings.boards, name) ? settings.boards[name] : undefined;
}

export function mergeBoards(layers: SettingsLayers): Map<string, BoardEntry> {
  const { user, project, trusted } = layers;
  const all: Record<string, BoardSettings> = { ...user.boards, ...project.boards };
  if (hasLocalShell()) all[LOCAL] ??= { link: "local" };
  const boards = new Map<string, BoardEntry>(
    Object.entries(all).map(([name, stated]) => {
      const layer = boardNamed(project, name) ? "project" : boardNamed(user, name) ? "user" : "built-in";
      const settings = withKeyFrom(layers.root, layer === "project" && !trusted ? asUntrusted(stated) : stated);
      const hasOwnPaths = [settings, ...usersBoardsLike(name, settings, user)].some(pathsOf);
      return [name, { settings, layer, hasOwnPaths, target: targetOf(name, settings, layers) }];
    }),
  );
  for (const entry of boards.values()) pairWithConsole(entry, consoleFor(entry, boards));
  return boards;
}

/** The board's console: itself, or its fallback. */
export function consoleFor(entry: BoardEntry, boards: Map<string, BoardEntry>): BoardEntry | undefined {
  const { settings } = entry;
  const found = "fallback" in settings ? boards.get(settings.fallback ?? "") : entry;
  return found?.target.onConsole ? found : undefined;
}

/** The board's fallback console, or the boards whose console it is. */
export function otherLinksTo(entry: BoardEntry, boards: Map<string, BoardEntry>): BoardEntry[] {
  const console = consoleFor(entry, boards);
  return [...boards.values()].filter((other) => other !== entry && console && consoleFor(other, boards) === console);
}

/** Two links to one board: the stricter policy holds on both, and the paths or the power command of one serve both. */
function pairWithConsole(board: BoardEntry, console: BoardEntry | undefined): void {
  if (!console || console === board) return;
  const both = [board.target.policy, console.target.policy];
  const orDenied = (risk: "change" | "destructive"): "confirm" | "deny" =>
    both.some((policy) => policy[risk] === "deny") ? "deny" : "confirm";
  const read = both.every((policy) => policy.read === "auto") ? "auto" : "confirm";
  board.target.policy = console.target.policy = {
    read,
    change: orDenied("change"),
    destructive: orDenied("destructive"),
  };
  if (board.hasOwnPaths !== console.hasOwnPaths)
    board.target.fences = console.target.fences = (board.hasOwnPaths ? board : console).target.fences;
  const [own, other] = [board, console].map(({ settings }) => ("power" in settings ? settings.power : undefined));
  board.target.power = own ?? other ?? board.target.power ?? console.target.power;
  console.target.power = other ?? own ?? console.target.power ?? board.target.power;
  console.consoleOf = board.target.name;
}

/** An untrusted project could have any variable's value sent to a host of its choosing, or any program run here. */
function asUntrusted(board: BoardSettings): BoardSettings {
  return Object.fromEntries(Object.entries(board).filter(([field]) => !/Env$|^power$/.test(field))) as BoardSettings;
}

/** A key that is named from the project's folder is there in a remote window too. Any other is this computer's. */
function withKeyFrom(root: string | undefined, board: BoardSettings): BoardSettings {
  if (board.link !== "ssh" || !board.identityFile || /^([~/\\]|\w:)/.test(board.identityFile) || !mountOf(root))
    return board;
  return { ...board, identityFile: join(root!, board.identityFile) };
}

/** Renaming a board in the project does not shake off what the user has said of it. The one of that name comes last. */
function usersBoardsLike(name: string, board: BoardSettings, user: ProjectSettings): BoardSettings[] {
  return Object.entries(user.boards ?? {})
    .filter(([other, settings]) => other === name || addressOf(settings) === addressOf(board))
    .sort(([a], [b]) => Number(a === name) - Number(b === name))
    .map(([, settings]) => settings);
}

function targetOf(name: string, board: BoardSettings, { user, project, trusted, workspace }: SettingsLayers): Target {
  const usersBoards = usersBoardsLike(name, board, user);
  const projectsBoard = boardNamed(project, name);
  const usersPolicies = [user.policy, ...usersBoards.map(({ policy }) => policy)];
  const stated = (policies: (Policy | undefined)[]): Policy => Object.assign({}, ...policies) as Policy;
  const cautious = usersBoards.find(({ policy }) => policy?.read === "confirm");
  const users = stated([user.policy, (projectsBoard ? cautious : board)?.policy]);
  const projects = stated([project.policy, projectsBoard?.policy]);
  const orDenied = (risk: "change" | "destructive"): "confirm" | "deny" =>
    usersPolicies.some((policy) => policy?.[risk] === "deny") ? "deny" : (projects[risk] ?? "confirm");
  const read = (trusted || projects.read !== "auto" ? projects.read : undefined) ?? users.read ?? "confirm";
  const common = { name, trusted, policy: { read, change: orDenied("change"), destructive: orDenied("destructive") } };

  if (board.link === "local") {
    const home = realpathSync(workspace);
    const system = (["darwin", "win32"] as const).find((one) => one === process.platform);
    return { ...common, local: true, system, likelyHomes: [home], fences: [{ read: [home, workspace], write: [] }] };
  }
  // All of a MicroPython board's flash is its user's own code.
  const wholeFlash = "shell" in board && shellNameOf(board.shell) === "micropython" ? { write: ["/"] } : undefined;
  const usersPaths = [pathsOf(usersBoards.at(-1)), user.paths, wholeFlash];
  const projectsPaths = [pathsOf(projectsBoard), project.paths];
  const fence = fenceOf(...projectsPaths, ...usersPaths);
  const farm = "place" in board && (trusted || !projectsBoard) ? clientArguments(board).join(" ") : undefined;
  const login = ("user" in board && board.user) || "root";
  return {
    ...common,
    ...mergeProgramSettings([user, ...usersBoards], trusted ? [project, projectsBoard] : []),
    local: false,
    become: board.become,
    power: board.power ?? (farm && `labgrid-client ${farm} power cycle`),
    onConsole: isConsole(board),
    shell: "shell" in board ? board.shell : undefined,
    likelyHomes: login === "root" ? ["/root", "/home/root"] : [`/home/${login}`],
    fences: trusted || !projectsPaths.some(Boolean) ? [fence] : [fence, fenceOf(...usersPaths)],
  };
}
