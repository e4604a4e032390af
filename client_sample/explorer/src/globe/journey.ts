import { latLonOf } from "@farfield/client";
import { MathUtils, Quaternion, type Vector3 } from "three";

import { clamp } from "../ui/format.js";
import { shortTurn, upAt, type Viewpoint } from "./viewpoint.js";

const SECONDS_FOR_EACH_E_FOLD = 1.2;
const [LEAST_SECONDS, MOST_SECONDS] = [0.35, 8];
// How much ground is as much of a journey as coming e times nearer, in ranges.
const CURVE = 1.4;

/**
 * A flight from one viewpoint to another, on van Wijk and Nuij's path: it rises as far as the
 * distance calls for, and the ground seems to pass at an even pace.
 */
export class Journey {
  readonly #startMs = performance.now();
  readonly #start: Vector3;
  readonly #turn: Quaternion;
  readonly #apart: number;
  // The ends, as places along a catenary.
  readonly #first: number;
  readonly #last: number;
  readonly #durationMs: number;

  /** `haste` divides the time that it takes. */
  constructor(
    private readonly from: Viewpoint,
    readonly to: Viewpoint,
    haste = 1,
  ) {
    const end = upAt(to);
    this.#start = upAt(from);
    this.#turn = new Quaternion().setFromUnitVectors(this.#start, end);
    // Straight down is the limit of the curve, which a hair's breadth comes close enough to.
    this.#apart = CURVE * Math.max(this.#start.angleTo(end), 1e-4 * Math.max(from.range, to.range));
    const placeOf = (range: number, sign: number): number => {
      const rise = to.range ** 2 - from.range ** 2 + sign * this.#apart ** 2;
      return -Math.asinh(rise / (2 * range * this.#apart));
    };
    [this.#first, this.#last] = [placeOf(from.range, 1), placeOf(to.range, -1)];
    const seconds = (SECONDS_FOR_EACH_E_FOLD * (this.#last - this.#first)) / haste;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#durationMs = still ? 0 : 1000 * clamp(seconds, LEAST_SECONDS, MOST_SECONDS);
  }

  /** Gives `to` itself once it is over. */
  now(): Viewpoint {
    const { from, to } = this;
    const elapsedMs = performance.now() - this.#startMs;
    if (elapsedMs >= this.#durationMs) return to;
    const share = MathUtils.smoothstep(elapsedMs, 0, this.#durationMs);
    const place = MathUtils.lerp(this.#first, this.#last, share);
    const covered =
      (from.range * Math.sinh(place - this.#first)) / (this.#apart * Math.cosh(place));
    const turn = new Quaternion().slerp(this.#turn, clamp(covered, 0, 1));
    return {
      ...latLonOf(this.#start.clone().applyQuaternion(turn).toArray()),
      range: (from.range * Math.cosh(this.#first)) / Math.cosh(place),
      heading: from.heading + share * shortTurn(to.heading - from.heading),
      lean: MathUtils.lerp(from.lean, to.lean, share),
    };
  }
}
