import { expect } from "vitest";
import { run } from "./bench";

/** Runs a rule that streams, does `cause` until the text has come, and stops it. Resolves to all that it printed. */
export async function followUntil(id: string, args: object, text: string, cause: () => Promise<unknown>) {
  const stop = new AbortController();
  let seen = "";
  let hasEnded = false;
  const sink = { stdout: (chunk: Buffer) => void (seen += chunk.toString()) };
  const running = run(id, args, { options: { signal: stop.signal, sink } }).finally(() => (hasEnded = true));
  try {
    await expect
      .poll(async () => hasEnded || seen.includes(text) || void (await cause()), { timeout: 60_000, interval: 500 })
      .toBe(true);
  } finally {
    stop.abort();
  }
  return { ...(await running), seen };
}
