import { expect } from "vitest";
import type { Wish } from "../../agent-core/request/proposal";
import type { RunOptions } from "../../agent-core/request/run";
import type { Session } from "../../agent-core/request/session";

/** Makes a request and confirms it. Gives each step's result, flat and as text. */
export async function askAll(session: Session, wish: Wish | string, options?: RunOptions) {
  const proposal = await session.prepare(wish);
  expect(proposal.status, proposal.steps.find(({ refusal }) => refusal)?.refusal?.message).toBe("ready");
  const { results } = await session.run(proposal.id, options);
  return results.map(({ outcome: { output, ...ending }, ...step }) => ({
    ...step,
    ...ending,
    ...output,
    stdout: output.stdout.toString(),
    stderr: output.stderr.toString(),
  }));
}

export async function ask(session: Session, wish: Wish | string, options?: RunOptions) {
  return (await askAll(session, wish, options)).at(-1)!;
}
