import type { JSONPath } from "jsonc-parser";
import { basename } from "node:path";
import { sentenceKey } from "../language/words/fold";
import { limits } from "../limits";
import { t } from "../locale";
import { RULES_SUFFIX } from "./folders";
import type { JsonFile } from "./json-file";
import { suggester } from "./likely";
import type { Problem } from "./problem";
import { ACTIONS, actionsOf, COMMAND_FIELDS } from "../rules/actions";
import { commandFindings } from "./command-findings";
import { isSwitchedOff } from "../rules/former-packs";
import { highestRisk, toRule, type Layer, type Origin, type Rule } from "../rules/rule";
import { isAmendment, textOf, tooManyRules, type Entry, type Example, type LoadedPack } from "./rule-file";
import { type Amendment, type RuleDefinition } from "../rules/schema";
import { ruleWords } from "../rules/word-schema";

export interface LayerOfPacks {
  layer: Layer;
  trusted: boolean;
  packs: LoadedPack[];
  packsOn: Record<string, boolean>;
}

interface Listed {
  entry: Entry;
  path: JSONPath;
  file: JsonFile;
  origin: Origin;
}

const HARMLESS = new Set(["id", "extend", "enabled", "title", "description", ...Object.keys(ruleWords)]);

/** A new action replaces the old one, with all that belonged to it. */
const NO_ACTION = Object.fromEntries(
  [...ACTIONS, ...COMMAND_FIELDS, "table", "forms"].map((field) => [field, undefined]),
);

export function packName(file: string): string {
  return basename(file).replace(RULES_SUFFIX, "");
}

/** Built-in, then user, then project. Rules that are switched off are kept, with `enabled: false`. */
export function mergeLayers(
  builtIn: Rule[],
  builtInPacksOn: Record<string, boolean>,
  layers: LayerOfPacks[],
): { rules: Rule[]; problems: Problem[] } {
  const rules = new Map(
    builtIn.map((rule) => [rule.id, isSwitchedOff(rule.id, rule.origin.pack, builtInPacksOn) ? withPack(rule) : rule]),
  );
  const problems: Problem[] = [];
  const suggest = suggester(() => rules.keys());
  let room = limits.rules;

  for (const { layer, trusted, packs, packsOn } of layers) {
    const listed: Listed[] = [];
    const lost: (LoadedPack["broken"][number] & { origin: Origin })[] = [];
    for (const { file, entries, broken: unsound } of packs) {
      const origin = { layer, pack: packName(file.path), file: file.path };
      if (packsOn[origin.pack] === false) {
        for (const { entry } of entries.filter(({ entry }) => !isAmendment(entry) && !rules.has(entry.id)))
          rules.set(entry.id, withPack(toRule(entry as RuleDefinition, origin)));
      } else if (entries.length > room) {
        problems.push(file.locate({ severity: "error", path: ["rules"], message: tooManyRules() }));
        const unread = entries.map(({ entry }) => ({ id: entry.id, amends: isAmendment(entry), words: [] }));
        for (const one of [...unsound, ...unread]) lost.push({ ...one, origin });
      } else {
        room -= entries.length;
        for (const one of unsound) lost.push({ ...one, origin });
        for (const { entry, path = [] } of entries) listed.push({ entry, path, file, origin });
      }
    }

    const put = (rule: Rule): void => {
      const earlier = rules.get(rule.id);
      rules.set(rule.id, trusted || !earlier ? rule : noLooserThan(earlier, rule));
    };
    // Within a layer an amendment may stand in any file, so all rules go in first.
    const defined = new Map<string, Origin>();
    const amendments = new Map<string, Listed[]>();
    for (const one of listed) {
      const { id } = one.entry;
      if (isAmendment(one.entry))
        amendments
          .set(id, amendments.get(id) ?? [])
          .get(id)!
          .push(one);
      else if (defined.has(id)) problems.push(duplicate(one, defined.get(id)!, `${id}-${problems.length + 2}`));
      else {
        defined.set(id, one.origin);
        put(toRule(one.entry as RuleDefinition, one.origin));
      }
    }
    for (const [id, all] of amendments) {
      const earlier = rules.get(id);
      if (!earlier) {
        const message = t('There is no rule "{0}" to change. Fix the id, or write the rule out in full.', id);
        const meant = suggest(id);
        for (const { file, path } of all)
          problems.push(file.locate({ severity: "error", path: [...path, "id"], message, meant }));
        continue;
      }
      const amended = amend(earlier, all);
      const blamed = all.findLast(
        ({ entry }) => actionsOf(entry)[0] ?? COMMAND_FIELDS.find((field) => entry[field]) ?? entry.args ?? entry.forms,
      );
      const faults = blamed ? commandFindings(amended, amended.args, blamed.path) : [];
      for (const fault of faults) problems.push(blamed!.file.locate(fault));
      put(faults.length > 0 ? broken(earlier, blamed!.origin) : earlier.offWithPack ? withPack(amended) : amended);
    }
    // A broken entry may have been there to replace or restrain a rule, which must not simply come back.
    for (const { id, amends, words, origin } of lost) {
      const earlier = rules.get(id);
      if (earlier && (amends || earlier.origin.layer !== layer)) rules.set(id, broken(earlier, origin));
      // Its words are kept, so that a request for it can be told why nothing runs.
      else if (!earlier && words.length > 0) rules.set(id, broken(toRule({ id, keywords: words }, origin), origin));
    }
  }
  return { rules: [...rules.values()], problems };
}

