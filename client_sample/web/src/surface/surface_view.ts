import {
  type Chunk,
  CHUNK_TILES,
  type Settlement,
  type SettlementPart,
  type Surface,
} from "@farfield/client";
import L from "leaflet";

import { type App, numberParam, until, type View } from "../app.js";
import { button, checkbox, Choice, fill, h, hints, section, swatch } from "../ui/dom.js";
import { clamp, count, words } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { FlatMap } from "../ui/map.js";
import { ServerTiles } from "../ui/tiles.js";
import { Brush } from "./brush.js";
import { partCard, settlementCard } from "./cards.js";
import { cityOverlay, KIND_COLOURS, partsOf, type Tint } from "./city_overlay.js";
import { pictureUrl } from "./globe_map.js";

const [MIN_ZOOM, MAX_ZOOM] = [2, 12];
// From here on a settlement's parts are fetched and drawn.
const DETAIL_ZOOM = 7;
const MAX_DETAILED = 12;
const MAX_VIEW_TILES = 384;
// How far an edit to a tile can change the pictures.
const EDIT_REACH_TILES = 8;
const LABEL_ZOOMS: Record<string, number> = { city: 0, town: 4, village: 5, hamlet: 6 };

/** A planet's map, from the whole of it down to streets. */
export class SurfaceView implements View {
  readonly #flat = new FlatMap(
    new L.Transformation(1 / 64, 0, 1 / 64, 0),
    { minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM },
    (tiles) => count(tiles, "tile"),
  );
  readonly #title = h("div", { className: "title" });
  readonly #legend = h("div", { className: "legend" });
  readonly #underfoot = h(
    "p",
    { className: "note underfoot" },
    "Point at a tile to see what it is.",
  );
  readonly #tint = new Choice<Tint>(
    { faction: "Factions", kind: "Uses", none: "Off" },
    "faction",
    () => this.#draw(),
  );
  readonly #names = checkbox("Names and landmarks", true, () => this.#drawLabels());
  readonly #overlays = L.layerGroup().addTo(this.#flat.map);
  readonly #brush: Brush;
  readonly element: HTMLElement;

  #surface: Surface | undefined;
  #tiles: ServerTiles | undefined;
  #all: Settlement[] = [];
  #detailed: Settlement[] = [];
  // The details are out of date, and stay so if a fetch is cut short.
  #stale = false;
  #picked = "";
  #search = new AbortController();
  #edited: Chunk[] = [];

  constructor(private readonly app: App) {
    const { map } = this.#flat;
    this.#brush = new Brush(app, map);
    const editable = app.client.welcome?.access?.requests.includes("edit");
    this.element = h(
      "div",
      { className: "view surface" },
      this.#flat.element,
      h(
        "div",
        { className: "panel tools" },
        this.#title,
        section("Districts", this.#tint.element, this.#legend, this.#names.element),
        section("Tiles", editable && this.#brush.element, this.#underfoot),
      ),
      hints(
        ["Drag", "move, or paint"],
        ["Scroll", "zoom, down to streets"],
        ["Click", "a city, district or landmark"],
      ),
    );
    map.on("move", () => this.#drawLabels());
    map.on("moveend", () => this.#moved());
    map.on("mousemove", ({ latlng }) =>
      this.#describeTile(Math.floor(latlng.lng), Math.floor(latlng.lat)),
    );
    map.on("click", ({ latlng }) => {
      if (!this.#brush.active) this.#pickAt(Math.floor(latlng.lng), Math.floor(latlng.lat));
    });
  }

  async show(params: URLSearchParams, signal: AbortSignal): Promise<void> {
    const { app } = this;
    const { map } = this.#flat;
    // The id of a settlement, or of a part of one, starts with its planet's.
    const [pickedOn] = /^[^.]+(\.[pm]\d+)+/.exec(params.get("pick") ?? "") ?? [];
    const planet = params.get("planet") ?? pickedOn ?? app.trail.planet ?? "spawn";
    const surface = await app.client.surface({ planet }, { signal });
    this.#all = await app.client.settlements({ planet: surface.planet, brief: true }, { signal });
    const body = await app.find(surface.planet, signal);
    app.trail = {
      ...(body.star === app.trail.star && app.trail),
      star: body.star,
      planet: surface.planet,
    };
    this.#detailed = [];
    this.#picked = params.get("pick") ?? "";
    this.#tint.value = params.get("tint");
    this.#brush.setSurface(surface);
    const cities = this.#all.filter(({ kind }) => kind === "city").length;
    const [largest] = this.#all;
    fill(
      this.#title,
      h("h1", {}, surface.name),
      h(
        "p",
        {},
        `${words(surface.kind)}, ${surface.width.toLocaleString("en")} × ${count(surface.height, "tile")}`,
      ),
      largest &&
        h(
          "p",
          {},
          `${count(this.#all.length, "settlement")}${cities > 1 ? `, ${cities} of them cities` : ""}`,
        ),
      h(
        "div",
        { className: "actions" },
        largest && button("Largest settlement", () => this.#goTo(largest)),
        button("Orbit", () => app.go("system", { star: body.star, body: body.id, look: body.id })),
      ),
    );

    map.invalidateSize();
    const whole = Math.round(Math.log2((64 * map.getSize().x) / surface.width));
    const goal = this.#all.find(({ id }) => `${this.#picked}.`.startsWith(`${id}.`));
    const x = numberParam(params, "x") ?? goal?.x ?? surface.landing?.x ?? 0;
    const y = numberParam(params, "y") ?? goal?.y ?? surface.height / 2;
    const zoom = numberParam(params, "zoom") ?? (goal ? 8 : whole);
    this.#surface = surface;
    map.setView([clamp(y, 0, surface.height), x % surface.width], clamp(zoom, MIN_ZOOM, MAX_ZOOM), {
      animate: false,
    });
    const bounds = L.latLngBounds([0, -1e6], [surface.height, 1e6]);
    const urlOf = ({ x, y, z }: L.Coords): string => pictureUrl(app, surface.planet, z, x, y);
    this.#tiles = new ServerTiles(app, urlOf, { bounds }).showOn(map, signal);
    this.#moved();
    until(
      signal,
      app.client.on("chunk", (chunk) => {
        // A chunk that arrives with edits may be newer than the picture of it, too.
        if (chunk.content !== "surface" || chunk.revision === 0n) return;
        if (this.#edited.push(chunk) === 1) setTimeout(() => this.#showEdits(), 30);
      }),
      app.client.on("surface", (now) => {
        if (now.planet === surface.planet && now.id !== surface.id)
          app.go("surface", this.#params());
      }),
      () => {
        this.#surface = undefined;
        this.#search.abort();
        this.#overlays.clearLayers();
      },
    );
  }

  #params(): Record<string, string | number | undefined> {
    const { map } = this.#flat;
    const { lng, lat } = map.getCenter();
    const tint = this.#tint.value === "faction" ? undefined : this.#tint.value;
    return {
      planet: this.#surface?.planet,
      x: Math.round(lng),
      y: Math.round(lat),
      zoom: map.getZoom(),
      pick: this.#picked,
      tint,
    };
  }

  /** The copy of a column that is nearest the middle of the screen, as the map repeats. */
  #nearest(x: number): number {
    const width = this.#surface?.width ?? 1;
    return x + width * Math.round((this.#flat.map.getCenter().lng - x) / width);
  }

  #goTo({ id, x = 0, y = 0, kind }: Settlement): void {
    this.#picked = id;
    const { map } = this.#flat;
    map.setView([y, this.#nearest(x)], Math.max(map.getZoom(), kind === "city" ? 8 : 9));
    this.#draw();
  }

  #moved(): void {
    const surface = this.#surface;
    if (!surface) return;
    const { map, unitsPerPixel } = this.#flat;
    const { lng, lat } = map.getCenter();
    const reach = Math.ceil((Math.max(map.getSize().x, map.getSize().y) / 2) * unitsPerPixel);
    const at = { x: Math.round(lng), y: clamp(Math.round(lat), 0, surface.height - 1) };
    const distanceTiles = map.getZoom() < DETAIL_ZOOM ? 0 : Math.min(reach, MAX_VIEW_TILES);
    this.app.client.setView({ surface: { planet: surface.planet, at, distanceTiles } });
    this.app.remember(this.#params());
    this.app.run(() => this.#fetchSettlements(false));
  }

  async #fetchSettlements(changed: boolean): Promise<void> {
    const { map } = this.#flat;
    const planet = this.#surface?.planet;
    if (!planet) return;
    this.#search.abort();
    const { signal } = (this.#search = new AbortController());
    const seen = map.getBounds();
    const inView = this.#all.filter(({ area, x = 0 }) => {
      if (!area || map.getZoom() < DETAIL_ZOOM) return false;
      const west = area.x + this.#nearest(x) - x;
      return seen.intersects([
        [area.y, west],
        [area.y + area.height, west + area.width],
      ]);
    });
    // What has left the screen is forgotten, since no news of it would come.
    if (changed) this.#stale = true;
    const known = this.#stale ? [] : this.#detailed;
    const wanted = inView
      .slice(0, MAX_DETAILED)
      .map(
        async ({ id }) =>
          known.find((old) => old.id === id) ??
          (await this.app.client.settlements({ id }, { signal })),
      );
    this.#detailed = (await Promise.all(wanted)).flat();
    this.#stale = false;
    this.#all = this.#all.map((old) => {
      const { name = old.name, gone = old.gone } =
        this.#detailed.find(({ id }) => id === old.id) ?? {};
      return { ...old, name, gone };
    });
    this.#draw();
  }

  #showEdits(): void {
    const chunks = this.#edited.splice(0);
    const width = this.#surface?.width;
    if (!width) return;
    this.#tiles?.refresh(({ x, y, z }) => {
      const span = 2 ** (14 - z);
      const reach = (span + CHUNK_TILES) / 2 + EDIT_REACH_TILES;
      return chunks.some(({ key }) => {
        const across = Math.abs((Number(key.x) + 0.5) * CHUNK_TILES - (x + 0.5) * span) % width;
        const down = Math.abs((Number(key.y) + 0.5) * CHUNK_TILES - (y + 0.5) * span);
        return Math.min(across, width - across) < reach && down < reach;
      });
    });
    this.app.run(() => this.#fetchSettlements(true));
  }

  #describeTile(x: number, y: number): void {
    const tile = this.app.client.tileAt(x, y);
    const what = tile && [
      words(tile.ground),
      tile.cover !== "none" && tile.cover,
      `height ${tile.height}`,
    ];
    const column = this.#wrapped(x);
    this.#underfoot.textContent = `${column}, ${y}${what ? `: ${what.filter(Boolean).join(", ")}` : ""}`;
  }

  #wrapped(x: number): number {
    const width = this.#surface?.width ?? 1;
    return ((x % width) + width) % width;
  }

  #pickAt(x: number, y: number): void {
    const column = this.#wrapped(x);
    const here = this.#detailed.flatMap((city) =>
      partsOf(city).filter(
        (part) =>
          (this.#tint.value !== "none" || !city.districts.includes(part)) &&
          part.tiles.some((tile) => tile.x === column && tile.y === y),
      ),
    );
    // Clicking again goes on to what lies underneath, such as a building in a district.
    const next = here.findIndex(({ id }) => id === this.#picked) + 1;
    this.#pick(here[next % here.length]?.id ?? "");
  }

  #pick(id: string): void {
    this.#picked = id;
    this.#draw();
  }

  #draw(): void {
    const surface = this.#surface;
    if (!surface) return;
    const tint = this.#tint.value;
    this.element.dataset.close = String(this.#flat.map.getZoom() >= 9);
    this.#overlays.clearLayers();
    for (const city of this.#detailed) {
      const shiftTiles = this.#nearest(city.area?.x ?? 0) - (city.area?.x ?? 0);
      this.#overlays.addLayer(
        cityOverlay(city, { tint, picked: this.#picked, mapWidth: surface.width, shiftTiles }),
      );
    }
    const city = this.#detailed.find(({ districts }) => districts.length > 0);
    const factions = city?.factions.map(({ id, name, colour }) => {
      const held = city.districts.filter(({ faction }) => faction === id).length;
      return h("div", {}, swatch(colour), `${name}: ${held}`);
    });
    const kinds = Object.entries(KIND_COLOURS).map(([kind, colour]) =>
      h("div", {}, swatch(colour), words(kind)),
    );
    fill(
      this.#legend,
      ...{ faction: factions ?? ["Zoom in on a city to see them."], kind: kinds, none: [] }[tint],
    );
    this.#drawLabels();
    this.#showCard();
    this.app.remember(this.#params());
  }

  #showCard(): void {
    const { app } = this;
    const city = this.#detailed.find(({ id }) => `${this.#picked}.`.startsWith(`${id}.`));
    if (!city) {
      app.inspector.hide();
      return;
    }
    const part = partsOf(city).find(({ id }) => id === this.#picked);
    app.inspector.show({
      ...(part ? partCard(app, city, part) : settlementCard(city)),
      refresh: () => this.#fetchSettlements(true),
      onclose: () => this.#pick(""),
    });
  }

  #drawLabels(): void {
    if (!this.#surface) return;
    const zoom = this.#flat.map.getZoom();
    const pixelOf = (x = 0, y = 0): { x: number; y: number } =>
      this.#flat.pixelOf(this.#nearest(x) + 0.5, y + 0.5);
    const places = this.#all
      .filter(
        ({ kind, gone }) =>
          !gone && zoom >= (LABEL_ZOOMS[kind] ?? 0) - (this.#all[0]?.kind === "city" ? 0 : 2),
      )
      .map((place): Label => ({
        key: place.id,
        text: place.name,
        style: `dot place ${place.kind}`,
        ...pixelOf(place.x, place.y),
        onclick: () => this.#goTo(place),
      }));
    const partLabel =
      (style: string) =>
      (part: SettlementPart): Label => ({
        key: part.id,
        text:
          style === "landmark" && zoom < 9 && part.revision === 0n ? words(part.type) : part.name,
        style,
        gap: 12,
        ...pixelOf(part.marker?.x, part.marker?.y),
        onclick: () => this.#pick(part.id),
      });
    const parts = (zoom > DETAIL_ZOOM ? this.#detailed : []).flatMap(({ landmarks, districts }) => [
      ...landmarks.filter(({ gone }) => !gone).map(partLabel("landmark")),
      ...(zoom >= 9 ? districts.map(partLabel("district")) : []),
    ]);
    this.#flat.labels.draw(this.#names.input.checked ? [...places, ...parts] : [], 60);
  }
}
