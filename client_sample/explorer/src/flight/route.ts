import {
  at,
  FarfieldError,
  type Place,
  type Route,
  RouteOutcome,
  type WorldObject,
} from "@farfield/client";
import { Vector3 } from "three";

import { type Explorer, refusalOr } from "../explorer.js";
import type { Stage } from "../graphics/stage.js";
import type { Given, Params } from "../link/address.js";
import { button, type Child, field, fill, h, section } from "../ui/dom.js";
import { count, lightYears, sentence } from "../ui/format.js";
import { Latest, pause } from "../ui/lifetime.js";
import { type Terms, TermsForm, termsParams } from "./route_terms.js";

const MAX_LISTED = 200;
const TYPING_MS = 250;

interface Query extends Terms {
  from: string;
  to: string;
  jumpLy: number;
}

/** The panel, the line and the address are all drawn from this, so they cannot disagree. */
type State =
  | { is: "none" }
  | { is: "plotting"; query: Query }
  | { is: "failed"; query: Query; why: string }
  | { is: "found"; query: Query; route: Route };

function textOf(state: State): string {
  const stops = state.is === "found" ? state.route.stars : [];
  return String([
    state.is === "failed" && state.why,
    stops.map(({ id, name, x, y, z }) => [id, name, x, y, z]),
  ]);
}

