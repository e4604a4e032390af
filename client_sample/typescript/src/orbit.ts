// Where a body is at a time. Lengths are in AU, in the system's own frame: see system.proto.

import type { Body, Clock, System } from "./gen/farfield/v1/system_pb.js";
import type { Vec3 } from "./place.js";

export const AU_PER_LY = 63241.07708426628;

/** The fields of a Body that make its orbit. */
export type Elements = Pick<
  Body,
  | "semiMajorAxisAu"
  | "eccentricity"
  | "inclination"
  | "ascendingNode"
  | "periapsisArgument"
  | "meanAnomaly"
  | "periodDays"
>;

export function worldDays(clock: Clock, unixMs: number): number {
  return ((unixMs - Number(clock.epochMs ?? 0n)) * (clock.rate ?? 0)) / 86_400_000;
}

/** Turns an offset about x by `inclination`, and then about z by `node`. */
export function tilted([x, y, z]: Vec3, inclination: number, node: number): Vec3 {
  const across = y * Math.cos(inclination) - z * Math.sin(inclination);
  return [
    x * Math.cos(node) - across * Math.sin(node),
    x * Math.sin(node) + across * Math.cos(node),
    y * Math.sin(inclination) + z * Math.cos(inclination),
  ];
}

/** The point of an orbit at an eccentric anomaly. Step it through a turn to draw the path. */
export function orbitPoint(orbit: Elements, anomaly: number): Vec3 {
  const { semiMajorAxisAu: a = 0, eccentricity: e = 0 } = orbit;
  const flat: Vec3 = [a * (Math.cos(anomaly) - e), a * Math.sqrt(1 - e * e) * Math.sin(anomaly), 0];
  const turned = tilted(flat, 0, orbit.periapsisArgument ?? 0);
  return tilted(turned, orbit.inclination ?? 0, orbit.ascendingNode ?? 0);
}

/** Solves Kepler's equation. The answer is from 0 to 2 pi. */
export function eccentricAnomaly(orbit: Elements, days: number): number {
  const { periodDays = 0, eccentricity: e = 0, meanAnomaly = 0 } = orbit;
  if (periodDays <= 0) return 0;
  const turns = (days % periodDays) / periodDays + meanAnomaly / (2 * Math.PI);
  const mean = 2 * Math.PI * (turns - Math.floor(turns));
  // From pi, Newton's method closes in from one side at any eccentricity.
  let anomaly = Math.PI;
  for (let i = 0, step = 1; i < 64 && Math.abs(step) >= 1e-12; ++i) {
    step = (anomaly - e * Math.sin(anomaly) - mean) / (1 - e * Math.cos(anomaly));
    anomaly -= step;
  }
  return anomaly;
}

/** From the body's parent. */
export function orbitOffset(orbit: Elements, days: number): Vec3 {
  return orbit.periodDays ? orbitPoint(orbit, eccentricAnomaly(orbit, days)) : [0, 0, 0];
}

/** Every body, with the barycentres and the empty places of destroyed ones. */
export function bodiesOf(system: System): Body[] {
  const { stars, brownDwarfs, barycentres, planets, moons, belts, comets, objects } = system;
  return [stars, brownDwarfs, barycentres, planets, moons, belts, comets, objects]
    .flat()
    .concat(system.destroyed);
}

/** From the system's origin, which is its star's position in the world. */
export function bodyOffset(system: System, id: string, days: number): Vec3 {
  const bodies = new Map(bodiesOf(system).map((body) => [body.id, body]));
  const sum: Vec3 = [0, 0, 0];
  for (let body = bodies.get(id); body; body = bodies.get(body.parent)) {
    bodies.delete(body.id);
    const step = orbitOffset(body, days);
    for (const axis of [0, 1, 2] as const) sum[axis] += step[axis];
  }
  return sum;
}
