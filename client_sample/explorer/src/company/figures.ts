// What a ship and a walker look like, as flat shapes round the origin, in pixels.

import { pointing, type Vec3 } from "@farfield/client";
import { type Quaternion, Vector3 } from "three";

export interface Shape {
  /** An SVG path. */
  d: string;
  /** A class in the style sheet. */
  look: "hull" | "flame" | "glass" | "gaze" | "boot" | "head";
  /** For a hull: the share of the owner's colour, from 0 for black to 1. */
  light?: number;
}

const NOSE: Vec3 = [1.05, 0, 0];
const FIN: Vec3 = [-0.62, 0, 0.42];
const KEEL: Vec3 = [-0.45, 0, -0.2];
const TAIL: Vec3 = [-0.5, 0, 0];
const HULL = [1, -1].flatMap((side): Vec3[][] => {
  const [root, tip]: [Vec3, Vec3] = [
    [-0.5, 0.26 * side, 0.04],
    [-0.95, 0.9 * side, -0.1],
  ];
  return [
    [NOSE, root, FIN],
    [NOSE, root, KEEL],
    [[0.45, 0.08 * side, 0], tip, root],
    [FIN, root, KEEL, TAIL],
  ];
});
const LIGHT = new Vector3(-0.45, 0.7, 0.55).normalize();

const point = (x: number, y: number): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const polygon = (corners: Vector3[]): string =>
  `M${corners.map(({ x, y }) => point(x, -y)).join("L")}z`;

function oval(x: number, y: number, across: number, down = across, degrees = 0): string {
  const [dx, dy] = [Math.cos, Math.sin].map((part) => across * part((degrees * Math.PI) / 180));
  const [from, to] = [point(x - (dx ?? 0), y - (dy ?? 0)), point(x + (dx ?? 0), y + (dy ?? 0))];
  const arc = `A${point(across, down)} ${degrees.toFixed(0)} 0 0`;
  return `M${from}${arc} ${to}${arc} ${from}z`;
}

/** From a camera that is turned so. The farthest shapes come first. */
export function ship(facing: Vec3, camera: Quaternion, size: number, flying: boolean): Shape[] {
  const toCamera = camera.clone().invert();
  const seen = (own: Vec3): Vector3 =>
    new Vector3(...pointing(facing, own)).applyQuaternion(toCamera).multiplyScalar(size);
  const parts = HULL.map((face): Shape & { depth: number } => {
    const corners = face.map(seen);
    const [a, b, c] = corners as [Vector3, Vector3, Vector3];
    const normal = b.clone().sub(a).cross(c.clone().sub(a)).normalize();
    const light = 0.68 + 0.32 * Math.sign(normal.z) * normal.dot(LIGHT);
    const depth = corners.reduce((total, { z }) => total + z / corners.length, 0);
    return { d: polygon(corners), look: "hull", light, depth };
  });
  if (flying) {
    const [jet, end] = [seen([-0.72, 0, 0.04]), seen([-1.75, 0, 0.04])];
    const side = new Vector3(jet.y - end.y, end.x - jet.x).setLength(0.14 * size);
    const plume = polygon([jet.clone().add(side), end, jet.clone().sub(side)]);
    for (const d of [plume, oval(jet.x, -jet.y, 0.14 * size)])
      parts.push({ d, look: "flame", depth: (jet.z + end.z) / 2 });
  }
  return parts.sort((a, b) => a.depth - b.depth);
}

/** From above. `stride` goes from -1 to 1 as they walk. */
export function walker(yaw: number, size: number, stride: number): Shape[] {
  const [cos, sin, degrees] = [size * Math.cos(yaw), size * Math.sin(yaw), (yaw * 180) / Math.PI];
  const at = (ahead: number, right: number): [number, number] => [
    ahead * cos - right * sin,
    ahead * sin + right * cos,
  ];
  const blob = (ahead: number, right: number, long: number, wide: number): string =>
    oval(...at(ahead, right), long * size, wide * size, degrees);
  const arrow = [at(1.75, 0), at(1.1, 0.45), at(1.27, 0), at(1.1, -0.45)];
  const sides = [1, -1];
  return [
    { d: oval(0, 0, 1.2 * size), look: "glass" },
    { d: `M${arrow.map((corner) => point(...corner)).join("L")}z`, look: "gaze" },
    ...sides.map((side): Shape => ({
      d: blob(0.15 + 0.45 * stride * side, 0.27 * side, 0.34, 0.18),
      look: "boot",
    })),
    ...sides.map((side): Shape => ({
      d: blob(0.08 - 0.3 * stride * side, 0.72 * side, 0.32, 0.19),
      look: "hull",
      light: 0.75,
    })),
    { d: blob(-0.05, 0, 0.4, 0.76), look: "hull", light: 1 },
    { d: blob(0.06, 0, 0.36, 0.34), look: "head" },
  ];
}
