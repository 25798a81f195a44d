import { unlessAborted } from "../links/abort";

/** Gives out turns in the order in which they were asked for. */
export class Queue {
  /** How many have their turn or wait for it. */
  length = 0;
  private last: Promise<unknown> = Promise.resolve();
  private readonly unfinished = new Set<Promise<unknown>>();

  /** Settles once all the work so far has ended, that which stepped aside too. */
  get drained(): Promise<unknown> {
    return Promise.allSettled(this.unfinished).then(() => undefined);
  }

  /** The turn lasts until the work ends, or calls `stepAside` and goes on beside later work. */
  inTurn<T>(signal: AbortSignal, work: (stepAside: () => void) => Promise<T>): Promise<T> {
    const earlier = this.last;
    let ended = false;
    let stepAside!: () => void;
    const turn = new Promise<void>((resolve) => {
      stepAside = (): void => {
        if (!ended) this.length--;
        ended = true;
        resolve();
      };
    });
    this.length++;
    const result: Promise<T> = unlessAborted(earlier, signal)
      .then(() => work(stepAside))
      .finally(() => (stepAside(), this.unfinished.delete(result)));
    this.unfinished.add(result);
    this.last = earlier.then(() => turn);
    return result;
  }
}
