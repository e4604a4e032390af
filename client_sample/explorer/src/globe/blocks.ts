// Buildings as solids. Their art has the roof above the front wall, so each is folded up from it.

import type { TileFacts } from "@farfield/client";

const PAVED = ["paving", "fountain", "stall", "rocket"];
const YARDS = ["yard", "tank", "crates"];
const STANDING = ["building", "landmark"];

/** Lengths are in tiles. */
interface Style {
  /** How much of the art, from its south edge, is the front wall. */
  front: number;
  wallHeight: number;
  /** Of its roof, whose ridge runs east. */
  pitch: number;
}

const STYLES = {
  hut: { front: 0.45, wallHeight: 0.6, pitch: 0.6 },
  house: { front: 1, wallHeight: 1, pitch: 0.55 },
  works: { front: 1, wallHeight: 1.2, pitch: 0 },
  block: { front: 2, wallHeight: 2.3, pitch: 0 },
  landmark: { front: 0.7, wallHeight: 1.7, pitch: 0 },
} satisfies Record<string, Style>;

/** A vertex, in tiles from the square's north-west corner. */
export interface Corner {
  x: number;
  y: number;
  /** The tiles' height that it is counted from, and how far it is above that. */
  floor: number;
  rise: number;
  /** Its y before the building is folded up. */
  flatY: number;
  /** Where it is in the art. */
  art: [x: number, y: number];
}

/** Anticlockwise, as seen from outside. */
export type Face = [Corner, Corner, Corner, Corner];

type Spot = [x: number, y: number];
type Tiles = (x: number, y: number) => TileFacts | undefined;

/** The tiles of each building whose first tile is in a square. */
function buildingsIn(tiles: Tiles, side: number): Spot[][] {
  const seen = new Set<number>();
  const found: Spot[][] = [];
  for (let i = 0; i < side ** 2; ++i) {
    const cover = tiles(i % side, Math.floor(i / side))?.cover ?? "";
    if (seen.has(i) || !STANDING.includes(cover)) continue;
    const spots: Spot[] = [];
    const take = (x: number, y: number): void => {
      const inside = Math.min(x, y) >= 0 && Math.max(x, y) < side;
      if (!inside || seen.has(y * side + x) || tiles(x, y)?.cover !== cover) return;
      seen.add(y * side + x);
      spots.push([x, y]);
    };
    take(i % side, Math.floor(i / side));
    for (const [x, y] of spots) {
      for (const step of [-1, 1]) {
        take(x + step, y);
        take(x, y + step);
      }
    }
    found.push(spots);
  }
  return found;
}

/** One building. It is made a strip at a time, each one tile wide and running south. */
class Block {
  readonly #cover: string | undefined;
  readonly #lowest: number;
  readonly #highest: number;

  constructor(
    private readonly tiles: Tiles,
    private readonly spots: Spot[],
  ) {
    const own = spots.flatMap((spot) => tiles(...spot) ?? []);
    this.#cover = own[0]?.cover;
    this.#lowest = Math.min(...own.map(({ height }) => height));
    this.#highest = Math.max(...own.map(({ height }) => height));
  }

  get faces(): Face[] {
    const starts = this.spots.filter(([x, y]) => !this.#has(x, y - 1));
    return starts.flatMap(([x, y]) => this.#strip(x, y, y + this.#run(x, y, 0, 1)));
  }

  #has(x: number, y: number): boolean {
    return this.tiles(x, y)?.cover === this.#cover;
  }

  /** How many steps lead out of it. */
  #run(x: number, y: number, east: number, south: number): number {
    let steps = 1;
    while (steps <= this.spots.length && this.#has(x + east * steps, y + south * steps)) ++steps;
    return steps;
  }

  // As the server chooses the art: by what lies at the ends of the front wall.
  #styleOf(x: number, north: number, south: number): Style {
    if (this.#cover === "landmark") return STYLES.landmark;
    const ends = [-1, 1].map((way) => x + way * this.#run(x, south - 1, way, 0));
    const beside = (covers: string[]): boolean =>
      ends.some((end) => covers.includes(this.tiles(end, south - 1)?.cover ?? ""));
    if (south - north === 1 || ends.every((end) => Math.abs(end - x) === 1)) return STYLES.hut;
    if (beside(YARDS)) return STYLES.works;
    if (!beside(PAVED)) return STYLES.house;
    return south - north > 2 ? STYLES.block : STYLES.works;
  }

  #strip(west: number, north: number, south: number): Face[] {
    const { front, wallHeight, pitch } = this.#styleOf(west, north, south);
    const east = west + 1;
    // The roof's art is stretched over the front wall's tiles: of a flat one, only its last row.
    const stretched = pitch > 0 ? north : Math.ceil(south - front) - 1;
    const flatY = (y: number): number =>
      y - (front * Math.max(y - stretched, 0)) / (south - stretched);
    const eaves = (x: number, y: number, artX: number): Corner => {
      const art: Spot = [artX, south - front];
      return { x, y, floor: this.#highest, rise: wallHeight, flatY: flatY(y), art };
    };
    const roof = (x: number, y: number, art: Spot = [x, flatY(y)]): Corner => {
      const rise = wallHeight + pitch * Math.min(y - north, south - y);
      return { ...eaves(x, y, x), rise, art };
    };
    const foot = (x: number, y: number, artX: number): Corner => {
      return { x, y, floor: this.#lowest - 1, rise: 0, flatY: y, art: [artX, south] };
    };
    const wall = (left: Spot, right: Spot, from = west, to = east): Face => [
      eaves(...left, from),
      foot(...left, from),
      foot(...right, to),
      eaves(...right, to),
    ];
    const side = (left: Spot, right: Spot, from: number, to: number): Face[] => {
      const plaster: Spot = [west + (left[0] === west ? 0.28 : 0.72), south - 0.45 * front];
      const low = (spot: Spot): Corner => ({ ...eaves(...spot, 0), art: plaster });
      const gable: Face = [roof(...left, plaster), low(left), low(right), roof(...right, plaster)];
      return [wall(left, right, from, to), ...(pitch > 0 ? [gable] : [])];
    };

    const faces = [wall([west, south], [east, south]), wall([east, north], [west, north])];
    const step = pitch > 0 ? 0.5 : 1;
    for (let y = north; y < south; y += step) {
      const [next, row, from] = [y + step, Math.floor(y), west + (y % 1)];
      faces.push([roof(west, y), roof(west, next), roof(east, next), roof(east, y)]);
      if (!this.#has(west - 1, row))
        faces.push(...side([west, y], [west, next], from, from + step));
      if (!this.#has(east, row)) faces.push(...side([east, next], [east, y], from + step, from));
    }
    return faces;
  }
}

/** Of all the buildings in a square of tiles, which `tiles` counts from its north-west. */
export function facesIn(tiles: Tiles, side: number): Face[] {
  return buildingsIn(tiles, side).flatMap((spots) => new Block(tiles, spots).faces);
}
