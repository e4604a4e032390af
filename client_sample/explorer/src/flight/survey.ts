// What among the streamed stars and features is worth a dot on the radar, or a name.

import type { Sighting, WorldObject } from "@farfield/client";
import { Vector3 } from "three";

import type { Feature } from "./backdrop.js";
import { RADAR_LY } from "./radar.js";
import type { SeenStar, StarField } from "./star_field.js";

const NAMED_KINDS = ["emission_nebula", "open_cluster", "globular_cluster", "galaxy"];

export interface Survey {
  nearby: Sighting[];
  /** That of the nearest star, which is empty outside all. Unknown if no star is near. */
  realm?: string;
  /** The most deserving first. */
  notable: { object: WorldObject; point: Vector3 }[];
}

function sightsAmong(features: Feature[], eye: Vector3): Feature[] {
  const sizeOf = ({ object, offsetLy }: Feature): number =>
    object.radiusLy / eye.distanceTo(new Vector3(...offsetLy));
  return features
    .filter((feature) => NAMED_KINDS.includes(feature.object.kind))
    .filter((feature) => sizeOf(feature) > 0.012 && sizeOf(feature) < 0.7)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, 10);
}

export function survey(field: StarField, eye: Vector3): Survey {
  const stars = field.notable(eye, 3.5, RADAR_LY);
  const nearby = stars
    .filter(({ awayLy }) => awayLy < RADAR_LY)
    .sort((a, b) => a.awayLy - b.awayLy)
    .slice(0, 600)
    .map(({ star }) => star);
  const rank = ({ star, magnitude }: SeenStar): number => (star.edited ? -99 : magnitude);
  const named = stars
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, 120)
    .map(({ star }) => ({ object: star.describe(), offsetLy: star.offsetLy }));
  const notable = [...sightsAmong(field.features, eye), ...named]
    .map(({ object, offsetLy }) => ({ object, point: new Vector3(...offsetLy) }))
    .sort((a, b) => Number(b.object.revision > 0n) - Number(a.object.revision > 0n));
  return { nearby, realm: nearby[0]?.describe().realm, notable };
}
