// The backdrop of space, which slides by more slowly than the stars that can be flown to.

import type { Point } from "../ship.js";
import type { Camera } from "./camera.js";
import { dice, glow, oval } from "./paint.js";

const SIDE = 1536;
const PIXELS_PER_LY = 7;
const CLOUDS = ["52 84 210", "132 64 196", "24 140 176", "190 66 140"];

/** It repeats with no seam. */
function paintSky(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const roll = dice("sky");
  pen.fillStyle = "#070b18";
  pen.fillRect(0, 0, SIDE, SIDE);
  for (let i = 0; i < 90; ++i) {
    const x = SIDE * roll();
    const y = (x + 330 + 520 * (roll() - roll())) % SIDE;
    const radius = 90 + 330 * roll();
    for (const east of [-SIDE, 0, SIDE]) {
      for (const south of [-SIDE, 0, SIDE]) {
        pen.setTransform(1, 0, 0, 1, x + east, y + south);
        glow(pen, CLOUDS[i % CLOUDS.length] ?? "", radius, 0.24);
      }
    }
  }
  pen.resetTransform();
  for (let i = 0; i < 1500; ++i)
    oval(
      pen,
      `rgb(205 220 255 / ${0.12 + 0.55 * roll() ** 3})`,
      SIDE * roll(),
      SIDE * roll(),
      0.5 + 0.6 * roll(),
    );
  return canvas;
}

const sky = paintSky();

export function drawSky({ pen, width, height }: Camera, from: Point): void {
  const first = (ly: number): number => -Math.round((((ly * PIXELS_PER_LY) % SIDE) + SIDE) % SIDE);
  for (let y = first(from.y); y < height; y += SIDE)
    for (let x = first(from.x); x < width; x += SIDE) pen.drawImage(sky, x, y);
}
