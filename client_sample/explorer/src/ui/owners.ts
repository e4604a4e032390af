// How owners are named and coloured.

import type { Access } from "@farfield/client";

import { xxh3 } from "../graphics/xxh3.js";
import { clamp } from "./format.js";

const COLOUR_SEED = xxh3(0n, "owner's colour");
const NOBODYS = "rgb(224 224 216)";

/** The player, and then their groups. */
export function selvesOf(access: Access | undefined): string[] {
  return [access?.player ?? "", ...(access?.groups ?? [])].filter(Boolean);
}

export function ownerName(owner: string): string {
  return owner.replace(/^anonymous:/, "").replace(/^group:(.*)/s, "$1 (group)");
}

/** As on the server's pictures. */
export function ownerColour(owner: string): string {
  if (!owner) return NOBODYS;
  const hash = xxh3(COLOUR_SEED, owner);
  const hue = (6 * Number(hash >> 11n)) / 2 ** 53;
  const pale = 0.12 + 0.11 * Number(hash & 3n);
  const part = (peak: number): number => {
    const away = Math.abs(hue - peak);
    return 1 - (1 - pale) * clamp(Math.min(away, 6 - away) - 1, 0, 1);
  };
  return `rgb(${[part(0), 0.92 * part(2), part(4)].map((v) => Math.round(255 * v)).join(" ")})`;
}
