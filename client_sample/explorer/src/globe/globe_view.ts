import { type LatLon, type MapPlace, type Settlement, type Surface } from "@farfield/client";
import { PerspectiveCamera } from "three";

import { destroyedText, type Explorer, type View } from "../explorer.js";
import { Stage } from "../graphics/stage.js";
import type { Given, Params } from "../link/address.js";
import { natureOf, tileText } from "../surface/cards.js";
import { bodyKind } from "../system/facts.js";
import { starsRound } from "../system/sky.js";
import * as dom from "../ui/dom.js";
import { button, fill, h } from "../ui/dom.js";
import { kilometres, words } from "../ui/format.js";
import { until } from "../ui/lifetime.js";
import { Descent, lookUpGlobe } from "./descent.js";
import { Footing } from "./footing.js";
import { Glider } from "./glider.js";
import { globeLabels, type Guide, mapZoomOf } from "./globe_labels.js";
import { steer, ZOOM_STEP } from "./steering.js";
import { ORBIT_RANGE, type Viewpoint } from "./viewpoint.js";

const STREET_RANGE_TILES = 42;
const WONDER_RANGE = 0.55;
const MOST_LISTED = 40;
const FRAMES_OF_REST = 5;
const REST_MS = 250;
// With the world's clock, the star is moved this often.
const RELIGHT_MS = 2000;
const HINTS: Parameters<typeof dom.hints>[0] = {
  mouse: [
    ["Drag", "move"],
    ["Scroll", "down to streets"],
    ["Right-drag", "turn and tilt"],
    ["Double-click", "dive"],
  ],
  touch: [
    ["Drag", "move"],
    ["Pinch", "down to streets"],
    ["Two fingers", "turn and tilt"],
  ],
  keys: [
    ["Arrows", "move"],
    ["Shift", "turn and tilt"],
    ["+ −", "down and up"],
  ],
};

function degreesText(degrees: number, sides: string): string {
  return `${Math.abs(degrees).toFixed(2)}° ${sides.charAt(Number(degrees < 0))}`;
}

