// Words that are no step, and say how a change is to be done or take it back. The change waits on them.
import { any } from "./clauses/mood";
import type { Clause } from "./clauses/split";
import type { Range } from "./plan";
import type { RuleIndex } from "./ranking/rule-index";
import type { Scored } from "./ranking/score";
import { fold } from "./words/fold";
import { classOf } from "./words/lexicon";
import { has, hasAny, isContent, isThing, isValue, isVerb, type Token } from "./words/token";

const CORRECTION =
  /(?<=[,，;；。.!…—-] *)(?:(?:[啊哦呃额]|uh|oh|ah),? *)?(?:(?:不对|不是|不|[说写打搞弄]?错了|慢着|等等|no|nope|wait|sorry|oops|my bad|actually|scratch that) *)+(?=[,，.。!—])|\bi meant?\b|\bmake that\b|我是说|我的意思是/g;
/** What something must, may only or may not be. */
const DEMANDS = /^(?:only|must|should|should_be|只[要看]?|仅|要|也要|都要|必须|得|不能|最多|至少|ended)$/;
const ONLY = /^(?:just|only|只|仅)$/;

/** "erase mtd1, no, mtd4": all from the change of mind on. */
export function correctionIn(request: string, from: number): Range | undefined {
  const found = [...fold(request).matchAll(CORRECTION)].find(({ index }) => index > from);
  return found && { start: found.index, end: request.length };
}

/** "flush just the NAT rules" takes a part, where "just flush them" takes all. */
export function narrows(tokens: Token[], token: Token): boolean {
  const at = tokens.indexOf(token);
  return ONLY.test(token.key) && tokens.slice(0, at).some(isVerb) && tokens.slice(at + 1).some(isThing);
}

/** "…, security fixes only", "…，重启以后也要生效". */
export function demands({ tokens }: Clause): boolean {
  const isOwn = any(tokens, "subject", "later") || tokens.some(({ key }) => /^(?:i|我)$/.test(key));
  if (any(tokens, "named") && isValue(tokens.at(-1)!)) return !isOwn;
  // "…, DNS the same".
  if (tokens.length <= 4 && isThing(tokens[0]!) && tokens.some(({ key }) => /^(?:same|也|一样|同样)$/.test(key)))
    return true;
  return !isOwn && tokens.some(({ key, terms }) => DEMANDS.test(key) || (key === "停" && terms.includes("ended")));
}

/** "don't reboot" only rules out another step, where "but don't overwrite" says how this one is to be done. */
function forbidsPart({ tokens, start }: Clause, changes: Scored[], { keyed }: RuleIndex): boolean {
  // "delete /tmp/*.log, but keep a.log".
  const isPattern = changes.some(({ args }) => args.some(({ value }) => /[*?]/.test(value)));
  if (isPattern && (any(tokens, "every") || tokens.some(({ kind }) => kind === "path"))) return true;
  const content = tokens.filter((token) => isContent(token) && !has(token, "board"));
  const isPart = (term: string): boolean =>
    classOf(term) === "action" && changes.some(({ owner, holders }) => owner.shares.has(term) && !holders.has(term));
  if (content.length === 1 && content[0]!.terms.some(isPart)) return true;
  // "reload it without a restart" forbids the step itself.
  const isOwn = (token: Token): boolean =>
    /restart$/.test(token.key) && changes.some(({ keyed }) => keyed.has("restart"));
  if (content.length === 1 && isOwn(content[0]!) && !any(tokens, "board")) return true;
  const isStep = content.some((token) => isVerb(token) && token.terms.some((term) => keyed.has(term)));
  if (start < changes[0]!.utterance.start)
    return content.length > 0 && !isStep && !content.some((token) => isThing(token) || isValue(token));
  const isOtherStep =
    isStep &&
    !any(tokens, "every") &&
    content.some((one) => (isValue(one) && one.kind !== "number") || hasAny(one, ["restart", "shutdown"]));
  return content.length > 0 && !isOtherStep;
}

/** "backlog: …", "for Friday's window, …", "with its log in a.log, …": what follows is filed, put off or qualified. */
function frames({ tokens, closer }: Clause): boolean {
  // "ok: …" and "u-boot: …" file nothing.
  const isLabel = tokens.some(
    (token) => (isContent(token) && !isThing(token) && !isValue(token)) || has(token, "later"),
  );
  if (/^[:：-]$/.test(closer?.key ?? "") && isLabel && !tokens.some(({ kind }) => kind === "path")) return true;
  const isStatement = tokens.some((token) => isVerb(token) || hasAny(token, ["be", "subject"]));
  return (
    (any(tokens, "later") && !isStatement && tokens[0]!.key === "for") ||
    (tokens[0]!.key === "with" && tokens.some(isValue))
  );
}

/** Of a clause that gave no step, beside these changes. */
export function restricts(clause: Clause, changes: Scored[], index: RuleIndex): boolean {
  if (changes.length === 0) return false;
  if (clause.mood === "negated") return forbidsPart(clause, changes, index);
  if (clause.end <= changes[0]!.utterance.start && frames(clause)) return true;
  const isReason = clause.joiners.some((one) => has(one, "aside"));
  return (
    has(clause.tokens[0], "except") || (clause.start > changes[0]!.utterance.start && !isReason && demands(clause))
  );
}
