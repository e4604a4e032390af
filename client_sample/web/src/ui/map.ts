import L from "leaflet";

import { h } from "./dom.js";
import { LabelLayer } from "./labels.js";

/** A Leaflet map with the explorer's controls: zoom buttons, a scale and a layer of names. */
export class FlatMap {
  readonly #canvas = h("div", { className: "map" });
  readonly #scale = h("div", { className: "scale" });
  readonly labels = new LabelLayer();
  readonly element = h(
    "div",
    { className: "fill" },
    this.#canvas,
    this.labels.element,
    this.#scale,
  );
  readonly map: L.Map;

  /** A LatLng is y, then x, in the units that `describe` takes. */
  constructor(
    transformation: L.Transformation,
    options: L.MapOptions,
    describe: (length: number) => string,
  ) {
    const crs = L.Util.extend({}, L.CRS.Simple, { transformation }) as L.CRS;
    this.map = L.map(this.#canvas, {
      crs,
      attributionControl: false,
      zoomControl: false,
      doubleClickZoom: false,
      ...options,
    });
    L.control.zoom({ position: "bottomright" }).addTo(this.map);
    new ResizeObserver(() => {
      if (this.element.clientWidth > 0) this.map.invalidateSize();
    }).observe(this.element);
    // Names do not scale with the picture, so they sit out its animation.
    this.map.on("zoomanim", () => this.labels.element.classList.add("zooming"));
    this.map.on("zoomend", () => this.labels.element.classList.remove("zooming"));
    this.map.on("zoomend viewreset", () => {
      const most = 130 * this.unitsPerPixel;
      const power = 10 ** Math.floor(Math.log10(most));
      const length = power * ([5, 2].find((step) => step * power <= most) ?? 1);
      this.#scale.style.width = `${length / this.unitsPerPixel}px`;
      this.#scale.textContent = describe(length);
    });
    this.labels.element.onwheel = (event) =>
      this.#canvas.dispatchEvent(new WheelEvent("wheel", event));
  }

  get unitsPerPixel(): number {
    const { map } = this;
    return 1 / (map.project([0, 1]).x - map.project([0, 0]).x);
  }

  pixelOf(x: number, y: number): { x: number; y: number } {
    const point = this.map.latLngToContainerPoint([y, x]);
    return { x: point.x, y: point.y };
  }
}
