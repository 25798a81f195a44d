/** Points as they are shown, to a hundredth. */
export function rounded(points: number): number {
  return Math.round(points * 100) / 100;
}

/** Each within a hundredth of its part, and together exactly the rounded sum. */
export function roundedParts(parts: number[]): number[] {
  let sum = 0;
  return parts.map((points) => rounded(-rounded(sum) + rounded((sum += points))));
}
