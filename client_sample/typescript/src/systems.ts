import { clone, create } from "@bufbuild/protobuf";

import type { Chunk } from "./chunk.js";
import { type Body, BodySchema, type System, SystemSchema } from "./gen/farfield/v1/system_pb.js";
import type { Object$ as WorldObject } from "./gen/farfield/v1/world_pb.js";

function insert(body: Body, list: Body[]): void {
  list.push(body);
  list.sort((a, b) => (a.id < b.id ? -1 : 1));
}

// Applies an edited body or site, or adds a created object.
function applyMember(member: WorldObject, system: System): void {
  const { id, name, revision, owner, guests, properties, traits, gone } = member;
  const edits = { id, name, revision, owner, guests, properties, traits };
  const body = { ...(member.body ?? create(BodySchema)), ...edits };
  if (body.role === "object") {
    if (!gone) insert(body, system.objects);
    return;
  }
  const { stars, brownDwarfs, barycentres, planets, moons, belts, comets, objects } = system;
  for (const list of [stars, brownDwarfs, barycentres, planets, moons, belts, comets, objects]) {
    const index = list.findIndex((other) => other.id === id);
    if (index < 0) continue;
    list.splice(index, 1, ...(gone ? [] : [body]));
    // Nothing goes round a site, so it leaves no empty point.
    if (gone && body.role !== "site") insert({ ...body, gone }, system.destroyed);
  }
}

/** The systems of a chunk, with its edits applied. */
export function systemsOf(chunk: Chunk): System[] {
  if (chunk.content !== "systems") return [];
  const generated = chunk.parts.flatMap((part) => part.systems);
  const systems = new Map(generated.map((system) => [system.id, system]));
  for (const object of chunk.edited.values()) {
    systems.delete(object.id);
    if (object.system && !object.gone) systems.set(object.id, object.system);
  }
  const members = [...chunk.edited.values()].filter((object) => object.body && !object.system);
  return [...systems.values()].map((system) => {
    const own = members.filter(({ star }) => star === system.id);
    if (own.length === 0) return system;
    const edited = clone(SystemSchema, system);
    for (const member of own) applyMember(member, edited);
    return edited;
  });
}
