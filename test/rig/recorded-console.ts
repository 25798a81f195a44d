import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import type { Link } from "../../agent-core/links/link";

/** What was typed, and what the firmware said before the next key. Both are bytes, as Latin-1. */
type Exchange = [typed: string, said: string];

/**
 * Plays back test/fixtures/consoles/NAME.jsonl, and fails at the first key that the firmware was not sent then.
 * With RECORD_PORT set, it talks to the firmware on that port of this computer, and writes the file anew.
 */
export async function recordedConsole(name: string): Promise<Link> {
  const file = `test/fixtures/consoles/${name}.jsonl`;
  const listeners = new Set<(bytes: Buffer) => void>();
  const say = (bytes: Buffer) => [...listeners].forEach((listener) => listener(bytes));
  const port = Number(process.env.RECORD_PORT);
  return {
    ...{ address: name, bytesPerSecond: 11_520, carriesBinary: true, enter: "\r", closed: new Promise(() => {}) },
    listen: (listener) => (listeners.add(listener), () => void listeners.delete(listener)),
    ...(port ? await record(file, port, say) : replay(file, say)),
  };
}

function replay(file: string, say: (bytes: Buffer) => void): Pick<Link, "write" | "close"> {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const exchanges = lines.map((line) => JSON.parse(line) as Exchange);
  let typed = "";
  return {
    async write(bytes) {
      typed += bytes.toString("latin1");
      await Promise.resolve();
      while (exchanges[0] && typed.startsWith(exchanges[0][0])) {
        const [keys, said] = exchanges.shift()!;
        typed = typed.slice(keys.length);
        say(Buffer.from(said, "latin1"));
      }
      const due = exchanges[0]?.[0] ?? "";
      if (!due.startsWith(typed))
        throw new Error(`${file}:${lines.length - exchanges.length + 1} has no answer to ${JSON.stringify(typed)}`);
    },
    close: async () => {},
  };
}

async function record(file: string, port: number, say: (bytes: Buffer) => void) {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true });
  const exchanges: Exchange[] = [["", ""]];
  // What the firmware says at its start is left out, as for somebody who plugs in later.
  await once(socket.resume(), "data");
  while (await Promise.race([once(socket, "data"), new Promise((quiet) => setTimeout(quiet, 3000))]));
  socket.on("data", (bytes: Buffer) => {
    exchanges.at(-1)![1] += bytes.toString("latin1");
    say(bytes);
  });
  return {
    async write(bytes: Buffer) {
      if (exchanges.at(-1)![1] !== "") exchanges.push(["", ""]);
      exchanges.at(-1)![0] += bytes.toString("latin1");
      socket.write(bytes);
    },
    async close() {
      socket.destroy();
      writeFileSync(file, exchanges.map((one) => `${JSON.stringify(one)}\n`).join(""));
    },
  };
}
