import type { Settlement, SettlementPart } from "@farfield/client";
import L from "leaflet";

export type Tint = "faction" | "kind" | "none";

export const KIND_COLOURS: Record<string, string> = {
  homes: "#f2c14e",
  trade: "#4ea5f2",
  industry: "#b07cf0",
  civic: "#f2706e",
};
const NO_FACTION = "#9aa3b2";

function svg(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function factionColour(city: Settlement, district: SettlementPart): string {
  return city.factions.find(({ id }) => id === district.faction)?.colour ?? NO_FACTION;
}

/** The districts of a settlement in colour, and the outline of the part that is picked. */
export function cityOverlay(
  city: Settlement,
  options: { tint: Tint; picked: string; mapWidth: number; shiftTiles: number },
): L.SVGOverlay {
  const { x: left = 0, y: top = 0, width = 1, height = 1 } = city.area ?? {};
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, class: "districts" });
  const paths = ({ tiles }: Pick<SettlementPart, "tiles">): { inside: string; edge: string } => {
    const wrap = options.mapWidth;
    const own = tiles.map(
      ({ x = 0, y = 0 }) => [(((x - left) % wrap) + wrap) % wrap, y - top] as const,
    );
    const held = new Set(own.map(([x, y]) => y * wrap + x));
    const lacks = (x: number, y: number): boolean => !held.has(y * wrap + x);
    let [inside, edge] = ["", ""];
    for (const [x, y] of own) {
      if (lacks(x - 1, y)) {
        let run = 1;
        while (!lacks(x + run, y)) ++run;
        inside += `M${x} ${y}h${run}v1h${-run}z`;
        edge += `M${x} ${y}v1M${x + run} ${y}v1`;
      }
      if (lacks(x, y - 1)) edge += `M${x} ${y}h1`;
      if (lacks(x, y + 1)) edge += `M${x} ${y + 1}h1`;
    }
    return { inside, edge };
  };
  for (const district of options.tint === "none" ? [] : city.districts) {
    const colour =
      options.tint === "kind"
        ? (KIND_COLOURS[district.type] ?? NO_FACTION)
        : factionColour(city, district);
    const { inside, edge } = paths(district);
    picture.append(
      svg("path", { d: inside, fill: colour, class: "inside", "data-id": district.id }),
      svg("path", { d: edge, stroke: colour, class: "edge" }),
    );
  }
  const picked = partsOf(city).find(({ id }) => id === options.picked);
  if (picked) {
    const d = paths(picked).edge;
    picture.append(
      ...["casing", "picked"].map((look) => svg("path", { d, class: `edge ${look}` })),
    );
  }
  const west = left + options.shiftTiles;
  return L.svgOverlay(picture, L.latLngBounds([top, west], [top + height, west + width]));
}

/** In the order in which a click should find them. */
export function partsOf({ landmarks, districts, buildings, zones }: Settlement): SettlementPart[] {
  return [...landmarks, ...districts, ...buildings, ...zones].filter(({ gone }) => !gone);
}
