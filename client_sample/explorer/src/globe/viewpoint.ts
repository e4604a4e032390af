// Where the camera is. Lengths are in radii of the globe, along its own axes.

import { directionOf, type LatLon } from "@farfield/client";
import { MathUtils, Vector3 } from "three";

import { clamp } from "../ui/format.js";

export const ORBIT_RANGE = 2.1;
const MOST_RANGE = 8;
const MOST_LATITUDE = 89.9;
const [LOW_TILT, MOST_TILT] = [63, 76];
// Between these ranges the camera tilts from straight down to `LOW_TILT`.
const [HIGH_RANGE, LOW_RANGE] = [1.3, 0.09];

/** The place that the camera looks at, and how. Angles are in degrees. */
export interface Viewpoint extends LatLon {
  range: number;
  /** Clockwise from north. */
  heading: number;
  /** What the player has added to the tilt that suits the range. */
  lean: number;
}

/** The directions at the place that is looked at. */
export interface Bearings {
  up: Vector3;
  ahead: Vector3;
  right: Vector3;
}

/** From -180 to 180. */
export function shortTurn(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

export function upAt(place: LatLon): Vector3 {
  return new Vector3(...directionOf(place));
}

/** The length of a tile's side on a map so many tiles wide. It shrinks towards the poles. */
export function tileSize({ latitude }: Pick<LatLon, "latitude">, width: number): number {
  return (2 * Math.PI * Math.max(Math.cos(MathUtils.degToRad(latitude)), 0.4)) / width;
}

/** How far a camera has come down, from 0 in orbit to 1 near the ground. */
function descent(range: number): number {
  return MathUtils.smoothstep(-Math.log(range), -Math.log(HIGH_RANGE), -Math.log(LOW_RANGE));
}

/** From straight down. */
export function tiltOf({ range, lean }: Viewpoint): number {
  return (LOW_TILT + lean) * descent(range);
}

/** The nearest that a camera may have. */
export function bounded(view: Viewpoint, leastRange: number): Viewpoint {
  return {
    latitude: clamp(view.latitude, -MOST_LATITUDE, MOST_LATITUDE),
    longitude: shortTurn(view.longitude),
    range: clamp(view.range, leastRange, MOST_RANGE),
    heading: shortTurn(view.heading),
    lean: clamp(view.lean, -LOW_TILT, MOST_TILT - LOW_TILT),
  };
}

export function bearingsOf(view: Viewpoint): Bearings {
  const up = upAt(view);
  const east = new Vector3(-up.y, up.x, 0).normalize();
  const right = east.applyAxisAngle(up, -MathUtils.degToRad(view.heading));
  return { up, right, ahead: new Vector3().crossVectors(up, right) };
}

/** Moved over the ground by so many radians, to the camera's right and ahead of it. */
export function shifted(view: Viewpoint, right: number, ahead: number): Viewpoint {
  const heading = MathUtils.degToRad(view.heading);
  const north = ahead * Math.cos(heading) - right * Math.sin(heading);
  const east = ahead * Math.sin(heading) + right * Math.cos(heading);
  // Near a pole, a true step to the east would spin the globe.
  const parallel = Math.max(Math.cos(MathUtils.degToRad(view.latitude)), Math.min(view.range, 0.5));
  return {
    ...view,
    latitude: view.latitude + MathUtils.radToDeg(north),
    longitude: view.longitude + MathUtils.radToDeg(east / parallel),
  };
}
