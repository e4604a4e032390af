// What both scenes show over their scenery: ships, pointers and passing effects.

import { anchorOfSurface, at, SPACE } from "@farfield/client";

import { TOP_SPEED } from "../rules.js";
import { type Point, positionOf } from "../ship.js";
import type { Camera } from "./camera.js";
import { AMBER, colourOf, label, polygon, ring } from "./paint.js";
import type { Pilot } from "./pilot.js";
import { drawShip, drawShipShadow } from "./sprites.js";

// Others are drawn two ticks in the past, so that they move smoothly.
const DELAY_MS = 200;
const EFFECT_MS = { scan: 1100, gain: 900, arrival: 700 };
// Pointers keep clear of the panels.
const MARGIN = { x: 70, y: 150 };

function drawPilot(
  camera: Camera,
  pixel: Point,
  player: string,
  heading: number,
  throttle: number,
  landed: boolean,
): void {
  if (landed) camera.at(pixel, (pen) => drawShipShadow(pen, heading));
  camera.at(pixel, (pen) => drawShip(pen, player, heading, throttle));
}

export function drawShips(camera: Camera, { ship }: Pilot): void {
  const { client, surface } = ship;
  const anchor = surface ? anchorOfSurface(surface.planet, surface.width) : SPACE;
  const top = surface ? TOP_SPEED.tiles : TOP_SPEED.ly;
  const landed = surface !== undefined;
  for (const other of client.entities()) {
    const seen = other.from(anchor, at(positionOf(ship.at)), client.nowMs - DELAY_MS);
    if (!seen) continue;
    const pixel = camera.toScreen({ x: ship.at.x + seen.offset[0], y: ship.at.y + seen.offset[1] });
    drawPilot(
      camera,
      pixel,
      other.player,
      seen.facing[0],
      Math.hypot(...seen.velocity) / top,
      landed,
    );
    camera.at(pixel, (pen) => label(pen, other.player, -34, colourOf(other.player)));
  }
  if (ship.goal && ship.distanceTo(ship.goal) * camera.scale > 30)
    camera.at(camera.toScreen(ship.goal), (pen) => ring(pen, "#ffffffb0", 7, 2));
  const throttle = Math.hypot(ship.velocity.x, ship.velocity.y) / top;
  drawPilot(camera, camera.middle, ship.player, ship.heading, throttle, landed);
}

/** An arrow towards something that is off the screen, or at its edge. */
export function drawPointer(camera: Camera, to: Point, text: string, colour: string): void {
  const { middle } = camera;
  const pixel = camera.toScreen(to);
  if (camera.shows(pixel, -MARGIN.x)) return;
  const angle = Math.atan2(pixel.y - middle.y, pixel.x - middle.x);
  const x = middle.x + (middle.x - MARGIN.x) * Math.cos(angle);
  const y = middle.y + Math.max(middle.y - MARGIN.y, 60) * Math.sin(angle);
  camera.at({ x, y }, (pen) => {
    label(pen, text, Math.sin(angle) > 0 ? -24 : 24, colour);
    pen.rotate(angle);
    polygon(pen, colour, [12, 0, -8, -10, -3, 0, -8, 10], true);
  });
}

export function drawEffects(camera: Camera, { lastMs, gain }: Pilot): void {
  const during = (effect: keyof typeof EFFECT_MS, draw: (share: number) => void): void => {
    const share = (performance.now() - lastMs[effect]) / EFFECT_MS[effect];
    if (share < 1) camera.at(camera.middle, () => draw(share));
  };
  const { pen, width, height } = camera;
  during("scan", (share) => {
    pen.globalAlpha = 1 - share;
    ring(pen, "#ffb03060", 20 + share * 680, 36);
    ring(pen, "#fff3c4", 38 + share * 680, 3);
  });
  during("gain", (share) => {
    pen.globalAlpha = 1 - share ** 3;
    label(pen, gain, -34 - 26 * share, AMBER);
  });
  during("arrival", (share) => {
    pen.fillStyle = `rgb(7 11 24 / ${1 - share ** 2})`;
    pen.fillRect(-width / 2, -height / 2, width, height);
  });
}
