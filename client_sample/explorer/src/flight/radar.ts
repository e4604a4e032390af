import type { Sighting, WorldObject } from "@farfield/client";
import { Vector3 } from "three";

import { starCss } from "../graphics/starlight.js";
import { h } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { diamond, type SiteMark } from "./site_marks.js";

export const RADAR_LY = 20;
const SIZE = 208;
const SCALE = (SIZE / 2 - 6) / RADAR_LY;

/** A small map of the nearby stars and sites, from above, with straight ahead at the top. */
export class Radar {
  readonly #canvas = h("canvas", {
    width: 2 * SIZE,
    height: 2 * SIZE,
    role: "img",
    ariaLabel: "Nearby stars",
  });
  readonly element = h(
    "div",
    { className: "radar" },
    this.#canvas,
    h("span", {}, `Within ${RADAR_LY} ly`),
  );
  #dots: { describe(): WorldObject; x: number; y: number }[] = [];

  constructor(onpick: (object: WorldObject) => void) {
    this.#canvas.onclick = ({ offsetX, offsetY }) => {
      const scale = SIZE / this.#canvas.clientWidth;
      const miss = ({ x, y }: { x: number; y: number }): number =>
        Math.hypot(x + SIZE / 2 - offsetX * scale, y + SIZE / 2 - offsetY * scale);
      const [nearest] = [...this.#dots].sort((a, b) => miss(a) - miss(b));
      if (nearest && miss(nearest) < 12) onpick(nearest.describe());
    };
  }

  draw(
    stars: Sighting[],
    sites: SiteMark[],
    eye: Vector3,
    yaw: number,
    route: Vector3[],
    selected?: Vector3,
  ): void {
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    const spot = (point: Vector3): { x: number; y: number } => {
      const [x, y] = [(point.x - eye.x) * SCALE, (point.y - eye.y) * SCALE];
      return {
        x: x * Math.sin(yaw) - y * Math.cos(yaw),
        y: -x * Math.cos(yaw) - y * Math.sin(yaw),
      };
    };
    const circle = ({ x, y }: { x: number; y: number }, radius: number): Path2D => {
      const path = new Path2D();
      path.arc(x, y, radius, 0, 2 * Math.PI);
      return path;
    };
    const middle = { x: 0, y: 0 };
    pen.reset();
    pen.setTransform(2, 0, 0, 2, SIZE, SIZE);
    pen.strokeStyle = "#ffffff18";
    for (const share of [0.5, 1]) pen.stroke(circle(middle, share * RADAR_LY * SCALE));
    pen.fillStyle = "#7cb8ff18";
    pen.moveTo(0, 0);
    pen.arc(0, 0, RADAR_LY * SCALE, -Math.PI / 2 - 0.75, -Math.PI / 2 + 0.75);
    pen.fill();

    pen.beginPath();
    for (const { x, y } of route.map(spot)) pen.lineTo(x, y);
    pen.strokeStyle = "#6fe3c1";
    pen.stroke();
    this.#dots = [];
    for (const star of stars) {
      const dot = spot(new Vector3(...star.offsetLy));
      this.#dots.push({ ...dot, describe: () => star.describe() });
      pen.fillStyle = star.temperatureK > 0 ? starCss(star.temperatureK) : "#f0e4c8";
      // Those far above or below are fainter.
      pen.globalAlpha = clamp(1.1 - Math.abs(star.offsetLy[2] - eye.z) / RADAR_LY, 0.2, 1);
      pen.fill(circle(dot, clamp(2.1 + 0.5 * Math.log10(star.luminositySolar), 0.9, 4)));
    }
    pen.globalAlpha = 1;
    for (const { object, point, colour, rank } of sites) {
      const inRange = point.distanceTo(eye) < RADAR_LY;
      if (!inRange && rank > 0) continue;
      // The nearest of a kind that is out of range is hollow, on the rim, and gives its bearing.
      const { x, y } = spot(point);
      const stretch = inRange ? 1 : (RADAR_LY * SCALE) / (Math.hypot(x, y) || 1);
      const dot = { x: x * stretch, y: y * stretch };
      this.#dots.push({ ...dot, describe: () => object });
      pen.strokeStyle = pen.fillStyle = colour;
      pen.stroke(diamond(dot, 4.5));
      if (inRange) pen.fill(diamond(dot, 4.5));
    }
    pen.strokeStyle = pen.fillStyle = "#7cb8ff";
    if (selected) pen.stroke(circle(spot(selected), 6));
    pen.fill(new Path2D("M0 -5L4 5L0 3L-4 5z"));
  }
}
