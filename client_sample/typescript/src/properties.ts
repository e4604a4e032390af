// A game's own values, to and from the protocol's form.

import type { MessageInitShape } from "@bufbuild/protobuf";

import type { Property, PropertySchema, Visibility } from "./gen/farfield/v1/property_pb.js";

/** A `bigint` is an integer, which `add` can count with. A `number` never is. */
export type PropertyValue = boolean | bigint | number | string | Uint8Array;

/** An object, a body, a settlement or an edited tile. */
export interface HasProperties {
  properties: Record<string, Property>;
}

function tagged(value: PropertyValue): Property["value"] {
  if (typeof value === "boolean") return { case: "flag", value };
  if (typeof value === "bigint") return { case: "integer", value };
  if (typeof value === "number") return { case: "number", value };
  return typeof value === "string" ? { case: "text", value } : { case: "data", value };
}

/** For a `create`, or the `set` of a `setProperties`. */
export function properties(
  values: Record<string, PropertyValue>,
  visibility?: Visibility,
): Record<string, MessageInitShape<typeof PropertySchema>> {
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, { value: tagged(value), visibility }]),
  );
}

export function propertyOf(holder: HasProperties, key: string): PropertyValue | undefined {
  return Object.hasOwn(holder.properties, key) ? holder.properties[key]?.value.value : undefined;
}

/** A counter, which is 0 if it is not there, as it is to an `add`; or if it is of another type. */
export function integerOf(holder: HasProperties, key: string): bigint {
  const value = propertyOf(holder, key);
  return typeof value === "bigint" ? value : 0n;
}
