import L from "leaflet";

import { h, iconButton, picture } from "./dom.js";
import { LabelLayer } from "./labels.js";
import { Topic } from "./lifetime.js";

export const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ZOOM_KEYS: Record<string, number> = { "+": 1, "=": 1, "-": -1, _: -1 };
const SHIFT_STEPS = 8;

export function isPress({ key }: KeyboardEvent): boolean {
  return key === "Enter" || key === " ";
}

/**
 * A Leaflet map with the explorer's controls: zoom buttons, a scale and a layer of names. For the
 * keyboard, a crosshair in the middle stands for the pointer.
 */
export class FlatMap {
  readonly canvas: HTMLElement;
  readonly labels = new LabelLayer();
  readonly element: HTMLElement;
  readonly map: L.Map;
  /** A click, a tap, or Enter at the crosshair. */
  readonly picked = new Topic<L.LatLng>();
  /** The keyboard has put the crosshair somewhere. */
  readonly aimed = new Topic<L.LatLng>();
  /** A drag, a pinch or a glide is under way. */
  moving = false;
  /** How far an arrow key moves the map. */
  keyStepPixels = (): number => 12;
  readonly #scale = h("div", { className: "scale" });

  /** A LatLng is y, then x, in the units that `describe` takes. */
  constructor(
    name: string,
    transformation: L.Transformation,
    options: L.MapOptions,
    describe: (length: number) => string,
  ) {
    this.canvas = picture(h("div", { className: "map" }), name);
    const map = (this.map = L.map(this.canvas, {
      crs: L.Util.extend({}, L.CRS.Simple, { transformation }) as L.CRS,
      attributionControl: false,
      zoomControl: false,
      doubleClickZoom: false,
      keyboard: false,
      trackResize: false,
      ...options,
    }));
    // Handlers, and the controls, may then count on the map's having a view.
    map.setView([0, 0], options.minZoom);
    this.element = h(
      "div",
      { className: "scene" },
      this.canvas,
      h("div", { className: "crosshair" }),
      this.#scale,
      h(
        "div",
        { className: "zoom" },
        iconButton("plus", "Zoom in", () => map.zoomIn()),
        iconButton("minus", "Zoom out", () => map.zoomOut()),
      ),
    );
    new ResizeObserver(() => this.fit()).observe(this.element);
    this.#addLabels();
    map.on("zoomend viewreset", () => this.#showScale(describe));
    this.#showScale(describe);
    map.on("click", ({ latlng }) => this.picked.tell(latlng));
    map.on("movestart moveend", ({ type }) => (this.moving = type === "movestart"));
    this.canvas.addEventListener("keydown", (event) => this.#takeKey(event));
    this.canvas.addEventListener("focus", () => {
      if (this.canvas.matches(":focus-visible")) this.aimed.tell(this.crosshair);
    });
  }

  get unitsPerPixel(): number {
    const { map } = this;
    return 1 / (map.project([0, 1]).x - map.project([0, 0]).x);
  }

  /** Just past the middle, so that rounding cannot put it in the tile before. */
  get crosshair(): L.LatLng {
    return this.map.containerPointToLatLng(this.map.getSize().divideBy(2).floor().add([1, 1]));
  }

  /** Takes up the size that the map has on the page. */
  fit(): void {
    if (this.element.clientWidth > 0) this.map.invalidateSize();
  }

  pixelOf(x: number, y: number): { x: number; y: number } {
    const point = this.map.latLngToContainerPoint([y, x]);
    return { x: point.x, y: point.y };
  }

  // They are inside the map, so that a drag or a pinch may start on one.
  #addLabels(): void {
    const { map, labels } = this;
    this.canvas.append(labels.element);
    const dragging = map.dragging as L.Handler & { moved(): boolean | undefined };
    const spareDrag = (event: MouseEvent): void => {
      if (event.detail > 0 && dragging.moved()) event.stopPropagation();
    };
    labels.element.addEventListener("click", spareDrag, { capture: true });
    // Names do not scale with the picture, so they sit out its animation.
    map.on("zoomanim", () => labels.element.classList.add("zooming"));
    map.on("zoomend", () => labels.element.classList.remove("zooming"));
  }

  #showScale(describe: (length: number) => string): void {
    const most = 130 * this.unitsPerPixel;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = power * ([5, 2].find((step) => step * power <= most) ?? 1);
    this.#scale.style.width = `${length / this.unitsPerPixel}px`;
    this.#scale.textContent = describe(length);
  }

  #takeKey(event: KeyboardEvent): void {
    if (event.target !== this.canvas || event.ctrlKey || event.metaKey || event.altKey) return;
    const { map } = this;
    const [arrow, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow) {
      const pixels = this.keyStepPixels() * (event.shiftKey ? SHIFT_STEPS : 1);
      map.panBy([arrow[0] * pixels, arrow[1] * pixels], { animate: false });
    } else if (zoom) map.setZoom(map.getZoom() + zoom, { animate: false });
    else if (!isPress(event)) return;
    else if (!event.repeat) this.picked.tell(this.crosshair);
    this.aimed.tell(this.crosshair);
    event.preventDefault();
  }
}
