// Which slab of space each tile of the galaxy's map shows.

import { formatPlace, type Vec3 } from "@farfield/client";

import { urlOf } from "../link/http.js";
import type { Region } from "../link/region.js";
import { clamp } from "../ui/format.js";
import { type Piece, wholeTile } from "../ui/tiles.js";
import type { Frame } from "./frame.js";

/** Zoom 0 is one tile this wide: room for the neighbouring galaxies. */
export const SPAN_LY = 2 ** 25;
export const [MIN_ZOOM, MAX_ZOOM] = [3, 22];
/** From here on the server draws single stars. */
export const STAR_ZOOM = 13;
/** So thick a slab holds the neighbours. It stays so until one of them could fill the screen. */
export const NEIGHBOURS_LY = 2 ** 20;
const NEIGHBOURS_ZOOM = 9;
const GALAXY_LY = 2 ** 18;
// Keeps rounding from putting a picture's edge outside a region.
const MARGIN_LY = 1e-6;

/** Across the map's plane. */
export interface Slab {
  z: number;
  thicknessLy: number;
}

/** Where squares of `size` start, to cover `from` to `to` and stay between `least` and `most`. */
function starts(from: number, to: number, size: number, least: number, most: number): number[] {
  const [first, last] = [Math.max(from, least), Math.min(to, most)];
  const length = Math.max(Math.ceil((last - first) / size - 1e-9), 0);
  return Array.from({ length }, (_, i) => Math.min(first + i * size, most - size));
}

export class Slabs {
  /** A token's region, on the map. The server draws only what lies wholly inside it. */
  readonly box: { low: Vec3; high: Vec3 } | undefined;

  constructor(
    private readonly frame: Frame,
    region: Region | undefined,
    private readonly flatWorld: boolean,
  ) {
    const corner = (ly: Vec3, inward: number): Vec3 =>
      ly.map((each) => clamp(each, -SPAN_LY / 2, SPAN_LY / 2) + inward * MARGIN_LY) as Vec3;
    this.box = region && {
      low: corner(frame.toMap(region.low), 1),
      high: corner(frame.toMap(region.high), -1),
    };
  }

  /** The shorter side of what may be shown. */
  get sideLy(): number {
    const { box } = this;
    return box ? Math.min(box.high[0] - box.low[0], box.high[1] - box.low[1]) : SPAN_LY;
  }

  /** Farther out, a region would be a speck. */
  get minZoom(): number {
    return clamp(Math.ceil(Math.log2(SPAN_LY / this.sideLy / 4)), MIN_ZOOM, MAX_ZOOM);
  }

  at(zoom: number): Slab {
    const far = zoom <= NEIGHBOURS_ZOOM ? NEIGHBOURS_LY : GALAXY_LY;
    const wanted = zoom >= STAR_ZOOM ? SPAN_LY / 2 ** zoom : far;
    if (!this.box || this.flatWorld) return { z: 0, thicknessLy: wanted };
    const [low, high] = [this.box.low[2], this.box.high[2]];
    const thicknessLy = Math.min(wanted, high - low);
    return { z: clamp(0, low + thicknessLy / 2, high - thicknessLy / 2), thicknessLy };
  }

  piecesOf(layer: string, { x, y, z }: { x: number; y: number; z: number }): Piece[] {
    if (this.box) return this.#piecesInside(layer, x, y, z);
    const slab_ly = this.frame.galaxy && z <= NEIGHBOURS_ZOOM ? NEIGHBOURS_LY : undefined;
    const query = { ...this.frame.query, span_ly: SPAN_LY, slab_ly };
    return wholeTile(urlOf(`v1/maps/${layer}/${z}/${x}/${y}.png`, query));
  }

  /** The numbers behind one square of the map, which is moved or shrunk to fit a region. */
  numbersUrl(layer: string, middle: [x: number, y: number], sideLy: number, zoom: number): string {
    const { box, frame } = this;
    const size = Math.min(sideLy, this.sideLy);
    const inside = (axis: 0 | 1): number =>
      box ? clamp(middle[axis], box.low[axis] + size / 2, box.high[axis] - size / 2) : middle[axis];
    const { z, thicknessLy } = this.at(zoom);
    const centre = formatPlace(frame.toWorld([inside(0), inside(1), z]));
    const query = { ...(!box && frame.query), centre, span_ly: size, slab_ly: thicknessLy };
    return urlOf(`v1/maps/${layer}/0/0/0.json`, query);
  }

  // A tile on the region's edge is made of squares that are moved or shrunk to fit inside.
  #piecesInside(layer: string, column: number, row: number, zoom: number): Piece[] {
    if (!this.box) return [];
    const { low, high } = this.box;
    const tileLy = SPAN_LY / 2 ** zoom;
    const [left, top] = [column * tileLy - SPAN_LY / 2, SPAN_LY / 2 - row * tileLy];
    const size = Math.min(tileLy, this.sideLy);
    const { z, thicknessLy } = this.at(zoom);
    return starts(left, left + tileLy, size, low[0], high[0]).flatMap((x) =>
      starts(top - tileLy, top, size, low[1], high[1]).map((y) => {
        const centre = formatPlace(this.frame.toWorld([x + size / 2, y + size / 2, z]));
        const query = { centre, span_ly: size, slab_ly: thicknessLy };
        return {
          url: urlOf(`v1/maps/${layer}/0/0/0.png`, query),
          x: (x - left) / tileLy,
          y: (top - y - size) / tileLy,
          size: size / tileLy,
        };
      }),
    );
  }
}
