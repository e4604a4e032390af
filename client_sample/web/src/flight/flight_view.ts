import {
  at,
  coordinates,
  distance,
  formatPlace,
  moved,
  type Sighting,
  type WorldObject,
} from "@farfield/client";
import { MathUtils, PerspectiveCamera, Vector3 } from "three";

import { type App, numberParam, until, type View } from "../app.js";
import { Stage } from "../graphics/stage.js";
import { button, checkbox, field, h, hints, section } from "../ui/dom.js";
import { amount, clamp, count, lightYears, placeText } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { colourOf, factsOf, kindOf } from "../ui/objects.js";
import { Backdrop } from "./backdrop.js";
import { Names } from "./names.js";
import { Pilot } from "./pilot.js";
import { Radar, RADAR_LY } from "./radar.js";
import { RoutePlan } from "./route.js";
import { StarField } from "./star_field.js";

const VIEW = { distanceLy: 100, starBudget: 250_000 };
// How often new chunks are taken in, and names chosen.
const SURVEY_MS = 250;
const MAX_LABELS = 14;
const NAMED_KINDS = ["emission_nebula", "open_cluster", "globular_cluster", "galaxy"];

function slider(min: number, max: number, value: number): HTMLInputElement {
  const range = { min: String(min), max: String(max), step: "0.1" };
  return h("input", { type: "range", ...range, value: String(value) });
}

function standOffLy({ radiusLy }: WorldObject): number {
  return Math.max(2.4 * radiusLy, 0.6);
}

/** Flying among the streamed stars. */
export class FlightView implements View {
  readonly #stage = new Stage(new PerspectiveCamera(58), false);
  readonly #pilot = new Pilot(this.#stage);
  readonly #radar = new Radar((star) => this.#pick(star));
  readonly #field: StarField;
  readonly #backdrop: Backdrop;
  readonly #route: RoutePlan;
  readonly #names: Names;
  readonly #position = h("p", { className: "position" });
  readonly #census = h("p");
  readonly #speed = slider(-1, 4, 0.7);
  readonly #speedText = h("output");
  readonly #limit = slider(3, 11, 8);
  readonly #named = checkbox("Names", true, () => (this.#stage.stale = true));
  readonly element: HTMLElement;

  #selected: WorldObject | undefined;
  #nearby: Sighting[] = [];
  #notable: { object: WorldObject; point: Vector3 }[] = [];
  #surveyed = { atMs: 0, stale: true };
  // The backdrop is costly. While frames come slowly it is rough, and it sharpens at rest.
  #painted: "no" | "roughly" | "finely" = "no";
  #roughShare = 0.2;
  #movedMs = 0;
  #loaded: (() => void) | undefined;

