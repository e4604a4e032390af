import { at, type Place, RouteOutcome, type WorldObject } from "@farfield/client";
import { Vector3 } from "three";

import type { App } from "../app.js";
import type { Stage } from "../graphics/stage.js";
import { button, field, fill, h, section } from "../ui/dom.js";
import { count, lightYears } from "../ui/format.js";

const MAX_LISTED = 200;

/** A plotted route: its panel, and its line across the sky. */
export class RoutePlan {
  readonly #jump = h("input", { type: "number", value: "10", min: "1", step: "any" });
  readonly #summary = h("div", { className: "route" });
  readonly panel = section("Route", field("Longest jump, ly", this.#jump), this.#summary);
  readonly overlay = h("canvas", { className: "fill overlay" });
  stars: WorldObject[] = [];
  places: Place[] = [];

  constructor(
    private readonly app: App,
    private readonly actions: { changed(): void; fly(): void; select(star: WorldObject): void },
  ) {
    this.#jump.onchange = () => {
      const [from, to] = [this.stars[0], this.stars.at(-1)];
      if (from && to) app.run(() => this.plot(from.id, to.id));
    };
    this.clear();
  }

  /** "FROM,TO,JUMP", for the address. */
  get text(): string | undefined {
    return this.stars[0] && [this.stars[0].id, this.stars.at(-1)?.id, this.#jump.value].join();
  }

  async restore(text: string | null, signal: AbortSignal): Promise<void> {
    if (!text || text === this.text) return;
    const [from = "", to = "", jump = "10"] = text.split(",");
    this.#jump.value = jump;
    await this.plot(from, to, signal);
  }

  async plot(from: string, to: string, signal?: AbortSignal): Promise<void> {
    const query = { from, to, jumpLy: Number(this.#jump.value) };
    const { outcome, reason, stars, lengthLy } = await this.app.client.route(query, { signal });
    if (outcome !== RouteOutcome.FOUND) throw new Error(`No route: ${reason}`);
    this.stars = stars;
    this.places = stars.map(at);
    const stops = stars.slice(0, MAX_LISTED).map((star) => {
      const stop = button(star.name, () => this.actions.select(star), "plain");
      return h("li", {}, stop, h("small", {}, star.distanceLy ? lightYears(star.distanceLy) : ""));
    });
    fill(
      this.#summary,
      h("strong", {}, `${count(stars.length - 1, "jump")}, ${lightYears(lengthLy)}`),
      h("ol", {}, ...stops),
      h(
        "div",
        { className: "actions" },
        button("Fly the route", () => this.actions.fly()),
        button("Clear", () => {
          this.clear();
          this.actions.changed();
        }),
      ),
    );
    this.actions.changed();
  }

  clear(): void {
    this.stars = [];
    this.places = [];
    fill(this.#summary, h("p", { className: "note" }, "Pick a star, and then Plot route."));
  }

  /** `points` are the stops, in the coordinates of what is drawn. */
  draw(stage: Stage, points: Vector3[]): void {
    this.overlay.hidden = points.length === 0;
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
