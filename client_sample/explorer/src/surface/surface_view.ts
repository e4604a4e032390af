import {
  FarfieldError,
  footprintOf,
  latLonOfTile,
  type Settlement,
  type Surface,
} from "@farfield/client";
import L from "leaflet";

import { destroyedText, type Explorer, refusalOr, type View } from "../explorer.js";
import type { Given, Params } from "../link/address.js";
import { button, checkbox, Choice, emptyNote, fill, h, hints, section, tools } from "../ui/dom.js";
import { clamp, count, sentence } from "../ui/format.js";
import { Latest, until } from "../ui/lifetime.js";
import { FlatMap } from "../ui/map.js";
import { nameOrKind } from "../ui/object_pages.js";
import { isTally, TALLY_LAYERS, tallyLegend } from "../ui/tally_legend.js";
import { Brush } from "./brush.js";
import { Builder } from "./builder.js";
import { legendOf, partCard, settlementCard, siteCard, tileText, titleOf } from "./cards.js";
import { cityOverlay, type Tint } from "./city_overlay.js";
import { Landing, type Spot } from "./landing.js";
import { patch, ring } from "./outlines.js";
import { showPictures } from "./pictures.js";
import { type Chart, DETAIL_ZOOM, placeLabels, siteLabels, STREET_ZOOM } from "./place_labels.js";
import { isWithin, partOf } from "./settlements.js";
import { Toolbox } from "./toolbox.js";
import { nearestCopy, wrapped } from "./trace.js";
import { Walkers } from "./walkers.js";

const [MIN_ZOOM, MAX_ZOOM] = [1, 12];
const MAX_VIEW_TILES = 384;
// While someone is followed the map moves in every frame, and what it streams catches up this often.
const CATCH_UP_MS = 1000;
const TINTS = { faction: "Factions", kind: "Uses", none: "Off" };
const LAYERS = { ground: "Ground", ...TALLY_LAYERS };
const HINTS: Parameters<typeof hints>[0] = {
  mouse: [
    ["Drag", "move, or paint"],
    ["Scroll", "zoom, down to streets"],
    ["Click", "pick, or build"],
    ["R", "turn a building"],
  ],
  touch: [
    ["Drag", "move, or paint"],
    ["Pinch", "zoom and move"],
    ["Tap", "pick; twice to build"],
  ],
  keys: [
    ["Arrows", "move"],
    ["Shift", "faster"],
    ["+ −", "zoom"],
    ["Space", "pick, build, or hold to paint"],
    ["R", "turn"],
  ],
};

