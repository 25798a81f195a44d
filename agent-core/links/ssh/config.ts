import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { glob, parse, type Directive, type Line, type Match, type Section } from "ssh-config";
import { boardsayError, messageOf } from "../../errors/error";

/** The values of each option that applies to a host, by lower-case name, in the order of the files. */
export type SshOptions = Map<string, string[]>;

/** OpenSSH's own limit, which also ends a file that includes itself. */
const INCLUDE_DEPTH = 16;

export function homeOf(env: NodeJS.ProcessEnv): string {
  // Windows' OpenSSH pays no heed to HOME, which some CAD tools set to a folder of their own.
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}

export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => home);
}

/** The aliases in ~/.ssh/config and the files that it includes. Patterns are left out. */
export function listSshHosts(env: NodeJS.ProcessEnv): string[] {
  const aliases = [...directives(homeOf(env), () => true)].filter((line) => nameOf(line) === "host").flatMap(valuesOf);
  return [...new Set(aliases)].filter((alias) => !/[*?!]/.test(alias));
}

export function sshOptionsFor(alias: string, user: string | undefined, home: string): SshOptions {
  const options: SshOptions = new Map();
  const subject = (criterion: string): string | undefined => {
    if (criterion === "originalhost") return alias;
    if (criterion === "host") return options.get("hostname")?.[0]?.replaceAll("%h", alias) ?? alias;
    if (criterion === "user") return user ?? options.get("user")?.[0];
    return undefined;
  };
  // Other criteria never match: `exec` would run a command with a host name that a cloned project chose.
  const holds = ([criterion, patterns]: [string, Match["criteria"][string]]): boolean => {
    const value = subject(criterion.toLowerCase());
    const list = valuesOf({ value: patterns }).flatMap((pattern) => pattern.split(","));
    return value === undefined ? criterion.toLowerCase() === "all" : glob(list, value);
  };
  const applies = (section: Section | Match): boolean =>
    "criteria" in section ? Object.entries(section.criteria).every(holds) : glob(valuesOf(section), alias);

  for (const line of directives(home, applies)) {
    const name = nameOf(line);
    // The first value wins, except that keys add up. The two ways to name a proxy count as one option.
    if (name.startsWith("proxy") && (options.has("proxyjump") || options.has("proxycommand"))) continue;
    if (name === "identityfile" || !options.has(name)) {
      options.set(name, [...(options.get(name) ?? []), ...valuesOf(line)]);
    }
  }
  return options;
}

/** The library parses a file but follows no `Include`, whose meaning depends on the section that it stands in. */
function* directives(
  home: string,
  applies: (section: Section | Match) => boolean,
  lines: Line[] = readConfig(join(home, ".ssh", "config")),
  depth = 0,
): Generator<Directive> {
  for (const line of lines) {
    if (!("param" in line)) continue;
    if ("config" in line) {
      if (!applies(line)) continue;
      yield line;
      yield* directives(home, applies, line.config, depth);
    } else if (nameOf(line) !== "include") {
      yield line;
    } else if (depth === INCLUDE_DEPTH) {
      throw boardsayError("ssh.config-includes-itself");
    } else {
      const files = valuesOf(line).flatMap((path) => expandGlob(resolve(home, ".ssh", expandHome(path, home))));
      for (const file of files) yield* directives(home, applies, readConfig(file), depth + 1);
    }
  }
}

function readConfig(file: string): Line[] {
  try {
    return parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw boardsayError("ssh.config-unreadable", file, messageOf(error));
  }
}

function expandGlob(path: string): string[] {
  if (!/[*?]/.test(path)) return [path];
  return expandGlob(dirname(path)).flatMap((folder) => {
    try {
      const names = readdirSync(folder).filter((name) => !name.startsWith(".") && glob([basename(path)], name));
      return names.sort().map((name) => join(folder, name));
    } catch {
      // As for OpenSSH, a folder that is not there matches nothing.
      return [];
    }
  });
}

const nameOf = (line: Directive): string => line.param.toLowerCase();

function valuesOf({ value }: Pick<Directive, "value">): string[] {
  return typeof value === "string" ? [value] : value.map(({ val }) => val);
}
