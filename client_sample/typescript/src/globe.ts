// Where a place on a turning globe is in its system, and the way back.

import { FarfieldError } from "./error.js";
import { METRES_PER_AU } from "./frames.js";
import type { Globe, GlobePage, GlobePatch } from "./gen/farfield/v1/globe_pb.js";
import type { Body, System } from "./gen/farfield/v1/system_pb.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";
import { bodiesOf, bodyOffset, tilted } from "./orbit.js";
import type { Vec3 } from "./place.js";
import { directionOf, type LatLon, latLonOf } from "./sphere.js";
import { scaled, sum } from "./vectors.js";

export interface GlobeAnswer {
  globe: Globe;
  patches: GlobePatch[];
}

/** A place on a globe, or over it. */
export interface GlobePlace extends LatLon {
  /** Above Globe.radiusM. */
  altitudeM: number;
}

export function joinGlobePages(pages: GlobePage[]): GlobeAnswer {
  const globe = pages[0]?.globe;
  if (!globe) throw new FarfieldError(ErrorCode.MALFORMED, "the answer has no globe");
  return { globe, patches: pages.flatMap(({ patches }) => patches) };
}

/** Of the middle of a dry tile that has this height. */
export function altitudeOfTile({ metresPerHeight }: Globe, height: number): number {
  return (height + 0.5) * metresPerHeight;
}

/** How far a body has turned about its pole, in radians from its equator's ascending node. */
export function spinAt(body: Body, days: number): number {
  const { periapsisArgument = 0, meanAnomaly = 0, spinHours } = body;
  const turns = spinHours ? (days * 24) / spinHours : 0;
  return periapsisArgument + meanAnomaly + Math.PI + 2 * Math.PI * (turns - Math.floor(turns));
}

/** Turns a vector from a body's own axes to its system's. */
export function toSystemAxes(body: Body, vector: Vec3, days: number): Vec3 {
  const spun = tilted(vector, 0, spinAt(body, days));
  return tilted(spun, (body.inclination ?? 0) + body.tilt, body.ascendingNode ?? 0);
}

export function toBodyAxes(body: Body, vector: Vec3, days: number): Vec3 {
  const atNode = tilted(vector, 0, -(body.ascendingNode ?? 0));
  return tilted(atNode, -(body.inclination ?? 0) - body.tilt, -spinAt(body, days));
}

function bodyOf(system: System, { planet }: Globe): Body {
  const body = bodiesOf(system).find(({ id }) => id === planet);
  if (body) return body;
  throw new FarfieldError(ErrorCode.NOT_FOUND, `the system has no body "${planet}"`);
}

/** In metres from the system's origin. Throws NOT_FOUND if the globe is not in that system. */
export function systemPosition(
  system: System,
  globe: Globe,
  place: GlobePlace,
  days: number,
): Vec3 {
  const own = scaled(directionOf(place), globe.radiusM + place.altitudeM);
  const centre = scaled(bodyOffset(system, globe.planet, days), METRES_PER_AU);
  return sum(centre, toSystemAxes(bodyOf(system, globe), own, days));
}

/** The reverse of `systemPosition`. */
export function globePlace(
  system: System,
  globe: Globe,
  positionM: Vec3,
  days: number,
): GlobePlace {
  const fromCentre = sum(positionM, scaled(bodyOffset(system, globe.planet, days), -METRES_PER_AU));
  const own = toBodyAxes(bodyOf(system, globe), fromCentre, days);
  return { ...latLonOf(own), altitudeM: Math.hypot(...own) - globe.radiusM };
}
