import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { promisify } from "node:util";
import type { Client, ClientChannel, PseudoTtyOptions } from "ssh2";
import { boardsayError, messageOf } from "../../errors/error";
import { t } from "../../locale";
import type { PipeLink, Pipes, RemoteFiles } from "../pipes";
import { forwardPort } from "./forward";
import { openFiles } from "./sftp";
import type { LoginOptions } from "../kind";
import { logIn, PING_MS } from "./handshake";
import { routeTo, type Hop } from "./route";
import type { SshSettings } from "./settings";
import type { LinkEnvironment } from "../environment";

/** A live server answers a ping every second. */
const SILENT_PINGS = 8;
/** OpenSSH answers none while PAM opens the session, which can start a whole user manager. */
const SILENT_PINGS_AT_FIRST = 90;
const CHANNEL_TRIES = 5;

/**
 * Dropbear starts a command in its own process group, where a step's `kill 0` would end the connection; OpenSSH has
 * already made a new one. The line means the same to a csh or fish login shell. Steps then come through stdin, because
 * Dropbear drops the connection on a command of over 9,000 bytes.
 */
const START_SHELL = `exec sh -c 'kill -0 -$$ 2>/dev/null || { command -v setsid >/dev/null && exec setsid sh; }; exec sh'`;

/** Connects through any jump hosts. */
export async function openSshLink(
  settings: SshSettings,
  environment: LinkEnvironment,
  options: LoginOptions,
  signal: AbortSignal,
): Promise<PipeLink> {
  const hops: { client: Client; stream: Duplex }[] = [];
  let markClosed!: (cause: string) => void;
  const closed = new Promise<string>((resolve) => (markClosed = resolve));
  const drop = (cause: string): void => {
    markClosed(cause);
    for (const { client, stream } of hops.splice(0).reverse()) {
      client.end();
      // A dead server never answers the goodbye, and the open socket would keep this process alive.
      stream.destroy();
    }
  };

  let name = "";
  let patience = SILENT_PINGS_AT_FIRST;
  try {
    for (const hop of routeTo(settings, environment)) {
      const jump = hops.at(-1)?.client;
      const reach = (): Promise<Duplex> => (jump ? forward(jump, hop) : dial(hop));
      const { client, stream } = await logIn(hop, reach, environment, options, signal);
      name = `${hop.user}@${hop.address}`;
      hops.push({ client, stream });
      client.on("error", (error) => drop(t("The link to {0} failed: {1}.", hop.address, error.message)));
      const hungUp = (): void => drop(t("{0} closed the connection.", hop.address));
      client.on("end", hungUp).on("close", hungUp);
      const watch = onSilence(
        stream,
        () => patience,
        () => drop(t("{0} stopped answering.", hop.address)),
      );
      void closed.then(() => clearInterval(watch));
    }
  } catch (error) {
    drop(messageOf(error));
    throw error;
  }

  const board = hops.at(-1)?.client;
  let files: Promise<RemoteFiles | undefined> | undefined;
  return {
    account: { name, password: options.remembered.get(`ssh:${name}`) },
    closed,
    close: () => Promise.resolve(drop(t("Disconnected."))),
    files: async () => board && (files ??= openFiles(board)),
    forward: (port) => forwardPort(board!, port),
    async terminal() {
      const stream = await promisify<PseudoTtyOptions, ClientChannel>(board!.shell.bind(board))({
        term: "xterm-256color",
      });
      return { stream, resize: (columns, rows) => stream.setWindow(rows, columns, 0, 0) };
    },
    async startShell() {
      if (!board) throw new Error(await closed);
      return startShell(board).finally(() => (patience = SILENT_PINGS));
    },
  };
}

function dial({ host, port }: Hop): Promise<Duplex> {
  // With Nagle's algorithm, each small request waits for a delayed acknowledgement.
  return Promise.resolve(connect({ host, port, noDelay: true }));
}

async function forward(jump: Client, { host, port, address }: Hop): Promise<Duplex> {
  try {
    return await promisify(jump.forwardOut.bind(jump))("127.0.0.1", 0, host, port).then((stream) => stream as Duplex);
  } catch (error) {
    throw boardsayError("ssh.jump-failed", address, messageOf(error));
  }
}

/** Counts ticks, not time, so that a stall of this computer is not blamed on the board. */
function onSilence(stream: Duplex, patience: () => number, giveUp: () => void): NodeJS.Timeout {
  let silent = 0;
  stream.on("data", () => (silent = 0));
  return setInterval(() => ++silent > patience() && giveUp(), PING_MS);
}

/** Dropbear closes a channel that has no command yet whenever one of its other children exits, so it gets more tries. */
async function startShell(client: Client): Promise<Pipes> {
  for (let tries = 1; ; tries++) {
    try {
      const channel = await promisify<string, ClientChannel>(client.exec.bind(client))(START_SHELL);
      return { stdin: channel, stdout: channel, stderr: channel.stderr, close: () => void channel.destroy() };
    } catch (error) {
      if (tries === CHANNEL_TRIES) throw error;
    }
  }
}
