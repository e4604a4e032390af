// The names on a globe.

import type { MapPlace, Settlement } from "@farfield/client";

import type { Stage } from "../graphics/stage.js";
import { placeLabels } from "../surface/place_labels.js";
import { words } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import type { Descent } from "./descent.js";
import { upAt, type Viewpoint } from "./viewpoint.js";

const OUT_OF_SIGHT = { x: -1e6, y: -1e6 };
// Names are left off ground that is farther than so many ranges, or seen more nearly edge on.
const MOST_RANGES = 2.2;
const LEAST_FACING = 0.12;

export interface Guide {
  visit(place: Settlement): void;
  visitWonder(): void;
  /** Opens a part of a settlement on the map. */
  open(id: string): void;
}

/** The zoom at which the map shows a tile as large as the camera does, in the picture's middle. */
export function mapZoomOf(descent: Descent, stage: Stage, view: Viewpoint): number {
  return Math.round(Math.log2((64 * stage.focalPixels * descent.tileSize(view)) / view.range));
}

export function globeLabels(
  descent: Descent,
  stage: Stage,
  view: Viewpoint,
  guide: Guide,
): Label[] {
  const eye = stage.camera.position;
  const pixelOf = (tile: Partial<MapPlace>): { x: number; y: number } => {
    const up = upAt(descent.middleOf(tile));
    const away = eye.distanceTo(up);
    if (eye.dot(up) - 1 < LEAST_FACING * away || away > MOST_RANGES * view.range)
      return OUT_OF_SIGHT;
    return stage.pixelOf(up.multiplyScalar(1 + descent.ground.heightAt(up)));
  };
  const places = placeLabels(descent.settlements, {
    // A slanting view has more ground in it than a map, and so has fewer kinds of name.
    zoom: Math.max(mapZoomOf(descent, stage, view) - 1, 0),
    pixelOf: (x, y) => pixelOf({ x, y }),
    goTo: (place) => guide.visit(place),
    pick: (id) => guide.open(id),
  });
  const wonder = descent.known.surface?.wonder;
  if (!wonder?.tile) return places;
  const named = { key: "wonder", text: words(wonder.kind), style: "dot place city" };
  return [{ ...named, ...pixelOf(wonder.tile), onclick: () => guide.visitWonder() }, ...places];
}
