import { at, coordinates, type Place, type WorldObject } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import type { Frame } from "./frame.js";
import { NEIGHBOURS_LY, type Slab } from "./slabs.js";

const MAX_LANDMARKS = 400;
const USUAL_RADIUS_LY = 50_000;
// Each kind's share of the names.
const SHARES: Record<string, number> = { star: 8, emission_nebula: 3, void: 0.5 };
// Near the Sun, about how many systems to a cubic light year pass each luminosity, in suns.
const STAR_DENSITIES = [
  [0, 2e-3],
  [1, 2e-4],
  [10, 4e-5],
  [100, 5e-6],
  [1000, 3e-7],
] as const;

function prominence({ kind, radiusLy, luminositySolar, revision }: WorldObject): number {
  if (revision > 0n || kind === "black_hole") return 1e9;
  return kind === "star" ? Math.log10(luminositySolar) : radiusLy;
}

/** The least luminosity at which a sphere holds no more than about `most` stars, if any is. */
export function dimmestAmong(most: number, radiusLy: number): number | undefined {
  return STAR_DENSITIES.find(([, density]) => density * 4 * radiusLy ** 3 < most)?.[0];
}

function featuresNear(
  app: Explorer,
  frame: Frame,
  middle: Place,
  reachLy: number,
  signal: AbortSignal,
): Promise<WorldObject[]>[] {
  // A region may lie in a galaxy whose centre it does not reach.
  const radiusLy = frame.galaxy?.radiusLy ?? (app.region ? USUAL_RADIUS_LY : 0);
  if (reachLy > 5 * radiusLy) return [];
  const sphere =
    reachLy > 1.3 * radiusLy
      ? { centre: coordinates(frame.centre), radiusLy: 1.3 * radiusLy }
      : { centre: coordinates(middle), radiusLy: reachLy };
  const minRadiusLy = Math.min(sphere.radiusLy / 300, 150);
  return [
    app.client.features({ ...sphere, minRadiusLy }, { signal }),
    app.client.features({ ...sphere, kinds: ["black_hole"] }, { signal }),
  ];
}

/** What is worth naming on a map that reaches `reachLy` from `middle`, the most striking first. */
export async function findLandmarks(
  app: Explorer,
  frame: Frame,
  slab: Slab,
  middle: Place,
  reachLy: number,
  signal: AbortSignal,
): Promise<WorldObject[]> {
  const centre = coordinates(app.within(middle));
  const searches = [
    app.client.galaxies({ centre, radiusLy: reachLy + NEIGHBOURS_LY }, { signal }),
    ...featuresNear(app, frame, app.within(middle), reachLy, signal),
  ];
  const minLuminositySolar = dimmestAmong(1500, reachLy);
  if (minLuminositySolar !== undefined) {
    // A core has far more stars than the table says, and the nearest few do as well there.
    const nearest = { position: centre, count: 1000, maxDistanceLy: reachLy };
    searches.push(app.client.nearest({ ...nearest, filter: { minLuminositySolar } }, { signal }));
  }
  const depthsLy: Record<string, number> = { star: slab.thicknessLy, galaxy: NEIGHBOURS_LY };
  const inSlab = (object: WorldObject): boolean =>
    Math.abs(frame.toMap(at(object))[2] - slab.z) <= (depthsLy[object.kind] ?? Infinity) / 2;
  const found = (await Promise.all(searches)).flat().filter(inSlab);
  return inTurns(found).slice(0, MAX_LANDMARKS);
}

// Kinds take turns, so that the map is not all nebulae.
function inTurns(found: WorldObject[]): WorldObject[] {
  found.sort((a, b) => prominence(b) - prominence(a));
  const seen = new Map<string, number>();
  const turns = found.map((object) => {
    const turn = seen.get(object.kind) ?? 0;
    seen.set(object.kind, turn + 1 / (SHARES[object.kind] ?? 1));
    return { object, turn: object.revision > 0n ? 0 : turn };
  });
  return turns.sort((a, b) => a.turn - b.turn).map(({ object }) => object);
}
