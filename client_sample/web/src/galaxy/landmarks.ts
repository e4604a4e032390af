import { coordinates, type Place, type WorldObject } from "@farfield/client";

import type { App } from "../app.js";
import type { Frame } from "./frame.js";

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

/** What is worth naming on a map that reaches `reachLy` from `middle`, the most striking first. */
export async function findLandmarks(
  { client }: App,
  frame: Frame,
  middle: Place,
  reachLy: number,
  signal: AbortSignal,
): Promise<WorldObject[]> {
  const centre = coordinates(middle);
  const searches: Promise<WorldObject[]>[] = [];
  const radiusLy = frame.galaxy?.radiusLy ?? 0;
  if (reachLy > 5 * radiusLy && frame.galaxy) {
    searches.push(client.galaxies({ centre, radiusLy: reachLy }, { signal }));
  } else if (frame.galaxy) {
    const whole = reachLy > 1.3 * radiusLy;
    const region = whole
      ? { centre: coordinates(frame.centre), radiusLy: 1.3 * radiusLy }
      : { centre, radiusLy: reachLy };
    const minRadiusLy = Math.min(region.radiusLy / 300, 150);
    searches.push(
      client.features({ ...region, minRadiusLy }, { signal }),
      client.features({ ...region, kinds: ["black_hole"] }, { signal }),
    );
  }
  const level = STAR_DENSITIES.find(([, density]) => density * 4 * reachLy ** 3 < 1500);
  if (level) {
    // A core has far more stars than the table says, and the nearest few do as well there.
    const filter = { minLuminositySolar: level[0] };
    const nearest = { position: centre, count: 1000, maxDistanceLy: reachLy, filter };
    searches.push(client.nearest(nearest, { signal }));
  }
  const found = (await Promise.all(searches)).flat();
  found.sort((a, b) => prominence(b) - prominence(a));
  // Kinds take turns, so that the map is not all nebulae.
  const seen = new Map<string, number>();
  const turns = found.map((object) => {
    const turn = seen.get(object.kind) ?? 0;
    seen.set(object.kind, turn + 1 / (SHARES[object.kind] ?? 1));
    return { object, turn: object.revision > 0n ? 0 : turn };
  });
  return turns.sort((a, b) => a.turn - b.turn).map(({ object }) => object);
}
