import {
  at,
  coordinates,
  distance,
  formatPlace,
  moved,
  type Place,
  type WorldObject,
} from "@farfield/client";
import { MathUtils, PerspectiveCamera, type Vector3 } from "three";

import { destroyedText, type Explorer, type View } from "../explorer.js";
import { Stage } from "../graphics/stage.js";
import type { Given } from "../link/address.js";
import { button, checkbox, field, fill, h, hints, section, tools } from "../ui/dom.js";
import { amount, clamp, count, lightYears, placeText } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { until } from "../ui/lifetime.js";
import { colourOf, factsOf, kindOf } from "../ui/objects.js";
import { realmTag } from "../ui/tables.js";
import { Backdrop } from "./backdrop.js";
import { Helm } from "./helm.js";
import { Names } from "./names.js";
import { Pilot } from "./pilot.js";
import { Radar } from "./radar.js";
import { RoutePlan } from "./route.js";
import { SiteMarks } from "./site_marks.js";
import { StarField } from "./star_field.js";
import { type Survey, survey } from "./survey.js";
import { Traffic } from "./traffic.js";

const VIEW = { distanceLy: 100, starBudget: 250_000 };
// How often new chunks are taken in, and names chosen.
const SURVEY_MS = 250;
const MAX_LABELS = 14;
const MAX_SITE_LABELS = 5;
const HINTS: Parameters<typeof hints>[0] = {
  mouse: [
    ["Drag", "look"],
    ["W A S D", "fly"],
    ["Q E", "down, up"],
    ["Shift", "faster"],
    ["Click", "pick a star"],
    ["Double-click", "go to it"],
  ],
  touch: [
    ["Drag", "look"],
    ["Hold an arrow", "fly"],
    ["Pinch", "ahead, back"],
    ["Tap", "pick a star"],
  ],
  keys: [
    ["Arrows", "look"],
    ["W A S D", "fly"],
    ["Q E", "down, up"],
    ["Shift", "faster"],
    ["Enter", "pick a star"],
  ],
};

function slider(min: number, max: number, value: number): HTMLInputElement {
  const range = { min: String(min), max: String(max), step: "0.1" };
  return h("input", { type: "range", ...range, value: String(value) });
}

function standOffLy({ radiusLy }: WorldObject): number {
  return Math.max(2.4 * radiusLy, 0.6);
}

/** Flying among the streamed stars. */
export class FlightView implements View {
  readonly #stage = new Stage("The view from the ship", new PerspectiveCamera(58), 0.75, false);
  readonly #pilot = new Pilot();
  readonly #helm = new Helm(this.#stage);
  readonly #radar = new Radar((object) => this.#pick(object));
  readonly #field: StarField;
  readonly #sites: SiteMarks;
  readonly #backdrop: Backdrop;
  readonly #route: RoutePlan;
  readonly #names: Names;
  readonly #traffic: Traffic;
  readonly #position = h("p", { className: "position" });
  readonly #realm = h("p", { className: "whereabouts" });
  readonly #census = h("p");
  readonly #speed = slider(-1, 4, 0.7);
  readonly #speedText = h("output");
  readonly #limit = slider(3, 11, 8);
  readonly #named = checkbox("Names", true, () => (this.#stage.stale = true));
  readonly element: HTMLElement;

  #selected: WorldObject | undefined;
  #seen: Survey = { nearby: [], notable: [] };
  // Between the opening of an address and its leaving.
  #flying = false;
  #surveyed = { atMs: 0, stale: true };
  // The backdrop is costly. While frames come slowly it is rough, and it sharpens at rest.
  #painted: "no" | "roughly" | "finely" = "no";
  #roughShare = 0.2;
  #movedMs = 0;
  #loaded: (() => void) | undefined;

