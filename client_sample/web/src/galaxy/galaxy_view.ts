import { at, coordinates, formatPlace, type Place, type WorldObject } from "@farfield/client";
import L from "leaflet";

import { type App, numberParam, until, type View } from "../app.js";
import { checkbox, Choice, fill, h, hints, section, swatch } from "../ui/dom.js";
import { clamp, lightYears, words } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { FlatMap } from "../ui/map.js";
import { colourOf, FEATURE_COLOURS, kindOf } from "../ui/objects.js";
import { ServerTiles } from "../ui/tiles.js";
import { Frame } from "./frame.js";
import { findLandmarks } from "./landmarks.js";

// Zoom 0 is one tile this wide: room for the neighbouring galaxies.
const SPAN_LY = 2 ** 25;
const [MIN_ZOOM, MAX_ZOOM] = [3, 22];
const LAYERS = { colour: "Starlight", density: "Density", population: "Age", dust: "Dust" };
const LEGENDS: Record<keyof typeof LAYERS, [low: string, high: string] | undefined> = {
  colour: undefined,
  density: ["Few stars", "Many"],
  population: ["Young, population I", "Old, II"],
  dust: ["Clear", "Thick"],
};

/** The zoomable map of a galaxy and its neighbours. */
export class GalaxyView implements View {
  readonly #flat = new FlatMap(
    new L.Transformation(256 / SPAN_LY, 128, -256 / SPAN_LY, 128),
    { minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM },
    lightYears,
  );
  readonly #title = h("div", { className: "title" });
  readonly #legend = h("div", { className: "legend" });
  readonly #layer = new Choice(LAYERS, "colour", () => this.#showLayers());
  readonly #features = checkbox("Outline features", false, () => this.#showLayers());
  readonly #names = checkbox("Names", true, () => this.#drawLabels());
  readonly element = h(
    "div",
    { className: "view galaxy" },
    this.#flat.element,
    h(
      "div",
      { className: "panel tools" },
      this.#title,
      section("Layers", this.#layer.element, this.#names.element, this.#features.element),
      this.#legend,
    ),
    hints(["Click", "fly there"], ["Drag", "move"], ["Scroll", "zoom, from galaxies to stars"]),
  );
  #frame: Frame | undefined;
  #landmarks: WorldObject[] = [];
  #layersShown = new AbortController();
  #search = new AbortController();

  constructor(private readonly app: App) {
    const { map } = this.#flat;
    map.on("move", () => this.#drawLabels());
    map.on("moveend", () => {
      this.#remember();
      this.#findLandmarks();
    });
    map.on("click", ({ latlng }) => app.run(() => this.#goTo(latlng.lng, latlng.lat)));
  }

  async show(params: URLSearchParams, signal: AbortSignal): Promise<void> {
    const { app } = this;
    const { map } = this.#flat;
    const [id, given] = [params.get("galaxy"), params.get("at")];
    const place = given ? at(given) : undefined;
    const frame = id
      ? await Frame.of(app, await app.find(id, signal), signal)
      : await Frame.near(app, place ?? app.place, signal);
    signal.throwIfAborted();
    map.invalidateSize();
    this.#frame = frame;
    this.#landmarks = [];
    this.#layer.value = params.get("layer") ?? "colour";
    this.#features.input.checked = params.has("features");
    const { galaxy } = frame;
    fill(
      this.#title,
      h("h1", {}, galaxy?.name ?? "Open space"),
      galaxy && h("p", {}, `${kindOf(galaxy)}, ${lightYears(2 * galaxy.radiusLy)} across`),
    );
    const [x, y] = place ? frame.toMap(place) : [0, 0];
    const pixelLy = (1.7 * (galaxy?.radiusLy ?? 500)) / map.getSize().y;
    const zoom = numberParam(params, "zoom") ?? Math.round(Math.log2(SPAN_LY / 256 / pixelLy));
    map.setView([y, x], clamp(zoom, MIN_ZOOM, MAX_ZOOM), { animate: false });
    this.#showLayers();
    this.#findLandmarks();
    until(signal, this.#followEdits(), () => {
      this.#frame = undefined;
      this.#layersShown.abort();
      this.#search.abort();
    });
  }

  // A map has no chunks in view, so it hears of new names from the log.
  #followEdits(): () => void {
    const { client, notices } = this.app;
    let timer = 0;
    const refreshSoon = (): void => {
      timer ||= window.setTimeout(() => {
        timer = 0;
        this.#findLandmarks();
      }, 500);
    };
    const from = { afterSequence: client.welcome?.headSequence ?? 0n };
    if (!client.welcome?.access?.requests.includes("follow")) return () => undefined;
    return client.follow(from, refreshSoon, (error) => notices.fail(error));
  }

  #showLayers(): void {
    const frame = this.#frame;
    if (!frame) return;
    this.#layersShown.abort();
    const { signal } = (this.#layersShown = new AbortController());
    const outlines = this.#features.input.checked;
    const query = { ...frame.query, span_ly: SPAN_LY };
    const bounds = L.latLngBounds([-SPAN_LY / 2, -SPAN_LY / 2], [SPAN_LY / 2, SPAN_LY / 2]);
    for (const name of [this.#layer.value, ...(outlines ? ["features"] : [])]) {
      const urlOf = ({ x, y, z }: L.Coords): string =>
        this.app.url(`v1/maps/${name}/${z}/${x}/${y}.png`, query);
      new ServerTiles(this.app, urlOf, { bounds }).showOn(this.#flat.map, signal);
    }
    const ends = LEGENDS[this.#layer.value];
    const kinds = Object.entries(outlines ? FEATURE_COLOURS : {});
    fill(
      this.#legend,
      ends && h("div", { className: `ramp ${this.#layer.value}` }),
      ends && h("div", { className: "ends" }, ...ends.map((text) => h("span", {}, text))),
      ...kinds.map(([kind, colour]) => h("div", {}, swatch(colour), words(kind))),
    );
    this.#remember();
  }

  #middle(frame: Frame): Place {
    const { lng, lat } = this.#flat.map.getCenter();
    return frame.toWorld([lng, lat, 0]);
  }

  #remember(): void {
    if (!this.#frame) return;
    this.app.remember({
      galaxy: this.#frame.galaxy?.id,
      at: formatPlace(this.#middle(this.#frame), 1),
      zoom: this.#flat.map.getZoom(),
      layer: this.#layer.value === "colour" ? undefined : this.#layer.value,
      features: this.#features.input.checked ? 1 : undefined,
    });
  }

  #findLandmarks(): void {
    const frame = this.#frame;
    if (!frame) return;
    this.#search.abort();
    const { signal } = (this.#search = new AbortController());
    const reachLy = (this.#flat.map.getSize().x / 2) * this.#flat.unitsPerPixel;
    this.app.run(async () => {
      const found = await findLandmarks(this.app, frame, this.#middle(frame), reachLy, signal);
      // A map shows a slab: a tile's width thick for stars, and a quarter of that for galaxies.
      const tileLy = 256 * this.#flat.unitsPerPixel;
      const depthsLy: Record<string, number> = { star: tileLy / 2, galaxy: tileLy / 8 };
      this.#landmarks = found
        .filter(
          (object) => Math.abs(frame.toMap(at(object))[2]) < (depthsLy[object.kind] ?? Infinity),
        )
        .slice(0, 400);
      this.#drawLabels();
    });
  }

  #drawLabels(): void {
    const frame = this.#frame;
    if (!frame) return;
    const pixelOf = (place: Place): { x: number; y: number } => {
      const [x, y] = frame.toMap(place);
      return this.#flat.pixelOf(x, y);
    };
    const here: Label = {
      key: "here",
      text: "You are here",
      style: "here",
      gap: 14,
      ...pixelOf(this.app.place),
      onclick: () => this.app.go("flight"),
    };
    const named = (this.#names.input.checked ? this.#landmarks : []).map((object): Label => ({
      key: object.id,
      text: object.name,
      colour: object.kind === "star" ? undefined : colourOf(object),
      style: object.kind === "star" || object.kind === "galaxy" ? "" : "dot",
      ...pixelOf(at(object)),
      onclick: () => this.app.visit(object),
    }));
    const { x, y } = this.#flat.map.getSize();
    this.#flat.labels.draw([here, ...named], (x * y) / 65000);
  }

  async #goTo(x: number, y: number): Promise<void> {
    if (!this.#frame) return;
    const place = this.#frame.toWorld([x, y, 0]);
    // Seen from afar, a click is meant for a galaxy and not for the gulf beside it.
    const reachLy = 30 * this.#flat.unitsPerPixel;
    const galaxy = this.#landmarks.find((object) => {
      const [ox = 0, oy = 0] = this.#frame?.toMap(at(object)) ?? [];
      return object.kind === "galaxy" && Math.hypot(ox - x, oy - y) < reachLy;
    });
    if (galaxy) {
      this.app.visit(galaxy);
      return;
    }
    const query = { position: coordinates(place), count: 1, maxDistanceLy: 60 };
    const [star] = await this.app.client.nearest(query);
    this.app.go("flight", star ? { to: star.id } : { at: formatPlace(place, 1) });
  }
}
