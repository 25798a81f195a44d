import type { Plan } from "../language/plan";
import type { NextStep } from "../model/finding";
import type { RuleCall } from "../model/rule-call";
import type { Project } from "../project/project";
import { filled, patternOf } from "../results/matches";
import { placeholdersIn } from "../rules/actions";
import type { Offer } from "../rules/reads-schema";
import { titleOf, type Rule } from "../rules/rule";
import { argumentGate } from "../safety/argument-gate";
import { withinTime } from "../time-limit";
import type { CommandResult } from "./run-command";

const MOST_LINES = 40;
const LONGEST_LINE = 400;
const MOST_CANDIDATES = 3;

type Args = Record<string, string>;

/** The diagnosis that fits an error, or the failure of a rule. One that learns more arguments from it comes first. */
function offerFor(project: Project, output: string, failed?: { rule: string; args: Args }): NextStep | undefined {
  const lines = output
    .split("\n")
    .slice(-MOST_LINES)
    .map((line) => line.trim().slice(0, LONGEST_LINE));
  const fit = (rule: Rule, { error, failed: ids, args = {} }: Offer): { step: NextStep; rank: number }[] => {
    if (ids && !ids.includes(failed?.rule ?? "")) return [];
    const pattern = error === undefined ? undefined : patternOf(error);
    const found = pattern && lines.map((line) => pattern.exec(line)).find(Boolean);
    if (pattern && !found) return [];
    const stated = Object.entries(args).map(([name, value]) => [name, filled(String(value), failed?.args ?? {})]);
    const all = { ...(ids && failed?.args), ...found?.groups, ...(Object.fromEntries(stated) as Args) };
    const usable = Object.entries(all).filter(
      ([name, value]) =>
        value && Object.hasOwn(rule.args, name) && typeof argumentGate(name, rule.args[name]!, value) === "string",
    );
    // A team's own knows its errors best. What a command printed says more than which command it was.
    const rank = (rule.origin.layer === "built-in" ? 0 : 4) + (found ? 1 : 0) + (usable.length > 0 ? 2 : 0);
    return [{ step: { rule: rule.id, title: titleOf(rule), args: Object.fromEntries(usable) }, rank }];
  };
  const fits = withinTime(() =>
    [...project.rules.values()].flatMap((rule) => (rule.diagnose?.offers ?? []).flatMap((one) => fit(rule, one))),
  );
  return fits?.sort((a, b) => b.rank - a.rank)[0]?.step;
}

/** For a step that failed: the backtrace of a program that crashed, or else a diagnosis. */
export function offerAfter(project: Project, call: RuleCall, result: CommandResult): NextStep | undefined {
  const { outcome, look, crash } = result;
  const reader = crash && [...project.rules.values()].findLast(({ backtrace }) => backtrace?.path);
  if (reader) {
    const args = (["path", "folder"] as const).flatMap((field) => {
      const [{ name } = { name: "" }] = placeholdersIn(reader.backtrace![field] ?? "");
      return name && crash[field] ? [[name, crash[field]] as const] : [];
    });
    return { rule: reader.id, title: titleOf(reader), args: Object.fromEntries(args) };
  }
  if (outcome.kind !== "exited" && outcome.kind !== "timeout") return undefined;
  if (project.rules.get(call.rule)?.shell !== "posix" || project.rules.get(call.rule)?.task) return undefined;
  const end = (bytes: Buffer): string => bytes.subarray(-MOST_LINES * LONGEST_LINE).toString();
  // What a command printed as its data, such as a log, is no complaint of its own.
  const complaint = end(outcome.output.stderr) || end(outcome.output.stdout);
  return offerFor(project, `${complaint}\n${look?.message ?? ""}`, call);
}

/** An error that was pasted asks for nothing, so its diagnosis is only the first of the candidates. */
export function withOffer(plan: Plan, text: string, project: Project): Plan {
  const offer = plan.reading === "no-match" && offerFor(project, text);
  if (!offer) return plan;
  const { rule, args } = offer;
  const others = plan.candidates.filter((one) => one.rule !== rule);
  const score = plan.candidates.find((one) => one.rule === rule)?.score ?? 0;
  return {
    ...plan,
    candidates: [{ rule, score, steps: [{ rule, args, board: plan.board }] }, ...others].slice(0, MOST_CANDIDATES),
  };
}
