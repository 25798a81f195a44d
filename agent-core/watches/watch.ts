import { createHash } from "node:crypto";
import { messageOf } from "../errors/error";
import { t } from "../locale";
import type { RuleCall } from "../model/rule-call";
import { formerSpellings, pathKey } from "../paths";
import type { BoardEntry } from "../project/boards";
import { membersOf } from "../project/groups";
import type { Project } from "../project/project";
import { entryFor, usualBoard } from "../project/choose-board";
import { checkStep, riskOf } from "../request/draft";
import { ruleFor } from "../request/find-rule";
import { isDiagnosis } from "../rules/reads";
import { isWatchable, type Rule } from "../rules/rule";
import type { Risk } from "../rules/schema";
import { firstReleaseTermsOf } from "./grant-migration";
import { readTermsOf, termsOf } from "./grant-terms";
import type { WatchSettings } from "./schema";
import { EDITOR, notifiersOf, watchesStatedIn, watchSettingsOf } from "./settings";

/** A watch of the settings, on one board. */
export interface Watch {
  /** Names its state and its grant in the user's folder. */
  key: string;
  /** Version 0.1.0 had a key for each spelling of the project's folder. */
  formerKeys: string[];
  settings: WatchSettings;
  layer: "user" | "project";
  board: string;
  check: RuleCall;
  repair: RuleCall | undefined;
  diagnosis?: RuleCall;
  /** All that a grant is bound to, as a digest. */
  terms: string;
  /** The digest that version 0.1.0 would have made of the same. */
  firstReleaseTerms?: () => string;
  /** Why it cannot run as it is written. */
  fault?: string;
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}

const known = new WeakMap<Project, readonly Watch[]>();

/** Worked out once for each state of the files, since every check and every tick of the schedule asks. */
export function watchesOf(project: Project): readonly Watch[] {
  const watches =
    known.get(project) ??
    [...watchSettingsOf(project).values()].flatMap((settings) => {
      const board = settings.board ?? usualBoard(project, undefined) ?? "";
      return (membersOf(project, board) ?? [board]).map((member) => watchOn(project, settings, member));
    });
  known.set(project, watches);
  return watches;
}

function watchOn(project: Project, settings: WatchSettings, board: string): Watch {
  const layer = watchesStatedIn(project, "user").includes(settings) ? "user" : "project";
  const stepOf = ({ rule, args = {}, typed }: Pick<WatchSettings, "rule" | "args" | "typed">): RuleCall => ({
    rule,
    typed,
    args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, String(value)])),
    board,
  });
  const asked = typeof settings.repair === "string" ? { rule: settings.repair } : settings.repair;
  const [check, repair] = [stepOf(settings), asked && stepOf(asked)];
  const diagnosis =
    settings.findings === undefined
      ? undefined
      : stepOf(typeof settings.findings === "string" ? { rule: settings.findings } : settings.findings);
  // Every project sees a watch of the user's own, and they share its state unless the board is the project's.
  const owner = [layer, project.boards.get(board)?.layer].includes("project") ? project.root : "";
  const keyOf = (folder: string | undefined): string => digest([folder, settings.id, board]);
  const key = keyOf(owner && pathKey(owner));
  const formerKeys = (owner ? formerSpellings(owner) : []).map(keyOf).filter((former) => former !== key);
  const watch = { key, formerKeys, settings, layer, board, check, repair, diagnosis, terms: "" } as const;
  try {
    if (board === "") throw new Error(t('Say which board, with "board".'));
    const entry = entryFor(project, board);
    const unknown = settings.notify?.find((name) => name !== EDITOR && !Object.hasOwn(notifiersOf(project), name));
    if (unknown) throw new Error(t('There is no notifier "{0}". Add it to "notifiers".', unknown));
    const checking = grantableRule(project, entry, check, "read");
    const repairing = repair && grantableRule(project, entry, repair, "change");
    const diagnosing = diagnosis && grantableRule(project, entry, diagnosis, "read");
    if (diagnosing && !isDiagnosis(diagnosing))
      throw new Error(t('{0} is not a diagnosis. Give "findings" one, such as diagnose.health.', diagnosing.id));
    const reads = [checking, diagnosing ?? []]
      .flat()
      .filter(isDiagnosis)
      .map((rule) => readTermsOf(rule, project.rules));
    const link = { ...entry.settings, policy: undefined, paths: undefined, fallback: undefined };
    const digestOf = (terms: (rule: Rule, call: RuleCall) => unknown): string => {
      const commands = [terms(checking, check), repair && terms(repairing!, repair)];
      return digest([
        link,
        commands,
        settings.schedule,
        settings.diagnose === true,
        ...(reads.length > 0 ? [reads, diagnosis] : []),
      ]);
    };
    const firstReleaseTerms = (): string => digestOf((rule, call) => firstReleaseTermsOf(rule, call, entry.target));
    return { ...watch, terms: digestOf(termsOf), firstReleaseTerms };
  } catch (error) {
    return { ...watch, fault: messageOf(error) };
  }
}

/** The step's rule, or an error that says why it can have no grant. */
function grantableRule(project: Project, entry: BoardEntry, step: RuleCall, risk: Risk): Rule {
  const rule = ruleFor(project, step.rule);
  const checked = checkStep({ step, rule, entry }, { project, now: 0 }, rule.shell, new Map());
  const fits = isWatchable(rule, risk) || (isDiagnosis(rule) && risk === "read");
  if (!fits || riskOf({ rule, checked }) !== risk) {
    throw new Error(
      risk === "read"
        ? t("{0} cannot be watched. A watch needs a read rule with a command that ends by itself.", rule.id)
        : t("{0} cannot be a repair. That needs a change rule with a command, and never a destructive one.", rule.id),
    );
  }
  if (checked.kind === "refused") throw new Error(checked.refusal.message);
  if (checked.kind === "incomplete")
    throw new Error(t('{0} still needs these in "args": {1}.', rule.id, checked.missing.join(", ")));
  return rule;
}
