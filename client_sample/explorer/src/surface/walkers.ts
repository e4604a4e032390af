import { anchorOfSurface, moved, type Place, type Surface } from "@farfield/client";

import type { Company, Neighbour } from "../company/company.js";
import { type Shape, walker } from "../company/figures.js";
import { type Marker, Markers } from "../company/markers.js";
import type { Stand } from "../company/stand.js";
import { clamp } from "../ui/format.js";
import { until } from "../ui/lifetime.js";
import { ARROWS, type FlatMap } from "../ui/map.js";
import { wrapped } from "./trace.js";

const ORIGIN: Place = [0n, 0n, 0n];
const FIGURE_TILES = 0.8;
const [MIN_PIXELS, MAX_PIXELS] = [8, 22];
const MIN_RANGE_TILES = 128;
const STRIDE_MS = 520;
// One who follows stands this far behind, and not on the other's toes.
const BEHIND_TILES = 2;

/** Other players on a planet's map, and the player's own walker, who is at the middle of it. */
export class Walkers {
  /** True while this is what moves the map. */
  panning = false;
  readonly #markers: Markers;
  #last = { x: 0, y: 0, yaw: Math.PI / 2 };
  // From whoever is followed to the middle of the map, in tiles. It dies away.
  #lag: [x: number, y: number] | undefined;
  #zooming = false;

  constructor(
    private readonly company: Company,
    private readonly flat: FlatMap,
  ) {
    this.#markers = new Markers(company.following);
    flat.labels.element.after(this.#markers.element);
    flat.map.on("dragstart", () => company.following.stop());
    flat.canvas.addEventListener("keydown", ({ key }) => {
      if (key in ARROWS) company.following.stop();
    });
    flat.map.on("zoomanim zoomend", ({ type }) => (this.#zooming = type === "zoomanim"));
  }

  attend(surface: Surface, signal: AbortSignal): void {
    const anchor = anchorOfSurface(surface.planet, surface.width);
    const stand = (): Stand => {
      const { x, y, yaw } = this.#last;
      const position = moved(ORIGIN, [wrapped(x, surface.width), clamp(y, 0, surface.height), 0]);
      return { anchor, position, facing: [yaw, 0, 0] };
    };
    const rangeTiles = (): number => this.#rangeTiles;
    this.#step(surface);
    this.company.attend({ screen: "surface", of: surface.planet, stand, rangeTiles }, signal);
    let [lastMs, request] = [performance.now(), 0];
    const frame = (nowMs: number): void => {
      request = requestAnimationFrame(frame);
      this.#frame(surface, (nowMs - lastMs) / 1000);
      lastMs = nowMs;
    };
    request = requestAnimationFrame(frame);
    until(signal, () => {
      cancelAnimationFrame(request);
      this.#markers.draw([]);
    });
  }

  get #rangeTiles(): number {
    const { x, y } = this.flat.map.getSize();
    const corner = (Math.hypot(x, y) / 2) * this.flat.unitsPerPixel;
    return Math.max(2 ** Math.ceil(Math.log2(corner)), MIN_RANGE_TILES);
  }

  #frame(surface: Surface, seconds: number): void {
    const { company } = this;
    const { timeMs } = company;
    const near = company.near(timeMs);
    const { x, y } = this.#last;
    const from: [number, number] = [x, clamp(y, 0, surface.height)];
    const leader = near.find(({ entity }) => company.following.is(entity));
    if (leader) this.#trail(leader, from, seconds);
    else this.#step(surface);
    const shown = this.#zooming ? [] : near;
    this.#markers.draw(shown.map((other) => this.#markerOf(other, from, timeMs)));
    company.frame();
  }

  #step({ height }: Surface): void {
    const { lng: x, lat } = this.flat.map.getCenter();
    const y = clamp(lat, 0, height - 0.01);
    const [east, south] = [x - this.#last.x, y - this.#last.y];
    this.#last = { x, y, yaw: east || south ? Math.atan2(south, east) : this.#last.yaw };
    this.#lag = undefined;
  }

  #trail({ offset, facing: [yaw] }: Neighbour, from: [number, number], seconds: number): void {
    const { map, moving } = this.flat;
    const [x, y] = [from[0] + offset[0], from[1] + offset[1]];
    const ease = 0.02 ** clamp(seconds, 0, 0.5);
    const [east, south] = this.#lag ?? [-offset[0], -offset[1]];
    this.#lag = [east * ease, south * ease];
    const [middleX, middleY] = [x + this.#lag[0], y + this.#lag[1]];
    const [backX, backY] = [BEHIND_TILES * Math.cos(yaw), BEHIND_TILES * Math.sin(yaw)];
    this.#last = { x: middleX - backX, y: middleY - backY, yaw };
    const pixels = map
      .project([middleY, middleX])
      .subtract(map.getPixelBounds().getCenter())
      .round();
    if (moving || this.#zooming || (pixels.x === 0 && pixels.y === 0)) return;
    this.panning = true;
    map.panBy(pixels, { animate: false });
    this.panning = false;
  }

  #markerOf(other: Neighbour, [x, y]: [number, number], timeMs: number): Marker {
    const { map, unitsPerPixel } = this.flat;
    const { entity, offset, velocity, facing } = other;
    // Leaflet's own way to a point in the picture rounds it, and a slow walk would shake.
    const pixel = map
      .project([y + offset[1], x + offset[0]])
      .subtract(map.getPixelBounds().getTopLeft());
    const size = clamp(FIGURE_TILES / unitsPerPixel, MIN_PIXELS, MAX_PIXELS);
    const stride =
      Math.min(Math.hypot(...velocity), 1) * Math.sin((2 * Math.PI * timeMs) / STRIDE_MS);
    const shapes = (): Shape[] => walker(facing[0], size, stride);
    return { entity, x: pixel.x, y: pixel.y, size: 1.4 * size, shapes };
  }
}
