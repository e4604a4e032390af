// One planet, and what is on it.

import {
  coversTile,
  type Footprint,
  footprintOf,
  type Surface,
  type WorldObject,
} from "@farfield/client";

import type { Explorer } from "../explorer.js";
import type { Given } from "../link/address.js";
import { clamp } from "../ui/format.js";
import { nameOrKind } from "../ui/object_pages.js";
import { siteKind } from "../ui/tables.js";
import { partsOf } from "./city_overlay.js";
import { DETAIL_ZOOM, STREET_ZOOM } from "./place_labels.js";
import { isWithin, partOf, Settlements } from "./settlements.js";
import { isZone, Sites, topFirst } from "./sites.js";

// About how wide an object is shown, when the address names it.
const SITE_PIXELS = 320;
const SITE_ZOOM = 11;

export interface Spot {
  x: number;
  y: number;
  zoom: number;
}

/** What belongs to one planet, and goes when its address is left. */
export class Landing {
  readonly settlements: Settlements;
  readonly sites: Sites;

  private constructor(
    private readonly app: Explorer,
    readonly surface: Surface,
    readonly star: string,
  ) {
    this.settlements = new Settlements(app.client, app.gazetteer, surface.planet);
    this.sites = new Sites(app.client, surface);
  }

  /** On the planet that the address names, or that of what it picks, or else on any. */
  static async at(
    app: Explorer,
    given: Given,
    picked: WorldObject | undefined,
    signal: AbortSignal,
  ): Promise<Landing | undefined> {
    const [pickedOn = picked?.site?.planet] =
      /^[^.]+(\.[pm]\d+)+/.exec(given.text("pick") ?? "") ?? [];
    const planet = given.text("planet") ?? pickedOn ?? (await app.somePlanet(signal));
    const surface = planet
      ? await app.optional(app.client.surface({ planet }, { signal }))
      : undefined;
    const body = surface && (await app.find(surface.planet, signal));
    if (!body) return undefined;
    const landing = new Landing(app, surface, body.star);
    if (app.may("settlements")) await landing.settlements.fetchAll(signal);
    return landing;
  }

  has({ id, place, site }: WorldObject): boolean {
    const { planet } = this.surface;
    return site ? site.planet === planet : place !== undefined && isWithin(id, planet);
  }

  /** Whether it is a created object on the ground or a generated site, and no part of a settlement. */
  standsAlone({ site, place, kind }: WorldObject): boolean {
    return Boolean(site ?? (place && siteKind(this.app.world, kind, "ground")));
  }

  /** Where something that it has is, and how close to come. */
  async spotOf(object: WorldObject, signal: AbortSignal): Promise<Spot | undefined> {
    const { id } = object;
    const site = this.standsAlone(object) && footprintOf(object);
    if (site) {
      const { x = 0, y = 0, width, height } = site;
      const fitting = Math.floor(Math.log2((64 * SITE_PIXELS) / Math.max(width, height)));
      const zoom = clamp(fitting, DETAIL_ZOOM, SITE_ZOOM);
      return { x: x + (width >> 1), y: y + (height >> 1), zoom };
    }
    const place = this.settlements.all.find((each) => isWithin(id, each.id));
    if (!place) return undefined;
    const [city] =
      id === place.id ? [] : await this.app.client.settlements({ id: place.id }, { signal });
    const marker = city && partOf(city, id)?.marker;
    const { x = 0, y = 0 } = marker ?? place;
    return { x, y, zoom: marker || place.kind !== "city" ? STREET_ZOOM : 8 };
  }

  /** The ids of what is on a tile, in the order in which clicks should find them. */
  idsAt(x: number, y: number, withDistricts: boolean): string[] {
    const objects = topFirst(this.app.client.onTile(x, y));
    const parts = this.settlements.detailed.flatMap((city) =>
      partsOf(city).filter(
        (part) =>
          (withDistricts || !city.districts.includes(part)) &&
          part.tiles.some((tile) => tile.x === x && tile.y === y),
      ),
    );
    const things = [...objects.filter((o) => !isZone(o)), ...parts, ...objects.filter(isZone)];
    return things.map(({ id }) => id);
  }

  /** The name of something that takes room in an area, among what is in sight. */
  obstacle(area: Footprint, except?: string): string | undefined {
    const object = this.sites.standingOn(area, except);
    if (object) return nameOrKind(object);
    const building = this.settlements.detailed
      .flatMap((city) => (city.gone ? [] : [...city.landmarks, ...city.buildings]))
      .find(
        ({ gone, tiles }) =>
          !gone && tiles.some(({ x = 0, y = 0 }) => coversTile(area, x, y, this.surface.width)),
      );
    return building && nameOrKind({ name: building.name, kind: building.type });
  }

  /** Those of the things in sight, and an empty one if any has none. */
  get owners(): string[] {
    const parts = this.settlements.detailed.flatMap((city) => [city, ...partsOf(city)]);
    return [...this.sites.all, ...parts].map(({ owner }) => owner);
  }
}
