type Work = () => unknown;

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;

export const HEADING = "| Work; peer | Boardsay, ms | Peer, ms | Ratio | Target |\n| --- | --- | --- | --- | --- |";

/** Prints a row of medians. All take turns, and the fastest peer counts. A number stands for a known time. */
export async function compare(name: string, target: number, rounds: number, ours: Work, ...peers: (Work | number)[]) {
  const times = [ours, ...peers].map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, work] of [ours, ...peers].entries()) {
      const start = performance.now();
      times[at].push(typeof work === "number" ? work : (await work(), performance.now() - start));
    }
  }
  const [own, ...others] = times.map(median);
  const peer = Math.min(...others);
  console.log(`| ${name} | ${own.toFixed(0)} | ${peer.toFixed(0)} | ${(own / peer).toFixed(2)} | ${target} |`);
}
