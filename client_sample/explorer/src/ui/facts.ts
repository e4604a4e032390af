// The rows of a card.

import { type Property, Visibility } from "@farfield/client";

import { type Child, h } from "./dom.js";
import { ownerName } from "./owners.js";

export type Fact = [name: string, value: Child];

export interface Owned {
  owner: string;
  guests: string[];
  properties: Record<string, Property>;
}

function valueText({ value }: Property): string {
  if (value.case === "data") return `${value.value.length} bytes`;
  // A generated number has sixteen digits, of which few mean anything.
  if (value.case === "number" && !Number.isInteger(value.value))
    return String(Number(value.value.toPrecision(Math.abs(value.value) < 1000 ? 4 : 8)));
  return String(value.value ?? "");
}

function propertyText(property: Property): string {
  return valueText(property) + (property.visibility === Visibility.BACKEND ? " (hidden)" : "");
}

/** The facts that have a value, and then what players and the game have given the thing. */
export function rowsOf(
  facts: Fact[],
  { owner, guests, properties }: Owned,
  controlFor?: (key: string, property: Property) => Child,
): HTMLElement[] {
  const valued = (key: string, property: Property): Child => {
    const [text, control] = [propertyText(property), controlFor?.(key, property)];
    return control ? h("span", { className: "editable" }, text, control) : text;
  };
  const all: Fact[] = [
    ...facts,
    ["Owner", ownerName(owner)],
    ["Guests", guests.map(ownerName).join(", ")],
    ...Object.entries(properties)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, value]): Fact => [key, valued(key, value)]),
  ];
  return all.flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : []));
}
