// The frames that entities move in, and the way from one to another. A position in any frame is a
// Place, which then counts 2^-32 of that frame's unit.

import { clone, create, type MessageInitShape } from "@bufbuild/protobuf";

import { FarfieldError } from "./error.js";
import {
  type Anchor,
  AnchorSchema,
  type Entity,
  EntitySchema,
  PlaceSchema,
} from "./gen/farfield/v1/presence_pb.js";
import type { Clock, System } from "./gen/farfield/v1/system_pb.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";
import { AU_PER_LY, bodiesOf, type Elements, orbitOffset, tilted, worldDays } from "./orbit.js";
import { at, coordinates, moved, offset, type Place, ticksOf, type Vec3 } from "./place.js";
import { scaled, sum, vectorOf } from "./vectors.js";

export const METRES_PER_AU = 149_597_870_700;
export const METRES_PER_LY = METRES_PER_AU * AU_PER_LY;

const KINDS = ["space", "system", "body", "surface"];
const ORIGIN: Place = [0n, 0n, 0n];
const EARTH_RADIUS_M = 6_371_000;
const ORBIT_NUMBERS = [
  "semiMajorAxisAu",
  "eccentricity",
  "inclination",
  "ascendingNode",
  "periapsisArgument",
  "meanAnomaly",
  "periodDays",
] as const;
// A body's velocity is measured over twice this.
const HALF_SPAN_MS = 20;
// As far as the server's numbers of metres go.
const FARTHEST_LY = 10_000;

export interface Pose {
  position: Place;
  velocity: Vec3;
  facing: Vec3;
  timeMs: number;
}

/** An anchor, ready for arithmetic. */
export class Frame {
  readonly kind: string;
  readonly starPlace: Place;
  readonly #orbits: Elements[] = [];

  /** Throws for one that is not safe to use. */
  constructor(readonly anchor: Anchor) {
    const { frame, position, orbits, planeInclination, planeNode, width } = anchor;
    this.kind = frame || "space";
    this.starPlace = this.inSystem && position ? at(position) : ORIGIN;
    for (let i = 0; i < orbits.length; i += ORBIT_NUMBERS.length) {
      const entries = ORBIT_NUMBERS.map((name, j) => [name, orbits[i + j]]);
      this.#orbits.push(Object.fromEntries(entries) as Elements);
    }
    const sound =
      KINDS.includes(this.kind) &&
      orbits.length % ORBIT_NUMBERS.length === 0 &&
      [...orbits, planeInclination, planeNode].every((number) => Math.abs(number) < 1e15) &&
      this.#orbits.every(({ eccentricity = 0 }) => eccentricity >= 0 && eccentricity < 1) &&
      (this.kind === "surface") === width > 0;
    if (!sound) {
      throw new FarfieldError(ErrorCode.MALFORMED, `the anchor of "${anchor.id}" is not sound`);
    }
  }

  get inSystem(): boolean {
    return this.kind === "system" || this.kind === "body";
  }

  /** Of the body's centre, in metres along the system's axes. */
  originAt(clock: Clock | undefined, timeMs: number): Vec3 {
    const days = clock ? worldDays(clock, timeMs) : 0;
    const au = this.#orbits.map((orbit) => orbitOffset(orbit, days)).reduce(sum, [0, 0, 0]);
    return scaled(au, METRES_PER_AU);
  }

  toWorld(vector: Vec3): Vec3 {
    return tilted(vector, this.anchor.planeInclination, this.anchor.planeNode);
  }

  fromWorld(vector: Vec3): Vec3 {
    return tilted(tilted(vector, 0, -this.anchor.planeNode), -this.anchor.planeInclination, 0);
  }

  /** The short way round, if the frame wraps. */
  offset(from: Place, to: Place): Vec3 {
    const [x, y, z] = offset(from, to);
    const { width } = this.anchor;
    return [width > 0 ? x - width * Math.round(x / width) : x, y, z];
  }

  /** With x inside a surface's map. */
  wrapped([x, y, z]: Place): Place {
    const round = ticksOf(this.anchor.width);
    return [round > 0n ? ((x % round) + round) % round : x, y, z];
  }
}

/** Where one of an entity's own directions points: x is its nose, y its left and z its top. */
export function pointing([yaw, pitch, roll]: Vec3, own: Vec3 = [1, 0, 0]): Vec3 {
  const [x, y, z] = tilted(own, roll, 0);
  const [cos, sin] = [Math.cos(pitch), Math.sin(pitch)];
  return tilted([x * cos - z * sin, y, x * sin + z * cos], 0, yaw);
}

function turned(facing: Vec3, turn: (vector: Vec3) => Vec3): Vec3 {
  const nose = turn(pointing(facing));
  const yaw = Math.atan2(nose[1], nose[0]);
  const pitch = Math.atan2(nose[2], Math.hypot(nose[0], nose[1]));
  const [x, y, z] = tilted(turn(pointing(facing, [0, 1, 0])), 0, -yaw);
  return [yaw, pitch, Math.atan2(z * Math.cos(pitch) - x * Math.sin(pitch), y)];
}

