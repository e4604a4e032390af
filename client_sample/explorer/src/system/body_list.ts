// A system's bodies by name: for its panel, and for the search box.

import { bodiesOf, type Body, type System } from "@farfield/client";

import { h, swatch } from "../ui/dom.js";
import type { Named } from "../ui/gazetteer.js";
import { bodyKind, orbitText } from "./facts.js";
import { bodyColour } from "./models.js";

export function shortName(body: Body, system: System): string {
  const prefix = `${system.name} `;
  return body.name.startsWith(prefix) ? body.name.slice(prefix.length) : body.name;
}

export function namesIn(system: System): Named[] {
  return bodiesOf(system)
    .filter(({ gone }) => !gone)
    .map((body) => ({
      id: body.id,
      name: body.name,
      short: shortName(body, system),
      note: bodyKind(body),
      screen: "system",
      params: { star: system.id, body: body.id },
    }));
}

function noteOf(body: Body): string {
  if (["belt", "comet", "moon"].includes(body.role)) return orbitText(body);
  const kind = bodyKind(body).replace(/ planet$/, "");
  return [kind, body.role !== "star" && orbitText(body)].filter(Boolean).join(", ");
}

/** From the middle outward. Only the planets in `open` have their moons listed. */
export function bodyRows(
  system: System,
  selected: string,
  open: (string | undefined)[],
  choose: (body: Body) => void,
): HTMLElement[] {
  const under = (parent: string): Body[] =>
    bodiesOf(system)
      .filter((each) => each.parent === parent)
      .sort((a, b) => (a.semiMajorAxisAu ?? 0) - (b.semiMajorAxisAu ?? 0))
      .flatMap((each) => [each, ...under(each.id)]);
  return under("")
    .filter(
      ({ role, parent }) => role !== "barycentre" && (role !== "moon" || open.includes(parent)),
    )
    .map((body) =>
      h(
        "button",
        {
          className: body.role === "moon" ? "nested" : "",
          ariaCurrent: body.id === selected ? "true" : null,
          onclick: () => choose(body),
        },
        swatch(bodyColour(body)),
        h("span", {}, shortName(body, system)),
        h("small", {}, noteOf(body)),
      ),
    );
}
