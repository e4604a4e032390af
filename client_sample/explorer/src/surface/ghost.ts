import L from "leaflet";

import type { Lot } from "../edits/change.js";
import type { FlatMap } from "../ui/map.js";
import { arrow, gridLines, patch, ring } from "./outlines.js";

const ARROW_PIXELS = 10;
const LEAST_GRID_PIXELS = 8;

/** The footprint that shows where a building would go. */
export class Ghost {
  readonly #ground = patch("ghost");
  readonly #grid = L.polyline([], { className: "ghost-grid", interactive: false });
  readonly #arrow = patch("ghost-arrow");

  constructor(private readonly flat: FlatMap) {
    for (const layer of [this.#ground, this.#grid, this.#arrow]) layer.addTo(flat.map);
  }

  show(lot: Lot | undefined, blocked = false): void {
    const { unitsPerPixel, canvas } = this.flat;
    this.#ground.setLatLngs(lot ? ring(lot) : []);
    this.#grid.setLatLngs(lot && LEAST_GRID_PIXELS * unitsPerPixel <= 1 ? gridLines(lot) : []);
    this.#arrow.setLatLngs(lot && !lot.takesNoRoom ? arrow(lot, ARROW_PIXELS * unitsPerPixel) : []);
    canvas.classList.toggle("blocked", blocked);
  }
}
