import { converted, Frame, type Pose, posed, poseOf } from "./frames.js";
import type { Anchor, Entity } from "./gen/farfield/v1/presence_pb.js";
import type { Clock } from "./gen/farfield/v1/system_pb.js";
import { Motion } from "./motion.js";
import { moved, type Place, type Vec3 } from "./place.js";
import { AXES, scaled, sum } from "./vectors.js";

const HISTORY_MS = 1000;
const MAX_SAMPLES = 64;
const MAX_COAST_SECONDS = 1;
// After a long silence, the way to the next pose takes only this long.
const CATCH_UP_MS = 250;

/** An entity as seen from somewhere, in that frame's unit and axes. */
export interface Bearing {
  offset: Vec3;
  velocity: Vec3;
  /** Yaw, pitch and roll. */
  facing: Vec3;
}

/**
 * One that is in sight. It is the same object from `entered` until `left`.
 *
 * Times are on the clock of `Client.nowMs`. Draw it about two ticks in the past, and it moves on a
 * smooth curve through what its publisher sent, even as it changes frame. Past the newest of that
 * it carries on for a second, and then waits.
 */
export interface SeenEntity {
  readonly player: string;
  readonly id: string;
  readonly kind: string;
  readonly state: Uint8Array;
  /** Of the frame that it was last known to be in. */
  readonly anchor: Anchor;
  /** The newest that is known of it, with its state and its anchor. */
  newest(): Entity;
  /** The same, but with its place, velocity and facing at that time. */
  at(timeMs: number): Entity;
  /**
   * From a position in any frame. Nothing if only one of the two is on a surface, or they are on
   * different ones.
   */
  from(frame: Anchor, origin: Place, timeMs: number): Bearing | undefined;
}

interface Sample {
  frame: Frame;
  pose: Pose;
}

function coasted(pose: Pose, timeMs: number): Pose {
  const seconds = (timeMs - pose.timeMs) / 1000;
  const flown = scaled(pose.velocity, Math.min(Math.max(seconds, 0), MAX_COAST_SECONDS));
  return {
    position: moved(pose.position, flown),
    velocity: seconds > MAX_COAST_SECONDS ? [0, 0, 0] : [...pose.velocity],
    facing: [...pose.facing],
    timeMs: Math.round(timeMs),
  };
}

/** The cubic that has both poses' positions and velocities. */
function between(frame: Frame, a: Pose, b: Pose, timeMs: number): Pose {
  const span = (b.timeMs - a.timeMs) / 1000;
  const t = (timeMs - a.timeMs) / 1000 / span;
  const chord = frame.offset(a.position, b.position);
  const [flown, velocity, facing]: [Vec3, Vec3, Vec3] = [[...chord], [...chord], [...a.facing]];
  for (const axis of AXES) {
    const first = a.velocity[axis] * span;
    const third = first + b.velocity[axis] * span - 2 * chord[axis];
    const second = chord[axis] - first - third;
    flown[axis] = t * (first + t * (second + t * third));
    velocity[axis] = (first + t * (2 * second + 3 * t * third)) / span;
    const turn = b.facing[axis] - a.facing[axis];
    facing[axis] += t * (turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI)));
  }
  return { position: moved(a.position, flown), velocity, facing, timeMs: Math.round(timeMs) };
}

/** What has lately been heard of one entity. All that takes news throws if that is not sound. */
export class Track implements SeenEntity {
  state: Uint8Array;
  #whole: Entity;
  #motion: Motion;
  #last: Sample;
  // Oldest first, and never empty.
  #samples: Sample[];

  constructor(
    whole: Entity,
    frame: Frame,
    private readonly clock: Clock | undefined,
  ) {
    this.#last = { frame, pose: poseOf(whole) };
    this.#samples = [this.#last];
    this.#motion = new Motion(this.#last.pose, whole.step);
    this.#whole = whole;
    this.state = whole.state;
  }

  get player(): string {
    return this.#whole.player;
  }

  get id(): string {
    return this.#whole.id;
  }

  get kind(): string {
    return this.#whole.kind;
  }

  get anchor(): Anchor {
    return this.#last.frame.anchor;
  }

  restate(whole: Entity, frame: Frame): void {
    const pose = poseOf(whole);
    this.#motion = new Motion(pose, whole.step);
    this.#whole = whole;
    this.state = whole.state;
    this.#keep({ frame, pose });
  }

  move(steps: Iterator<number, unknown>): void {
    this.#motion.move(steps);
    this.#keep({ frame: this.#last.frame, pose: this.#motion.pose });
  }

  newest(): Entity {
    return this.#described(this.#last);
  }

  at(timeMs: number): Entity {
    return this.#described(this.#sampleAt(timeMs));
  }

  from(anchor: Anchor, origin: Place, timeMs: number): Bearing | undefined {
    const to = new Frame(anchor);
    // A body flies metres in a millisecond, so frames are changed at a whole one.
    const wholeMs = Math.round(timeMs);
    const sample = this.#sampleAt(wholeMs);
    const pose = converted(sample.pose, sample.frame, to, this.clock);
    if (!pose) return undefined;
    const { position, velocity, facing } = pose;
    const rest = scaled(velocity, (timeMs - wholeMs) / 1000);
    return { offset: sum(to.offset(origin, position), rest), velocity, facing };
  }

  #keep(sample: Sample): void {
    const { timeMs } = sample.pose;
    const samples = [...this.#samples.filter(({ pose }) => pose.timeMs < timeMs), sample];
    const isOld = (): boolean => (samples[1]?.pose.timeMs ?? timeMs) < timeMs - HISTORY_MS;
    while (samples.length > MAX_SAMPLES || isOld()) samples.shift();
    this.#samples = samples;
    this.#last = sample;
  }

  #sampleAt(timeMs: number): Sample {
    const index = this.#samples.findIndex(({ pose }) => pose.timeMs > timeMs);
    const [last, next] = [this.#samples[index - 1], this.#samples[index]];
    if (last && next) {
      const silent = next.pose.timeMs - last.pose.timeMs > HISTORY_MS;
      const start = silent ? coasted(last.pose, next.pose.timeMs - CATCH_UP_MS) : last.pose;
      const pose = timeMs >= start.timeMs && converted(start, last.frame, next.frame, this.clock);
      if (pose) return { frame: next.frame, pose: between(next.frame, pose, next.pose, timeMs) };
    }
    const { frame, pose } = last ?? next ?? this.#last;
    return { frame, pose: coasted(pose, timeMs) };
  }

  #described({ frame, pose }: Sample): Entity {
    const { state } = this;
    return { ...posed(this.#whole, pose, frame), state, anchor: frame.anchor, slot: 0, step: 0 };
  }
}
