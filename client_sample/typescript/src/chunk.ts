import type { ChunkChange, ChunkContent } from "./gen/farfield/v1/stream_pb.js";
import type { EditedTile } from "./gen/farfield/v1/surface_pb.js";
import type {
  ChunkKey,
  Object$ as WorldObject,
  StarColumns,
  WorldInfo,
} from "./gen/farfield/v1/world_pb.js";
import { at, cellOf, offset, type Place, ticksOf, type Vec3 } from "./place.js";
import { CONTENTS_TIER } from "./sites.js";
import { luminosityOfStep, starAt, starOffset } from "./stars.js";
import { SURFACE_TIER, TileGrid } from "./tiles.js";

/** What it takes to draw one star or created object. */
export interface Sighting {
  /** From the origin that the caller gave. */
  readonly offsetLy: Vec3;
  readonly kind: string;
  readonly temperatureK: number;
  readonly luminositySolar: number;
  /** Whether players made or changed it. */
  readonly edited: boolean;
  /**
   * Everything about it, its id included. Far slower than the fields above: it is for the star that
   * the player picks. A generated star has no name here, unless the view asked for names, and
   * only the traits that are seen from afar.
   */
  describe(): WorldObject;
}

export type FeatureVisitor = (feature: WorldObject, offsetLy: Vec3) => void;

const STAR_ID = /^s(-?\d+)_(-?\d+)_(-?\d+)$/;
const OUT_OF_SPACE: Record<number, string> = {
  [SURFACE_TIER]: "surface",
  [CONTENTS_TIER]: "contents",
};

/**
 * A cube of one tier, a square of a surface, or a container's contents: what was generated there,
 * kept packed, and the edits on top of it.
 */
export class Chunk {
  /** The content of its tier, such as "stars" or "features", or else "surface" or "contents". */
  readonly content: string;
  /** The lowest corner, which is a good origin for a mesh of this chunk. Only in space. */
  readonly corner: Place;
  readonly widthLy: number;
  revision = 0n;
  /** Edited and created objects by id, those that are gone included. */
  readonly edited = new Map<string, WorldObject>();
  /** By row * 64 + column. */
  readonly editedTiles = new Map<number, EditedTile>();
  #tiles: TileGrid | undefined;
  // The sectors, counted from the corner, whose generated stars are replaced by edited ones.
  #replaced = new Set<string>();

  constructor(
    readonly world: WorldInfo,
    readonly key: ChunkKey,
    readonly parts: readonly ChunkContent[],
  ) {
    const tier = world.tiers[key.tier];
    this.content = OUT_OF_SPACE[key.tier] ?? tier?.content ?? "";
    this.widthLy = tier?.chunkLy ?? 0;
    const width = ticksOf(this.widthLy);
    this.corner = [key.x * width, key.y * width, key.z * width];
  }

  /** A surface chunk's generated tiles, which are unpacked when they are first asked for. */
  get tiles(): TileGrid | undefined {
    const columns = this.parts.find(({ tiles }) => tiles)?.tiles;
    return (this.#tiles ??= columns && new TileGrid(columns));
  }

  /** Visits the stars and created objects that are here now, with edits applied. */
  forEach(origin: Place, visit: (sighting: Sighting) => void): void {
    if (this.content !== "stars") return;
    const base = offset(origin, this.corner);
    for (const { stars } of this.parts) {
      if (stars) this.#forEachGenerated(stars, base, visit);
    }
    for (const object of this.edited.values()) {
      if (object.gone) continue;
      visit({
        offsetLy: offset(origin, at(object)),
        kind: object.kind,
        temperatureK: object.temperatureK,
        luminositySolar: object.luminositySolar,
        edited: true,
        describe: () => object,
      });
    }
  }

  /** The same for galaxies and features, which have tiers of their own. */
  forEachFeature(origin: Place, visit: FeatureVisitor): void {
    if (this.content === "features" || this.content === "galaxies")
      this.#forEachWhole(origin, visit);
  }

  /** And for a game's generated sites in space. Those in orbit are among their systems' objects. */
  forEachSite(origin: Place, visit: FeatureVisitor): void {
    if (this.content === "sites") this.#forEachWhole(origin, visit);
  }

  apply(change: ChunkChange): void {
    this.revision = change.revision;
    for (const id of change.removed) this.edited.delete(id);
    for (const object of change.objects) this.edited.set(object.id, object);
    for (const tile of change.tiles) {
      if (tile.revision === 0n) this.editedTiles.delete(tile.index);
      else this.editedTiles.set(tile.index, tile);
    }
    const first = cellOf(this.corner, this.world.sectorLy);
    this.#replaced = new Set();
    for (const id of this.edited.keys()) {
      const sector = STAR_ID.exec(id)?.slice(1);
      if (sector) this.#replaced.add(first.map((low, i) => BigInt(sector[i] ?? 0) - low).join());
    }
  }

  #forEachWhole(origin: Place, visit: FeatureVisitor): void {
    const generated = this.parts.flatMap((part) => part.objects);
    const objects = [
      ...generated.filter(({ id }) => !this.edited.has(id)),
      ...this.edited.values(),
    ];
    for (const object of objects) {
      if (!object.gone) visit(object, offset(origin, at(object)));
    }
  }

  #forEachGenerated(stars: StarColumns, base: Vec3, visit: (sighting: Sighting) => void): void {
    const { world, corner } = this;
    for (let row = 0; row < stars.x.length; ++row) {
      const [x, y, z] = starOffset(world, stars, row);
      if (this.#replaced.size > 0) {
        const sector = [x, y, z].map((ly) => Math.floor(ly / world.sectorLy));
        if (this.#replaced.has(sector.join())) continue;
      }
      visit({
        offsetLy: [base[0] + x, base[1] + y, base[2] + z],
        kind: "star",
        temperatureK: stars.temperatureK[row] ?? 0,
        luminositySolar: luminosityOfStep(stars.luminosityStep[row] ?? 0),
        edited: false,
        describe: () => starAt(world, corner, stars, row),
      });
    }
  }
}
