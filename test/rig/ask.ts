import { expect } from "vitest";
import { confirmWith } from "../../agent-core/request/attempt";
import type { MachineOptions, RequestMachine } from "../../agent-core/request/machine";
import type { Request } from "../../agent-core/request/request";
import type { Session } from "../../agent-core/request/session";

type Asked = string | Request | { request: string; board?: string; steps?: { rule: string; args: object }[] };

/** A request from its text, or from its text and the rules to call. */
export function requestOf(asked: Asked): Request {
  if (typeof asked === "string") return { kind: "text", text: asked };
  if ("kind" in asked) return asked;
  const { request: text, board, steps: calls } = asked;
  return calls ? { kind: "rules", text, board, calls } : { kind: "text", text, board };
}

async function shownBy(machine: RequestMachine) {
  const state = await machine.atRest;
  if (state.kind === "failed") throw state.error;
  return { machine, ...state.proposal! };
}

/** Makes a request, and gives its proposal once the machine waits for an answer. */
export function prepare(session: Session, asked: Asked, options?: MachineOptions) {
  return shownBy(session.open(requestOf(asked), options));
}

/** Approves that very proposal. `again` is the one that is shown in its place, if it no longer held. */
export async function approve({ machine, id: proposal }: Awaited<ReturnType<typeof prepare>>) {
  await machine.answer({ kind: "shown", proposal });
  const { kind } = await machine.answer({ kind: "approve", proposal });
  const now = await shownBy(machine);
  return { results: machine.results, again: kind === "asking" || kind === "awaiting" ? now : undefined };
}

/** Makes a request and confirms it. Gives each step's result, flat and as text. */
export async function askAll(session: Session, asked: Asked, options?: MachineOptions) {
  const { machine } = await prepare(session, asked, options);
  await confirmWith(machine, async () => true);
  const { status, steps } = await shownBy(machine);
  expect(status, steps.find(({ refusal }) => refusal)?.refusal?.message).toBe("ready");
  return machine.results.map(({ outcome: { output, ...ending }, ...step }) => ({
    ...step,
    ...ending,
    ...output,
    stdout: output.stdout.toString(),
    stderr: output.stderr.toString(),
  }));
}

export async function ask(session: Session, asked: Asked, options?: MachineOptions) {
  return (await askAll(session, asked, options)).at(-1)!;
}