/** From a body's frame to its system's, or with a `sign` of -1 back. */
function shifted(pose: Pose, frame: Frame, clock: Clock | undefined, sign: number): Pose {
  const origin = (ms: number): Vec3 => frame.originAt(clock, pose.timeMs + ms);
  const flown = sum(origin(HALF_SPAN_MS), scaled(origin(-HALF_SPAN_MS), -1));
  return {
    ...pose,
    position: moved(pose.position, scaled(origin(0), sign)),
    velocity: sum(pose.velocity, scaled(flown, (sign * 500) / HALF_SPAN_MS)),
  };
}

function carried(pose: Pose, from: Place, to: Place, turn: (v: Vec3) => Vec3, scale: number): Pose {
  return {
    position: moved(to, scaled(turn(offset(from, pose.position)), scale)),
    velocity: scaled(turn(pose.velocity), scale),
    facing: turned(pose.facing, turn),
    timeMs: pose.timeMs,
  };
}

/** The same pose in another frame, at its own time. Nothing leads onto or off a surface. */
export function converted(pose: Pose, from: Frame, to: Frame, clock?: Clock): Pose | undefined {
  if (from.kind === to.kind && from.anchor.id === to.anchor.id) return pose;
  if (from.kind === "surface" || to.kind === "surface") return undefined;
  const otherStar = from.anchor.star !== to.anchor.star;
  if (from.kind === "body") pose = shifted(pose, from, clock, 1);
  if (from.inSystem && otherStar)
    pose = carried(pose, ORIGIN, from.starPlace, (v) => from.toWorld(v), 1 / METRES_PER_LY);
  if (to.inSystem && otherStar) {
    if (Math.hypot(...offset(to.starPlace, pose.position)) > FARTHEST_LY) return undefined;
    pose = carried(pose, to.starPlace, ORIGIN, (v) => to.fromWorld(v), METRES_PER_LY);
  }
  return to.kind === "body" ? shifted(pose, to, clock, -1) : pose;
}

/** Throws for a number that is not finite. */
export function poseOf({ place, velocity, facing, timeMs }: Entity): Pose {
  return {
    position: at(place?.position ?? ""),
    velocity: vectorOf("velocity", velocity),
    facing: vectorOf("facing", facing),
    timeMs: Number(timeMs),
  };
}

/** A copy of the entity, with that pose in that frame. */
export function posed(entity: Entity, pose: Pose, frame: Frame): Entity {
  const unlessZero = (vector: Vec3): number[] => (vector.some(Boolean) ? [...vector] : []);
  const position = coordinates(frame.wrapped(pose.position));
  return {
    ...clone(EntitySchema, entity),
    place: create(PlaceSchema, { frame: frame.anchor.frame, id: frame.anchor.id, position }),
    velocity: unlessZero(pose.velocity),
    facing: unlessZero(pose.facing),
    timeMs: BigInt(pose.timeMs),
  };
}

/** That of open space. */
export const SPACE: Anchor = create(AnchorSchema);

/** Of a system or, given an id, of one of its bodies. Throws NOT_FOUND if it has no such body. */
export function anchorOf(system: System, body?: string): Anchor {
  const { id, x, y, z, planeInclination, planeNode } = system;
  const star = { star: id, position: { x, y, z }, planeInclination, planeNode };
  if (body === undefined) return create(AnchorSchema, { frame: "system", id, ...star });
  const bodies = new Map(bodiesOf(system).map((each) => [each.id, each]));
  const own = bodies.get(body);
  if (!own || system.destroyed.includes(own))
    throw new FarfieldError(ErrorCode.NOT_FOUND, `the system has no body "${body}"`);
  const orbits: number[] = [];
  for (let each = bodies.get(body); each; each = bodies.get(each.parent)) {
    bodies.delete(each.id);
    if (each.periodDays) for (const name of ORBIT_NUMBERS) orbits.push(each[name] ?? 0);
  }
  const radiusM = own.radiusEarth * EARTH_RADIUS_M;
  return create(AnchorSchema, { frame: "body", id: body, ...star, orbits, radiusM });
}

/** It serves only for `SeenEntity.from`. */
export function anchorOfSurface(planet: string, width: number): Anchor {
  return create(AnchorSchema, { frame: "surface", id: planet, width });
}

/**
 * The same place, velocity and facing in another frame, at the entity's `timeMs`. Publish that to
 * change frame without a jump. Throws if either frame is a surface's.
 */
export function inFrame(
  entity: MessageInitShape<typeof EntitySchema>,
  from: Anchor,
  to: Anchor,
  clock: Clock | undefined,
): Entity {
  const [whole, frame] = [create(EntitySchema, entity), new Frame(to)];
  const pose = converted(poseOf(whole), new Frame(from), frame, clock);
  if (pose) return { ...posed(whole, pose, frame), anchor: undefined };
  throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, "there is no way between those two frames");
}
