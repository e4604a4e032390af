// Where objects are besides space: on the ground, or in each other.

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

/** The tiles under one of `Client.onGround`: a created object's site, or a generated one's area. */
export function footprintOf({ site, place }: WorldObject): Footprint | undefined {
  return site ?? place?.area;
}

/** In tiles east and south. A tile's middle is half a tile past its own numbers. */
export interface GroundPoint {
  x: number;
  y: number;
}

/** Of an object on the ground, and nothing for any other. */
export function middleOf(object: WorldObject): GroundPoint | undefined {
  const area = footprintOf(object);
  return area && { x: (area.x ?? 0) + area.width / 2, y: (area.y ?? 0) + area.height / 2 };
}

/** The short way, which may cross the east-west wrap. */
export function groundOffset(
  from: GroundPoint,
  to: GroundPoint,
  surfaceWidth: number,
): GroundPoint {
  const east = to.x - from.x;
  return { x: east - surfaceWidth * Math.round(east / surfaceWidth), y: to.y - from.y };
}

/** Each once, sorted by id. Of two chunks' copies, one may be stale. */
function newestOf(objects: WorldObject[]): WorldObject[] {
  const found = new Map<string, WorldObject>();
  for (const object of objects) {
    if (object.revision > (found.get(object.id)?.revision ?? -1n)) found.set(object.id, object);
  }
  return [...found.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** What is directly inside a container, as far as these chunks tell. */
export function objectsInside(chunks: Chunk[], container: string): WorldObject[] {
  const edited = chunks.flatMap((chunk) => [...chunk.edited.values()]);
  return newestOf(edited.filter(({ inside }) => inside === container));
}

/** The created objects and the generated sites in these chunks of a surface, with edits applied. */
export function objectsOnGround(chunks: Chunk[]): WorldObject[] {
  const objects = chunks.flatMap(({ parts, edited }) => [
    ...parts.flatMap((part) => part.objects).map((site) => edited.get(site.id) ?? site),
    ...[...edited.values()].filter(({ site }) => site !== undefined),
  ]);
  return newestOf(objects).filter(({ gone }) => !gone);
}

export function standsOn(object: WorldObject, x: number, y: number, surfaceWidth: number): boolean {
  const area = footprintOf(object);
  return area !== undefined && coversTile(area, x, y, surfaceWidth);
}
