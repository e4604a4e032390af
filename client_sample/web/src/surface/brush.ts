import type { EditInit, Surface } from "@farfield/client";
import L from "leaflet";

import type { App } from "../app.js";
import { Choice, field, fill, h } from "../ui/dom.js";
import { words } from "../ui/format.js";

const STREET_ZOOM = 9;

/** Paints tiles. A stroke is one atomic batch, sent when the button is let go. */
export class Brush {
  readonly #mode = new Choice({ look: "Look", paint: "Paint tiles" }, "look", () =>
    this.#setMode(),
  );
  readonly #paint = h("select", { ariaLabel: "Paint with" });
  readonly #size = new Choice(
    { 1: "1 tile", 3: "3 × 3", 5: "5 × 5" } as Record<string, string>,
    "3",
    () => undefined,
  );
  readonly #options = h(
    "div",
    { className: "stack", hidden: true },
    field("Paint with", this.#paint),
    this.#size.element,
  );
  readonly element = h("div", { className: "stack" }, this.#mode.element, this.#options);
  readonly #cursor = L.rectangle(
    [
      [0, 0],
      [0, 0],
    ],
    { className: "brush", interactive: false },
  );
  #surface: Surface | undefined;
  #stroke: { last: L.LatLng; dabs: Map<string, L.Rectangle> } | undefined;

  constructor(
    private readonly app: App,
    private readonly map: L.Map,
  ) {
    const container = map.getContainer();
    container.addEventListener("pointerdown", (event) => {
      const onControl = (event.target as Element).closest(".leaflet-control");
      if (!this.active || event.button !== 0 || onControl) return;
      container.setPointerCapture(event.pointerId);
      this.#stroke = { last: map.mouseEventToLatLng(event), dabs: new Map() };
      this.#dragTo(this.#stroke.last);
    });
    container.addEventListener("pointermove", (event) => {
      if (!this.active) return;
      const point = map.mouseEventToLatLng(event);
      this.#cursor.setBounds(this.#boundsAt(point.lng, point.lat)).addTo(map);
      this.#dragTo(point);
    });
    container.addEventListener("lostpointercapture", () => this.#finish());
  }

  get active(): boolean {
    return this.#mode.value === "paint";
  }

  setSurface(surface: Surface): void {
    this.#surface = surface;
    const group = (label: string, part: string, names: string[] = []): HTMLElement =>
      h(
        "optgroup",
        { label },
        ...names
          .filter(Boolean)
          .map((name) => h("option", { value: `${part}:${name}` }, words(name))),
      );
    fill(
      this.#paint,
      group("Ground", "ground", surface.palettes?.grounds),
      group("Cover", "cover", surface.palettes?.covers),
      h("option", { value: "reset" }, "Eraser: back to nature"),
    );
    this.#mode.value = "look";
    this.#setMode();
  }

  #setMode(): void {
    const { map, active } = this;
    this.#options.hidden = !active;
    map.getContainer().classList.toggle("painting", active);
    if (active) {
      map.dragging.disable();
      if (map.getZoom() < STREET_ZOOM) map.setZoom(STREET_ZOOM);
    } else {
      map.dragging.enable();
      this.#cursor.remove();
    }
  }

  #boundsAt(x: number, y: number): L.LatLngBounds {
    const size = Number(this.#size.value);
    const [west, north] = [Math.floor(x) - (size >> 1), Math.floor(y) - (size >> 1)];
    const south = Math.min(north + size, this.#surface?.height ?? 0);
    return L.latLngBounds(
      [Math.min(Math.max(north, 0), south), west],
      [Math.max(south, 0), west + size],
    );
  }

  #dragTo(point: L.LatLng): void {
    const stroke = this.#stroke;
    if (!stroke) return;
    const [dx, dy] = [point.lng - stroke.last.lng, point.lat - stroke.last.lat];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1));
    for (let i = 1; i <= steps; ++i) {
      const bounds = this.#boundsAt(
        stroke.last.lng + (dx * i) / steps,
        stroke.last.lat + (dy * i) / steps,
      );
      const key = bounds.toBBoxString();
      if (stroke.dabs.has(key) || bounds.getNorth() === bounds.getSouth()) continue;
      stroke.dabs.set(
        key,
        L.rectangle(bounds, { className: "dab", interactive: false }).addTo(this.map),
      );
    }
    stroke.last = point;
  }

  #finish(): void {
    const [dabs, surface] = [[...(this.#stroke?.dabs.values() ?? [])], this.#surface];
    this.#stroke = undefined;
    if (!surface || dabs.length === 0) return;
    const [part, name] = this.#paint.value.split(":");
    // New ground is bare, or a lake would keep its trees.
    const paint =
      part === "ground"
        ? { ground: name, cover: "none" }
        : part === "cover"
          ? { cover: name }
          : { reset: true };
    const edits = dabs.map((dab): EditInit => {
      // Leaflet's south is the lowest y, which here is the north.
      const [low, high] = [dab.getBounds().getSouthWest(), dab.getBounds().getNorthEast()];
      const area = {
        x: low.lng,
        y: low.lat,
        width: high.lng - low.lng,
        height: high.lat - low.lat,
      };
      const operation = { case: "setTiles", value: { ...area, ...paint } } as const;
      return { target: surface.planet, surfaceRevision: surface.revision, operation };
    });
    this.app.run(() =>
      this.app
        .edit(edits, "Saved the painted tiles")
        .finally(() => dabs.forEach((dab) => dab.remove())),
    );
  }
}
