const DRIFT = 0.05;
const JUMP_MS = 250;
const READINGS = 8;

/**
 * The server's time, from the quickest of the last few round trips. It drifts towards a new
 * reading, so that what is drawn by it does not jump. Local times are those of `performance.now`.
 */
export class ServerClock {
  #readings: { roundTripMs: number; offsetMs: number }[] = [];
  #readAtMs = 0;
  #offsetMs = 0;
  #errorMs = 0;

  /** In milliseconds since 1970; 0 before the first reading. */
  at(nowMs: number): number {
    if (this.#readings.length === 0) return 0;
    const most = DRIFT * (nowMs - this.#readAtMs);
    return nowMs + this.#offsetMs + Math.min(Math.max(this.#errorMs, -most), most);
  }

  /** The server's clock showed this at about the middle of a round trip that has just ended. */
  read(timeMs: number, roundTripMs: number, nowMs: number): void {
    const first = this.#readings.length === 0;
    this.#offsetMs = this.at(nowMs) - nowMs;
    this.#readAtMs = nowMs;
    const reading = { roundTripMs, offsetMs: timeMs + roundTripMs / 2 - nowMs };
    this.#readings = [...this.#readings.slice(1 - READINGS), reading];
    const best = this.#readings.reduce((a, b) => (a.roundTripMs < b.roundTripMs ? a : b));
    this.#errorMs = best.offsetMs - this.#offsetMs;
    if (!first && Math.abs(this.#errorMs) <= JUMP_MS) return;
    this.#offsetMs = best.offsetMs;
    this.#errorMs = 0;
  }

  /** Another node has a clock of its own. */
  distrust(): void {
    for (const reading of this.#readings) reading.roundTripMs = Infinity;
  }
}
