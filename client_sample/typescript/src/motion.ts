// An entity's pose in whole steps, and the moves that lead from one such pose to the next.
// docs/presence.md gives the form.

import type { Pose } from "./frames.js";
import type { Place, Vec3 } from "./place.js";
import { AXES, scaled } from "./vectors.js";

const TICK_BITS = 32;
const MAX_STEP_LOG2 = 60;
// Below these, doubles hold each move exactly.
const MAX_OFFSET = 2 ** 52;
const MAX_VELOCITY = 2 ** 36;
const MAX_GAP_MS = 8191;
const ANGLES_IN_TURN = 4096;
const ANGLE_STEP = (2 * Math.PI) / ANGLES_IN_TURN;
// A move's first number is a correction, plus these.
const WIDE_CORRECTION = 27;
const ACCELERATES = 28;
const TURNS = 56;

/** Halves go to the even neighbour, as on the server. */
function nearest(value: number): number {
  const up = Math.round(value);
  return up - value === 0.5 && up % 2 !== 0 ? up - 1 : up;
}

/** From half a turn back to just under half a turn on. */
function wrappedAngle(steps: number): number {
  return ((steps + ANGLES_IN_TURN / 2) & (ANGLES_IN_TURN - 1)) - ANGLES_IN_TURN / 2;
}

/** Its constructor and `move` throw for what is not sound. */
export class Motion {
  readonly #origin: Place;
  readonly #shift: bigint;
  readonly #offset: Vec3 = [0, 0, 0];
  readonly #velocity: Vec3 = [0, 0, 0];
  readonly #facing: Vec3 = [0, 0, 0];
  #timeMs: number;

  constructor(
    { position, velocity, facing, timeMs }: Pose,
    private readonly step: number,
  ) {
    const log2 = Math.round(Math.log2(step));
    if (!(log2 >= -TICK_BITS && log2 <= MAX_STEP_LOG2 && 2 ** log2 === step))
      throw new Error("an entity has a wrong step");
    const shift = (this.#shift = BigInt(TICK_BITS + log2));
    const onLattice = (ticks: bigint): bigint =>
      ((ticks + ((1n << shift) >> 1n)) >> shift) << shift;
    this.#origin = [onLattice(position[0]), onLattice(position[1]), onLattice(position[2])];
    this.#timeMs = timeMs;
    for (const axis of AXES) {
      this.#velocity[axis] = nearest(velocity[axis] / step);
      this.#facing[axis] = wrappedAngle(nearest((facing[axis] % (2 * Math.PI)) / ANGLE_STEP));
    }
    this.#checkRange();
  }

  get pose(): Pose {
    const along = (axis: 0 | 1 | 2): bigint =>
      this.#origin[axis] + (BigInt(this.#offset[axis]) << this.#shift);
    return {
      position: [along(0), along(1), along(2)],
      velocity: scaled(this.#velocity, this.step),
      facing: scaled(this.#facing, ANGLE_STEP),
      timeMs: this.#timeMs,
    };
  }

  /** Takes one move from the front of `steps`. */
  move(steps: Iterator<number, unknown>): void {
    const take = (): number => {
      const next = steps.next();
      if (next.done) throw new Error("an entity's move is cut short");
      return next.value;
    };
    const takeSigned = (): number => {
      const zigzag = take();
      return (zigzag >>> 1) ^ -(zigzag & 1);
    };
    const [head, gapMs] = [take(), take()];
    if (head >= 2 * TURNS || gapMs > MAX_GAP_MS) throw new Error("an entity's move is not sound");
    this.#timeMs += gapMs;
    for (const axis of AXES) {
      const before = this.#velocity[axis];
      if (head % TURNS >= ACCELERATES) this.#velocity[axis] += takeSigned();
      this.#offset[axis] += Math.floor(((before + this.#velocity[axis]) * gapMs + 1000) / 2000);
    }
    const digits = head % ACCELERATES;
    for (const axis of AXES) {
      this.#offset[axis] +=
        digits === WIDE_CORRECTION ? takeSigned() : (Math.floor(digits / 3 ** axis) % 3) - 1;
    }
    for (const axis of head >= TURNS ? AXES : [])
      this.#facing[axis] = wrappedAngle(this.#facing[axis] + takeSigned());
    this.#checkRange();
  }

  #checkRange(): void {
    const beyond = (vector: Vec3, most: number): boolean => vector.some((v) => Math.abs(v) > most);
    if (beyond(this.#velocity, MAX_VELOCITY) || beyond(this.#offset, MAX_OFFSET))
      throw new Error("an entity's move is out of range");
  }
}