  constructor(private readonly app: App) {
    const redraw = (): void => void (this.#stage.stale = true);
    this.#field = new StarField(app.client);
    this.#backdrop = new Backdrop(app, this.#stage, () => (this.#painted = "no"));
    this.#names = new Names(app, redraw);
    this.#route = new RoutePlan(app, {
      changed: () => this.#changed(),
      fly: () => this.#pilot.follow(this.#route.places, 0.6),
      select: (star) => this.#select(star),
    });
    this.#pilot.onclick = (x, y) =>
      this.#pick(this.#field.pick(this.#stage, x, y, this.#limit.valueAsNumber));
    this.#stage.canvas.ondblclick = () => this.#flyToSelected();
    this.#limit.oninput = redraw;
    this.#speed.oninput = () => this.#setSpeed();
    this.#setSpeed();
    this.#stage.canvas.after(this.#route.overlay);
    this.element = h(
      "div",
      { className: "view flight" },
      this.#stage.element,
      h(
        "div",
        { className: "panel tools" },
        h("div", { className: "title" }, this.#position, this.#census),
        section(
          "Ship",
          field("Speed", this.#speedText, this.#speed),
          field("Exposure", this.#limit),
          this.#named.element,
        ),
        this.#route.panel,
      ),
      this.#radar.element,
      hints(
        ["Drag", "look"],
        ["W A S D", "fly"],
        ["Q E", "down, up"],
        ["Shift", "faster"],
        ["Click", "pick a star"],
        ["Double-click", "go to it"],
      ),
    );
  }

  async show(params: URLSearchParams, signal: AbortSignal): Promise<void> {
    const { app } = this;
    const pilot = this.#pilot;
    const [given, to] = [params.get("at"), params.get("to")];
    // With nothing in the address, carry on from the last flight or the last system.
    const unmoved = app.trail.place && distance(app.trail.place, pilot.place) === 0;
    const goal = to ?? (given || unmoved ? undefined : (app.trail.star ?? app.world.spawn?.star));
    const id = goal || params.get("pick") || (given ? undefined : this.#selected?.id);
    const selected = id ? await app.find(id, signal) : undefined;
    if (given) pilot.place = at(given);
    if (goal && selected) {
      // Looking towards the middle of the galaxy gives the best sky.
      pilot.place = at(selected);
      pilot.face(at(selected.galaxy ? await app.find(selected.galaxy, signal) : "0,0,0"));
      pilot.yaw += 0.25;
      pilot.pitch = 0.06;
      const back = pilot.forward.multiplyScalar(-standOffLy(selected));
      pilot.place = moved(pilot.place, back.toArray());
    }
    pilot.yaw = MathUtils.degToRad(numberParam(params, "yaw") ?? MathUtils.radToDeg(pilot.yaw));
    const pitch = numberParam(params, "pitch") ?? MathUtils.radToDeg(pilot.pitch);
    pilot.pitch = MathUtils.degToRad(clamp(pitch, -89, 89));
    this.#select(selected);
    this.#moved();
    pilot.listen(signal);
    this.#stage.animate(signal, (seconds) => this.#frame(seconds));
    until(
      signal,
      app.client.on("changes", ({ chunks }) => {
        const touched = chunks.flatMap(({ objects, removed }) => [
          ...objects.map((o) => o.id),
          ...removed,
        ]);
        if (this.#selected && touched.includes(this.#selected.id)) app.run(() => this.#refresh());
      }),
      app.client.on("error", () => this.#loaded?.()),
      () => this.#finishLoading(),
    );
    await this.#route.restore(params.get("route"), signal);
  }

  #setSpeed(): void {
    this.#pilot.lyPerSecond = 10 ** this.#speed.valueAsNumber;
    this.#speedText.value = `${amount(this.#pilot.lyPerSecond, 2)} ly/s`;
  }

  #pick(star: Sighting | undefined): void {
    this.#select(star?.describe());
    if (star) this.app.run(() => this.#refresh());
  }

  async #refresh(): Promise<void> {
    const id = this.#selected?.id;
    const object = id ? await this.app.find(id) : undefined;
    if (object && object.id === this.#selected?.id && !this.element.hidden) this.#select(object);
  }

  #select(object: WorldObject | undefined): void {
    const { app } = this;
    this.#selected = object;
    this.#changed();
    if (!object) {
      app.inspector.hide();
      return;
    }
    const isStar = object.kind === "star" && !object.gone;
    if (isStar) app.trail.star = object.id;
    app.inspector.show({
      subject: { ...object, name: this.#names.of(object) || "…" },
      kind: kindOf(object),
      colour: colourOf(object),
      facts: factsOf(object, this.#pilot.place),
      actions: [
        isStar && button("Open system", () => app.go("system", { star: object.id }), "primary"),
        button("Fly there", () => this.#flyToSelected()),
        isStar && button("Plot route", () => app.run(() => this.#plotTo(object))),
      ],
      refresh: () => this.#refresh(),
      onclose: () => this.#select(undefined),
    });
  }

  #flyToSelected(): void {
    if (this.#selected) this.#pilot.follow([at(this.#selected)], standOffLy(this.#selected));
  }

  async #plotTo(star: WorldObject): Promise<void> {
    const position = coordinates(this.#pilot.place);
    const [nearest] = await this.app.client.nearest({ position, count: 1, maxDistanceLy: 1000 });
    if (!nearest) throw new Error("There is no star near enough to start a route from.");
    if (nearest.id === star.id) throw new Error("You are at that star. Pick another to plot to.");
    await this.#route.plot(nearest.id, star.id);
  }

  #changed(): void {
    const { place, yaw, pitch } = this.#pilot;
    this.#stage.stale = true;
    if (this.element.hidden) return;
    this.app.remember({
      at: formatPlace(place, 4),
      yaw: MathUtils.euclideanModulo(MathUtils.radToDeg(yaw), 360).toFixed(1),
      pitch: MathUtils.radToDeg(pitch).toFixed(1),
      pick: this.#selected?.id,
      route: this.#route.text,
    });
  }

  #moved(): void {
    const { place } = this.#pilot;
    this.app.trail.place = place;
    if (!this.#selected) this.app.trail.star = undefined;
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
    const stage = this.#stage;
    const nowMs = performance.now();
    if (this.#pilot.advance(seconds)) {
      this.#moved();
      this.#roughShare = clamp(this.#roughShare * (seconds < 0.025 ? 1.1 : 0.8), 0.08, 0.6);
    }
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

    const stars = field.notable(eye, 3.5, RADAR_LY);
    const near = stars.filter(({ awayLy }) => awayLy < RADAR_LY);
    this.#nearby = near
      .sort((a, b) => a.awayLy - b.awayLy)
      .slice(0, 600)
      .map(({ star }) => star);
    const rank = ({ star, magnitude }: (typeof stars)[0]): number =>
      star.edited ? -99 : magnitude;
    const named = stars.sort((a, b) => rank(a) - rank(b)).slice(0, 120);
    const sizeOf = ({ object, offsetLy }: (typeof field.features)[0]): number =>
      object.radiusLy / eye.distanceTo(new Vector3(...offsetLy));
    const sights = field.features
      .filter((feature) => NAMED_KINDS.includes(feature.object.kind))
      .filter((feature) => sizeOf(feature) > 0.012 && sizeOf(feature) < 0.7)
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, 10);
    this.#notable = [
      ...sights,
      ...named.map(({ star }) => ({ object: star.describe(), offsetLy: star.offsetLy })),
    ]
      .map(({ object, offsetLy }) => ({ object, point: new Vector3(...offsetLy) }))
      .sort((a, b) => Number(b.object.revision > 0n) - Number(a.object.revision > 0n));
    this.#census.textContent = `${count(field.starCount, "star")} in view`;
    if (this.#surveyed.stale && resting) this.#select(this.#selected);
    this.#surveyed = { atMs: performance.now(), stale: this.#surveyed.stale && !resting };
    this.#stage.stale = true;
  }

  #drawOverlays(): void {
    const stage = this.#stage;
    const eye = stage.camera.position;
    const route = this.#route.places.map((place) => this.#field.local(place));
    const selected = this.#selected && this.#field.local(at(this.#selected));
    this.#route.draw(stage, route);
    this.#radar.draw(this.#nearby, eye, this.#pilot.yaw, route, selected);

    const label = (object: WorldObject, point: Vector3): Label => ({
      key: object.id,
      text: this.#names.of(object),
      style: object.revision > 0n ? "edited" : object.kind === "star" ? "faint" : "",
      gap: 10,
      ...stage.pixelOf(point),
      onclick: () => {
        this.#select(object);
        this.app.run(() => this.#refresh());
      },
    });
    const labels = (this.#named.input.checked ? this.#notable : []).map(({ object, point }) =>
      label(object, point),
    );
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
