import type { WorldInfo } from "@farfield/client";

import type { Given, Params } from "../link/address.js";
import { checkbox, h, swatch, type Toggle } from "../ui/dom.js";
import { words } from "../ui/format.js";
import { FEATURE_COLOURS } from "../ui/objects.js";
import { siteSwatch } from "../ui/tables.js";

interface Overlay {
  title: string;
  /** A mark and a name for each thing that it can show. With none, it is not offered. */
  keys(world: WorldInfo): [HTMLElement, string][];
}

// By the names of the server's layers, from the lowest up.
const OVERLAYS: Record<string, Overlay> = {
  features: {
    title: "Outline features",
    keys: () =>
      Object.entries(FEATURE_COLOURS).map(([kind, colour]) => [swatch(colour), words(kind)]),
  },
  sites: {
    title: "Sites",
    keys: ({ sites }) =>
      sites
        .filter(({ place }) => place === "space")
        .map(({ colour, title }) => [siteSwatch(colour), title]),
  },
  realms: {
    title: "Realms",
    keys: ({ realms }) => realms.map(({ colour, name }) => [swatch(colour), name]),
  },
};

/** The layers that may lie over any other: their checkboxes, legend and parameters. */
export class Overlays {
  readonly #all: { layer: string; overlay: Overlay; toggle: Toggle }[];

  constructor(onchange: () => void) {
    this.#all = Object.entries(OVERLAYS).map(([layer, overlay]) => ({
      layer,
      overlay,
      toggle: checkbox(overlay.title, false, onchange),
    }));
  }

  get elements(): HTMLElement[] {
    return this.#all.map(({ toggle }) => toggle.element);
  }

  /** The layers that are on. */
  get shown(): string[] {
    return this.#all.filter(({ toggle }) => toggle.input.checked).map(({ layer }) => layer);
  }

  get params(): Params {
    return Object.fromEntries(this.shown.map((layer) => [layer, 1]));
  }

  restore(world: WorldInfo, given: Given): void {
    for (const { layer, overlay, toggle } of this.#all) {
      const offered = overlay.keys(world).length > 0;
      toggle.element.hidden = !offered;
      toggle.input.checked = offered && given.has(layer);
    }
  }

  legend(world: WorldInfo): HTMLElement[] {
    return this.#all
      .filter(({ toggle }) => toggle.input.checked)
      .flatMap(({ overlay }) => overlay.keys(world))
      .map((key) => h("div", {}, ...key));
  }
}
