import { FarfieldError } from "./error.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";
import type { Vec3 } from "./place.js";

export const AXES = [0, 1, 2] as const;

export function sum(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function scaled([x, y, z]: Vec3, by: number): Vec3 {
  return [x * by, y * by, z * by];
}

/** Numbers that are left out are 0. */
export function vectorOf(what: string, numbers: number[]): Vec3 {
  const [x = 0, y = 0, z = 0] = numbers;
  if (numbers.length <= 3 && numbers.every(Number.isFinite)) return [x, y, z];
  throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, `the ${what} is not 3 finite numbers`);
}
