import { userInfo } from "node:os";
import { join, resolve } from "node:path";
import { boardsayError } from "../../errors/error";
import { expandHome, homeOf, sshOptionsFor } from "./config";
import type { SshSettings } from "./settings";
import type { LinkEnvironment } from "../environment";

/** One SSH server on the way to a board, with all that the settings and ~/.ssh/config say of it. */
export interface Hop {
  host: string;
  port: number;
  user: string;
  /** Host and port as a person writes them. */
  address: string;
  /** The name of its key in a known_hosts file. */
  keyName: string;
  knownHostsFiles: string[];
  /** The key named in the board's settings, which must be usable. */
  identityFile?: string;
  /** Keys named in ~/.ssh/config. */
  configuredKeys: string[];
  /** Keys tried only because they are there. */
  defaultKeys: string[];
  /** Each is asked for its keys, in this order. */
  agents: string[];
  passwordEnv?: string;
  oldAlgorithms?: boolean;
}

type Destination = Omit<SshSettings, "link">;

const MAX_HOPS = 8;
/** The service of Windows' own OpenSSH, and PuTTY's agent, which ssh2 knows by this name. */
const WINDOWS_AGENTS = ["\\\\.\\pipe\\openssh-ssh-agent", "pageant"];

/** The jump hosts in order, then the board. */
export function routeTo(settings: SshSettings, environment: LinkEnvironment): Hop[] {
  const typed = parseDestination(settings.host);
  const board = { ...settings, host: typed.host, user: settings.user ?? typed.user, port: settings.port ?? typed.port };
  const route: Hop[] = [];
  let jumps: string[] = [];
  for (let next: Destination | undefined = board; next;) {
    if (route.length === MAX_HOPS) {
      throw boardsayError("ssh.jump-loop", board.host);
    }
    const { hop, proxyJump, proxyCommand } = describe(next, route.length === 0, environment);
    route.unshift(hop);
    // As with OpenSSH, only the first host of a list is reached through a proxy of its own.
    if (jumps.length === 0 && proxyCommand) {
      throw boardsayError("ssh.proxy-command", next.host);
    }
    if (jumps.length === 0) jumps = proxyJump?.split(",") ?? [];
    const jump = jumps.pop();
    next = jump === undefined ? undefined : parseDestination(jump);
  }
  return route;
}

/** `[ssh://][user@]host[:port]`. `URL` would reject the `%interface` of a link-local address. */
function parseDestination(text: string): Destination {
  const [, user, rest = ""] = /^(?:ssh:\/\/)?(?:(.+)@)?(.*)$/s.exec(text.normalize("NFKC").trim()) ?? [];
  const [, host = rest, port] = /^\[(.+)\](?::(\d+))?$/.exec(rest) ?? /^([^:]+):(\d+)$/.exec(rest) ?? [];
  return { host, user, port: port === undefined ? undefined : Number(port) };
}

function describe(
  destination: Destination,
  isBoard: boolean,
  { env, workspace }: LinkEnvironment,
): { hop: Hop; proxyJump?: string; proxyCommand?: string } {
  const home = homeOf(env);
  const options = sshOptionsFor(destination.host, destination.user, home);
  const first = (name: string): string | undefined => options.get(name)?.[0];
  const unlessNone = (value?: string): string | undefined => (value?.toLowerCase() === "none" ? undefined : value);
  const expand = (text: string, tokens: Record<string, string | number>): string =>
    text.replace(/%(.)/g, (whole, letter: string) => String({ ...tokens, "%": "%" }[letter] ?? whole));

  const configuredHost = first("hostname");
  const host = configuredHost ? expand(configuredHost, { h: destination.host }) : destination.host;
  const port = destination.port ?? Number(first("port") ?? 22);
  if (!(Number.isInteger(port) && port >= 1 && port <= 65535)) {
    throw boardsayError("ssh.bad-port", destination.host);
  }
  const user = destination.user ?? first("user") ?? (isBoard ? "root" : userInfo().username);
  const path = (text: string): string =>
    resolve(home, expandHome(expand(text, { d: home, h: host, n: destination.host, p: port, r: user }), home));
  const inSshFolder = (...names: string[]): string[] => names.map((name) => join(home, ".ssh", name));

  const configuredKeys = (options.get("identityfile") ?? []).filter(unlessNone).map(path);
  const namesKey = destination.identityFile !== undefined || options.has("identityfile");
  const usualAgents = [env.SSH_AUTH_SOCK, ...(process.platform === "win32" ? WINDOWS_AGENTS : [])];
  const agent = first("identityagent") ?? "SSH_AUTH_SOCK";
  const agents = /^\$?SSH_AUTH_SOCK$/.test(agent) ? usualAgents : [unlessNone(expandHome(agent, home))];
  const hop: Hop = {
    host,
    port,
    user,
    address: `${host.includes(":") ? `[${host}]` : host}:${port}`,
    keyName: (first("hostkeyalias") ?? (port === 22 ? host : `[${host}]:${port}`)).toLowerCase(),
    knownHostsFiles: options.get("userknownhostsfile")?.filter(unlessNone).map(path) ?? inSshFolder("known_hosts"),
    identityFile: destination.identityFile && resolve(workspace, expandHome(destination.identityFile, home)),
    configuredKeys,
    defaultKeys: namesKey ? [] : inSshFolder("id_ed25519", "id_ecdsa", "id_rsa"),
    agents: [...new Set(agents.flatMap((one) => one || []))],
    passwordEnv: destination.passwordEnv,
    oldAlgorithms: destination.oldAlgorithms,
  };
  return { hop, proxyJump: unlessNone(first("proxyjump")), proxyCommand: unlessNone(first("proxycommand")) };
}
