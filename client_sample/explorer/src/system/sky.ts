import { at, type Client, coordinates, offset, type System, tilted } from "@farfield/client";

import type { Shining } from "../graphics/star_points.js";

/** The stars in a system's sky, along its own axes. */
export async function starsRound(
  client: Client,
  system: System,
  signal: AbortSignal,
): Promise<Shining[]> {
  const query = {
    position: coordinates(at(system)),
    count: 2500,
    maxDistanceLy: 400,
    filter: { minLuminositySolar: 3 },
  };
  const stars = (await client.nearest(query, { signal })).filter(({ id }) => id !== system.id);
  return stars.map((star) => {
    const turned = tilted(offset(at(system), at(star)), 0, -system.planeNode);
    return { ...star, offsetLy: tilted(turned, -system.planeInclination, 0) };
  });
}
