import type { Surface } from "@farfield/client";
import type L from "leaflet";

import { type Coat, type Run, runsOf } from "../edits/change.js";
import type { Explorer } from "../explorer.js";
import { Choice, field, fill, h } from "../ui/dom.js";
import { count, words } from "../ui/format.js";
import { until } from "../ui/lifetime.js";
import { type FlatMap, isPress } from "../ui/map.js";
import { patch, ring } from "./outlines.js";
import type { Toolbox } from "./toolbox.js";
import { nearestCopy, Trace } from "./trace.js";

const TOO_FAR = "Too far out to paint. Zoom in closer.";
const SIZES: Record<string, string> = { 1: "1 tile", 3: "3 × 3", 5: "5 × 5" };

function paintOptions(label: string, part: string, names: string[] = []): HTMLElement {
  const options = names
    .filter(Boolean)
    .map((name) => h("option", { value: `${part}:${name}` }, words(name)));
  return h("optgroup", { label }, ...options);
}

/** Paints tiles. A stroke is one atomic batch, made when the button, finger or key is let go. */
export class Brush {
  readonly #paint = h("select", { ariaLabel: "Paint with" });
  readonly #size = new Choice("Brush size", SIZES, "3", () => undefined);
  readonly #tooFar = h("p", { className: "warning" }, TOO_FAR);
  readonly #options = h(
    "div",
    { className: "stack" },
    this.#tooFar,
    field("Paint with", this.#paint),
    this.#size.element,
  );
  readonly #cursor = patch("brush");
  readonly #wet = patch("dab");
  readonly #waiting = patch("dab unsent");
  // Only while its planet is on the screen.
  #surface: Surface | undefined;
  #stroke: { trace: Trace; by: number | "key" } | undefined;

  constructor(
    private readonly app: Explorer,
    private readonly flat: FlatMap,
    private readonly toolbox: Toolbox,
  ) {
    toolbox.element.append(this.#options);
    toolbox.taken.on(() => this.#showMode());
    for (const layer of [this.#waiting, this.#wet, this.#cursor]) layer.addTo(flat.map);
    this.#listenToPointers();
    this.#listenToKeys();
    flat.map.on("zoomstart", () => this.#finish());
    flat.map.on("zoomend", () => this.#showMode());
    flat.map.on("moveend", () => this.#showWaiting());
    app.outbox.changed.on(() => this.#showWaiting());
    app.outbox.saved.on(() => this.#showWaiting());
    this.#hold(undefined);
  }

  get active(): boolean {
    return this.toolbox.tool === "paint";
  }

  /** Offers to paint a surface, until `signal` is aborted. */
  offer(surface: Surface, signal: AbortSignal): void {
    const chosen = this.#paint.value;
    fill(
      this.#paint,
      paintOptions("Ground", "ground", surface.palettes?.grounds),
      paintOptions("Cover", "cover", surface.palettes?.covers),
      h("option", { value: "reset" }, "Eraser: back to nature"),
    );
    if ([...this.#paint.options].some(({ value }) => value === chosen)) this.#paint.value = chosen;
    this.#hold(surface);
    until(signal, () => this.#hold(undefined));
  }

  #hold(surface: Surface | undefined): void {
    this.#finish();
    this.#surface = surface;
    this.#showMode();
    this.#showWaiting();
  }

  get #ready(): boolean {
    return this.active && this.toolbox.closeEnough;
  }

  #showMode(): void {
    const { map, canvas } = this.flat;
    this.#options.hidden = !this.active;
    this.#tooFar.hidden = this.#ready;
    canvas.classList.toggle("painting", this.#ready);
    map.dragging[this.#ready ? "disable" : "enable"]();
    if (!this.#ready) this.#cursor.setLatLngs([]);
  }

  #listenToPointers(): void {
    const { map, canvas } = this.flat;
    canvas.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch, which the first one's tiles were never meant to be part of.
      if (!event.isPrimary) this.#drop();
      else if (event.button === 0 && this.#start(map.mouseEventToLatLng(event), event.pointerId))
        canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#hover(map.mouseEventToLatLng(event));
      if (this.#stroke?.by === event.pointerId) this.#extend(map.mouseEventToLatLng(event));
    });
    canvas.addEventListener("pointercancel", () => this.#drop());
    canvas.addEventListener("pointerup", ({ pointerId }) => {
      if (this.#stroke?.by === pointerId) this.#finish();
    });
  }

  #listenToKeys(): void {
    const { flat } = this;
    const { map, canvas } = flat;
    canvas.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#drop();
      if (event.target === canvas && isPress(event) && !event.repeat)
        this.#start(flat.crosshair, "key");
    });
    canvas.addEventListener("keyup", (event) => {
      if (isPress(event) && this.#stroke?.by === "key") this.#finish();
    });
    canvas.addEventListener("blur", () => {
      if (this.#stroke?.by === "key") this.#finish();
    });
    flat.aimed.on((point) => this.#hover(point));
    map.on("move", () => {
      if (this.#stroke?.by === "key") this.#extend(flat.crosshair);
    });
  }

  #hover(point: L.LatLng): void {
    if (!this.#ready) return;
    const size = Number(this.#size.value);
    const [x, y] = [Math.floor(point.lng) - (size >> 1), Math.floor(point.lat) - (size >> 1)];
    this.#cursor.setLatLngs(ring({ x, y, width: size, height: size }));
  }

  #start(point: L.LatLng, by: number | "key"): boolean {
    if (this.active && !this.#ready) this.app.notices.tell(TOO_FAR);
    if (!this.#surface || !this.#ready || this.#stroke) return false;
    this.#stroke = { trace: new Trace(this.#surface, Number(this.#size.value), point), by };
    this.#extend(point);
    return true;
  }

  #extend(point: L.LatLng): void {
    this.#stroke?.trace.extend(point);
    this.#showRuns(this.#wet, this.#stroke?.trace.runs ?? []);
  }

  #drop(): void {
    this.#stroke = undefined;
    this.#wet.setLatLngs([]);
  }

  #finish(): void {
    const [runs = [], surface] = [this.#stroke?.trace.runs, this.#surface];
    this.#drop();
    if (!surface || runs.length === 0) return;
    const [part, name] = this.#paint.value.split(":");
    // New ground is bare, or a lake would keep its trees.
    const coats: Record<string, Coat> = {
      ground: { ground: name, cover: "none" },
      cover: { cover: name },
    };
    const tiles = count(
      runs.reduce((sum, [, , width]) => sum + width, 0),
      "tile",
    );
    const what = name ? `Paint ${tiles} with ${words(name).toLowerCase()}` : `Erase ${tiles}`;
    this.app.history.make({
      kind: "stroke",
      planet: surface.planet,
      surfaceRevision: surface.revision,
      runs,
      paint: coats[part ?? ""],
      task: `${what} on ${surface.name}`,
      done: "Saved the painted tiles",
    });
  }

  #showWaiting(): void {
    const runs = this.app.outbox.underWay.flatMap((change) =>
      "planet" in change && change.planet === this.#surface?.planet ? runsOf(change) : [],
    );
    this.#showRuns(this.#waiting, runs);
  }

  #showRuns(layer: L.Polygon, runs: Run[]): void {
    const [width = 1, middle] = [this.#surface?.width, this.flat.map.getCenter().lng];
    layer.setLatLngs(
      runs.map(([x, y, length]) => [
        ring({ x: nearestCopy(x, width, middle), y, width: length, height: 1 }),
      ]),
    );
  }
}
