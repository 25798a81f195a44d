import { t } from "../../locale";
import type { Range } from "../plan";
import { fold } from "../words/fold";
import { withoutQuoted } from "./quoted";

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
    /\b(differs? from|explain|stand for|mean\b|meant by|supposed to do|is it (normal|ok|okay|safe|bad|possible)|do you think)|^\W*what (does|do|would|will) (?!it\b|the\b|this\b).{1,60} do\W*$|\bdo that \w+ (does ?n|can)|^\W*what(?:'?s| is| are) an? \b/,
    /[啥么]不一样|有何不同|选哪个|哪个[更比]?较?好|^\W*(啥是|什么是|讲讲|解释)|是(干什么|干嘛|做什么)用?的|怎么\S{1,4}的原理|^[\u4e00-\u9fff]{2,6}(?<![号址本间度率关态])是什么(东西)? *$/,
    /是怎么(产生|工作|实现|来|回事|算)|怎么(选|理解|实现|设计|排查)|该选|差在哪|[啥么何]区别|的区别|指的?是?什么|什么意思|分(为)?哪几(个阶段|种|类)|(为什么|为啥|为何).{0,12}(非得|非要|必须|一定要|被认为|需要)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** What was, might have been, or is written somewhere. */
const STORY =
  /\b(used to|wish (i|we)|imagine|suppose that|would(n't)? have|had (i|we)|chapter|appendix)\b|^\W*(note|caution|warning|important|tip|注意|警告|小心) *[:：]|第.{1,3}章|^[表图] ?\d/;

const HEADING = /^\W*(?:imagine|suppose|had |(?:note|caution|warning|important|tip|注意|警告|小心) *[:：])/;
const SENTENCE = /(?:[^,，;；。?？!！\n.]|\.(?! ))+/g;

function reasonFor(words: string): string | undefined {
  if (INQUIRY.test(words))
    return t("This asks for the cause of something that keeps happening, which no one rule gives.");
  if (THEORY.test(words)) return t("This asks how things work, and not for something on the board.");
  return STORY.test(words) ? t("This tells of something, and asks for nothing.") : undefined;
}

/** The parts of a request that ask for no step, whatever rules their words point to, each with the reason. */
export function smallTalkIn(request: string): (Range & { reason: string })[] {
  const words = withoutQuoted(fold(request), "x");
  return [...words.matchAll(SENTENCE)].flatMap(({ 0: sentence, index }) => {
    const reason = reasonFor(sentence);
    // A heading such as "Note:" or "Imagine" covers all that follows it.
    const end = HEADING.test(sentence) ? request.length : index + sentence.length;
    return reason ? [{ start: index, end, reason }] : [];
  });
}
