/** A wait that doubles with each failure in a row. */
export class BackOff {
  #delayMs = 0;

  constructor(
    private readonly firstMs = 50,
    private readonly mostMs = 2000,
  ) {}

  /** Counts one more failure, and gives the wait after it. */
  nextMs(): number {
    this.#delayMs = Math.min(Math.max(this.#delayMs * 2, this.firstMs), this.mostMs);
    return this.#delayMs;
  }

  reset(): void {
    this.#delayMs = 0;
  }
}
