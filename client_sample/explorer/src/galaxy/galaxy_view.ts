import { at, coordinates, formatPlace, type Place, type WorldObject } from "@farfield/client";
import L from "leaflet";

import type { Explorer, View } from "../explorer.js";
import type { Given } from "../link/address.js";
import { checkbox, Choice, fill, h, hints, ramp, section, swatch, tools } from "../ui/dom.js";
import { clamp, lightYears } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { Latest, until } from "../ui/lifetime.js";
import { FlatMap } from "../ui/map.js";
import { colourOf, kindOf } from "../ui/objects.js";
import { isTally, TALLY_LAYERS, tallyLegend } from "../ui/tally_legend.js";
import { ServerTiles } from "../ui/tiles.js";
import { type Aim, EVERY_STAR_LY, galaxyApproached, galaxyAt, starAt } from "./aim.js";
import { Frame } from "./frame.js";
import { findLandmarks } from "./landmarks.js";
import { Overlays } from "./overlays.js";
import { ownersInSight } from "./owners.js";
import { realmLabels } from "./realm_labels.js";
import { MAX_ZOOM, MIN_ZOOM, Slabs, SPAN_LY, STAR_ZOOM } from "./slabs.js";

// From here on, the map turns to face a neighbour that it has come to.
const APPROACH_ZOOM = 7;
const UNDER_TALLY_OPACITY = 0.45;
const UNDER_OVERLAY_OPACITY: Record<string, number> = { realms: 0.6, sites: 0.35 };
const PLAYERS_REFRESH_MS = 2000;
// As on the server's pictures.
const PLAYERS_COLOUR = "#5cf2c8";
const LAYERS = {
  colour: "Starlight",
  density: "Density",
  population: "Age",
  dust: "Dust",
  ...TALLY_LAYERS,
  players: "Players",
};
const LEGENDS: Record<string, [low: string, high: string]> = {
  density: ["Few stars", "Many"],
  population: ["Young, population I", "Old, II"],
  dust: ["Clear", "Thick"],
};

/** Whether a layer is clear where there is nothing, and so lies over faint starlight. */
function isSparse(layer: string): boolean {
  return isTally(layer) || layer === "players";
}

function starsText(objects: WorldObject[]): string {
  return String(objects.map(({ id, x, y, z, luminositySolar }) => [id, x, y, z, luminositySolar]));
}

