import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { inspecting } from "../project/computer";
import { readsBoard } from "../rules/reads";
import type { Checked } from "../safety/checked";
import { isFollowed, shellNameOf } from "../shells/prompt/dialects";
import type { Connections } from "./connections";
import { checkStep, type Draft, type DraftStep } from "./draft";
import { takeInventory } from "./help";
import { statusOf } from "./questions";
import { readRequest } from "./reading";
import { comesAfterRestart } from "./understand";

/** How long the card of a group waits for its slowest board. A later one is checked when its turn comes. */
const GROUP_PATIENCE_MS = 3000;
const MOST_PROBED_AT_ONCE = 32;
const NAMES_FRESH_MS = 30_000;

function needsBoard({ rule, step }: DraftStep): boolean {
  return !rule.task && !rule.power && !rule.wait?.seconds && readsBoard(rule, step.args);
}

/** Whether the board has told something for which the request has to be read again. */
export async function learnsMore(draft: Draft, connections: Connections, signal: AbortSignal): Promise<boolean> {
  const { entry, plan, unread, steps } = draft;
  if (await isInOtherShell(draft, connections, signal)) return true;
  if (entry && plan?.reading === "help") await takeInventory(draft.project, entry, connections);
  // A word that meant nothing may be the name of one of this board's services.
  const isInDoubt =
    plan?.reading === "no-match" || unread.length > 0 || steps.some(({ checked }) => checked.kind === "incomplete");
  if (!entry || !plan || !isInDoubt || entry.target.local) return false;
  const before = connections.namesOn(entry);
  await connections.learnNames(entry, NAMES_FRESH_MS);
  return connections.namesOn(entry) !== before;
}

/** A console may be in U-Boot or in Linux, and only connecting tells which rules apply. */
async function isInOtherShell(draft: Draft, connections: Connections, signal: AbortSignal): Promise<boolean> {
  const { entry, project, plan, steps, subject } = draft;
  if (!entry?.target.onConsole || !isFollowed(shellNameOf(entry.target.shell))) return false;
  if (steps[0] && (steps[0].step.group !== undefined || !steps[0].entry || !needsBoard(steps[0]))) return false;
  const assumed = connections.shellOf(entry);
  const other = assumed === "posix" ? "uboot" : "posix";
  const meansSomethingThere = plan
    ? plan.reading === "no-match" && readRequest(project, other, subject.text).steps.length > 0
    : steps.some(({ rule }) => rule.shell === other);
  if (!meansSomethingThere && ["refused", "no-match"].includes(statusOf(draft))) return false;
  return (await connections.connect(entry, signal)) !== assumed;
}

/** Checks a step again, with all that its board has to say. */
export async function probeStep(
  step: DraftStep,
  draft: Pick<Draft, "project" | "now">,
  connections: Connections,
  signal: AbortSignal,
): Promise<Checked> {
  const entry = step.entry!;
  // A new connection may be to a board that was reflashed, so what is known counts only once it stands.
  if (needsBoard(step)) await connections.connect(entry, signal);
  const answers = new Map(connections.known(entry));
  for (;;) {
    const checked = await inspecting(draft.project, () => checkStep(step, draft, connections.shellOf(entry), answers));
    if (checked.kind !== "provisional") return checked;
    answers.set(checked.probe.command.text, await connections.ask(entry, checked.probe, signal));
  }
}

/** The draft with its boards' answers. It asks no more once a step stands in the way. */
export async function probeDraft(draft: Draft, connections: Connections, signal: AbortSignal): Promise<Draft> {
  const steps = [...draft.steps];
  const isReady = (): boolean => statusOf({ ...draft, steps }) === "ready";
  const probe = async (at: number): Promise<void> =>
    void (steps[at] = { ...steps[at]!, checked: await probeStep(steps[at]!, draft, connections, signal) });
  const now = [...steps.keys()].filter((at) => !comesAfterRestart(steps[at]!, steps.slice(0, at)));
  for (const at of now) if (steps[at]!.step.group === undefined && isReady()) await probe(at);

  const unsure = now.filter((at) => steps[at]!.step.group !== undefined && steps[at]!.checked.kind === "provisional");
  if (isReady() && unsure.length > 0) {
    const limit = pLimit(MOST_PROBED_AT_ONCE);
    // A board that fails here is tried again, and reported, when the plan runs.
    const all = Promise.allSettled(unsure.map((at) => limit(probe, at)));
    await Promise.race([all, sleep(GROUP_PATIENCE_MS, undefined, { signal, ref: false })]).finally(limit.clearQueue);
  }
  return { ...draft, steps: [...steps] };
}
