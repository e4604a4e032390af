// Rectangles of tiles, drawn over the map.

import type { Footprint } from "@farfield/client";
import L from "leaflet";

import type { Lot } from "../edits/change.js";

const AHEAD: Record<string, [east: number, south: number]> = {
  north: [0, -1],
  east: [1, 0],
  south: [0, 1],
  west: [-1, 0],
};

export function patch(className: string): L.Polygon {
  return L.polygon([], { className, interactive: false, smoothFactor: 0, fillRule: "nonzero" });
}

export function ring({ x = 0, y = 0, width, height }: Footprint): L.LatLngTuple[] {
  return [
    [y, x],
    [y, x + width],
    [y + height, x + width],
    [y + height, x],
  ];
}

/** An arrowhead outside the side that it faces, about `size` tiles long. */
export function arrow({ x, y, width, height, facing }: Lot, size: number): L.LatLngTuple[] {
  const [east, south] = AHEAD[facing] ?? [0, 1];
  const corner = (ahead: number, aside: number): L.LatLngTuple => [
    y + ((1 + south) * height) / 2 + size * (south * ahead + east * aside),
    x + ((1 + east) * width) / 2 + size * (east * ahead + south * aside),
  ];
  return [corner(0.4, -0.8), corner(1.3, 0), corner(0.4, 0.8)];
}

/** The lines between its tiles. */
export function gridLines({ x, y, width, height }: Lot): L.LatLngTuple[][] {
  const lines: L.LatLngTuple[][] = [];
  for (let i = 1; i < width; ++i) lines.push(ring({ x: x + i, y, width: 0, height }).slice(1, 3));
  for (let i = 1; i < height; ++i) lines.push(ring({ x, y: y + i, width, height: 0 }).slice(0, 2));
  return lines;
}
