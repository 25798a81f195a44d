import type { Entry } from "../journal/entry";
import { wentWell } from "../model/outcome-text";
import type { RuleCall } from "../model/rule-call";

const LONGEST = 6;
const LEAST_TIMES = 3;
/** After a longer pause, the next step is other work. */
const PAUSE_MS = 10 * 60_000;

export function stepKey({ rule, args, board }: RuleCall): string {
  return JSON.stringify([rule, Object.entries(args).sort(), board]);
}

export function stepText({ rule, args }: RuleCall): string {
  return [rule, ...Object.values(args)].join(" ");
}

/** Runs of steps that a person keeps making one after another, with at least one change among them. */
export function repeatedRuns(newestFirst: Entry[]): { steps: RuleCall[]; times: number[] }[] {
  const done = newestFirst.toReversed().flatMap(({ steps, at, by }) =>
    steps.flatMap((step) => {
      if (by || !step.outcome) return [];
      const fits = !step.routine && !step.group && wentWell(step.outcome, step.reboots === true);
      return { step, at, fits, key: stepKey(step) };
    }),
  );
  const runs = new Map<string, { length: number; starts: number[] }>();
  for (const start of done.keys()) {
    const run: typeof done = [];
    for (const next of done.slice(start, start + LONGEST)) {
      if (!next.fits || run.some(({ key }) => key === next.key) || next.at - (run.at(-1) ?? next).at > PAUSE_MS) break;
      if (run.push(next) < 2 || run.every(({ step }) => step.risk === "read")) continue;
      const name = run.map(({ key }) => key).join();
      if (!runs.has(name)) runs.set(name, { length: run.length, starts: [] });
      runs.get(name)!.starts.push(start);
    }
  }
  // The run that saves most goes first, and its steps then count for no other, such as the same loop from elsewhere.
  const taken = new Set<number>();
  const bySaving = [...runs.values()].sort((a, b) => b.length * b.starts.length - a.length * a.starts.length);
  return bySaving.flatMap(({ length, starts }) => {
    const places = (start: number): number[] => Array.from({ length }, (_, offset) => start + offset);
    const free = starts.filter((start) => !places(start).some((at) => taken.has(at)));
    if (free.length < LEAST_TIMES) return [];
    for (const at of free.flatMap(places)) taken.add(at);
    const steps = places(free[0]!)
      .map((at) => done[at]!.step)
      .map(({ rule, args, board }) => ({ rule, args, board }));
    return { steps, times: free.map((start) => done[start]!.at).reverse() };
  });
}