/** A planet's map, from the whole of it down to streets. */
export class SurfaceView implements View {
  readonly #flat = new FlatMap(
    "Map of the planet",
    new L.Transformation(1 / 64, 0, 1 / 64, 0),
    { minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM },
    (tiles) => count(tiles, "tile"),
  );
  readonly #title = h("div", { className: "title" });
  readonly #legend = h("div", { className: "legend" });
  readonly #empty = emptyNote();
  readonly #underfoot = h(
    "p",
    { className: "note underfoot" },
    "Point at a tile to see what it is.",
  );
  readonly #tint = new Choice<Tint>("Colour districts by", TINTS, "faction", () => this.#draw());
  readonly #names = checkbox("Names and landmarks", true, () => this.#drawLabels());
  readonly #overlays = L.layerGroup().addTo(this.#flat.map);
  readonly #layer = new Choice("Layer", LAYERS, "ground", () => {
    this.#showPictures();
    this.#draw();
  });
  readonly #layerLegend = h("div", { className: "legend" });
  readonly #districts = section("Districts", this.#tint.element, this.#legend);
  readonly #outline = ["casing", "picked"].map((look) =>
    patch(`site ${look}`).addTo(this.#flat.map),
  );
  readonly #pictures = new Latest();
  readonly #toolbox: Toolbox;
  readonly #brush: Brush;
  readonly #builder: Builder;
  readonly #walkers: Walkers;
  readonly element: HTMLElement;
  #landing: Landing | undefined;
  #picked = "";
  #catchUp = 0;

  constructor(private readonly app: Explorer) {
    const flat = this.#flat;
    const toolbox = (this.#toolbox = new Toolbox(app, flat));
    this.#brush = new Brush(app, flat, toolbox);
    this.#builder = new Builder(app, flat, toolbox);
    this.#walkers = new Walkers(app.company, flat);
    flat.element.append(this.#empty);
    this.element = h(
      "div",
      { className: "view surface" },
      tools(
        this.#title,
        section("Tiles", toolbox.element, this.#underfoot),
        section("Layers", this.#layer.element, this.#layerLegend, this.#names.element),
        this.#districts,
        hints(HINTS),
      ),
      flat.element,
    );
    flat.keyStepPixels = () => Math.max(1 / flat.unitsPerPixel, toolbox.tool === "look" ? 8 : 1);
    flat.map.on("move", () => this.#drawLabels());
    flat.map.on("moveend", () => {
      if (!this.#walkers.panning) this.#moved();
      else this.#catchUp ||= window.setTimeout(() => this.#moved(), CATCH_UP_MS);
    });
    flat.map.on("mousemove", ({ latlng }) => this.#describeTile(latlng));
    flat.aimed.on((point) => this.#describeTile(point));
    flat.picked.on((point) => {
      this.#describeTile(point);
      if (toolbox.tool === "look") this.#pickAt(point);
      else if (toolbox.tool === "build") this.#builder.press(point);
    });
    app.outbox.changed.on(() => this.#showCard());
  }

  async show(given: Given, signal: AbortSignal): Promise<void> {
    const { app } = this;
    until(signal, () => this.#takeOff());
    // Before any wait, so that what the player chooses meanwhile stands.
    this.#layer.value = given.text("layer") ?? "ground";
    this.#tint.value = given.text("tint");
    const asked = given.text("pick");
    const found = asked ? await app.findGiven(asked, signal) : undefined;
    const landing = await Landing.at(app, given, found, signal);
    if (!landing) {
      this.#empty.textContent =
        "There is no planet to show. Pick one on the System screen, and land.";
      return;
    }
    const { surface, star, sites } = landing;
    const picked = found && landing.has(found) ? found : undefined;
    const goal = picked && (await landing.spotOf(picked, signal));
    signal.throwIfAborted();

    app.lastPlace = {
      ...(star === app.lastPlace.star && app.lastPlace),
      star,
      planet: surface.planet,
    };
    this.#picked = picked?.id ?? "";
    sites.picked = picked && landing.standsAlone(picked) ? picked : undefined;
    this.#frame(surface, given, goal);
    this.#landing = landing;
    this.#showPictures();
    this.#brush.offer(surface, signal);
    this.#builder.offer(landing, signal);
    this.#toolbox.reset(true);
    sites.follow(signal, () => this.#drawSites());
    this.#showTitle(landing);
    this.#moved();
    this.#walkers.attend(surface, signal);
    app.editWatch.watch(signal, () => this.#fetchDetails(true));
    app.editWatch.watch(signal, () => this.#fetchNames(landing, signal));
    app.editWatch.watch(signal, () => this.#fetchPickedSite(landing, signal));
    const stopListening = app.client.on("surface", (now) => {
      if (now.planet === surface.planet && now.id !== surface.id) app.go("surface", this.#params());
    });
    until(signal, stopListening);
  }

  #takeOff(): void {
    this.#landing?.settlements.stop();
    this.#landing = undefined;
    this.#pictures.stop();
    this.#toolbox.reset(false);
    for (const line of this.#outline) line.setLatLngs([]);
    this.#overlays.clearLayers();
    this.#flat.labels.draw([], 0);
    for (const element of [this.#title, this.#legend, this.#empty]) fill(element);
  }

  #frame(surface: Surface, given: Given, goal: Spot | undefined): void {
    const { map } = this.#flat;
    this.#flat.fit();
    const { x: across, y: down } = map.getSize();
    const whole = Math.round(
      Math.log2(64 * Math.max(across / surface.width, down / surface.height)),
    );
    const x = given.number("x") ?? goal?.x ?? surface.landing?.x ?? 0;
    const y = given.number("y") ?? goal?.y ?? surface.height / 2;
    const zoom = clamp(given.number("zoom") ?? goal?.zoom ?? whole, MIN_ZOOM, MAX_ZOOM);
    map.setView([clamp(y, 0, surface.height), x % surface.width], zoom, { animate: false });
  }

  #showPictures(): void {
    if (!this.#landing) return;
    const { surface } = this.#landing;
    showPictures(this.app, this.#flat.map, surface, this.#tally, this.#pictures.next());
  }

  get #tally(): string | undefined {
    return isTally(this.#layer.value) ? this.#layer.value : undefined;
  }

  // Factions' colours would pass for owners'.
  get #shownTint(): Tint {
    return this.#tally ? "none" : this.#tint.value;
  }

  #showTitle({ surface, star, settlements: { all } }: Landing): void {
    const [largest] = all;
    const orbit = { star, body: surface.planet, look: surface.planet };
    const actions = h(
      "div",
      { className: "actions" },
      largest && button("Largest settlement", () => this.#goTo(largest)),
      this.app.may("globe") && button("Globe", () => this.#openGlobe(surface)),
      button("Orbit", () => this.app.go("system", orbit)),
    );
    const lines = titleOf(surface, all);
    const same = lines.every((line, i) => line.isEqualNode(this.#title.children.item(i)));
    if (!same) fill(this.#title, ...lines, actions);
  }

  #openGlobe({ planet, width }: Surface): void {
    const { map, unitsPerPixel } = this.#flat;
    const { lng, lat } = map.getCenter();
    const { latitude, longitude } = latLonOfTile({ x: lng + 0.5, y: lat + 0.5 }, width);
    const tiles = Math.round(map.getSize().y * unitsPerPixel);
    this.app.go("globe", { planet, lat: latitude, lon: longitude, tiles });
  }

  async #fetchNames(landing: Landing, signal: AbortSignal): Promise<void> {
    const { app } = this;
    const now = await refusalOr(app.client.surface({ planet: landing.surface.planet }, { signal }));
    this.#empty.textContent = now instanceof FarfieldError ? sentence(now.message) : "";
    if (now instanceof FarfieldError) return;
    landing.surface.name = now.name;
    if (app.may("settlements")) await landing.settlements.fetchAll(signal);
    this.#showTitle(landing);
    this.#drawLabels();
  }

  // It may be far from the held chunks, and to leave those is not always to leave the planet.
  async #fetchPickedSite(landing: Landing, signal: AbortSignal): Promise<void> {
    const { app } = this;
    const seen = landing.sites.picked;
    if (!seen || !app.may("lookup")) return;
    const now = await app.find(seen.id, signal);
    if (landing.sites.picked?.id !== seen.id) return;
    if (now && landing.has(now)) {
      landing.sites.learn(now);
      this.#drawSites();
      return;
    }
    app.notices.tell(`${nameOrKind(seen)} is no longer here.`);
    this.#pick("");
  }

  #params(): Params {
    const { map } = this.#flat;
    const { lng, lat } = map.getCenter();
    return {
      planet: this.#landing?.surface.planet,
      x: Math.round(lng),
      y: Math.round(lat),
      zoom: map.getZoom(),
      pick: this.#picked,
      layer: this.#tally,
      tint: this.#tint.value === "faction" ? undefined : this.#tint.value,
    };
  }

  get #width(): number {
    return this.#landing?.surface.width ?? 1;
  }

  #nearest(x: number): number {
    return nearestCopy(x, this.#width, this.#flat.map.getCenter().lng);
  }

  #goTo({ id, x = 0, y = 0, kind }: Settlement): void {
    this.app.company.following.stop();
    this.#pick(id);
    const { map } = this.#flat;
    map.setView([y, this.#nearest(x)], Math.max(map.getZoom(), kind === "city" ? 8 : STREET_ZOOM));
  }

  #moved(): void {
    clearTimeout(this.#catchUp);
    this.#catchUp = 0;
    if (!this.#landing) return;
    const { planet, height } = this.#landing.surface;
    const { map, unitsPerPixel } = this.#flat;
    const { lng, lat } = map.getCenter();
    const reach = Math.ceil((Math.max(map.getSize().x, map.getSize().y) / 2) * unitsPerPixel);
    const at = { x: Math.round(lng), y: clamp(Math.round(lat), 0, height - 1) };
    const distanceTiles = map.getZoom() < DETAIL_ZOOM ? 0 : Math.min(reach, MAX_VIEW_TILES);
    this.app.client.setView({ surface: { planet, at, distanceTiles } });
    this.app.address.keep(this.#params());
    this.app.run(() => this.#fetchDetails(false));
  }

  async #fetchDetails(changed: boolean): Promise<void> {
    if (!this.#landing) return;
    const { settlements } = this.#landing;
    const { map } = this.#flat;
    const seen = map.getBounds();
    const inSight = settlements.all.filter(({ area, x = 0 }) => {
      if (!area || map.getZoom() < DETAIL_ZOOM) return false;
      const west = area.x + this.#nearest(x) - x;
      return seen.intersects([
        [area.y, west],
        [area.y + area.height, west + area.width],
      ]);
    });
    const picked = settlements.all.filter(({ id }) => isWithin(this.#picked, id));
    await settlements.fetchDetails([...new Set([...picked, ...inSight])], changed);
    this.#dropDestroyedPick(settlements.detailed);
    this.#draw();
  }

  #dropDestroyedPick(cities: Settlement[]): void {
    const things = cities.flatMap((city) => [city, ...city.landmarks, ...city.buildings]);
    const destroyed = things.find(({ id, gone }) => gone && isWithin(this.#picked, id));
    if (!destroyed) return;
    this.app.notices.tell(destroyedText(destroyed));
    this.#picked = "";
  }

  #describeTile({ lng, lat }: L.LatLng): void {
    if (!this.#landing) return;
    const [x, y] = [wrapped(Math.floor(lng), this.#width), Math.floor(lat)];
    this.#underfoot.textContent = tileText(x, y, this.app.client.tileAt(x, y));
  }

  #pickAt({ lng, lat }: L.LatLng): void {
    const [x, y] = [wrapped(Math.floor(lng), this.#width), Math.floor(lat)];
    const here = this.#landing?.idsAt(x, y, this.#shownTint !== "none") ?? [];
    // Clicking again goes on to what lies underneath, such as a building in a district.
    const next = here.indexOf(this.#picked) + 1;
    this.#pick(here[next % here.length] ?? "");
  }

  #pick(id: string): void {
    const sites = this.#landing?.sites;
    this.#picked = id;
    if (sites) sites.picked = sites.all.find((object) => object.id === id);
    this.#draw();
  }

  #draw(): void {
    if (!this.#landing) return;
    const [tint, zoom] = [this.#shownTint, this.#flat.map.getZoom()];
    const cities = zoom < DETAIL_ZOOM ? [] : this.#landing.settlements.detailed;
    this.element.dataset.close = String(zoom >= STREET_ZOOM);
    this.#overlays.clearLayers();
    for (const city of cities) {
      const shiftTiles = this.#nearest(city.area?.x ?? 0) - (city.area?.x ?? 0);
      const look = { tint, picked: this.#picked, mapWidth: this.#width, shiftTiles };
      this.#overlays.addLayer(cityOverlay(city, look));
    }
    fill(this.#legend, ...legendOf(tint, cities));
    this.#districts.hidden = Boolean(this.#tally);
    this.#drawSites();
    this.app.address.keep(this.#params());
  }

  // The objects themselves are in the server's pictures.
  #drawSites(): void {
    if (!this.#landing) return;
    const { picked } = this.#landing.sites;
    const site = picked && footprintOf(picked);
    const edge = site ? ring({ ...site, x: this.#nearest(site.x ?? 0) }) : [];
    for (const line of this.#outline) line.setLatLngs(edge);
    const { access } = this.app.client.welcome ?? {};
    const owners = this.#tally ? this.#landing.owners : [];
    fill(this.#layerLegend, ...tallyLegend(this.#layer.value, access, owners));
    this.#builder.draw();
    this.#showCard();
    this.#drawLabels();
  }

  #showCard(): void {
    if (!this.#landing) return;
    const { app } = this;
    const city = this.#landing.settlements.detailed.find(({ id }) => isWithin(this.#picked, id));
    const part = city && partOf(city, this.#picked);
    const [object, onclose] = [this.#landing.sites.picked, (): void => this.#pick("")];
    const content = object
      ? siteCard(app, object, this.#builder, onclose)
      : city && (part ? partCard(app, city, part) : settlementCard(city));
    if (content) app.inspector.show({ ...content, onclose });
    else app.inspector.hide();
  }

  #drawLabels(): void {
    if (!this.#landing) return;
    const { settlements, sites } = this.#landing;
    const chart: Chart = {
      zoom: this.#flat.map.getZoom(),
      pixelOf: (x = 0, y = 0) => this.#flat.pixelOf(this.#nearest(x) + 0.5, y + 0.5),
      goTo: (place) => this.#goTo(place),
      pick: (id) => this.#pick(id),
    };
    const labels = [...siteLabels(sites.all, chart), ...placeLabels(settlements, chart)];
    this.#flat.labels.draw(this.#names.input.checked ? labels : [], 60);
  }
}
