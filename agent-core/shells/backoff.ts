/**
 * How far a sender has backed off from its quickest way. One burst of noise looks like a line that is always bad, so
 * after a stretch with no loss the quicker way is tried again. Where that fails soon, the next stretch is longer.
 */
export class Backoff {
  level = 0;
  private clean = 0;
  private onTrial = false;

  constructor(
    private readonly deepest: number,
    private stretch: number,
  ) {}

  failed(): void {
    if (this.onTrial && this.clean < 8 * this.stretch) this.stretch *= 8;
    [this.level, this.clean, this.onTrial] = [Math.min(this.level + 1, this.deepest), 0, false];
  }

  /** `amount` has arrived whole, in the unit of the stretch. */
  passed(amount: number): void {
    this.clean += amount;
    if (this.level === 0 || this.clean < this.stretch) return;
    [this.level, this.clean, this.onTrial] = [this.level - 1, 0, true];
  }
}
