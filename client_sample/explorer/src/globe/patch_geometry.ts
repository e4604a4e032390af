// A patch's samples as triangles, in radii of the globe.

import { type GlobePatch, PATCH_SIDE, type PatchAddress, patchDirection } from "@farfield/client";
import { BufferAttribute, BufferGeometry, Vector3 } from "three";

import { clamp } from "../ui/format.js";

const STEPS = PATCH_SIDE - 1;
const HALF = STEPS / 2;
const SIDE = HALF + 1;
// In steps between samples. It hides the crack beside a coarser neighbour.
const SKIRT_DEPTH = 3;
// A quarter's outermost vertices, anticlockwise as seen from above.
const RIM = [
  (i: number) => i * SIDE,
  (i: number) => HALF * SIDE + i,
  (i: number) => (HALF - i) * SIDE + HALF,
  (i: number) => HALF - i,
].flatMap((edge) => Array.from({ length: HALF }, (_, i) => edge(i)));
// A quarter has its samples row by row, and then the foot of its skirt.
const VERTICES = [...Array(SIDE ** 2).keys(), ...RIM];
const TRIANGLES = Uint16Array.from([
  ...Array.from({ length: HALF ** 2 }, (_, square) => {
    const i = square + Math.floor(square / HALF);
    return [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1];
  }).flat(),
  ...RIM.flatMap((top, i) => {
    const next = (i + 1) % RIM.length;
    const [foot, nextFoot] = [SIDE ** 2 + i, SIDE ** 2 + next];
    return [top, foot, nextFoot, top, nextFoot, RIM[next] ?? 0];
  }),
]);

export interface Relief {
  /** With the exaggeration. */
  radiiPerMetre: number;
  /** Their numbers among the grounds. */
  water: number;
  lava: number;
}

/** What is seen of each sample: the water, where there is any. */
export function heightsOf({ heightsM, waterM }: GlobePatch, relief: Relief): Float32Array {
  return Float32Array.from(waterM.length > 0 ? waterM : heightsM, (m) => m * relief.radiiPerMetre);
}

/** Between the samples. */
export function heightIn(heights: Float32Array, across: number, down: number): number {
  const [u, v] = [clamp(across, 0, 1) * STEPS, clamp(down, 0, 1) * STEPS];
  const [column, row] = [Math.min(Math.floor(u), STEPS - 1), Math.min(Math.floor(v), STEPS - 1)];
  const along = (start: number): number =>
    (heights[start] ?? 0) * (column + 1 - u) + (heights[start + 1] ?? 0) * (u - column);
  const first = row * PATCH_SIDE + column;
  return along(first) * (row + 1 - v) + along(first + PATCH_SIDE) * (v - row);
}

function pointsOf(key: PatchAddress, heights: Float32Array): Vector3[] {
  return Array.from(heights, (height, i) => {
    const direction = patchDirection(
      key,
      (i % PATCH_SIDE) / STEPS,
      Math.floor(i / PATCH_SIDE) / STEPS,
    );
    return new Vector3(...direction).multiplyScalar(1 + height);
  });
}

/**
 * Row by row, as `patchesBelow` has them. Their vertices are counted from `origin`, so that they
 * keep their precision on the graphics card.
 */
export function quartersOf(
  key: PatchAddress,
  patch: GlobePatch,
  heights: Float32Array,
  origin: Vector3,
  relief: Relief,
): BufferGeometry[] {
  const points = pointsOf(key, heights);
  const pointAt = (column: number, row: number): Vector3 =>
    points[clamp(row, 0, STEPS) * PATCH_SIDE + clamp(column, 0, STEPS)] ?? origin;
  const skirt = (SKIRT_DEPTH * Math.PI) / 2 ** (key.level + 1) / STEPS;
  const [point, normal, across] = [new Vector3(), new Vector3(), new Vector3()];
  return [0, 1, 2, 3].map((quarter) => {
    const attribute = (size: number): BufferAttribute =>
      new BufferAttribute(new Float32Array(size * VERTICES.length), size);
    const [positions, normals, uvs, liquids] = [
      attribute(3),
      attribute(3),
      attribute(2),
      attribute(2),
    ];
    VERTICES.forEach((sample, i) => {
      const column = (quarter % 2) * HALF + (sample % SIDE);
      const row = (quarter >> 1) * HALF + Math.floor(sample / SIDE);
      point.copy(pointAt(column, row)).multiplyScalar(i < SIDE ** 2 ? 1 : 1 - skirt);
      across.subVectors(pointAt(column + 1, row), pointAt(column - 1, row));
      normal
        .subVectors(pointAt(column, row + 1), pointAt(column, row - 1))
        .cross(across)
        .normalize();
      const ground = patch.grounds[row * PATCH_SIDE + column];
      positions.setXYZ(i, point.x - origin.x, point.y - origin.y, point.z - origin.z);
      normals.setXYZ(i, normal.x, normal.y, normal.z);
      uvs.setXY(i, column / STEPS, row / STEPS);
      liquids.setXY(i, Number(ground === relief.water), Number(ground === relief.lava));
    });
    const geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(TRIANGLES, 1))
      .setAttribute("position", positions)
      .setAttribute("normal", normals)
      .setAttribute("uv", uvs)
      .setAttribute("liquid", liquids);
    geometry.computeBoundingSphere();
    return geometry;
  });
}
