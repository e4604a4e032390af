// A system's bodies by name: for its panel, and for the search box.

import { bodiesOf, type Body, type System, type WorldInfo } from "@farfield/client";

import { h, swatch } from "../ui/dom.js";
import type { Named } from "../ui/gazetteer.js";
import { siteSwatch, traitTags } from "../ui/tables.js";
import { bodyKind, orbitText } from "./facts.js";
import { bodyColour } from "./models.js";

export function shortName(body: Body, system: System): string {
  const prefix = `${system.name} `;
  return body.name.startsWith(prefix) ? body.name.slice(prefix.length) : body.name;
}

export function namesIn(world: WorldInfo, system: System): Named[] {
  return bodiesOf(system)
    .filter(({ gone }) => !gone)
    .map((body) => ({
      id: body.id,
      name: body.name,
      short: shortName(body, system),
      note: bodyKind(world, body),
      screen: "system",
      params: { star: system.id, body: body.id },
    }));
}

/** What kinds of site go round a body, such as "Station, Refinery". */
export function sitesRound(world: WorldInfo, system: System, { id }: Body): string {
  const sites = system.objects.filter(({ role, parent }) => role === "site" && parent === id);
  return [...new Set(sites.map((site) => bodyKind(world, site)))].join(", ");
}

function noteOf(world: WorldInfo, body: Body): string {
  if (["belt", "comet", "moon", "site"].includes(body.role)) return orbitText(body);
  const kind = bodyKind(world, body).replace(/ planet$/, "");
  return [kind, body.role !== "star" && orbitText(body)].filter(Boolean).join(", ");
}

/** From the middle outward. Only the planets in `open` have their moons listed, with what orbits those. */
export function bodyRows(
  world: WorldInfo,
  system: System,
  selected: string,
  open: (string | undefined)[],
  choose: (body: Body) => void,
): HTMLElement[] {
  const under = (parent: string): Body[] =>
    bodiesOf(system)
      .filter((each) => each.parent === parent && (each.role !== "moon" || open.includes(parent)))
      .sort((a, b) => (a.semiMajorAxisAu ?? 0) - (b.semiMajorAxisAu ?? 0))
      .flatMap((each) => [each, ...under(each.id)]);
  // A belt's sites go round its star, and so are not under the row before them.
  const worlds = new Set([...system.planets, ...system.moons].map(({ id }) => id));
  const isNested = ({ role, parent }: Body): boolean =>
    role === "moon" || (role === "site" && worlds.has(parent));
  return under("")
    .filter(({ role }) => role !== "barycentre")
    .map((body) =>
      h(
        "button",
        {
          className: isNested(body) ? "nested" : "",
          ariaCurrent: body.id === selected ? "true" : null,
          onclick: () => choose(body),
        },
        (body.role === "site" ? siteSwatch : swatch)(bodyColour(world, body)),
        h("span", {}, shortName(body, system)),
        h("small", {}, noteOf(world, body)),
        traitTags(body.traits),
      ),
    );
}