/** The zoomable map of a galaxy and its neighbours. */
export class GalaxyView implements View {
  readonly #flat = new FlatMap(
    "Map of the galaxy",
    new L.Transformation(256 / SPAN_LY, 128, -256 / SPAN_LY, 128),
    { minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM },
    lightYears,
  );
  readonly #title = h("div", { className: "title" });
  readonly #legend = h("div", { className: "legend" });
  readonly #layer = new Choice("Layer", LAYERS, "colour", () => this.#showLayers());
  readonly #overlays = new Overlays(() => this.#showLayers());
  readonly #names = checkbox("Names", true, () => this.#drawLabels());
  readonly element = h(
    "div",
    { className: "view galaxy" },
    tools(
      this.#title,
      section("Layers", this.#layer.element, this.#names.element, ...this.#overlays.elements),
      this.#legend,
      hints({
        mouse: [
          ["Click", "fly there"],
          ["Drag", "move"],
          ["Scroll", "zoom, from galaxies to stars"],
        ],
        touch: [
          ["Tap", "fly there"],
          ["Drag", "move"],
          ["Pinch", "zoom"],
        ],
        keys: [
          ["Enter", "fly there"],
          ["Arrows", "move"],
          ["Shift", "faster"],
          ["+ −", "zoom"],
        ],
      }),
    ),
    this.#flat.element,
  );
  #shown: { frame: Frame; slabs: Slabs } | undefined;
  #tiles: ServerTiles[] = [];
  #landmarks: WorldObject[] = [];
  #owners: string[] = [];
  #surveyed: { view: string; stars: string } | undefined;
  readonly #layersShown = new Latest();
  readonly #survey = new Latest();
  readonly #census = new Latest();
  readonly #click = new Latest();

  constructor(private readonly app: Explorer) {
    const { map, picked } = this.#flat;
    map.on("move", () => this.#drawLabels());
    map.on("moveend", () => {
      this.#remember();
      app.run(() => this.#findLandmarks());
      app.run(() => this.#findOwners());
    });
    picked.on((point) => app.run(() => this.#goTo(point)));
  }

  async show(given: Given, signal: AbortSignal): Promise<void> {
    const { app } = this;
    until(signal, () => this.#leave());
    const [layer = "colour", locates] = [given.text("layer"), app.may("locate")];
    this.#layer.offer("players", locates);
    this.#layer.value = layer === "players" && !locates ? "colour" : layer;
    this.#overlays.restore(app.world, given);
    const [id, asked] = [given.text("galaxy"), given.place("at")];
    const place = asked && app.within(asked);
    const named = id ? await app.findGiven(id, signal) : undefined;
    if (named && named.kind !== "galaxy") app.notices.fail(`${named.name} is not a galaxy.`);
    const frame = await (named?.kind === "galaxy"
      ? Frame.of(app, named, signal)
      : Frame.near(app, place ?? app.place, signal));
    signal.throwIfAborted();
    const [x, y] = place ? frame.toMap(place) : [0, 0];
    this.#enter(frame, [y, x], given.number("zoom"), given.number("across"));
    app.editWatch.watch(signal, () => this.#findLandmarks());
    app.editWatch.watch(signal, () => this.#findOwners());
  }

  #leave(): void {
    this.#shown = this.#surveyed = undefined;
    this.#landmarks = [];
    this.#flat.labels.draw([], 0);
    for (const work of [this.#layersShown, this.#survey, this.#census, this.#click]) work.stop();
  }

  /** With no zoom, `acrossLy` is in sight, or else the whole galaxy or region. */
  #enter(frame: Frame, middle: L.LatLngTuple, zoom?: number, acrossLy?: number): void {
    const { app } = this;
    const { map } = this.#flat;
    this.#leave();
    const slabs = new Slabs(frame, app.region, app.world.dimensions === 2);
    this.#flat.fit();
    const wholeLy = Math.min(
      acrossLy && acrossLy > 0
        ? acrossLy
        : 1.7 * (frame.galaxy?.radiusLy ?? (app.region ? 5e4 : 500)),
      slabs.sideLy,
    );
    const pixelLy = wholeLy / Math.min(map.getSize().x, map.getSize().y);
    const fitting = Math.round(Math.log2(SPAN_LY / 256 / pixelLy));
    map.options.minZoom = slabs.minZoom;
    map.setView(middle, clamp(zoom ?? fitting, slabs.minZoom, MAX_ZOOM), { animate: false });
    this.#shown = { frame, slabs };
    this.#showTitle(frame.galaxy);
    this.#showLayers();
    app.run(() => this.#findLandmarks());
  }

  #showTitle(galaxy: WorldObject | undefined): void {
    fill(
      this.#title,
      h("h1", {}, galaxy?.name ?? (this.app.region ? "Your region" : "Open space")),
      galaxy && h("p", {}, kindOf(this.app.world, galaxy)),
      galaxy && h("p", {}, `${lightYears(2 * galaxy.radiusLy)} across`),
    );
  }

  #showLayers(): void {
    if (!this.#shown) return;
    const { slabs } = this.#shown;
    const { map } = this.#flat;
    const signal = this.#layersShown.next();
    const overlays = this.#overlays.shown;
    const { low, high } = slabs.box ?? {
      low: [-SPAN_LY / 2, -SPAN_LY / 2],
      high: [SPAN_LY / 2, SPAN_LY / 2],
    };
    const bounds = L.latLngBounds([low[1], low[0]], [high[1], high[0]]);
    const show = (name: string, opacity = 1): ServerTiles =>
      new ServerTiles(this.app, (tile) => slabs.piecesOf(name, tile), { bounds, opacity }).showOn(
        map,
        signal,
      );
    const layer = this.#layer.value;
    const under = Math.min(1, ...overlays.map((name) => UNDER_OVERLAY_OPACITY[name] ?? 1));
    this.#tiles = [];
    if (this.app.may("maps")) {
      this.#tiles.push(isSparse(layer) ? show("colour", UNDER_TALLY_OPACITY) : show(layer, under));
      if (isTally(layer)) show(layer).followEdits(signal);
      if (layer === "players") void show(layer).keepFresh(PLAYERS_REFRESH_MS, signal);
      for (const name of overlays) {
        if (name === "sites") show(name).followEdits(signal);
        else this.#tiles.push(show(name));
      }
    }
    if (slabs.box) {
      const edge = L.rectangle(bounds, { className: "region", interactive: false }).addTo(map);
      until(signal, () => edge.remove());
    }
    this.#owners = [];
    this.#showLegend();
    this.#drawLabels();
    this.app.run(() => this.#findOwners());
    this.#remember();
  }

  #showLegend(): void {
    const layer = this.#layer.value;
    const ends = LEGENDS[layer];
    fill(
      this.#legend,
      ...(ends ? ramp(layer, ...ends) : []),
      ...tallyLegend(layer, this.app.client.welcome?.access, this.#owners),
      layer === "players" && h("div", {}, swatch(PLAYERS_COLOUR), "Players, now"),
      ...this.#overlays.legend(this.app.world),
    );
  }

  async #findOwners(): Promise<void> {
    const signal = this.#census.next();
    if (!this.#shown || this.#layer.value !== "owners" || !this.app.may("maps")) return;
    this.#owners = await ownersInSight(this.app, this.#shown.slabs, this.#flat, signal);
    this.#showLegend();
  }

  #aimAt(frame: Frame, { lng, lat }: L.LatLng): Aim {
    return { frame, x: lng, y: lat, pixelLy: this.#flat.unitsPerPixel };
  }

  #middle(frame: Frame): Place {
    const { lng, lat } = this.#flat.map.getCenter();
    return frame.toWorld([lng, lat, 0]);
  }

  get #galaxies(): WorldObject[] {
    return this.#landmarks.filter(({ kind }) => kind === "galaxy");
  }

  #remember(): void {
    if (!this.#shown) return;
    const { frame } = this.#shown;
    const zoom = this.#flat.map.getZoom();
    this.app.address.keep({
      galaxy: frame.galaxy?.id,
      at: formatPlace(this.#middle(frame), zoom > 19 ? 2 : 1),
      zoom,
      layer: this.#layer.value === "colour" ? undefined : this.#layer.value,
      ...this.#overlays.params,
    });
  }

  async #findLandmarks(): Promise<void> {
    if (!this.#shown) return;
    const { frame, slabs } = this.#shown;
    const { map, unitsPerPixel } = this.#flat;
    const signal = this.#survey.next();
    const reachLy = (Math.max(map.getSize().x, map.getSize().y) / 2) * unitsPerPixel;
    const slab = slabs.at(map.getZoom());
    this.#landmarks = await findLandmarks(
      this.app,
      frame,
      slab,
      this.#middle(frame),
      reachLy,
      signal,
    );
    this.#showTitle(this.#galaxies.find(({ id }) => id === frame.galaxy?.id) ?? frame.galaxy);
    this.#drawLabels();
    this.#redrawEditedStars();
    if (map.getZoom() < APPROACH_ZOOM) return;
    const neighbour = galaxyApproached(
      this.#aimAt(frame, map.getCenter()),
      reachLy,
      this.#galaxies,
    );
    if (neighbour) await this.#turnTo(neighbour, frame, signal);
  }

  /** A neighbour lies off this map's plane, so its own map takes over, with it in the same place. */
  async #turnTo(galaxy: WorldObject, from: Frame, signal: AbortSignal): Promise<void> {
    const frame = await Frame.of(this.app, galaxy, signal);
    // A pinch or a glide that is under way ends with a survey of its own.
    if (signal.aborted || this.#flat.moving) return;
    const { map } = this.#flat;
    const [x, y] = from.toMap(at(galaxy));
    this.#enter(frame, [map.getCenter().lat - y, map.getCenter().lng - x], map.getZoom());
  }

  // Stars that differ while the map has not moved have been edited, and so have their pictures.
  #redrawEditedStars(): void {
    const { map } = this.#flat;
    const view = `${map.getZoom()} ${map.getBounds().toBBoxString()}`;
    const stars = starsText(this.#landmarks.filter(({ kind }) => kind === "star"));
    if (view === this.#surveyed?.view && stars !== this.#surveyed.stars) {
      for (const tiles of this.#tiles) tiles.refresh();
    }
    this.#surveyed = { view, stars };
  }

  #drawLabels(): void {
    if (!this.#shown) return;
    const { frame, slabs } = this.#shown;
    const pixelOf = (place: Place): { x: number; y: number } => {
      const [x, y] = frame.toMap(place);
      return this.#flat.pixelOf(x, y);
    };
    const overlays = this.#overlays.shown;
    // A coloured dot would pass for an owner's or a site's, or hide one.
    const plain = isSparse(this.#layer.value) || overlays.includes("sites");
    const ship = pixelOf(this.app.place);
    const here: Label = {
      key: "here",
      text: "You are here",
      style: plain ? "here hollow" : "here",
      gap: plain ? 18 : 14,
      ...ship,
      onclick: () => this.app.go("flight"),
    };
    // The title names the map's own galaxy, until that is one among many.
    const isTitle = ({ id, radiusLy }: WorldObject): boolean =>
      id === frame.galaxy?.id && radiusLy > 100 * this.#flat.unitsPerPixel;
    const named = this.#landmarks
      .filter((object) => this.#names.input.checked && !isTitle(object))
      .map((object): Label => ({
        key: object.id,
        text: object.name,
        colour: plain || object.kind === "star" ? undefined : colourOf(this.app.world, object),
        style: plain ? "faint" : object.kind === "star" || object.kind === "galaxy" ? "" : "dot",
        ...pixelOf(at(object)),
        onclick: () => this.app.visit(object),
      }));
    const slab = slabs.at(this.#flat.map.getZoom());
    const realms = this.#names.input.checked ? realmLabels(this.app, frame, slab, this.#flat) : [];
    const { x, y } = this.#flat.map.getSize();
    this.#flat.labels.draw([here, ...realms, ...named], Math.max((x * y) / 65000, 4));
  }

  async #goTo(point: L.LatLng): Promise<void> {
    if (!this.#shown) return;
    const { app } = this;
    const { frame, slabs } = this.#shown;
    const [aim, zoom] = [this.#aimAt(frame, point), this.#flat.map.getZoom()];
    const [slab, signal] = [slabs.at(zoom), this.#click.next()];
    const place = app.within(frame.toWorld([aim.x, aim.y, slab.z]));
    let goal =
      zoom >= STAR_ZOOM ? await starAt(app, aim, slab, signal) : galaxyAt(aim, this.#galaxies);
    // Where every star is drawn, a click between them means the gap.
    if (!goal && aim.pixelLy > EVERY_STAR_LY) {
      const query = { position: coordinates(place), count: 1, maxDistanceLy: 60 };
      [goal] = await app.client.nearest(query, { signal });
    }
    if (goal) app.visit(goal);
    else app.go("flight", { at: formatPlace(place, 2) });
  }
}
