import { at, coordinates, formatPlace, type WorldObject } from "@farfield/client";

import type { App } from "../app.js";
import { fill, form, h, icon, isTyping } from "./dom.js";
import { placeText, words } from "./format.js";

// Words of Filter.has.
const SIGHTS = ["habitable_planet", "ringed_giant", "ocean_planet", "lava_planet", "black_hole"];
const POSITION = /^[-+.\de\s]+,[-+.\de\s]+,[-+.\de\s]+$/i;
const ID = /^(o-|[a-z]-?\d+_)/;

/** Finds things by name, id or position, and suggests the nearest sights. */
export function searchBox(app: App): HTMLElement {
  const input = h("input", {
    type: "search",
    placeholder: "Search by name, id or x, y, z",
    ariaLabel: "Search",
    autocomplete: "off",
    spellcheck: false,
  });
  const list = h("div", { className: "panel results" });

  const option = (title: string, note: string, choose: () => void): HTMLElement => {
    const element = h("button", { type: "button" }, h("span", {}, title), h("small", {}, note));
    element.onclick = () => {
      element.blur();
      choose();
    };
    return element;
  };
  const visit = (object: WorldObject): void => {
    input.value = "";
    input.blur();
    app.visit(object);
  };
  const visitNearest = async (sight: string): Promise<void> => {
    const position = coordinates(app.place);
    const stars = await app.client.nearest({ position, count: 2, filter: { has: [sight] } });
    const star = stars.find(({ id }) => id !== app.trail.star);
    if (!star) throw new Error(`There is no ${sight.replaceAll("_", " ")} within reach.`);
    app.go("system", { star: star.id, body: star.matches[0] });
  };
  const suggest = (): void => {
    const sights = SIGHTS.map((sight) =>
      option(words(sight), "", () => app.run(() => visitNearest(sight))),
    );
    const spawn = option("The spawn", "where players start", () =>
      app.go("flight", { to: app.world.spawn?.star }),
    );
    fill(list, h("h3", {}, "Go to the nearest"), ...sights, h("hr"), spawn);
  };
  const search = async (): Promise<void> => {
    const text = input.value.trim();
    if (!text) return;
    if (POSITION.test(text)) {
      app.go("flight", { at: formatPlace(at(text)) });
      input.blur();
      return;
    }
    const found = await app.client.find(ID.test(text) ? { id: text } : { name: text });
    if (found.length === 1 && found[0]) {
      visit(found[0]);
      return;
    }
    const options = found.slice(0, 12).map((object) => {
      const note = object.x ? placeText(at(object)) : words(object.kind);
      return option(object.name, note, () => visit(object));
    });
    fill(list, h("h3", {}, `${found.length} have that name`), ...options);
  };

  input.onfocus = suggest;
  // Keeps the focus in the box, and so the list open, until a click on the list has landed.
  list.onmousedown = (event) => event.preventDefault();
  list.onclick = () => input.blur();
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    input.focus();
  });
  const element = form(() => app.run(search), icon("search"), input, h("kbd", {}, "/"), list);
  element.className = "search";
  return element;
}
