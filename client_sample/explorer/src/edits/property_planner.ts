import type { Client, Property } from "@farfield/client";

import {
  describedInverse,
  Overtaken,
  type Plan,
  type PropertyChange,
  type Value,
} from "./change.js";

/** Nothing for bytes, which the page does not edit. */
export function valueOf({ value }: Property): Value | undefined {
  if (value.case === "flag") return { flag: value.value };
  if (value.case === "integer") return { integer: String(value.value) };
  if (value.case === "number") return { number: value.value };
  return value.case === "text" ? { text: value.value } : undefined;
}

export function textOf(value: Value): string {
  return Object.values(value).join();
}

function same(a: Value, b: Value): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The edit gives no visibility, so a hidden property stays hidden. */
export async function planProperty(
  client: Client,
  change: PropertyChange,
  signal: AbortSignal,
): Promise<Plan> {
  const { target, key, to, seen } = change;
  const [now] = await client.find({ id: target }, { signal });
  if (!now || now.gone) throw new Error("it has been destroyed");
  const property = now.properties[key];
  const held = property && valueOf(property);
  if (held && same(held, to)) return { edits: [] };
  if (seen && !(held && same(held, seen)))
    throw new Overtaken(`someone else changed it first${held ? `, to ${textOf(held)}` : ""}`);
  const setProperties = { set: { [key]: to } };
  return {
    edits: [{ target, expectedRevision: String(now.revision), setProperties }],
    inverse: held && { ...change, ...describedInverse(change), to: held, seen: to },
  };
}
