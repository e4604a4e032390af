import { equals } from "@bufbuild/protobuf";
import {
  at,
  bodiesOf,
  type Body,
  coordinates,
  FarfieldError,
  type Surface,
  type System,
  SystemSchema,
} from "@farfield/client";
import { PerspectiveCamera, Vector3 } from "three";

import { destroyedText, type Explorer, refusalOr, type View } from "../explorer.js";
import { Stage } from "../graphics/stage.js";
import { StarPoints } from "../graphics/star_points.js";
import type { Given } from "../link/address.js";
import { HttpError, urlOf } from "../link/http.js";
import { button, Choice, emptyNote, fill, h, hints, section, tools } from "../ui/dom.js";
import { amount, count, duration } from "../ui/format.js";
import type { Label } from "../ui/labels.js";
import { Latest, until } from "../ui/lifetime.js";
import { realmTag, tableFacts } from "../ui/tables.js";
import { bodyRows, namesIn, shortName, sitesRound } from "./body_list.js";
import { bodyFacts, bodyKind, surfaceFacts } from "./facts.js";
import { bodyColour, dispose, type Model } from "./models.js";
import { Orrery, type Piece } from "./orrery.js";
import { starsRound } from "./sky.js";
import { turntable } from "./turntable.js";
import { Visitors } from "./visitors.js";

const SOLID_KINDS = ["rocky", "desert", "terran", "ocean", "ice", "lava"];
const SECONDS_FOR_QUICKEST_ORBIT = 14;
const HINTS: Parameters<typeof hints>[0] = {
  mouse: [
    ["Drag", "turn"],
    ["Scroll", "zoom"],
    ["Click", "a body's facts"],
    ["Double-click", "a closer look"],
  ],
  touch: [
    ["Drag", "turn"],
    ["Pinch", "zoom"],
    ["Tap", "a body's facts"],
  ],
  keys: [
    ["Arrows", "turn"],
    ["+ −", "zoom"],
    ["Tab", "the bodies' names"],
  ],
};