/** A planet or moon as a sphere, from orbit down to streets. */
export class GlobeView implements View, Guide {
  readonly #stage = new Stage(
    "Globe of the planet",
    new PerspectiveCamera(48, 1, 0.1, 40),
    1,
    true,
  );
  readonly #glider = new Glider(this.#stage);
  readonly #title = h("div", { className: "title" });
  readonly #goals = h("div", { className: "actions" });
  readonly #places = h("select", {
    ariaLabel: "A settlement",
    onchange: () => this.#visitChosen(),
  });
  readonly #position = h("p", { className: "note position" });
  readonly #underfoot = h("p", { className: "note underfoot" });
  readonly #empty = dom.emptyNote();
  readonly #redraw = (): void => void (this.#stage.stale = true);
  readonly #light = new dom.Choice(
    "Light",
    { day: "Always day", clock: "World clock" },
    "day",
    this.#redraw,
  );
  readonly #names = dom.checkbox("Names", true, this.#redraw);
  readonly element = h(
    "div",
    { className: "view globe" },
    dom.tools(
      this.#title,
      dom.section("Fly to", this.#goals, this.#places),
      dom.section("Below", this.#position, this.#underfoot),
      dom.section("Picture", this.#light.element, this.#names.element),
      dom.hints(HINTS),
    ),
    this.#stage.element,
  );
  #descent: Descent | undefined;
  // Ends the sign of loading, which is on from any change until that has been drawn and followed up.
  #settle: (() => void) | undefined;
  #footing: Footing | undefined;
  #goal: { view: Viewpoint; dueMs: number } | undefined;
  // That of the settlement that the list shows.
  #chosen: Viewpoint | undefined;
  // There are better patches than the last frame had.
  #improved = false;
  #drawnMs = 0;
  // The longest frame since then.
  #slowestMs = 0;
  #days = 0;

  constructor(private readonly app: Explorer) {
    const [stage, glider] = [this.#stage, this.#glider];
    steer(stage.element, stage.canvas, glider);
    const zoom = h(
      "div",
      { className: "zoom" },
      dom.iconButton("plus", "Zoom in", () => glider.step(ZOOM_STEP)),
      dom.iconButton("minus", "Zoom out", () => glider.step(1 / ZOOM_STEP)),
    );
    stage.element.append(zoom, this.#empty);
  }

  async show(given: Given, signal: AbortSignal): Promise<void> {
    const { app } = this;
    this.#clear();
    until(signal, () => this.#clear());
    this.#light.value = given.text("light") ?? "day";
    const planet = given.text("planet") ?? (await app.somePlanet(signal));
    const known = planet ? await lookUpGlobe(app, planet, signal) : undefined;
    signal.throwIfAborted();
    if (!known) {
      this.#empty.textContent = "There is no globe to show. Pick a planet on the System screen.";
      return;
    }
    const { globe, system, surface } = known;
    const improve = (): void => void (this.#improved = true);
    const descent = (this.#descent = new Descent(app, this.#stage, known, signal, improve));
    app.lastPlace = { ...(system.id === app.lastPlace.star && app.lastPlace), star: system.id };
    if (surface) app.lastPlace.planet = globe.planet;
    this.#days = app.client.days;
    this.#glider.start(this.#viewGiven(descent, given), descent.leastRange);
    this.#showPanel(descent);
    this.#stage.canvas.classList.remove("blank");
    this.#stage.animate(signal, (seconds) => this.#frame(descent, seconds));
    app.run(() => this.#showStars(descent, signal));
    app.editWatch.watch(signal, () => this.#fetchName(descent, signal));
    if (surface) this.#land(descent, surface, signal);
  }

  visit(place: Partial<MapPlace>): void {
    if (!this.#descent) return;
    const middle = this.#descent.middleOf(place);
    this.#flyTo(middle, STREET_RANGE_TILES * this.#descent.tileSize(middle));
  }

  visitWonder(): void {
    const tile = this.#descent?.known.surface?.wonder?.tile;
    if (this.#descent && tile) this.#flyTo(this.#descent.middleOf(tile), WONDER_RANGE);
  }

  open(id: string): void {
    this.app.go("surface", { pick: id });
  }

  #flyTo({ latitude, longitude }: LatLon, range: number): void {
    // The tiles' art is drawn to be seen from the south.
    this.#glider.flyTo({ latitude, longitude, range, heading: 0, lean: 0 });
  }

  #clear(): void {
    this.#descent = this.#footing = this.#goal = undefined;
    this.#settled();
    this.#stage.canvas.classList.add("blank");
    this.#stage.labels.draw([], 0);
    this.#places.hidden = true;
    for (const each of [this.#title, this.#goals, this.#position, this.#underfoot, this.#empty])
      fill(each);
  }

  #viewGiven(descent: Descent, given: Given): Viewpoint {
    const { globe, surface } = descent.known;
    const start = surface?.landing
      ? descent.middleOf(surface.landing)
      : { latitude: 18, longitude: 0 };
    const latitude = given.number("lat") ?? start.latitude;
    const [km, tiles] = [given.number("km"), surface && given.number("tiles")];
    const fitting = tiles
      ? Math.min(tiles * descent.tileSize({ latitude }), ORBIT_RANGE)
      : ORBIT_RANGE;
    return {
      latitude,
      longitude: given.number("lon") ?? start.longitude,
      range: km === undefined ? fitting : (1000 * km) / globe.radiusM,
      heading: given.number("heading") ?? 0,
      lean: given.number("tilt") ?? 0,
    };
  }

  #params({ known: { globe } }: Descent): Params {
    const { latitude, longitude, range, heading, lean } = this.#glider.view;
    return {
      planet: globe.planet,
      lat: Number(latitude.toFixed(4)),
      lon: Number(longitude.toFixed(4)),
      km: Number(((range * globe.radiusM) / 1000).toPrecision(4)),
      heading: Math.round(heading) || undefined,
      tilt: Math.round(lean) || undefined,
      light: this.#light.value === "day" ? undefined : this.#light.value,
    };
  }

  #showPanel(descent: Descent): void {
    const { app } = this;
    const { globe, body, system, surface } = descent.known;
    const inSystem = { star: system.id, body: body.id, look: body.id };
    fill(
      this.#title,
      h("h1", {}, globe.name),
      h("p", {}, `${bodyKind(app.world, body)}, ${kilometres(globe.radiusM / 500)} across`),
      ...(surface ? natureOf(surface) : []),
      h(
        "div",
        { className: "actions" },
        surface && button("Tile map", () => this.#openMap(descent)),
        button("System", () => app.go("system", inSystem)),
      ),
    );
    const { landing, wonder } = surface ?? {};
    fill(
      this.#goals,
      landing && button("Landing place", () => this.visit(landing), "primary"),
      button("Orbit", () => this.#flyTo(this.#glider.view, ORBIT_RANGE)),
      wonder && button(words(wonder.kind), () => this.visitWonder()),
    );
  }

  #listPlaces(all: Settlement[]): void {
    const listed = all.filter(({ gone }) => !gone).slice(0, MOST_LISTED);
    const options = [
      h("option", { value: "" }, "A settlement…"),
      ...listed.map(({ id, name, kind }) => h("option", { value: id }, `${name}, ${kind}`)),
    ];
    this.#places.hidden = listed.length === 0;
    const shown = this.#places.children;
    // A list that is open would close.
    if (
      shown.length !== options.length ||
      options.some((one, i) => !one.isEqualNode(shown.item(i)))
    )
      fill(this.#places, ...options);
  }

  #visitChosen(): void {
    const place = this.#descent?.settlements.all.find(({ id }) => id === this.#places.value);
    if (place) this.visit(place);
    this.#chosen = this.#glider.goal;
  }

  #openMap(descent: Descent): void {
    const { view } = this.#glider;
    const zoom = mapZoomOf(descent, this.#stage, view);
    this.app.go("surface", { planet: descent.known.globe.planet, ...descent.tileAt(view), zoom });
  }

  async #fetchName(descent: Descent, signal: AbortSignal): Promise<void> {
    const { globe } = descent.known;
    const now = await this.app.find(globe.planet, signal);
    this.#empty.textContent = now ? "" : destroyedText({ name: globe.name, id: globe.planet });
    if (!now || now.name === globe.name) return;
    globe.name = now.name;
    this.#showPanel(descent);
  }

  async #showStars({ scenery, known }: Descent, signal: AbortSignal): Promise<void> {
    if (!this.app.may("nearest")) return;
    scenery.stars.uniforms.limit.value = 8;
    scenery.stars.setStars(await starsRound(this.app.client, known.system, signal));
    this.#redraw();
  }

  #land(descent: Descent, surface: Surface, signal: AbortSignal): void {
    const { app } = this;
    this.#footing = new Footing(app, descent, surface, signal, () => {
      if (signal.aborted) return;
      this.#listPlaces(descent.settlements.all);
      this.#annotate(descent);
    });
    const stopListening = app.client.on("surface", ({ planet, id }) => {
      if (planet === surface.planet && id !== surface.id) app.go("globe", this.#params(descent));
    });
    until(signal, stopListening);
  }

  #frame(descent: Descent, seconds: number): void {
    const [stage, glider, nowMs] = [this.#stage, this.#glider, performance.now()];
    glider.advance(seconds, (up) => descent.ground.heightAt(up));
    if (descent.buildings.advance(seconds, glider.view)) stage.stale = true;
    this.#followGoal(nowMs);
    this.#slowestMs = Math.max(this.#slowestMs, 1000 * seconds);
    const restedMs = nowMs - this.#drawnMs;
    if (this.#improved) descent.ground.choose();
    // Where frames are slow, one for each patch would hold up the rest.
    const due = !descent.store.loading || restedMs > FRAMES_OF_REST * this.#slowestMs;
    if (stage.stale || this.#improved) this.#settle ??= this.app.notices.busy();
    const relit = this.#light.value === "clock" && restedMs > RELIGHT_MS;
    if (stage.stale || (this.#improved && due) || relit) this.#draw(descent);
    else if (!this.#improved && restedMs > 2 * REST_MS) this.#settled();
  }

  /** Once the camera rests or sets out for a place, the stream is brought there. */
  #followGoal(nowMs: number): void {
    const { goal } = this.#glider;
    if (goal !== this.#goal?.view) this.#goal = { view: goal, dueMs: nowMs + REST_MS };
    if (nowMs < this.#goal.dueMs) return;
    this.#goal.dueMs = Infinity;
    this.#footing?.moveTo(goal);
    if (goal !== this.#chosen) this.#places.value = "";
  }

  #settled(): void {
    this.#settle?.();
    this.#settle = undefined;
  }

  #draw(descent: Descent): void {
    const { scene, scenery, ground } = descent;
    const { renderer, camera, canvas } = this.#stage;
    if (this.#light.value === "day") scenery.lightFor(this.#glider.view);
    else scenery.lightAt((this.#days = this.app.client.days));
    scenery.turnSky(camera.position, this.#days);
    ground.choose();
    // Air with no ground in it would be a ball of fog.
    scene.visible = ground.finestLevel >= 0;
    renderer.setClearColor(0x000000);
    renderer.clear();
    renderer.render(scene, camera);
    canvas.dataset.level = String(ground.finestLevel);
    this.#stage.stale = this.#improved = false;
    [this.#drawnMs, this.#slowestMs] = [performance.now(), 0];
    this.#annotate(descent);
    this.app.address.keep(this.#params(descent));
  }

  #annotate(descent: Descent): void {
    const named = this.#names.input.checked && descent.scene.visible && descent.known.surface;
    const labels = named ? globeLabels(descent, this.#stage, this.#glider.view, this) : [];
    this.#stage.labels.draw(labels, 30);
    this.#describe(descent);
  }

  #describe(descent: Descent): void {
    const { globe, surface } = descent.known;
    const { view } = this.#glider;
    const place = `${degreesText(view.latitude, "NS")}, ${degreesText(view.longitude, "EW")}`;
    this.#position.textContent = `${place}, ${kilometres((view.range * globe.radiusM) / 1000)} away`;
    if (!surface) return;
    const { x, y } = descent.tileAt(view);
    // Until the camera rests, the stream may still be on another planet.
    const tile = this.#footing?.landed && this.app.client.tileAt(x, y);
    this.#underfoot.textContent =
      y >= 0 && y < surface.height
        ? tileText(x, y, tile || undefined)
        : "A polar cap, which has no tiles";
  }
}
