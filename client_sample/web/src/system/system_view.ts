import {
  at,
  bodiesOf,
  ErrorCode,
  FarfieldError,
  type Body,
  coordinates,
  offset,
  type System,
  tilted,
} from "@farfield/client";
import { PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { type App, until, type View } from "../app.js";
import { Stage } from "../graphics/stage.js";
import { StarPoints } from "../graphics/star_points.js";
import { globeMap } from "../surface/globe_map.js";
import { button, Choice, fill, h, hints, section, swatch } from "../ui/dom.js";
import { amount, count, duration } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { bodyFacts, bodyKind, orbitText } from "./facts.js";
import { bodyColour, dispose, type Model } from "./models.js";
import { Orrery, type Piece } from "./orrery.js";

const SOLID_KINDS = ["rocky", "desert", "terran", "ocean", "ice", "lava"];
const SECONDS_FOR_QUICKEST_ORBIT = 14;

function shortName(body: Body, system: System): string {
  const prefix = `${system.name} `;
  return body.name.startsWith(prefix) ? body.name.slice(prefix.length) : body.name;
}

/** One star's planets and moons, in motion. */
export class SystemView implements View {
  readonly #stage = new Stage(new PerspectiveCamera(34, 1, 0.01, 100), true);
  readonly #controls = new OrbitControls(this.#stage.camera, this.#stage.canvas);
  readonly #sky = new StarPoints();
  readonly #title = h("div", { className: "title" });
  readonly #list = h("div", { className: "list" });
  readonly #clock = h("p", { className: "note" });
  readonly #pace = new Choice(
    { fast: "Time-lapse", live: "World clock", paused: "Pause" },
    "fast",
    () => undefined,
  );
  readonly element = h(
    "div",
    { className: "view system" },
    this.#stage.element,
    h(
      "div",
      { className: "panel tools" },
      this.#title,
      section("Bodies", this.#list),
      section("Time", this.#pace.element, this.#clock),
    ),
    hints(
      ["Drag", "turn"],
      ["Scroll", "zoom"],
      ["Click", "a body's facts"],
      ["Double-click", "a closer look"],
    ),
  );
  #system: System | undefined;
  #orrery: Orrery | undefined;
  #selected = "";
  #days = 0;

  constructor(private readonly app: App) {
    Object.assign(this.#controls, { enablePan: false, minDistance: 0.5, maxDistance: 9 });
    this.#controls.addEventListener("change", () => (this.#stage.stale = true));
    this.#stage.canvas.onclick = ({ offsetX, offsetY }) => {
      const piece = this.#orrery?.pieces.find((each) => {
        const { x, y, gap } = this.#spotOf(each);
        return each.body.role !== "barycentre" && Math.hypot(x - offsetX, y - offsetY) < gap + 6;
      });
      if (piece) this.#select(piece.body.id);
    };
    this.#stage.canvas.ondblclick = () => this.#look(this.#selected);
  }

  async show(params: URLSearchParams, signal: AbortSignal): Promise<void> {
    const { app } = this;
    const nearest = async (): Promise<string> => {
      const query = { position: coordinates(app.place), count: 1, maxDistanceLy: 2000 };
      const [star] = await app.client.nearest(query, { signal });
      if (!star) throw new Error("There is no star near this place. Pick one on the galaxy's map.");
      return star.id;
    };
    const id = params.get("star") ?? app.trail.star ?? (await nearest());
    const known = this.#system?.id;
    const system = await this.#scan(id, signal);
    app.trail = { ...(system.id === app.trail.star && app.trail), star: system.id };
    app.trail.place ??= at(system);
    // The view is only so that the server tells of edits here.
    app.client.setView({
      position: coordinates(at(system)),
      distanceLy: 1,
      scanLy: 1,
      minLuminositySolar: 1e9,
    });
    const [best] = [...system.planets].sort((a, b) => b.habitability - a.habitability);
    const spawn = system.id === app.world.spawn?.star && app.world.spawn.planet;
    this.#selected = params.get("body") ?? (spawn || (best?.habitability ? best.id : system.id));
    this.#days = app.client.days;
    const selected = this.#body(this.#selected);
    const home = selected?.role === "moon" || selected?.role === "planet" ? selected.parent : "";
    this.#look(params.get("look") ?? (home || (system.planets[0]?.parent ?? "")));
    this.#stage.animate(signal, (seconds) => this.#frame(seconds));
    until(
      signal,
      app.client.on("changes", () => app.run(() => this.#refresh(signal))),
    );
    if (known !== system.id) await this.#showSky(system, signal);
  }

  async #scan(id: string, signal?: AbortSignal): Promise<System> {
    const [system] = await this.app.client.scan({ id }, { signal });
    if (!system) throw new Error("That star has no system.");
    return (this.#system = system);
  }

  async #refresh(signal?: AbortSignal): Promise<void> {
    if (!this.#system) return;
    await this.#scan(this.#system.id, signal);
    if (!this.element.hidden) this.#look(this.#orrery?.focus.id ?? "", false);
  }

  async #showSky(system: System, signal: AbortSignal): Promise<void> {
    this.#sky.setStars([]);
    const query = {
      position: coordinates(at(system)),
      count: 2500,
      maxDistanceLy: 400,
      filter: { minLuminositySolar: 3 },
    };
    const stars = (await this.app.client.nearest(query, { signal })).filter(
      ({ id }) => id !== system.id,
    );
    this.#sky.uniforms.limit.value = 8;
    this.#sky.setStars(
      stars.map((star) => {
        const turned = tilted(offset(at(system), at(star)), 0, -system.planeNode);
        return { ...star, offsetLy: tilted(turned, -system.planeInclination, 0) };
      }),
    );
    this.#stage.stale = true;
  }

  #hasSurface({ kind, gone }: Body): boolean {
    const offered = this.app.client.welcome?.access?.requests.includes("surface") ?? false;
    return offered && !gone && SOLID_KINDS.includes(kind);
  }

  async #wrapInMap(globe: Model, body: Body): Promise<void> {
    try {
      globe.showSurface(await globeMap(this.app, body.id));
      this.#stage.stale = true;
    } catch (error) {
      // A small moon has no surface, and keeps its made-up look.
      if (!(error instanceof FarfieldError) || error.code !== ErrorCode.NOT_FOUND) throw error;
    }
  }

  #body(id: string): Body | undefined {
    return this.#system && bodiesOf(this.#system).find((body) => body.id === id);
  }

  /** Puts a body in the middle; without one, the whole system. */
  #look(id: string, reframe = true): void {
    const system = this.#system;
    const focus = this.#body(id) ?? (system && bodiesOf(system).find(({ parent }) => !parent));
    if (!system || !focus || focus.role === "belt") return;
    if (this.#orrery) dispose(this.#orrery);
    this.#orrery = new Orrery(system, focus);
    const alone = this.#orrery.pieces.length === 1 && focus.ringsOuterKm === 0;
    const from = alone ? new Vector3(0, -1.25, 0.3) : new Vector3(0, -2.9, 1.75);
    if (reframe) this.#stage.camera.position.copy(from);
    this.#controls.update();
    const globe = this.#orrery.pieces[0]?.model;
    if (globe && this.#hasSurface(focus)) this.app.run(() => this.#wrapInMap(globe, focus));
    const stars = count(system.stars.length, "star");
    const up = this.#body(focus.parent);
    fill(
      this.#title,
      h("h1", {}, system.name),
      h(
        "p",
        {},
        `${stars}, ${count(system.planets.length, "planet")}, ${count(system.moons.length, "moon")}`,
      ),
      h("p", {}, `${amount(system.ageGyr, 2)} billion years old. Not to scale.`),
      up &&
        h(
          "p",
          {},
          button("← Zoom out", () => this.#look(up.id), "plain"),
        ),
    );
    this.#select(this.#selected);
  }

  #select(id: string): void {
    const { app } = this;
    const [system, body] = [this.#system, this.#body(id)];
    if (!system) return;
    this.#selected = id;
    this.#stage.stale = true;
    app.remember({ star: system.id, body: body?.id, look: this.#orrery?.focus.id });
    const under = (parent: string): Body[] =>
      bodiesOf(system)
        .filter((each) => each.parent === parent)
        .sort((a, b) => (a.semiMajorAxisAu ?? 0) - (b.semiMajorAxisAu ?? 0))
        .flatMap((each) => [each, ...under(each.id)]);
    const open = [id, body?.parent, this.#orrery?.focus.id];
    const listed = under("").filter(
      ({ role, parent }) => role !== "barycentre" && (role !== "moon" || open.includes(parent)),
    );
    fill(this.#list, ...listed.map((each) => this.#row(each, system)));
    if (!body) {
      app.inspector.hide();
      return;
    }
    if (this.#hasSurface(body)) app.trail.planet = id;
    app.inspector.show({
      subject: body,
      kind: bodyKind(body),
      colour: bodyColour(body),
      facts: bodyFacts(body),
      actions: [
        this.#hasSurface(body) &&
          button("Land", () => app.go("surface", { planet: id }), "primary"),
        body.role !== "belt" &&
          body !== this.#orrery?.focus &&
          button("Closer look", () => this.#look(id)),
      ],
      refresh: () => this.#refresh(),
      onclose: () => this.#select(""),
    });
  }

  #row(body: Body, system: System): HTMLElement {
    const onclick = (): void => {
      this.#select(body.id);
      if (!this.#orrery?.pieces.some((piece) => piece.body === body)) this.#look(body.parent);
    };
    const ariaCurrent = body.id === this.#selected ? "true" : null;
    const note =
      body.role === "star"
        ? body.spectralType
        : `${bodyKind(body).replace(/ (planet|moon)$/, "")}, ${orbitText(body)}`;
    return h(
      "button",
      { className: body.role === "moon" ? "nested" : "", ariaCurrent, onclick },
      swatch(bodyColour(body)),
      h("span", {}, shortName(body, system)),
      h("small", {}, ["belt", "comet", "moon"].includes(body.role) ? orbitText(body) : note),
    );
  }

  #spotOf({ holder, radius }: Piece): { x: number; y: number; gap: number } {
    const point = holder.getWorldPosition(new Vector3());
    const pixels =
      (radius * this.#stage.focalPixels) / point.distanceTo(this.#stage.camera.position);
    return { ...this.#stage.pixelOf(point), gap: Math.round(pixels) + 6 };
  }

  #frame(seconds: number): void {
    const [stage, orrery, system, pace] = [
      this.#stage,
      this.#orrery,
      this.#system,
      this.#pace.value,
    ];
    if (!orrery || !system || (pace === "paused" && !stage.stale)) return;
    const daysPerSecond = orrery.shortestDays / SECONDS_FOR_QUICKEST_ORBIT;
    if (pace === "live") this.#days = this.app.client.days;
    if (pace === "fast") this.#days += daysPerSecond * Math.min(seconds, 0.5);
    const day = this.#days.toLocaleString("en", {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
    });
    this.#clock.textContent = `Day ${day}${pace === "fast" ? `, at ${duration(daysPerSecond)} a second` : ""}`;
    orrery.setTime(this.#days);
    this.#sky.position.copy(stage.camera.position);
    stage.renderer.setClearColor(0x27304c);
    stage.renderer.clear();
    stage.renderer.render(this.#sky, stage.camera);
    stage.renderer.render(orrery, stage.camera);
    const labels = orrery.pieces
      .filter(
        ({ body }) => body.role !== "barycentre" && (body !== orrery.focus || body.role === "star"),
      )
      .map((piece): Label => {
        const [spot, picked] = [this.#spotOf(piece), piece.body.id === this.#selected];
        return {
          key: piece.body.id,
          text: shortName(piece.body, system),
          style: picked ? "picked" : "faint",
          ...spot,
          gap: spot.gap + (picked ? 9 : 0),
          onclick: () => this.#select(piece.body.id),
        };
      });
    stage.labels.draw(
      labels.sort((a, b) => Number(b.style === "picked") - Number(a.style === "picked")),
      40,
    );
    stage.stale = false;
  }
}