/** One star's planets and moons, in motion. */
export class SystemView implements View {
  readonly #stage = new Stage(
    "Model of the system",
    new PerspectiveCamera(34, 1, 0.01, 100),
    1.15,
    true,
  );
  readonly #controls = turntable(this.#stage, () => this.app.company.following.stop());
  readonly #sky = new StarPoints();
  readonly #title = h("div", { className: "title" });
  readonly #list = h("div", { className: "list" });
  readonly #clock = h("p", { className: "note" });
  readonly #empty = emptyNote();
  readonly #pace = new Choice(
    "Pace",
    { fast: "Time-lapse", live: "World clock", paused: "Pause" },
    "fast",
    () => undefined,
  );
  readonly #visitors: Visitors;
  readonly element = h(
    "div",
    { className: "view system" },
    tools(
      this.#title,
      section("Bodies", this.#list),
      section("Time", this.#pace.element, this.#clock),
      hints(HINTS),
    ),
    this.#stage.element,
  );
  readonly #wrapping = new Latest();
  readonly #asking = new Latest();
  #system: System | undefined;
  // Of the last solid body that was picked.
  #surface: Surface | undefined;
  #orrery: Orrery | undefined;
  #selected = "";
  #skyOf = "";
  #days = 0;

  constructor(private readonly app: Explorer) {
    this.#visitors = new Visitors(app.company, this.#stage, this.#controls);
    this.#stage.element.append(this.#empty);
    this.#stage.canvas.onclick = ({ offsetX, offsetY }) => {
      const piece = this.#orrery?.pieces.find((each) => {
        const { x, y, gap } = this.#spotOf(each);
        return each.body.role !== "barycentre" && Math.hypot(x - offsetX, y - offsetY) < gap + 6;
      });
      if (piece) this.#select(piece.body.id);
    };
    this.#stage.canvas.ondblclick = () => {
      if (this.#body(this.#selected)?.role !== "belt") this.#turnTo(this.#selected);
    };
  }

  async show(given: Given, signal: AbortSignal): Promise<void> {
    const { app } = this;
    until(signal, () => this.#showNothing(""));
    const system = await this.#choose(given.text("star"), signal);
    signal.throwIfAborted();
    if (!system) {
      this.#showNothing("There is no star near this place. Pick one on the galaxy's map.");
      return;
    }
    app.lastPlace = { ...(system.id === app.lastPlace.star && app.lastPlace), star: system.id };
    app.lastPlace.place ??= at(system);
    this.#take(system);
    this.#selected = this.#bodyGiven(given.text("body")) ?? this.#mostStriking(system);
    this.#days = app.client.days;
    const selected = this.#body(this.#selected);
    const orbits = selected && ["moon", "planet", "site", "object"].includes(selected.role);
    const home = orbits ? selected.parent : (system.planets[0]?.parent ?? "");
    this.#look(this.#bodyGiven(given.text("look")) ?? home);
    this.#visitors.attend(system.id, signal);
    this.#stage.animate(signal, (seconds) => this.#frame(seconds));
    app.editWatch.watch(signal, () => this.#refresh(system.id, signal));
    if (this.#skyOf !== system.id) await this.#showSky(system, signal);
  }

  /** The system that the address names, or else the last one, or else the nearest. */
  async #choose(asked: string | undefined, signal: AbortSignal): Promise<System | undefined> {
    const { app } = this;
    const [named] =
      (asked && (await app.optional(app.client.scan({ id: asked }, { signal })))) || [];
    const known = named ?? (await this.#scan(app.lastPlace.star, signal));
    if (known) return known;
    const query = { position: coordinates(app.place), count: 1, maxDistanceLy: 2000 };
    const [star] = await app.client.nearest(query, { signal });
    return this.#scan(star?.id, signal);
  }

  async #scan(id: string | undefined, signal: AbortSignal): Promise<System | undefined> {
    const systems = id ? await refusalOr(this.app.client.scan({ id }, { signal })) : [];
    return systems instanceof FarfieldError ? undefined : systems[0];
  }

  #take(system: System): void {
    this.#system = system;
    this.#empty.textContent = "";
    this.#stage.canvas.classList.remove("blank");
    this.app.gazetteer.learn(system.id, () => namesIn(this.app.world, system));
    // The view is only so that the server tells of edits here at once.
    const near = { distanceLy: 1, scanLy: 1, minLuminositySolar: 1e9 };
    this.app.client.setView({ position: coordinates(at(system)), ...near });
  }

  #showNothing(why: string): void {
    if (this.#orrery) dispose(this.#orrery);
    this.#system = this.#orrery = this.#surface = undefined;
    this.#wrapping.stop();
    this.#asking.stop();
    this.#visitors.clear();
    this.#empty.textContent = why;
    this.#stage.canvas.classList.add("blank");
    this.#stage.labels.draw([], 0);
    for (const element of [this.#title, this.#list, this.#clock]) fill(element);
    this.app.inspector.hide();
  }

  #bodyGiven(id: string | undefined): string | undefined {
    if (!id || this.#body(id)) return id;
    this.app.notices.fail(`This system has no body with the id ${id}.`);
    return undefined;
  }

  #mostStriking(system: System): string {
    const { spawn } = this.app.world;
    if (system.id === spawn?.star && spawn.planet) return spawn.planet;
    const [best] = [...system.planets].sort((a, b) => b.habitability - a.habitability);
    return best?.habitability ? best.id : system.id;
  }

  async #refresh(id: string, signal: AbortSignal): Promise<void> {
    const [now, before] = [await this.#scan(id, signal), this.#system];
    if (!now) {
      if (before) this.#showNothing(destroyedText(before));
      if (this.app.lastPlace.star === id) this.app.lastPlace = { place: this.app.lastPlace.place };
    } else if (!before || !equals(SystemSchema, before, now)) {
      this.#take(now);
      this.#look(this.#orrery?.focus.id ?? "", !before);
    }
  }

  async #showSky(system: System, signal: AbortSignal): Promise<void> {
    this.#sky.setStars([]);
    this.#skyOf = "";
    this.#sky.setStars(await starsRound(this.app.client, system, signal));
    this.#skyOf = system.id;
    this.#sky.uniforms.limit.value = 8;
    this.#stage.stale = true;
  }

  #hasSurface({ kind, gone }: Body): boolean {
    return this.app.may("surface") && !gone && SOLID_KINDS.includes(kind);
  }

  #hasGlobe({ role, gone }: Body): boolean {
    return this.app.may("globe") && !gone && (role === "planet" || role === "moon");
  }

  async #wrapInMap(globe: Model, { id }: Body): Promise<void> {
    const url = urlOf(`v1/globes/${encodeURIComponent(id)}/map.png`);
    try {
      globe.showSurface(await this.app.http.picture(url, this.#wrapping.next()));
      this.#stage.stale = true;
    } catch (error) {
      // A small moon has no globe, and keeps its made-up look.
      if (!(error instanceof HttpError)) throw error;
    }
  }

  async #askSurface({ id }: Body): Promise<void> {
    const signal = this.#asking.next();
    const surface = await refusalOr(this.app.client.surface({ planet: id }, { signal }));
    if (surface instanceof FarfieldError) return;
    this.#surface = surface;
    const body = this.#body(this.#selected);
    if (body?.id === id) this.#showCard(body);
  }

  #body(id: string): Body | undefined {
    return this.#system && bodiesOf(this.#system).find((body) => body.id === id);
  }

  #turnTo(id: string): void {
    this.app.company.following.stop();
    this.#look(id);
  }

  /** Puts a body in the middle; without one, the whole system. A site is seen by its parent. */
  #look(id: string, reframe = true): void {
    const system = this.#system;
    const named = this.#body(id);
    const asked = named?.role === "site" ? this.#body(named.parent) : named;
    const root = system && bodiesOf(system).find(({ parent }) => !parent);
    const focus = asked && asked.role !== "belt" ? asked : root;
    if (!system || !focus) return;
    if (this.#orrery) dispose(this.#orrery);
    this.#orrery = new Orrery(this.app.world, system, focus);
    const alone = this.#orrery.pieces.length === 1 && focus.ringsOuterKm === 0;
    const from = alone ? new Vector3(0, -1.25, 0.3) : new Vector3(0, -2.9, 1.75);
    if (reframe) {
      this.#stage.camera.position.copy(from);
      this.#controls.target.set(0, 0, 0);
    }
    this.#visitors.show(system, this.#orrery);
    this.#controls.update();
    const globe = this.#orrery.pieces[0]?.model;
    if (globe && this.#hasGlobe(focus)) this.app.run(() => this.#wrapInMap(globe, focus));
    this.#showTitle(system, focus);
    this.#select(this.#selected);
  }

  #showTitle(system: System, focus: Body): void {
    const stars = count(system.stars.length, "star");
    const up = this.#body(focus.parent);
    fill(
      this.#title,
      h("h1", {}, system.name),
      system.realm !== "" && h("p", {}, realmTag(this.app.world, system.realm)),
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
          button("← Zoom out", () => this.#turnTo(up.id), "plain"),
        ),
    );
  }

  #select(id: string): void {
    const { app } = this;
    const [system, body] = [this.#system, this.#body(id)];
    if (!system) return;
    this.#selected = id;
    this.#stage.stale = true;
    app.address.keep({ star: system.id, body: body?.id, look: this.#orrery?.focus.id });
    const parent = this.#body(body?.parent ?? "");
    const open = [id, parent?.id, parent?.parent, this.#orrery?.focus.id];
    fill(this.#list, ...bodyRows(app.world, system, id, open, (chosen) => this.#reveal(chosen)));
    if (!body) {
      app.inspector.hide();
      return;
    }
    if (this.#hasSurface(body)) app.lastPlace.planet = id;
    if (this.#hasSurface(body) && this.#surface?.planet !== id)
      app.run(() => this.#askSurface(body));
    this.#showCard(body);
  }

  #showCard(body: Body): void {
    const [{ app }, { id }] = [this, body];
    app.inspector.show({
      subject: body,
      kind: bodyKind(app.world, body),
      colour: bodyColour(app.world, body),
      facts: [
        ...tableFacts(app.world, this.#system?.realm ?? "", body.traits),
        ...(this.#surface?.planet === id ? surfaceFacts(this.#surface) : []),
        ...bodyFacts(body),
      ],
      actions: [
        this.#hasGlobe(body) &&
          button("Fly down", () => app.go("globe", { planet: id }), "primary"),
        this.#hasSurface(body) && button("Land", () => app.go("surface", { planet: id })),
        !["belt", "site"].includes(body.role) &&
          body !== this.#orrery?.focus &&
          button("Closer look", () => this.#turnTo(id)),
      ],
      onclose: () => this.#select(""),
    });
  }

  #reveal({ id, parent }: Body): void {
    this.#select(id);
    if (!this.#orrery?.pieces.some(({ body }) => body.id === id)) this.#turnTo(parent);
  }

  #spotOf({ holder, radius }: Piece): { x: number; y: number; gap: number } {
    const point = holder.getWorldPosition(new Vector3());
    const pixels =
      (radius * this.#stage.focalPixels) / point.distanceTo(this.#stage.camera.position);
    return { ...this.#stage.pixelOf(point), gap: Math.round(pixels) + 6 };
  }

  #frame(seconds: number): void {
    const [orrery, system] = [this.#orrery, this.#system];
    if (!orrery || !system) return;
    const running = this.#pace.value !== "paused";
    if (running || this.#stage.stale) this.#advance(orrery, seconds);
    this.#visitors.draw(seconds);
    // Following may have left the screen.
    if (this.#orrery !== orrery) return;
    if (running || this.#stage.stale) this.#draw(orrery, system);
    if (orrery.focus.parent && this.#visitors.leaderIsElsewhere) this.#look("");
  }

  #advance(orrery: Orrery, seconds: number): void {
    const pace = this.#pace.value;
    const daysPerSecond = orrery.shortestDays / SECONDS_FOR_QUICKEST_ORBIT;
    if (pace === "live") this.#days = this.app.client.days;
    if (pace === "fast") this.#days += daysPerSecond * Math.min(seconds, 0.5);
    const day = this.#days.toLocaleString("en", {
      minimumFractionDigits: 1,
      maximumFractionDigits: 1,
    });
    this.#clock.textContent = `Day ${day}${pace === "fast" ? `, at ${duration(daysPerSecond)} a second` : ""}`;
    orrery.setTime(this.#days);
  }

  #draw(orrery: Orrery, system: System): void {
    const stage = this.#stage;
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
        const { body } = piece;
        // What goes round a planet is drawn only in its close-up.
        const closed = body.role === "planet" || body.role === "moon";
        return {
          key: body.id,
          text: shortName(body, system),
          note: closed ? sitesRound(this.app.world, system, body) : "",
          colour: body.role === "site" ? bodyColour(this.app.world, body) : undefined,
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
