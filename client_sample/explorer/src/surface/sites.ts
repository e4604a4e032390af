import {
  type Client,
  type Footprint,
  overlap,
  type Surface,
  type WorldObject,
} from "@farfield/client";

import { until } from "../ui/lifetime.js";

const GATHER_MS = 30;

function tilesOf({ site }: WorldObject): number {
  return (site?.width ?? 0) * (site?.height ?? 0);
}

/** Wide, and taking no room, as a claim is. A single tile of that sort is drawn as a crate. */
export function isZone(object: WorldObject): boolean {
  return Boolean(object.site?.takesNoRoom) && tilesOf(object) > 1;
}

/** The reverse of the order in which the server draws them. */
export function topFirst(objects: WorldObject[]): WorldObject[] {
  const depth = (object: WorldObject): number => (object.site?.takesNoRoom ? tilesOf(object) : 1.5);
  return [...objects].sort((a, b) => depth(a) - depth(b));
}

/** The created objects and generated sites on one planet's ground that are in the held chunks. */
export class Sites {
  /** Top first. */
  all: WorldObject[] = [];
  /** It is kept when it goes out of sight. */
  picked: WorldObject | undefined;

  constructor(
    private readonly client: Client,
    private readonly surface: Surface,
  ) {}

  /** Keeps them up with the stream, until `signal` is aborted. */
  follow(signal: AbortSignal, onchange: () => void): void {
    let timer = 0;
    const update = (): void => {
      timer = 0;
      const before = this.all;
      this.#read();
      if (before.length + this.all.length > 0) onchange();
    };
    const soon = (): void => void (timer ||= window.setTimeout(update, GATHER_MS));
    const stops = [this.client.on("chunk", soon), this.client.on("dropped", soon)];
    until(signal, ...stops, () => clearTimeout(timer));
    this.#read();
  }

  /** Takes in news of an object, if it is the picked one. */
  learn(object: WorldObject | undefined): void {
    if (object && object.id === this.picked?.id && object.revision > this.picked.revision)
      this.picked = object;
  }

  standingOn(area: Footprint, except?: string): WorldObject | undefined {
    return this.all.find(
      ({ id, site }) =>
        site && !site.takesNoRoom && id !== except && overlap(site, area, this.surface.width),
    );
  }

  #read(): void {
    const here = this.client
      .onGround()
      .filter(({ site, place }) =>
        site ? site.planet === this.surface.planet : place?.surface === this.surface.id,
      );
    this.all = topFirst(here);
    for (const object of here) this.learn(object);
  }
}
