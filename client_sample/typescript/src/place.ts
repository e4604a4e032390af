// Exact arithmetic on places. A double cannot tell two stars apart at 10^17 ly, so a game keeps
// places as integers and works in offsets from one that is near: its floating origin.

import { FarfieldError } from "./error.js";
import { ErrorCode } from "./gen/farfield/v1/world_pb.js";

/** A place in the server's own steps, of 2^-32 ly. */
export type Place = readonly [x: bigint, y: bigint, z: bigint];
/** An offset in light years. */
export type Vec3 = [x: number, y: number, z: number];
/** A place as the protocol writes it. Objects, systems and the spawn all have this shape. */
export interface Coordinates {
  x: string;
  y: string;
  z: string;
}

const TICKS_PER_LY = 2 ** 32;
const ONE = BigInt(TICKS_PER_LY);
const DECIMAL = /^([+-]?)(?=\.?\d)(\d{0,100})(?:\.(\d{0,100}))?(?:e([+-]?\d{1,3}))?$/i;

export function floorDivide(a: bigint, b: bigint): bigint {
  return a / b - (a % b < 0n ? 1n : 0n);
}

/** Rounds up to a whole step, as the server does. */
export function parseLy(text: string): bigint {
  const match = DECIMAL.exec(text.trim());
  if (!match) {
    const message = `"${text}" is not a number of light years, such as -12.5`;
    throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, message);
  }
  const [, sign = "", whole = "", fraction = "", exponent = "0"] = match;
  const scaled = BigInt(sign + whole + fraction) * ONE;
  const power = BigInt(Number(exponent) - fraction.length);
  return power >= 0n ? scaled * 10n ** power : -floorDivide(-scaled, 10n ** -power);
}

function decimal(units: bigint, decimals: number): string {
  const digits = (units < 0n ? -units : units).toString().padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  const fraction = digits.slice(point).replace(/0+$/, "");
  return (units < 0n ? "-" : "") + digits.slice(0, point) + (fraction && `.${fraction}`);
}

/** Text that parses back to the same step or, given `decimals`, the nearest with that many. */
export function formatLy(ticks: bigint, decimals?: number): string {
  const floorAt = (digits: number, bias = 0n): string =>
    decimal(floorDivide(ticks * 10n ** BigInt(digits) + bias, ONE), digits);
  if (decimals !== undefined) return floorAt(decimals, ONE / 2n);
  // Generated places are multiples of 2^-16 ly, and are written in full.
  if (ticks % 65536n === 0n) return floorAt(16);
  for (let digits = 1; ; ++digits) {
    const text = floorAt(digits);
    if (parseLy(text) === ticks) return text;
  }
}

/** From "X,Y,Z", such as "1e17,-2.5,0", or from anything that has coordinates. */
export function at(where: string | Coordinates): Place {
  if (typeof where !== "string") return [parseLy(where.x), parseLy(where.y), parseLy(where.z)];
  const [x, y, z, ...rest] = where.split(",");
  if (x === undefined || y === undefined || z === undefined || rest.length > 0) {
    const message = `"${where}" is not a position: give X,Y,Z in light years, such as 10,-2.5,0`;
    throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, message);
  }
  return at({ x, y, z });
}

export function coordinates([x, y, z]: Place, decimals?: number): Coordinates {
  return { x: formatLy(x, decimals), y: formatLy(y, decimals), z: formatLy(z, decimals) };
}

/** "X,Y,Z", as `at` and the HTTP routes read it. */
export function formatPlace(place: Place, decimals?: number): string {
  return place.map((ticks) => formatLy(ticks, decimals)).join(",");
}

export function ticksOf(ly: number): bigint {
  if (!Number.isFinite(ly * TICKS_PER_LY)) {
    throw new FarfieldError(ErrorCode.INVALID_ARGUMENT, `${ly} is not a number of light years`);
  }
  return BigInt(Math.round(ly * TICKS_PER_LY));
}

export function moved([x, y, z]: Place, offsetLy: Readonly<Vec3>): Place {
  return [x + ticksOf(offsetLy[0]), y + ticksOf(offsetLy[1]), z + ticksOf(offsetLy[2])];
}

/** As precise as a double of its own size, however far out the two places are. */
export function offset(from: Place, to: Place): Vec3 {
  const along = (axis: 0 | 1 | 2): number => Number(to[axis] - from[axis]) / TICKS_PER_LY;
  return [along(0), along(1), along(2)];
}

export function distance(from: Place, to: Place): number {
  return Math.hypot(...offset(from, to));
}

/** The cube of a grid that holds a place: a chunk's key, or a sector. */
export function cellOf([x, y, z]: Place, widthLy: number): [bigint, bigint, bigint] {
  const width = ticksOf(widthLy);
  return [floorDivide(x, width), floorDivide(y, width), floorDivide(z, width)];
}
