// The side panel for a settlement, or a part of one.

import type { Settlement, SettlementPart } from "@farfield/client";

import type { App } from "../app.js";
import { button, h, swatch } from "../ui/dom.js";
import { amount, count, words } from "../ui/format.js";
import type { Card, Fact } from "../ui/inspector.js";
import { factionColour } from "./city_overlay.js";

type Content = Omit<Card, "refresh" | "onclose">;

export function settlementCard(place: Settlement): Content {
  const number = (list: unknown[]): string | false => list.length > 0 && amount(list.length, 6);
  return {
    subject: place,
    kind: words(place.kind) + (place.gone ? ", destroyed" : ""),
    colour: "#f0e4c8",
    facts: [
      ["Tile", `${place.x ?? 0}, ${place.y ?? 0}`],
      ["Buildings", number(place.buildings)],
      ["Landmarks", number(place.landmarks)],
      ["Districts", number(place.districts)],
      ["No room for", place.shortfalls.map(({ type }) => type).join(", ")],
    ],
    actions: [],
  };
}

export function partCard(app: App, city: Settlement, part: SettlementPart): Content {
  const isDistrict = city.districts.includes(part);
  const take = (faction: SettlementPart): HTMLElement => {
    const operation = { case: "setFaction", value: { faction: faction.id } } as const;
    const edit = { target: part.id, expectedRevision: part.revision, operation };
    const element = button(`Take for ${faction.name}`, () =>
      app.run(() => app.edit([edit], `Saved: ${faction.name} took ${part.name}`)),
    );
    element.prepend(swatch(faction.colour), " ");
    return element;
  };
  const holder = city.factions.find(({ id }) => id === part.faction);
  return {
    subject: part,
    kind: words(isDistrict ? `${part.type} district` : part.type),
    colour: isDistrict ? factionColour(city, part) : "#f0e4c8",
    facts: [
      ["In", city.name],
      ["Held by", isDistrict && h("span", { className: "holder" }, holder?.name ?? "Nobody")],
      ["Size", count(part.tiles.length, "tile")],
      ...Object.entries(part.parameters)
        .sort()
        .map(([key, value]): Fact => [words(key), amount(value)]),
    ],
    actions: isDistrict
      ? city.factions.filter((each) => each !== holder && !each.gone).map(take)
      : [],
  };
}
