// A body as a sphere: six faces of patches, and the tile map wrapped round it as a Mercator map.
//
// Directions are in the body's own frame, which turns with it: +z is the north pole, and +x is
// longitude 0, in the middle of the tile map.

import type { Vec3 } from "./place.js";
import { scaled } from "./vectors.js";

export const GLOBE_FACES = 6;
/** Samples along a patch's side. Neighbours share the outermost. */
export const PATCH_SIDE = 65;
export const MOST_PATCH_LEVEL = 16;

const DEGREE = Math.PI / 180;
// For each face, the directions of its middle, along its rows and down them.
// prettier-ignore
const FACES: [middle: Vec3, across: Vec3, down: Vec3][] = [
  [[1, 0, 0], [0, 1, 0], [0, 0, -1]],
  [[0, 1, 0], [-1, 0, 0], [0, 0, -1]],
  [[-1, 0, 0], [0, -1, 0], [0, 0, -1]],
  [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
  [[0, 0, 1], [0, 1, 0], [1, 0, 0]],
  [[0, 0, -1], [0, 1, 0], [-1, 0, 0]],
];

/** The fields of a PatchKey. */
export interface PatchAddress {
  face: number;
  level: number;
  x: number;
  y: number;
}

/** From 0 to 1 across a patch, and down it. */
export interface PatchPlace {
  across: number;
  down: number;
}

/** In degrees, north and east. */
export interface LatLon {
  latitude: number;
  longitude: number;
}

/** The tile (3, 5) spans from (3, 5) to (4, 6). In a polar cap, y is outside the map. */
export interface MapPlace {
  x: number;
  y: number;
}

function axesOf(face: number): [Vec3, Vec3, Vec3] {
  const axes = FACES[face];
  if (!axes) throw new RangeError(`a globe has no face ${face}`);
  return axes;
}

function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// From -1 to 1 across a cube's face, in even steps of angle. It is exact at the ends, so faces meet.
function alongFace(patches: number, level: number): number {
  const even = patches * 2 ** (1 - level) - 1;
  return Math.abs(even) === 1 ? even : Math.tan((even * Math.PI) / 4);
}

/** A unit vector. The sample in a column and a row is at `column / 64` and `row / 64`. */
export function patchDirection(patch: PatchAddress, across: number, down: number): Vec3 {
  const [middle, right, below] = axesOf(patch.face);
  const u = alongFace(patch.x + across, patch.level);
  const v = alongFace(patch.y + down, patch.level);
  const part = (axis: 0 | 1 | 2): number => middle[axis] + u * right[axis] + v * below[axis];
  const [x, y, z] = [part(0), part(1), part(2)];
  return scaled([x, y, z], 1 / Math.sqrt(x * x + y * y + z * z));
}

/** The way back, for a direction within a quarter turn of the face's middle. It may lie outside. */
export function placeInPatch({ face, level, x, y }: PatchAddress, direction: Vec3): PatchPlace {
  const [middle, right, below] = axesOf(face);
  const patches = (axis: Vec3): number =>
    (Math.atan2(dot(direction, axis), dot(direction, middle)) * (2 / Math.PI) + 0.5) * 2 ** level;
  return { across: patches(right) - x, down: patches(below) - y };
}

/** The patch of a level that holds a direction. */
export function patchAt(direction: Vec3, level: number): PatchAddress {
  const facing = FACES.map(([middle]) => dot(direction, middle));
  const face = facing.indexOf(Math.max(...facing));
  const { across, down } = placeInPatch({ face, level, x: 0, y: 0 }, direction);
  const whole = (patches: number): number =>
    Math.min(Math.max(Math.floor(patches), 0), 2 ** level - 1);
  return { face, level, x: whole(across), y: whole(down) };
}

/** The four of the next level, row by row. */
export function patchesBelow({ face, level, x, y }: PatchAddress): PatchAddress[] {
  return [0, 1, 2, 3].map((quarter) => ({
    face,
    level: level + 1,
    x: 2 * x + (quarter % 2),
    y: 2 * y + (quarter >> 1),
  }));
}

export function directionOf({ latitude, longitude }: LatLon): Vec3 {
  const [north, east] = [latitude * DEGREE, longitude * DEGREE];
  return [Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)];
}

/** Of any vector but zero. */
export function latLonOf([x, y, z]: Vec3): LatLon {
  return {
    latitude: Math.atan2(z, Math.hypot(x, y)) / DEGREE,
    longitude: Math.atan2(y, x) / DEGREE,
  };
}

/** `width` is the surface's. Add a half to a tile's x and y for its middle. x wraps. */
export function latLonOfTile({ x, y }: MapPlace, width: number): LatLon {
  const turns = x / width;
  return {
    latitude: Math.atan(Math.sinh((0.25 - y / width) * 2 * Math.PI)) / DEGREE,
    longitude: 360 * (turns - Math.floor(turns)) - 180,
  };
}

/** With x inside the map. Round both down for the tile. */
export function tileOf({ latitude, longitude }: LatLon, width: number): MapPlace {
  const turns = longitude / 360 + 0.5;
  return {
    x: (width * (turns - Math.floor(turns))) % width,
    y: width * (0.25 - Math.asinh(Math.tan(latitude * DEGREE)) / (2 * Math.PI)),
  };
}