/** A plotted route: its panel, and its line across the sky. */
export class RoutePlan {
  readonly #jump = h("input", { type: "number", value: "10", min: "1", step: "any" });
  readonly #summary = h("div", { className: "route" });
  readonly #terms = new TermsForm(() => this.#replot());
  readonly panel = section(
    "Route",
    field("Longest jump, ly", this.#jump),
    this.#terms.element,
    this.#summary,
  );
  readonly overlay = h("canvas", { className: "fill overlay", ariaHidden: "true", hidden: true });
  stars: WorldObject[] = [];
  places: Place[] = [];
  #state: State = { is: "none" };
  #plotted = Promise.resolve();
  readonly #plotting = new Latest();

  constructor(
    private readonly app: Explorer,
    private readonly actions: { changed(): void; fly(): void; select(star: WorldObject): void },
  ) {
    this.#jump.oninput = () => this.#replot();
    fill(this.#summary, ...this.#lines());
  }

  /** For the address: "FROM,TO,JUMP" and the terms, unless there is no such route. */
  get params(): Params {
    const state = this.#state;
    if (state.is === "none" || state.is === "failed") return {};
    const { query } = state;
    return { route: [query.from, query.to, query.jumpLy].join(), ...termsParams(query) };
  }

  /** Takes up the route of an address. With none given, it keeps its own. */
  async restore(given: Given | undefined): Promise<void> {
    this.#terms.show(this.app.world, given);
    if (!given) return;
    const text = given.text("route");
    if (!text) {
      this.#clear();
      return;
    }
    const [from = "", to = "", jump = "10"] = text.split(",");
    this.#jump.value = jump;
    await this.plot(from, to);
  }

  plot(from: string, to: string, afterMs = 0): Promise<void> {
    return (this.#plotted = this.#plot(from, to, afterMs));
  }

  #replot(): void {
    const state = this.#state;
    if (state.is !== "none")
      this.app.run(() => this.plot(state.query.from, state.query.to, TYPING_MS));
  }

  async #plot(from: string, to: string, afterMs: number): Promise<void> {
    const signal = this.#plotting.next();
    const query = { from, to, jumpLy: Number(this.#jump.value), ...this.#terms.value };
    this.#show({ is: "plotting", query });
    await pause(afterMs, signal);
    const state = await this.#ask(query, signal);
    this.#show(state);
    // One who is typing has the panel in sight.
    if (state.is === "failed" && afterMs === 0) this.app.notices.fail(state.why);
  }

  /** Takes in stars that have been renamed, moved or destroyed. */
  async refresh(): Promise<void> {
    await Promise.allSettled([this.#plotted]);
    const before = this.#state;
    if (before.is === "none") return;
    const state = await this.#ask(before.query, this.#plotting.next());
    if (before.is !== "plotting" && textOf(state) === textOf(before)) return;
    this.#show(state);
    if (state.is === "failed" && before.is === "found") this.app.notices.fail(state.why);
  }

  async #ask(query: Query, signal: AbortSignal): Promise<State> {
    const failed = (why: string): State => ({
      is: "failed",
      query,
      why: sentence(`No route: ${why}`),
    });
    if (!(query.jumpLy > 0)) return failed("the longest jump must be more than 0");
    const { where, ...rest } = query;
    const asked = { ...rest, filter: where ? { where } : undefined };
    const route = await refusalOr(this.app.client.route(asked, { signal }));
    if (route instanceof FarfieldError) return failed(route.message);
    if (route.outcome !== RouteOutcome.FOUND) return failed(route.reason);
    // The address may have given names, which can change.
    const [from = query.from, to = query.to] = [route.stars[0]?.id, route.stars.at(-1)?.id];
    return { is: "found", query: { ...query, from, to }, route };
  }

  #clear(): void {
    this.#plotting.stop();
    this.#show({ is: "none" });
  }

  #show(state: State): void {
    this.#state = state;
    this.stars = state.is === "found" ? state.route.stars : [];
    this.places = this.stars.map(at);
    this.overlay.hidden = this.stars.length === 0;
    fill(this.#summary, ...this.#lines());
    this.actions.changed();
  }

  #lines(): Child[] {
    const state = this.#state;
    const clear = button("Clear", () => this.#clear());
    if (state.is === "none")
      return [h("p", { className: "note" }, "Pick a star, and then Plot route.")];
    if (state.is === "plotting") return [h("p", { className: "note" }, "Plotting…"), clear];
    if (state.is === "failed")
      return [h("p", { className: "warning", role: "status" }, state.why), clear];
    const { stars, lengthLy } = state.route;
    const stops = stars.slice(0, MAX_LISTED).map((star) => {
      const stop = button(star.name, () => this.actions.select(star), "plain");
      return h("li", {}, stop, h("small", {}, star.distanceLy ? lightYears(star.distanceLy) : ""));
    });
    return [
      h("strong", {}, `${count(stars.length - 1, "jump")}, ${lightYears(lengthLy)}`),
      h(
        "div",
        { className: "actions" },
        button("Fly the route", () => this.actions.fly()),
        clear,
      ),
      h("ol", {}, ...stops),
    ];
  }

  /** `points` are the stops, in the coordinates of what is drawn. */
  draw(stage: Stage, points: Vector3[]): void {
    const pen = this.overlay.getContext("2d");
    if (!pen || points.length === 0) return;
    this.overlay.width = stage.width * devicePixelRatio;
    this.overlay.height = stage.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.strokeStyle = "#6fe3c1d0";
    pen.lineWidth = 1.5;
    const forward = stage.camera.getWorldDirection(new Vector3());
    const ahead = (point: Vector3): number =>
      point.clone().sub(stage.camera.position).dot(forward) - 0.02;
    points.forEach((point, i) => {
      const { x, y } = stage.pixelOf(point);
      pen.moveTo(x + 6, y);
      pen.arc(x, y, 6, 0, 2 * Math.PI);
      const next = points[i + 1];
      if (!next || Math.max(ahead(point), ahead(next)) <= 0) return;
      // A jump that passes the camera is cut where it goes behind.
      const cut = point.clone().lerp(next, ahead(point) / (ahead(point) - ahead(next)));
      const from = stage.pixelOf(ahead(point) > 0 ? point : cut);
      const to = stage.pixelOf(ahead(next) > 0 ? next : cut);
      const trim = Math.min(6 / Math.hypot(to.x - from.x, to.y - from.y), 0.5);
      pen.moveTo(from.x + (to.x - from.x) * trim, from.y + (to.y - from.y) * trim);
      pen.lineTo(to.x + (from.x - to.x) * trim, to.y + (from.y - to.y) * trim);
    });
    pen.stroke();
  }
}
