// Where created objects are besides space: on the ground, or in each other.

import type { Chunk } from "./chunk.js";
import type { Object$ as WorldObject } from "./gen/farfield/v1/world_pb.js";

/** The tier of a chunk that has what is directly inside a container. */
export const CONTENTS_TIER = 126;

/** A rectangle of tiles, such as a Site or an Area. It may reach across the east-west wrap. */
export interface Footprint {
  x?: number;
  y?: number;
  width: number;
  height: number;
}

export function coversTile(area: Footprint, x: number, y: number, surfaceWidth: number): boolean {
  const east = (((x - (area.x ?? 0)) % surfaceWidth) + surfaceWidth) % surfaceWidth;
  const south = y - (area.y ?? 0);
  return east < area.width && south >= 0 && south < area.height;
}

export function overlap(a: Footprint, b: Footprint, surfaceWidth: number): boolean {
  const row = Math.max(a.y ?? 0, b.y ?? 0);
  return [a.x ?? 0, b.x ?? 0].some((x) =>
    [a, b].every((area) => coversTile(area, x, row, surfaceWidth)),
  );
}

/** The chunks' edited objects that are `wanted`: each once, sorted by id. */
export function objectsIn(
  chunks: Iterable<Chunk>,
  wanted: (object: WorldObject) => boolean,
): WorldObject[] {
  const found = new Map<string, WorldObject>();
  for (const chunk of chunks) {
    for (const [id, object] of chunk.edited) {
      // Of two chunks' copies, one may be stale.
      if (wanted(object) && object.revision > (found.get(id)?.revision ?? -1n))
        found.set(id, object);
    }
  }
  return [...found.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}