function withPack(rule: Rule): Rule {
  return { ...rule, enabled: false, offWithPack: true };
}

function broken(rule: Rule, { file }: Origin): Rule {
  return { ...rule, enabled: false, brokenIn: file };
}

function duplicate({ entry: { id }, file, path }: Listed, first: Origin, freeId: string): Problem {
  const message = t(
    'The id "{0}" is already used in {1}. Give this rule another id, or add "extend": true.',
    id,
    basename(first.file),
  );
  const fixes = [
    { title: t('Change the id to "{0}"', freeId), changes: [{ path: [...path, "id"], value: freeId }] },
    { title: t("Extend the first rule with this one"), changes: [{ path: [...path, "extend"], value: true }] },
  ];
  return file.locate({ severity: "error", path: [...path, "id"], message, fixes });
}

function amend(rule: Rule, listed: Listed[]): Rule {
  const amendments = listed.map(({ entry }): Amendment => entry);
  const fields: Partial<Rule> = {};
  const args = { ...rule.args };
  for (const amendment of amendments) {
    const replaces = actionsOf(amendment).length > 0;
    const earlierForms = (!replaces && { ...rule, ...fields }.forms) || [];
    Object.assign(fields, replaces && NO_ACTION, amendment);
    // The new forms come first, so that a fault in one is found at its own place in the file.
    if (amendment.forms) fields.forms = [...amendment.forms, ...earlierForms];
    Object.assign(args, amendment.args);
    // The parser, the needs and the look of a command that the amendment did not write say nothing of its variants.
    if (amendment.variants && amendment.command === undefined)
      fields.variants = amendment.variants.map((one) => ({ requires: [], parser: "none", verify: false, ...one }));
  }
  const examples = amendments.flatMap((one) => one.examples ?? []);
  const counterExamples = amendments.flatMap((one) => one.counterExamples ?? []);
  // What an amendment says of a sentence overrules what the rule said of it.
  const overruled = new Set([...examples, ...counterExamples].map((example) => sentenceKey(textOf(example))));
  const stands = (example: Example): boolean => !overruled.has(sentenceKey(textOf(example)));
  const harmless = amendments.every((one) => Object.keys(one).every((field) => HARMLESS.has(field)));
  return {
    ...rule,
    ...fields,
    keywords: [...rule.keywords, ...amendments.flatMap((one) => one.keywords ?? [])],
    examples: [...(rule.examples ?? []).filter(stands), ...examples],
    counterExamples: [...(rule.counterExamples ?? []).filter(stands), ...counterExamples],
    args,
    extendedBy: [...rule.extendedBy, ...new Set(listed.map(({ origin }) => origin))],
    definedBy: harmless ? rule.definedBy : listed[0]!.origin.layer,
  };
}

/** An untrusted project cannot slip a rule past the user's `deny` by lowering its risk, or switch one back on. */
function noLooserThan(earlier: Rule, rule: Rule): Rule {
  const risk = highestRisk([earlier.risk, rule.risk]);
  const userSwitchedOff =
    earlier.enabled === false && [earlier.origin, ...earlier.extendedBy].some(({ layer }) => layer === "user");
  return { ...rule, risk, ...(userSwitchedOff && { enabled: false }) };
}