  constructor(private readonly app: Explorer) {
    const redraw = (): void => void (this.#stage.stale = true);
    this.#field = new StarField(app.client);
    this.#sites = new SiteMarks(app.client, VIEW.distanceLy);
    this.#backdrop = new Backdrop(app, this.#stage, () => (this.#painted = "no"));
    this.#names = new Names(app, redraw);
    this.#traffic = new Traffic(app.company, this.#stage, this.#pilot);
    this.#route = new RoutePlan(app, {
      changed: () => this.#changed(),
      fly: () => this.#flyBy(this.#route.places, 0.6),
      select: (star) => this.#pick(star),
    });
    this.#helm.picked.on(({ x, y }) =>
      this.#pick(
        this.#sites.pick(this.#stage, x, y) ??
          this.#field.pick(this.#stage, x, y, this.#limit.valueAsNumber)?.describe(),
      ),
    );
    this.#stage.canvas.ondblclick = () => this.#flyToSelected();
    this.#limit.oninput = redraw;
    this.#speed.oninput = () => this.#setSpeed();
    this.#setSpeed();
    this.#stage.canvas.after(this.#sites.canvas, this.#route.overlay);
    this.#stage.element.append(
      h("div", { className: "crosshair" }),
      this.#helm.pad,
      this.#radar.element,
    );
    this.element = h(
      "div",
      { className: "view flight" },
      tools(
        h("div", { className: "title" }, this.#position, this.#realm, this.#census),
        section(
          "Ship",
          field("Speed", this.#speedText, this.#speed),
          field("Exposure", this.#limit),
          this.#named.element,
        ),
        this.#route.panel,
        hints(HINTS),
      ),
      this.#stage.element,
    );
  }

  async show(given: Given, signal: AbortSignal): Promise<void> {
    const { app } = this;
    // With nothing in the address, carry on from the last flight or the last system.
    const bare = ["at", "to", "pick", "route"].every((name) => !given.has(name));
    const selected = await this.#arrive(given, bare, signal);
    signal.throwIfAborted();
    this.#aim(given);
    this.#flying = true;
    until(signal, () => {
      this.#flying = false;
      this.#pilot.stop();
      this.#finishLoading();
    });
    this.#selected = selected;
    const restored = this.#route.restore(bare ? undefined : given);
    app.run(() => restored);
    this.#moved();
    this.#select(selected);
    this.#helm.listen(signal);
    this.#traffic.attend(signal);
    this.#stage.animate(signal, (seconds) => this.#frame(seconds));
    app.editWatch.watch(signal, () => this.#refresh());
    app.editWatch.watch(signal, () => this.#route.refresh());
    until(
      signal,
      app.client.on("error", () => this.#loaded?.()),
    );
  }

  /** Puts the ship where the address says, or else where the player was. Gives what to pick. */
  async #arrive(
    given: Given,
    bare: boolean,
    signal: AbortSignal,
  ): Promise<WorldObject | undefined> {
    const { app } = this;
    const { lastPlace, world } = app;
    const findGiven = async (id?: string): Promise<WorldObject | undefined> =>
      id ? app.findGiven(id, signal) : undefined;
    const find = async (id?: string): Promise<WorldObject | undefined> =>
      id ? app.find(id, signal) : undefined;
    const [place, to] = [given.place("at"), await findGiven(given.text("to"))];
    const picked = to ?? (await findGiven(given.text("pick")));
    const unmoved = lastPlace.place && distance(lastPlace.place, this.#pilot.place) === 0;
    if (!to && (place || unmoved)) {
      if (place) this.#pilot.place = place;
      return bare ? find(this.#selected?.id) : picked;
    }
    const goal = picked ?? (await find(lastPlace.star ?? world.spawn?.star));
    // Looking towards the middle of the galaxy gives the best sky.
    const galaxy = await find(goal?.galaxy);
    signal.throwIfAborted();
    const pilot = this.#pilot;
    pilot.place = goal ? at(goal) : app.place;
    pilot.face(at(galaxy ?? "0,0,0"));
    pilot.yaw += 0.25;
    pilot.pitch = 0.06;
    if (goal)
      pilot.place = moved(pilot.place, pilot.forward.multiplyScalar(-standOffLy(goal)).toArray());
    return goal;
  }

  #aim(given: Given): void {
    const pilot = this.#pilot;
    pilot.yaw = MathUtils.degToRad(given.number("yaw") ?? MathUtils.radToDeg(pilot.yaw));
    const pitch = given.number("pitch") ?? MathUtils.radToDeg(pilot.pitch);
    pilot.pitch = MathUtils.degToRad(clamp(pitch, -89, 89));
  }

  #setSpeed(): void {
    this.#pilot.lyPerSecond = 10 ** this.#speed.valueAsNumber;
    this.#speedText.value = `${amount(this.#pilot.lyPerSecond, 2)} ly/s`;
  }

  // A streamed star has no name, and a stop on a route may be out of date.
  #pick(object: WorldObject | undefined): void {
    this.#select(object);
    if (object) this.app.run(() => this.#refresh());
  }

  async #refresh(): Promise<void> {
    const before = this.#selected;
    const now = before && (await this.app.find(before.id));
    if (!before || before.id !== this.#selected?.id || !this.#flying) return;
    if (!now) {
      this.app.notices.tell(destroyedText({ ...before, name: this.#names.of(before) }));
      this.app.lastPlace.star = undefined;
    }
    this.#select(now);
  }

  #select(object: WorldObject | undefined): void {
    const { app } = this;
    this.#selected = object;
    this.#changed();
    if (!object) {
      app.inspector.hide();
      return;
    }
    const isStar = object.kind === "star";
    if (isStar) app.lastPlace.star = object.id;
    app.inspector.show({
      subject: { ...object, name: this.#names.of(object) || "…" },
      kind: kindOf(app.world, object),
      colour: colourOf(app.world, object),
      facts: factsOf(app.world, object, this.#pilot.place),
      actions: [
        isStar && button("Open system", () => app.go("system", { star: object.id }), "primary"),
        button("Fly there", () => this.#flyToSelected()),
        isStar && button("Plot route", () => app.run(() => this.#plotTo(object))),
      ],
      onclose: () => this.#select(undefined),
    });
  }

  #flyToSelected(): void {
    if (this.#selected) this.#flyBy([at(this.#selected)], standOffLy(this.#selected));
  }

  #flyBy(places: Place[], shortLy: number): void {
    this.app.company.following.stop();
    this.#pilot.follow(places, shortLy);
  }

  async #plotTo(star: WorldObject): Promise<void> {
    const position = coordinates(this.app.place);
    const [nearest] = await this.app.client.nearest({ position, count: 1, maxDistanceLy: 1000 });
    if (!nearest) throw new Error("There is no star near enough to start a route from.");
    if (nearest.id === star.id) throw new Error("You are at that star. Pick another to plot to.");
    await this.#route.plot(nearest.id, star.id);
    this.app.dock.show("tools");
    this.#route.panel.scrollIntoView({ block: "nearest" });
  }

  #changed(): void {
    const { place, yaw, pitch } = this.#pilot;
    this.#stage.stale = true;
    if (!this.#flying) return;
    this.app.address.keep({
      at: formatPlace(place, 4),
      yaw: MathUtils.euclideanModulo(MathUtils.radToDeg(yaw), 360).toFixed(1),
      pitch: MathUtils.radToDeg(pitch).toFixed(1),
      pick: this.#selected?.id,
      ...this.#route.params,
    });
  }

  #moved(): void {
    const { place } = this.#pilot;
    this.app.lastPlace.place = place;
    if (!this.#selected) this.app.lastPlace.star = undefined;
    // Whole light years are enough for the server, and spare it a new view every frame.
    this.app.client.setView({ position: coordinates(place, 0), ...VIEW });
    this.#position.textContent = placeText(place);
    this.#surveyed.stale = true;
    this.#painted = "no";
    this.#movedMs = performance.now();
    this.#loaded ??= this.app.notices.busy();
    this.#changed();
  }

  #finishLoading(): void {
    this.#loaded?.();
    this.#loaded = undefined;
  }

  #frame(seconds: number): void {
    const { timeMs } = this.app.company;
    if (this.#traffic.steer(seconds, this.#helm.take(Math.min(seconds, 0.25)), timeMs)) {
      this.#moved();
      this.#roughShare = clamp(this.#roughShare * (seconds < 0.025 ? 1.1 : 0.8), 0.08, 0.6);
    }
    this.#drawStars();
    this.#traffic.draw(timeMs);
  }

  #drawStars(): void {
    const stage = this.#stage;
    const nowMs = performance.now();
    const resting = nowMs - this.#movedMs > SURVEY_MS;
    const surveyDue = this.#field.stale || this.#surveyed.stale;
    if (surveyDue && nowMs - this.#surveyed.atMs > SURVEY_MS) this.#survey(resting);
    const settled = resting && this.app.client.viewComplete && !surveyDue;
    if (this.#painted === "finely" && settled) this.#finishLoading();
    const repaint = this.#painted === "no" || (this.#painted === "roughly" && settled);
    if (!stage.stale && !repaint) return;

    const { camera, renderer } = stage;
    camera.position.set(0, 0, 0);
    camera.lookAt(this.#pilot.forward);
    camera.position.copy(this.#field.local(this.#pilot.place));
    camera.updateMatrixWorld();
    if (repaint) {
      this.#backdrop.paint(this.#pilot.place, settled ? 0.6 : this.#roughShare);
      this.#painted = settled ? "finely" : "roughly";
    }
    this.#backdrop.draw();
    this.#field.setLimit(this.#limit.valueAsNumber);
    renderer.render(this.#field.group, camera);
    this.#drawOverlays();
    stage.stale = false;
  }

  #survey(resting: boolean): void {
    const field = this.#field;
    const featureCount = field.features.length;
    field.update(this.#pilot.place);
    const eye = field.local(this.#pilot.place);
    this.#backdrop.setFeatures(field.features, eye);
    if (field.features.length !== featureCount) this.#painted = "no";
    this.#seen = survey(field, eye);
    this.#sites.update(field.origin, eye);
    this.#showRealm(this.#seen.realm);
    this.#census.textContent = `${count(field.starCount, "star")} in view`;
    if (this.#surveyed.stale && resting) this.#select(this.#selected);
    this.#surveyed = { atMs: performance.now(), stale: this.#surveyed.stale && !resting };
    this.#stage.stale = true;
  }

  #showRealm(realm: string | undefined): void {
    const { world } = this.app;
    this.#realm.hidden = realm === undefined || (!realm && world.realms.length === 0);
    fill(this.#realm, realm ? realmTag(world, realm) : "Outside every realm");
  }

  #drawOverlays(): void {
    const stage = this.#stage;
    const eye = stage.camera.position;
    const route = this.#route.places.map((place) => this.#field.local(place));
    const selected = this.#selected && this.#field.local(at(this.#selected));
    this.#route.draw(stage, route);
    this.#sites.draw(stage);
    this.#radar.draw(this.#seen.nearby, this.#sites.marks, eye, this.#pilot.yaw, route, selected);

    const label = (object: WorldObject, point: Vector3): Label => ({
      key: object.id,
      text: this.#names.of(object),
      style: object.revision > 0n ? "edited" : object.kind === "star" ? "faint" : "",
      gap: 10,
      ...stage.pixelOf(point),
      onclick: () => this.#pick(object),
    });
    const sites = this.#sites.marks
      .map(({ object, point, colour }): Label => ({ ...label(object, point), colour, gap: 15 }))
      .filter(({ x, y }) => x > 0 && x < stage.width && y > 0 && y < stage.height)
      .slice(0, MAX_SITE_LABELS);
    const notable = this.#seen.notable.map(({ object, point }) => label(object, point));
    const labels = this.#named.input.checked ? [...sites, ...notable] : [];
    labels.unshift(
      ...this.#route.stars.map((star, i) => ({ ...label(star, route[i] ?? eye), style: "stop" })),
    );
    if (this.#selected && selected) {
      const note = lightYears(selected.distanceTo(eye));
      labels.unshift({ ...label(this.#selected, selected), note, style: "picked", gap: 24 });
    }
    for (const { key, text } of stage.labels.draw(labels, MAX_LABELS)) {
      if (!text) this.#names.fetch(key);
    }
  }
}
