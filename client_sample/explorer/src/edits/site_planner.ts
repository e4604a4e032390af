// Turns the placing, moving and removing of an object on the ground into edits.

import { type JsonObject, toJson } from "@bufbuild/protobuf";
import {
  type Client,
  ErrorCode,
  FarfieldError,
  ObjectSchema,
  type WorldObject,
} from "@farfield/client";

import {
  describedInverse,
  type Lot,
  lotOf,
  Overtaken,
  type Plan,
  type SiteChange,
} from "./change.js";

function isAt({ site }: WorldObject, planet: string, lot: Lot): boolean {
  if (site?.planet !== planet) return false;
  return Object.entries(lotOf(site)).every(([key, value]) => lot[key as keyof Lot] === value);
}

/** The fields of a Create that make it again, as far as the player is shown it. */
function recipeOf(object: WorldObject): JsonObject {
  const { kind, name, owner, guests, luminositySolar } = object;
  const { properties = {} } = toJson(ObjectSchema, object) as JsonObject;
  const shine = luminositySolar > 0 && { star: { luminositySolar } };
  return { kind, name, owner, guests, properties, ...shine };
}

async function find(client: Client, id: string, signal: AbortSignal): Promise<WorldObject[]> {
  try {
    return await client.find({ id }, { signal });
  } catch (error) {
    if (error instanceof FarfieldError && error.code === ErrorCode.NOT_FOUND) return [];
    throw error;
  }
}

async function holdsAny(client: Client, inside: string, signal: AbortSignal): Promise<boolean> {
  if (!client.welcome?.access?.requests.includes("objects")) return false;
  return (await client.objects({ inside, count: 1 }, { signal })).objects.length > 0;
}

export async function planSite(
  client: Client,
  change: SiteChange,
  signal: AbortSignal,
): Promise<Plan> {
  const { kind, target, planet, surfaceRevision, create, to, seen } = change;
  const [now] = await find(client, target, signal);
  const back = { ...describedInverse(change), kind, target, planet, surfaceRevision };
  const edit = { target, surfaceRevision, expectedRevision: String(now?.revision ?? 0) };
  const site = { planet, ...to };
  if (create && to) {
    if (now) return { edits: [] };
    const inverse = { ...back, seen: { lot: to, owner: create.owner as string } };
    return { edits: [{ ...edit, create: { ...create, site } }], inverse };
  }
  if (to ? now && isAt(now, planet, to) : !now) return { edits: [] };
  if (!now) throw new Error("it has been removed");
  if (now.site?.planet !== planet) throw new Error("it is no longer on this planet");
  if (seen && !isAt(now, planet, seen.lot)) throw new Overtaken("someone else moved it first");
  if (seen && seen.owner !== now.owner) throw new Overtaken("it has changed hands since");
  const from = lotOf(now.site);
  if (to) {
    const inverse = { ...back, to: from, seen: { lot: to, owner: now.owner } };
    return { edits: [{ ...edit, move: { site } }], inverse };
  }
  const spills = await holdsAny(client, target, signal);
  return {
    edits: [{ ...edit, destroy: {} }],
    inverse: { ...back, to: from, create: recipeOf(now) },
    remark: spills ? "What it held is left on the ground." : undefined,
  };
}
