import type { Readable } from "node:stream";
import type { Adb } from "@yume-chan/adb";
import { t } from "../../locale";
import type { Pipes } from "../pipes";
import { readableOf, writableOf } from "./streams";

/** A session of its own keeps a step's `kill 0` from the `cat`s, and the hang-up at the end from its daemons. */
const SH = `sh -c 'command -v setsid >/dev/null&&exec setsid sh;exec sh'`;

/** adbd gives a socket or a pty. Programs expect pipes, and a daemon can be kept from SIGPIPE only on those. */
const onPipes = (stdout: string, stderr: string): string => `{ { ${SH} 2>&1 >&3 3>&-|${stderr};} 3>&1|${stdout};}`;

/** A pty cannot be half closed, so the input comes as formats for printf, and an empty line ends it. */
const UNESCAPE = `while IFS= read -r l&&[ -n "$l" ];do printf "$l";done`;
const BYTES_PER_LINE = 240;
const ESCAPED = {
  end: Buffer.from("\n"),
  encode(bytes: Buffer): Buffer {
    const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
    let lines = "";
    for (let at = 0; at < bytes.length; at += BYTES_PER_LINE)
      lines += `${bytes.toString("latin1", at, at + BYTES_PER_LINE).replace(/[^ -~]|[\\%-]/g, octal)}\n`;
    return Buffer.from(lines);
  },
};

/** Starts an `sh` with separate, clean streams, with the shell v2 protocol or without. */
export async function startShell(adb: Adb, ending: AbortSignal): Promise<Pipes> {
  const { shellProtocol } = adb.subprocess;
  if (!shellProtocol) return startOnPtys(adb, ending);
  const process = await shellProtocol.spawn([onPipes("cat", "cat >&2")]);
  process.exited.catch(() => undefined);
  const [stdout, stderr] = [readableOf(process.stdout, ending), readableOf(process.stderr, ending)];
  return { stdin: writableOf(process.stdin), stdout, stderr, close: closer([stdout, stderr], () => process.kill()) };
}

/** An old adbd has only `shell:`, which is one pty. A second one is opened to carry stderr. */
async function startOnPtys(adb: Adb, ending: AbortSignal): Promise<Pipes> {
  const errors = await openPty(adb, ending, "read x");
  try {
    const stderr = `{ cat >/proc/${errors.pid}/fd/1;kill ${errors.pid};}`;
    const main = await openPty(adb, ending, `${UNESCAPE}|${onPipes("{ cat;kill $$;}", stderr)}`);
    const close = (): void => void (main.close(), errors.close());
    return { stdin: writableOf(main.input, ESCAPED), stdout: main.output, stderr: errors.output, close };
  } catch (error) {
    errors.close();
    throw error;
  }
}

interface Pty {
  pid: string;
  input: Parameters<typeof writableOf>[0];
  output: Readable;
  close: () => void;
}

/** Resolves once the pty passes bytes unchanged. */
async function openPty(adb: Adb, ending: AbortSignal, command: string): Promise<Pty> {
  const socket = await adb.createSocket(`shell:stty raw -echo||exit;echo raw $$;${command}`);
  const output = readableOf(socket.readable, ending);
  const close = closer([output], () => socket.close());
  let greeting = "";
  for await (const chunk of output.iterator({ destroyOnReturn: false })) {
    greeting = (greeting + String(chunk)).slice(-400);
    const pid = /^raw (\d+)\n/m.exec(greeting)?.[1];
    if (pid) return { pid, input: socket.writable, output, close };
  }
  close();
  throw new Error(greeting.trim() || t("it ended at once"));
}

function closer(streams: Readable[], end: () => unknown): () => void {
  return () => {
    for (const stream of streams) stream.destroy();
    Promise.resolve(end()).catch(() => undefined);
  };
}
