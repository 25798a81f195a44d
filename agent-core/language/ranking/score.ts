import { t } from "../../locale";
import type { Range, RuleScore, ScorePart } from "../plan";
import { rangeOf } from "../words/token";
import { complaintEvidence } from "./complaint-evidence";
import { evidenceOf } from "./features";
import type { Match } from "./match";
import type { Evidence } from "./model";
import { inSixteenths, pointsOf, TAUGHT_POINTS, thresholdFeature } from "./model";
import type { RuleIndex } from "./rule-index";
import type { Veto } from "./vetoes";

export interface Scored extends Match {
  rule: string;
  evidence: Evidence[];
  /** The points of each piece of evidence, and their sum. */
  points: number[];
  merit: number;
  /** That, after a veto or a taught sentence has had the last word. */
  score: number;
  threshold: number;
  taught: boolean;
  veto: Veto | undefined;
}

export function scoreOf(match: Match, index: RuleIndex, taught: boolean, veto: Veto | undefined): Scored {
  const { id, risk } = match.owner.rule;
  const evidence = (match.utterance.mood === "complaint" ? complaintEvidence : evidenceOf)(match, index);
  const points = evidence.map((one) => pointsOf(one, index.weights));
  const merit = points.reduce((sum, one) => sum + one, 0);
  const score = veto ? Math.min(merit, 0) : taught ? merit + TAUGHT_POINTS : merit;
  const threshold = Math.max(inSixteenths(index.weights.get(thresholdFeature(risk)) ?? 0), 1);
  return Object.assign(match, { rule: id, evidence, points, merit, score, threshold, taught, veto });
}

const LABELS: Record<Evidence["kind"], [kind: string, label: (subject: string) => string]> = {
  keyword: ["keyword", (text) => t("Keyword “{0}”", text)],
  keyed: ["keyword", (word) => t("“{0}” is in a keyword", word)],
  known: ["example", (word) => t("“{0}” is among its words", word)],
  like: ["example", (text) => t("Like “{0}”", text)],
  unlike: ["against", (text) => t("Like its counter-example “{0}”", text)],
  argument: ["argument", (name) => t("Argument {0}", name)],
  missing: ["argument", (name) => t("Argument {0} is missing", name)],
  filter: ["argument", (word) => t("“{0}” filters the output", word)],
  unexplained: ["against", (word) => t("“{0}” is not explained", word)],
  grammar: ["grammar", () => t("The form of the sentence")],
};

const HAN = /\p{Script=Han}/u;
const UNQUOTED: Partial<Record<Evidence["kind"], () => string>> = {
  keyword: () => t("One of its keywords"),
  like: () => t("Like one of its examples"),
  unlike: () => t("Like one of its counter-examples"),
};

/** The very numbers that were added up, with their words. */
export function explain({ rule, evidence, points, merit, score, threshold, veto, utterance }: Scored): RuleScore {
  // A word recalled from the last request has no place in this one, so the clause stands for it.
  const placesOf = (words: Range[]): Range[] => {
    const placed = [...new Set(words)].filter(({ start, end }) => end > start);
    return (placed.length > 0 ? placed : [utterance]).map(rangeOf);
  };
  const inChinese = utterance.tokens.some(({ value }) => HAN.test(value));
  const parts = evidence.map(({ kind, subject, words, features }, at): ScorePart => {
    const [group, label] = LABELS[kind];
    // Words are matched by meaning, so the nearest keyword or example may be in a language that the person cannot read.
    const isForeign = !inChinese && HAN.test(subject);
    const shown = (isForeign && UNQUOTED[kind]?.()) || label(subject);
    return { kind: group, label: shown, points: points[at]!, words: placesOf(words), features };
  });
  const label = veto?.() ?? t("One of its examples");
  parts.push({ kind: veto ? "against" : "example", label, points: score - merit, words: placesOf([]) });
  return { rule, score, threshold, parts: parts.filter((part) => part.points !== 0) };
}
