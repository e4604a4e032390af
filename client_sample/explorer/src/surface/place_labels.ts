import type { Settlement, SettlementPart } from "@farfield/client";

import { words } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import type { Settlements } from "./settlements.js";

/** From here on a settlement's parts are fetched and drawn, and a tile is more than a pixel. */
export const DETAIL_ZOOM = 7;
export const STREET_ZOOM = 9;
const LABEL_ZOOMS: Record<string, number> = { city: 0, town: 4, village: 5, hamlet: 6 };

interface Chart {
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
