// What the panels say of a planet, a settlement, a part of one, or an object on the ground.

import {
  footprintOf,
  type Settlement,
  type SettlementPart,
  type Surface,
  type TileFacts,
  type WorldObject,
} from "@farfield/client";

import type { Explorer } from "../explorer.js";
import { button, type Child, h, onceButton, swatch } from "../ui/dom.js";
import type { Fact } from "../ui/facts.js";
import { amount, count, words } from "../ui/format.js";
import type { Card } from "../ui/inspector.js";
import { colourOf, kindOf } from "../ui/objects.js";
import { ownerColour } from "../ui/owners.js";
import type { Builder } from "./builder.js";
import { factionColour, KIND_COLOURS, type Tint } from "./city_overlay.js";

type Content = Omit<Card, "onclose">;

/** What sets a planet apart. A surface of version 1 has nothing. */
export function natureOf({ planetKind, wonder }: Surface): HTMLElement[] {
  return [
    ...(planetKind ? [h("p", {}, `Landscape: ${words(planetKind)}`)] : []),
    ...(wonder ? [h("p", {}, `Wonder: ${words(wonder.kind)}`)] : []),
  ];
}

/** Only its place, if its chunk is not held. */
export function tileText(x: number, y: number, tile: TileFacts | undefined): string {
  if (!tile) return `${x}, ${y}`;
  const what = [words(tile.ground), tile.cover !== "none" && tile.cover, `height ${tile.height}`];
  const biome = tile.biome && `. Biome: ${words(tile.biome)}`;
  return `${x}, ${y}: ${what.filter(Boolean).join(", ")}${biome}`;
}

export function titleOf(surface: Surface, all: Settlement[]): HTMLElement[] {
  const { name, kind, width, height } = surface;
  const cities = all.filter((place) => place.kind === "city").length;
  const ofThem = cities > 1 ? `, ${cities} of them cities` : "";
  return [
    h("h1", {}, name),
    h("p", {}, `${words(kind)}, ${width.toLocaleString("en")} × ${count(height, "tile")}`),
    ...natureOf(surface),
    ...(all.length > 0 ? [h("p", {}, count(all.length, "settlement") + ofThem)] : []),
  ];
}

export function legendOf(tint: Tint, inSight: Settlement[]): Child[] {
  const line = (colour: string, text: string): HTMLElement => h("div", {}, swatch(colour), text);
  if (tint === "none") return [];
  if (tint === "kind")
    return Object.entries(KIND_COLOURS).map(([kind, colour]) => line(colour, words(kind)));
  const city = inSight.find(({ districts }) => districts.length > 0);
  if (!city) return ["Zoom in on a city to see them."];
  return city.factions.map(({ id, name, colour }) => line(colour, `${name}: ${heldBy(city, id)}`));
}

function heldBy({ districts }: Settlement, faction: string): number {
  return districts.filter((district) => district.faction === faction).length;
}

export function settlementCard(place: Settlement): Content {
  const number = (list: unknown[]): string | false => list.length > 0 && amount(list.length, 6);
  return {
    subject: place,
    kind: words(place.kind),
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

function parameterFact([key, value]: [string, number]): Fact {
  const name = key.replace(/_percent$/, "");
  return [words(name), amount(value) + (name === key ? "" : "%")];
}

function districtCard(app: Explorer, city: Settlement, district: SettlementPart): Content {
  const awaited = app.outbox.awaited("faction", district.id);
  const faction = awaited ?? district.faction;
  const take = ({ id, name, colour }: SettlementPart): HTMLElement => {
    const element = onceButton(`Take for ${name}`, () =>
      app.history.make({
        kind: "faction",
        target: district.id,
        to: id,
        seen: { value: faction, revision: String(district.revision) },
        task: `Take ${district.name} for ${name}`,
        done: `Saved: ${name} took ${district.name}`,
      }),
    );
    element.prepend(swatch(colour), " ");
    return element;
  };
  const holder = city.factions.find(({ id }) => id === faction);
  const rivals = city.factions.filter((each) => each !== holder && !each.gone);
  const held = (holder?.name ?? "Nobody") + (awaited === undefined ? "" : " (not saved yet)");
  return {
    subject: district,
    kind: words(`${district.type} district`),
    colour: factionColour(city, district),
    facts: [["Held by", h("span", { className: "holder" }, held)]],
    actions: app.mayEdit("set_faction") ? rivals.map(take) : [],
  };
}

export function partCard(app: Explorer, city: Settlement, part: SettlementPart): Content {
  const isFaction = city.factions.includes(part);
  const content: Content = city.districts.includes(part)
    ? districtCard(app, city, part)
    : {
        subject: part,
        kind: isFaction ? "Faction" : words(part.type),
        colour: part.colour || "#f0e4c8",
        facts: [["Holds", isFaction && count(heldBy(city, part.id), "district")]],
        actions: [],
      };
  const facts: Fact[] = [
    ["In", city.name],
    ...content.facts,
    ["Size", !isFaction && count(part.tiles.length, "tile")],
    ...Object.entries(part.parameters).sort().map(parameterFact),
  ];
  return { ...content, facts };
}

/** One of a game's own kinds, which stays where it was generated. */
function generatedSiteCard({ world }: Explorer, object: WorldObject): Content {
  const { x = 0, y = 0, width = 1, height = 1 } = footprintOf(object) ?? {};
  return {
    subject: object,
    kind: kindOf(world, object),
    colour: colourOf(world, object),
    facts: [
      ["Tile", `${x}, ${y}`],
      ["Size", `${width} × ${count(height, "tile")}`],
    ],
    actions: [],
  };
}

export function siteCard(
  app: Explorer,
  object: WorldObject,
  builder: Builder,
  unpick: () => void,
): Content {
  if (!object.site) return generatedSiteCard(app, object);
  const { x = 0, y = 0, width, height, facing, takesNoRoom } = object.site;
  const remove = (): void => {
    unpick();
    builder.remove(object);
  };
  return {
    subject: object,
    kind: words(object.kind),
    colour: ownerColour(object.owner),
    facts: [
      ["Tile", `${x}, ${y}`],
      ["Size", `${width} × ${count(height, "tile")}`],
      ["Facing", !takesNoRoom && words(facing)],
      ["Takes room", takesNoRoom && "No"],
    ],
    actions: [
      app.mayEdit("move", object) && button("Move", () => builder.startMoving(object)),
      app.mayEdit("destroy", object) && onceButton("Remove", remove),
    ],
  };
}
