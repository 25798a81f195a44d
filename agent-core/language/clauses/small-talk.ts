import { t } from "../../locale";

const QUOTED = /"[^"]*"|“[^”]*”|「[^」]*」|(?<![a-z])'[^']*'|(?<!\w)~?\/[\w./-]+/g;

/** The cause of something that keeps happening. */
const INQUIRY = /^\W*why\b.{0,80}\b(keeps?|kept) \w+ing\b|(为什么|为啥|为何|怎么).{0,30}(老是|总是|反复|不停|每次)/;

/** How things work in general, or which to choose. No board knows that. */
const THEORY = new RegExp(
  [
    /^\W*why (would|should|do|does|must)\b(?! (the|this|my|our|it|that)\b)/,
    /^\W*how (do|does|are|is|did) (people|folks|others|one)\b/,
    /^\W*how (do|does|are|is) .{1,60}\b(work(?!ing)|pick|choose|decide|differ|implemented|mapped|calculated|designed)\b/,
    /\b(differences? between|(good|best|right|proper|usual|recommended) (way|approach|practice)|(good|strong|safe|secure|fast) enough (as|for|to)|pros and cons|better than)\b/,
    /\b(what|which)\b.{0,40}\b(should|do) (i|we) (use|choose|pick|buy)\b/,
    /^\W*what happens (to|when|if)\b|\bshould (not )?be \w+ed\b|\bshould be left\b|的(语法|原理|作用)/,
    /^\W*do (i|we) (need|have) to\b/,
    /^\W*(could|would|will|can) \w+ing\b/,
    /是怎么(产生|工作|实现|来|回事|算)|怎么(选|理解|实现|设计|排查)|该选|差在哪|[啥么何]区别|的区别|指的?是?什么|什么意思|分(为)?哪几(个阶段|种|类)|(为什么|为啥|为何).{0,12}(非得|非要|必须|一定要|被认为|需要)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** What was, might have been, or is written somewhere. */
const STORY =
  /\b(used to|wish (i|we)|imagine|suppose that|would(n't)? have|had (i|we)|chapter|appendix)\b|^\W*(note|caution|warning|important|tip|注意|警告|小心) *[:：]|第.{1,3}章|^[表图] ?\d/;

/** Why a request, whatever rules its words point to, asks for no step. Takes folded text. */
export function smallTalkIn(request: string): string | undefined {
  const words = request.replace(QUOTED, "x");
  if (INQUIRY.test(words))
    return t("This asks for the cause of something that keeps happening, which no one rule gives.");
  if (THEORY.test(words)) return t("This asks how things work, and not for something on the board.");
  return STORY.test(words) ? t("This tells of something, and asks for nothing.") : undefined;
}
