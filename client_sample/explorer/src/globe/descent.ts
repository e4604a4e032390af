// One globe, and what is known of it.

import {
  bodiesOf,
  type Body,
  CHUNK_TILES,
  type Globe,
  type LatLon,
  latLonOfTile,
  type MapPlace,
  type Surface,
  type System,
  tileOf,
} from "@farfield/client";
import { Scene, Sphere } from "three";

import type { Explorer } from "../explorer.js";
import type { Stage } from "../graphics/stage.js";
import { type ChunkPlace, EDIT_REACH_TILES } from "../surface/edited_chunks.js";
import { Settlements } from "../surface/settlements.js";
import { dispose } from "../system/models.js";
import { until } from "../ui/lifetime.js";
import { Buildings } from "./buildings.js";
import { PatchStore } from "./patch_store.js";
import { Quadtree } from "./quadtree.js";
import { Scenery } from "./scenery.js";
import { tileSize, upAt } from "./viewpoint.js";

// So many levels past Globe.finishedLevel, a tile has all the pixels of its art.
const ART_LEVELS = 4;
// And so many before it, pictures have roads and towns.
const CITY_LEVELS = 2;
const GIANT_LEVELS = 4;
const LEAST_RANGE_TILES = 12;
const GIANT_LEAST_RANGE = 0.12;

interface Known {
  globe: Globe;
  system: System;
  body: Body;
  /** A giant has none. */
  surface: Surface | undefined;
}

/** Nothing, once the player has been told why, if the body has no globe. */
export async function lookUpGlobe(
  app: Explorer,
  planet: string,
  signal: AbortSignal,
): Promise<Known | undefined> {
  const { client } = app;
  const { globe } = (await app.optional(client.globe({ planet }, { signal }))) ?? {};
  const object = globe && (await app.findGiven(globe.planet, signal));
  if (!object) return undefined;
  const solid = globe.width > 0 && app.may("surface");
  const [[system], surface] = await Promise.all([
    client.scan({ id: object.star }, { signal }),
    solid ? client.surface({ planet }, { signal }) : undefined,
  ]);
  const body = system && bodiesOf(system).find(({ id }) => id === globe.planet);
  return body && { globe, system, body, surface };
}

/** What belongs to one globe, and goes when its address is left. Lengths are in its radii. */
export class Descent {
  readonly scene = new Scene();
  readonly scenery: Scenery;
  readonly ground: Quadtree;
  readonly buildings: Buildings;
  readonly settlements: Settlements;
  readonly store: PatchStore;

  /** `onchange` hears that a patch has come, or is wanted again. */
  constructor(
    app: Explorer,
    stage: Stage,
    readonly known: Known,
    signal: AbortSignal,
    onchange: () => void,
  ) {
    const { globe, system, body, surface } = known;
    this.scenery = new Scenery(system, body, globe, surface?.palettes, app.client.days);
    this.store = new PatchStore(app, globe.planet, this.scenery, signal, onchange);
    const mostLevel = globe.width > 0 ? globe.finishedLevel + ART_LEVELS : GIANT_LEVELS;
    this.ground = new Quadtree(stage, this.store, mostLevel, globe.finishedLevel - CITY_LEVELS);
    this.settlements = new Settlements(app.client, app.gazetteer, globe.planet);
    this.buildings = new Buildings(app, globe, this.scenery);
    this.scene.add(this.ground, this.buildings, this.scenery);
    until(
      signal,
      () => this.settlements.stop(),
      () => this.buildings.dispose(),
      () => dispose(this.scenery),
    );
  }

  get leastRange(): number {
    const { width } = this.known.globe;
    return width > 0 ? LEAST_RANGE_TILES * this.tileSize({ latitude: 40 }) : GIANT_LEAST_RANGE;
  }

  tileSize(place: Pick<LatLon, "latitude">): number {
    return tileSize(place, this.known.globe.width);
  }

  middleOf({ x = 0, y = 0 }: Partial<MapPlace>): LatLon {
    return latLonOfTile({ x: x + 0.5, y: y + 0.5 }, this.known.globe.width);
  }

  /** In a polar cap, y is outside the map. */
  tileAt(place: LatLon): MapPlace {
    const { x, y } = tileOf(place, this.known.globe.width);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  async fetchSettlements(signal: AbortSignal): Promise<void> {
    await this.settlements.fetchAll(signal);
    this.ground.cities = this.settlements.all.flatMap(({ kind, area, x, y }) =>
      kind === "city" && area ? this.#ballRound({ x, y }, area.width / 2) : [],
    );
  }

  markEdited([column, row]: ChunkPlace): void {
    const middle = { x: (column + 0.5) * CHUNK_TILES, y: (row + 0.5) * CHUNK_TILES };
    this.store.markEdited(this.#ballRound(middle, Math.SQRT1_2 * CHUNK_TILES + EDIT_REACH_TILES));
  }

  #ballRound(tile: Partial<MapPlace>, radiusTiles: number): Sphere {
    const place = this.middleOf(tile);
    const up = upAt(place);
    const centre = up.multiplyScalar(1 + this.ground.heightAt(up));
    return new Sphere(centre, radiusTiles * this.tileSize(place));
  }
}
