const PLOT =
  /(?<![\w/.-])(?:(?:draw )?(?:a )?(?:live )?(?:plot|chart|graph)(?: of)?|over time)(?![\w/.-])|绘制|画一?[下出个]?(?=.*(?:曲线|图))|的?(?:实时)?(?:变化)?(?:曲线图?|折线图|趋势图|图表)/gi;
const COMPARE = /(?<![\w/.-])(?:compare|side by side)(?![\w/.-])|(?:对比|比较)(?:一?下)?/gi;

/** Of the same length, so that the other words keep their places. Nothing if it has none of these, or nothing else. */
function without(words: RegExp, request: string): string | undefined {
  const rest = request.replace(words, (found) => " ".repeat(found.length));
  return rest === request || rest.trim() === "" ? undefined : rest;
}

/** "plot temperature" without its word for plotting. */
export function withoutPlotWords(request: string): string | undefined {
  return without(PLOT, request);
}

export function withoutCompareWords(request: string): string | undefined {
  return without(COMPARE, request);
}
