// Reading the chunks of a planet's surface.

import type { EditedTile, Palettes, TileColumns } from "./gen/farfield/v1/surface_pb.js";

export const SURFACE_TIER = 127;
export const CHUNK_TILES = 64;
const [MIN_HEIGHT, MAX_HEIGHT] = [-32768, 32767];

/** One tile as it is now. A value that the palettes lack has an empty name. */
export interface TileFacts {
  height: number;
  ground: string;
  cover: string;
  /** One of its planet's own. Empty on a surface of version 1. */
  biome: string;
  /** What players have made of it, with its revision and properties. */
  edit: EditedTile | undefined;
}

function expand(runs: number[]): Uint16Array {
  const values = new Uint16Array(CHUNK_TILES ** 2);
  for (let i = 0, start = 0; i < runs.length; i += 2) {
    values.fill(runs[i] ?? 0, start, (start += runs[i + 1] ?? 0));
  }
  return values;
}

/** A chunk's generated tiles, row by row from the north-west. */
export class TileGrid {
  readonly heights = new Int32Array(CHUNK_TILES ** 2);
  readonly grounds: Uint16Array;
  readonly covers: Uint16Array;
  readonly biomes: Uint16Array;

  constructor({ heightSteps, groundRuns, coverRuns, biomeRuns }: TileColumns) {
    heightSteps.forEach((step, i) => {
      this.heights[i] = step + (this.heights[i - (i % CHUNK_TILES === 0 ? CHUNK_TILES : 1)] ?? 0);
    });
    this.grounds = expand(groundRuns);
    this.covers = expand(coverRuns);
    this.biomes = expand(biomeRuns);
  }

  facts(index: number, edit: EditedTile | undefined, palettes: Palettes): TileFacts {
    const cover = edit?.cover ?? (edit?.razed ? 0 : this.covers[index]);
    const height = (edit?.elevation ?? this.heights[index] ?? 0) + (edit?.raised ?? 0);
    return {
      height: Math.min(Math.max(height, MIN_HEIGHT), MAX_HEIGHT),
      ground: palettes.grounds[edit?.ground ?? this.grounds[index] ?? 0] ?? "",
      cover: palettes.covers[cover ?? 0] ?? "",
      biome: palettes.biomes[this.biomes[index] ?? 0]?.name ?? "",
      edit,
    };
  }
}
