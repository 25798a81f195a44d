const PLOT =
  /(?<![\w/.-])(?:(?:draw )?(?:a )?(?:live )?(?:plot|chart|graph)(?: of)?|over time)(?![\w/.-])|绘制|画一?[下出个]?(?=.*(?:曲线|图))|的?(?:实时)?(?:变化)?(?:曲线图?|折线图|趋势图|图表)/gi;

/** "plot temperature" without its word for plotting, and of the same length. Nothing if it has none. */
export function withoutPlotWords(request: string): string | undefined {
  const rest = request.replace(PLOT, (words) => " ".repeat(words.length));
  return rest === request || rest.trim() === "" ? undefined : rest;
}
