// The legends of the two layers that show what players do, in space and on the ground.

import type { Access } from "@farfield/client";

import { type Child, h, ramp, swatch } from "./dom.js";
import { ownerColour, ownerName, selvesOf } from "./owners.js";

export const TALLY_LAYERS = { owners: "Owners", activity: "Activity" };
const MAX_OWNERS = 8;

export function isTally(layer: string): layer is keyof typeof TALLY_LAYERS {
  return Object.hasOwn(TALLY_LAYERS, layer);
}

/** Nothing for any other layer. The player's own colours come first, in sight or not. */
export function tallyLegend(layer: string, access: Access | undefined, inSight: string[]): Child[] {
  if (layer === "activity") return ramp("activity", "1 edit", "10,000");
  if (layer !== "owners") return [];
  const owners = [...new Set([...selvesOf(access), ...inSight.filter(Boolean).sort()])];
  const line = (owner: string): HTMLElement =>
    h("div", {}, swatch(ownerColour(owner)), owner === access?.player ? "You" : ownerName(owner));
  const left = owners.length - MAX_OWNERS;
  return [...owners.slice(0, MAX_OWNERS).map(line), left > 0 && `and ${left} more`];
}
