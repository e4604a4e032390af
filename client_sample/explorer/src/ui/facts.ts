// The rows of a card.

import type { Property } from "@farfield/client";

import { type Child, h } from "./dom.js";
import { ownerName } from "./owners.js";

export type Fact = [name: string, value: Child];

export interface Owned {
  owner: string;
  guests: string[];
  properties: Record<string, Property>;
}

function propertyText({ value }: Property): string {
  return value.case === "data" ? `${value.value.length} bytes` : String(value.value ?? "");
}

/** The facts that have a value, and then what players have given the thing. */
export function rowsOf(facts: Fact[], { owner, guests, properties }: Owned): HTMLElement[] {
  const all: Fact[] = [
    ...facts,
    ["Owner", ownerName(owner)],
    ["Guests", guests.map(ownerName).join(", ")],
    ...Object.entries(properties)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, value]): Fact => [key, propertyText(value)]),
  ];
  return all.flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : []));
}
