// What a point on the galaxy's map is meant for.

import { at, coordinates, type WorldObject } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import type { Frame } from "./frame.js";
import { dimmestAmong } from "./landmarks.js";
import type { Slab } from "./slabs.js";

const STAR_PIXELS = 14;
const GALAXY_PIXELS = 30;
const SPHERES = 8;
const STARS_IN_SPHERE = 200;
/** With smaller pixels than this, the map shows every star. */
export const EVERY_STAR_LY = 0.25;

export interface Aim {
  frame: Frame;
  x: number;
  y: number;
  pixelLy: number;
}

/** On the map, which shows nothing of how far a thing lies in front of its plane or behind. */
function missLy({ frame, x, y }: Aim, object: WorldObject): number {
  const [ownX, ownY] = frame.toMap(at(object));
  return Math.hypot(ownX - x, ownY - y);
}

function least<Item>(items: Item[], cost: (item: Item) => number): Item | undefined {
  return items.map((item) => ({ item, cost: cost(item) })).sort((a, b) => a.cost - b.cost)[0]?.item;
}

/** The star that is drawn there. A row of spheres covers the line of sight through the slab. */
export async function starAt(
  app: Explorer,
  aim: Aim,
  { z, thicknessLy }: Slab,
  signal: AbortSignal,
): Promise<WorldObject | undefined> {
  const { frame, x, y, pixelLy } = aim;
  const stepLy = thicknessLy / SPHERES;
  const maxDistanceLy = Math.hypot(STAR_PIXELS * pixelLy, stepLy / 2);
  const filter = { minLuminositySolar: dimmestAmong(STARS_IN_SPHERE, maxDistanceLy) ?? 1000 };
  const searches = Array.from({ length: SPHERES }, (_, i) => {
    const middle = frame.toWorld([x, y, z - thicknessLy / 2 + (i + 0.5) * stepLy]);
    const position = coordinates(app.within(middle));
    return app.client.nearest(
      { position, count: STARS_IN_SPHERE, maxDistanceLy, filter },
      { signal },
    );
  });
  const near = (await Promise.all(searches))
    .flat()
    .filter((star) => Math.abs(frame.toMap(at(star))[2] - z) <= thicknessLy / 2)
    .filter((star) => missLy(aim, star) < STAR_PIXELS * pixelLy);
  // A brighter star is drawn larger, and from afar the dim ones are not drawn at all.
  const pixelsPerDecade = pixelLy > EVERY_STAR_LY ? 1.5 : 0.2;
  return least(
    near,
    (star) => missLy(aim, star) / pixelLy - pixelsPerDecade * Math.log10(star.luminositySolar),
  );
}

/** A galaxy to open, rather than to fly into: a neighbour, or the map's own while it is a speck. */
export function galaxyAt(aim: Aim, galaxies: WorldObject[]): WorldObject | undefined {
  const speckLy = GALAXY_PIXELS * aim.pixelLy;
  const hit = galaxies.filter((each) => missLy(aim, each) < Math.max(speckLy, each.radiusLy));
  const galaxy = least(hit, (each) => missLy(aim, each));
  return galaxy && (galaxy.id !== aim.frame.galaxy?.id || galaxy.radiusLy < speckLy)
    ? galaxy
    : undefined;
}

/** The neighbour that a map about `middle` has come to show, in place of its own galaxy. */
export function galaxyApproached(
  middle: Aim,
  reachLy: number,
  galaxies: WorldObject[],
): WorldObject | undefined {
  const own = middle.frame.galaxy;
  const beyondRimLy = (galaxy: WorldObject): number => missLy(middle, galaxy) - galaxy.radiusLy;
  const nearest = least(galaxies, beyondRimLy);
  if (!nearest || nearest.id === own?.id || beyondRimLy(nearest) > reachLy) return undefined;
  const ownLy = own ? beyondRimLy(own) : Infinity;
  return ownLy > reachLy || (ownLy > 0 && beyondRimLy(nearest) < 0) ? nearest : undefined;
}
