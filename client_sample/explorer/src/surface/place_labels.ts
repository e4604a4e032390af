import {
  footprintOf,
  type Settlement,
  type SettlementPart,
  type WorldObject,
} from "@farfield/client";

import { words } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { nameOrKind } from "../ui/object_pages.js";
import type { Settlements } from "./settlements.js";

/** From here on a settlement's parts are fetched and drawn, and a tile is more than a pixel. */
export const DETAIL_ZOOM = 7;
export const STREET_ZOOM = 9;
// An object with no name is labelled by its kind, once it is so many pixels wide.
const UNNAMED_PIXELS = 48;
const LABEL_ZOOMS: Record<string, number> = { city: 0, town: 4, village: 5, hamlet: 6 };

export interface Chart {
  zoom: number;
  pixelOf(x?: number, y?: number): { x: number; y: number };
  goTo(place: Settlement): void;
  pick(id: string): void;
}

/** The names that suit a zoom, the largest places first. */
export function placeLabels({ all, detailed }: Settlements, chart: Chart): Label[] {
  const { zoom } = chart;
  const sooner = all[0]?.kind === "city" ? 0 : 2;
  const places = all
    .filter(({ kind, gone }) => !gone && zoom >= (LABEL_ZOOMS[kind] ?? 0) - sooner)
    .map((place): Label => ({
      key: place.id,
      text: place.name,
      style: `dot place ${place.kind}`,
      ...chart.pixelOf(place.x, place.y),
      onclick: () => chart.goTo(place),
    }));
  const partLabel =
    (style: string) =>
    (part: SettlementPart): Label => ({
      key: part.id,
      text: zoom < STREET_ZOOM && part.revision === 0n ? words(part.type) : part.name,
      style,
      gap: 12,
      ...chart.pixelOf(part.marker?.x, part.marker?.y),
      onclick: () => chart.pick(part.id),
    });
  const parts = (zoom > DETAIL_ZOOM ? detailed : []).flatMap(({ landmarks, districts }) => [
    ...landmarks.filter(({ gone }) => !gone).map(partLabel("landmark")),
    ...(zoom >= STREET_ZOOM ? districts.map(partLabel("district")) : []),
  ]);
  return [...places, ...parts];
}

/** Under each object's south-west corner, where they hide none of it. */
export function siteLabels(objects: WorldObject[], chart: Chart): Label[] {
  const tilePixels = 2 ** chart.zoom / 64;
  return objects.flatMap((object): Label | [] => {
    const { x = 0, y = 0, width = 1, height = 1 } = footprintOf(object) ?? {};
    const shown = object.name ? chart.zoom > DETAIL_ZOOM : width * tilePixels >= UNNAMED_PIXELS;
    if (!shown || chart.zoom < DETAIL_ZOOM) return [];
    const corner = chart.pixelOf(x - 0.5, y + height - 0.5);
    return {
      key: object.id,
      text: nameOrKind(object),
      style: "site",
      gap: 0,
      neverFlipped: true,
      x: corner.x,
      y: corner.y + 13,
      onclick: () => chart.pick(object.id),
    };
  });
}
