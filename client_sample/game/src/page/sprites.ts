// Ships, deposits and bases, each drawn round the origin, in pixels.

import { colourOf, dice, finish, glow, INK, oval, type Pen, polygon, ring, TURN } from "./paint.js";

const HULL = [21, 0, 8, -6, -10, -7, -14, -4, -14, 4, -10, 7, 8, 6];
const WINGS = [7, 0, -7, -17, -15, -18, -10, 0, -15, 18, -7, 17];
const ORE_IN_A_SILO = 80;

/** `throttle` runs from 0 to 1. */
export function drawShip(pen: Pen, player: string, heading: number, throttle: number): void {
  pen.rotate(heading);
  const flame = 17 + throttle * (17 + 4 * Math.sin(performance.now() / 30));
  polygon(pen, "#59c8ffb0", [-13, -5, -flame - 3, 0, -13, 5]);
  polygon(pen, "#fff", [-13, -2.5, -flame * 0.8, 0, -13, 2.5]);
  polygon(pen, colourOf(player), WINGS, true);
  polygon(pen, "#eef2fa", HULL, true);
  polygon(pen, "#00002022", [21, 0, -14, 0, -14, 4, -10, 7, 8, 6]);
  oval(pen, "#24507c", 6, 0, 6, 3);
  oval(pen, "#bfe8ff", 7.5, -1, 2.5, 1);
}

export function drawShipShadow(pen: Pen, heading: number): void {
  pen.translate(9, 17);
  pen.rotate(heading);
  polygon(pen, "#0a142848", [20, 0, 3, -7, -7, -16, -15, -17, -12, 0, -15, 17, -7, 16, 3, 7]);
}

function drawCrystal(pen: Pen, x: number, y: number, height: number): void {
  const half = 3 + height / 8;
  const shoulder = -height + half * 1.3;
  pen.save();
  pen.translate(x, y);
  pen.rotate(x / 42);
  polygon(
    pen,
    "#ffc247",
    [0, 3, -half * 0.7, 0, -half, shoulder, 0, -height, half, shoulder, half * 0.7, 0],
    true,
  );
  polygon(pen, "#e8821c", [0, 2, 0, 1 - height, half - 0.7, shoulder, half * 0.7 - 0.7, 0]);
  polygon(pen, "#fff3c4", [0, 1 - height, 1 - half, shoulder, 0, shoulder + 2]);
  pen.restore();
}

/** It has fewer crystals as it is mined, and at last is a pit. */
export function drawDeposit(pen: Pen, id: string, ore: number): void {
  const roll = dice(id);
  const rim = Array.from({ length: 11 }, (_, i) => {
    const [angle, radius] = [(i * TURN) / 11, 31 + 6 * roll()];
    return [radius * Math.cos(angle), 4 + 0.74 * radius * Math.sin(angle)];
  }).flat();
  polygon(
    pen,
    "#0a142840",
    rim.map((along) => along + 3),
  );
  polygon(pen, "#8a7c74", rim, true);
  polygon(
    pen,
    "#5c514f",
    rim.map((along) => along * 0.72 + 1),
  );
  if (ore === 0) return;
  glow(pen, "255 176 48", 62, 0.7);
  const crystals = [
    [0, 6, 38],
    [-12, 9, 27],
    [12, 10, 29],
    [-19, 14, 17],
    [20, 14, 18],
    [-4, 16, 17],
    [7, 18, 13],
  ] as const;
  for (const [x, y, height] of crystals.slice(0, 1 + Math.ceil(ore / 22)))
    drawCrystal(pen, x, y, height * (0.85 + 0.3 * roll()));
}

function drawSilo(pen: Pen, x: number, y: number, share: number): void {
  oval(pen, "#0a142840", x + 4, y, 11, 5);
  pen.beginPath();
  pen.roundRect(x - 9, y - 34, 18, 35, [9, 9, 4, 4]);
  finish(pen, "#dde4f0");
  pen.fillStyle = INK;
  pen.fillRect(x - 4, y - 26, 8, 22);
  pen.fillStyle = "#ffb030";
  pen.fillRect(x - 3, y - 5 - 20 * share, 6, 20 * share);
}

/** Its silos show its stock. */
export function drawBase(pen: Pen, owner: string, ore: number): void {
  const colour = colourOf(owner);
  for (const [fill, drop] of [
    ["#454e63", 5],
    ["#98a2b6", 0],
  ] as const) {
    pen.beginPath();
    pen.roundRect(-50, -50 + drop, 100, 98, 9);
    finish(pen, fill);
  }
  pen.save();
  pen.translate(24, 24);
  oval(pen, "#454e63", 0, 0, 19);
  ring(pen, colour, 14, 2.5);
  polygon(pen, "#dde4f0", [0, -7, 6, 5, 0, 2, -6, 5]);
  pen.restore();
  for (const [i, x] of [-32, -11, 10, 31].entries())
    drawSilo(pen, x, -24, Math.min(Math.max(ore / ORE_IN_A_SILO - i, 0), 1));

  oval(pen, "#0a142840", -16, 26, 28, 12);
  pen.beginPath();
  pen.roundRect(-45, 12, 50, 20, [2, 2, 10, 10]);
  finish(pen, colour);
  const glass = pen.createRadialGradient(-29, -3, 2, -20, 10, 30);
  glass.addColorStop(0, "#fff");
  glass.addColorStop(0.4, "#b5e6fa");
  glass.addColorStop(1, "#4a8cc4");
  pen.beginPath();
  pen.ellipse(-20, 14, 25, 26, 0, TURN / 2, 0);
  pen.ellipse(-20, 14, 25, 6, 0, 0, TURN / 2);
  finish(pen, glass);
  pen.beginPath();
  pen.ellipse(-20, 19, 11, 31, 0, TURN / 2, 0);
  [pen.strokeStyle, pen.lineWidth] = ["#ffffff90", 1];
  pen.stroke();
  pen.fillStyle = INK;
  pen.fillRect(-24, 23, 8, 9);
}

/** With a dark edge, so that it shows on any ground. */
function stroke(pen: Pen, colour: string): void {
  pen.lineCap = "round";
  [pen.strokeStyle, pen.lineWidth] = ["#0d142470", 5];
  pen.stroke();
  [pen.strokeStyle, pen.lineWidth] = [colour, 3];
  pen.stroke();
}

export function drawLand(pen: Pen, owner: string, side: number): void {
  pen.beginPath();
  pen.roundRect(2 - side / 2, 2 - side / 2, side - 4, side - 4, 14);
  finish(pen, colourOf(owner, 0.13), false);
  pen.setLineDash([12, 9]);
  stroke(pen, colourOf(owner));
}

/** The corners of a square. */
export function drawPlot(pen: Pen, colour: string, side: number): void {
  const half = side / 2;
  pen.beginPath();
  for (let corner = 0; corner < 4; ++corner) {
    pen.rotate(TURN / 4);
    pen.moveTo(half - 40, half);
    pen.arcTo(half, half, half, half - 40, 12);
    pen.lineTo(half, half - 40);
  }
  stroke(pen, colour);
}
