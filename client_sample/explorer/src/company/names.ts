// How other players, and their distances, are written.

import { type Anchor, METRES_PER_AU, type SeenEntity } from "@farfield/client";

import { astronomicalUnits, count, lightYears } from "../ui/format.js";
import { ownerName } from "../ui/owners.js";
import { TAB_PREFIX } from "./avatar.js";
import { frameOf } from "./stand.js";

export type Who = Pick<SeenEntity, "player" | "id">;

export function keyOf({ player, id }: Who): string {
  return JSON.stringify([player, id]);
}

export function nameOf({ player, id }: Who): string {
  return id && !id.startsWith(TAB_PREFIX) ? `${ownerName(player)} · ${id}` : ownerName(player);
}

export function distanceText(distance: number, anchor: Anchor): string {
  if (distance === 0) return "here";
  if (frameOf(anchor) === "space") return lightYears(distance);
  if (anchor.frame === "surface") return count(Math.round(distance), "tile");
  return astronomicalUnits(distance / METRES_PER_AU);
}
