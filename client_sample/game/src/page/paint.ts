// Small strokes that every picture is made of.

export type Pen = CanvasRenderingContext2D;

export const TURN = 2 * Math.PI;
export const AMBER = "#ffb030";
export const INK = "#131a2b";

function hashOf(text: string): number {
  let hash = 0;
  for (const byte of new TextEncoder().encode(text))
    hash = Math.imul(hash ^ byte, 0x9e3779b1) >>> 3;
  return hash;
}

/** A player's own. It is never the green of grass, or the amber of ore. */
export function colourOf(player: string, opacity = 1): string {
  return `hsl(${170 + (hashOf(player) % 200)} 90% 73% / ${opacity})`;
}

/** Numbers from 0 to 1, which are the same each time for one seed. */
export function dice(seed: string): () => number {
  let state = hashOf(seed);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function polygon(pen: Pen, fill: string, points: number[], outlined = false): void {
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
  pen.closePath();
  finish(pen, fill, outlined);
}

export function oval(pen: Pen, fill: string, x: number, y: number, rx: number, ry = rx): void {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, TURN);
  finish(pen, fill, false);
}

/** Fills the path that has been laid. */
export function finish(pen: Pen, fill: string | CanvasGradient, outlined = true): void {
  pen.fillStyle = fill;
  pen.fill();
  if (!outlined) return;
  [pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [INK, 1.5, "round"];
  pen.stroke();
}

export function ring(pen: Pen, colour: string, radius: number, width: number): void {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, TURN);
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke();
}

/** `rgb` is such as "255 176 48". */
export function glow(pen: Pen, rgb: string, radius: number, opacity: number): void {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  for (const along of [0, 0.15, 0.3, 0.5, 0.75, 1])
    light.addColorStop(along, `rgb(${rgb} / ${opacity * (1 - along) ** 2.5})`);
  pen.fillStyle = light;
  pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/** Centred, `y` below the origin, and on a dark plate unless it is `faint`. */
export function label(pen: Pen, text: string, y: number, colour = "#fff", faint = false): void {
  pen.font = `${faint ? 400 : 600} 12px Inter, system-ui, sans-serif`;
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  if (!faint) {
    const width = pen.measureText(text).width + 14;
    pen.beginPath();
    pen.roundRect(-width / 2, y - 10, width, 20, 10);
    finish(pen, "#0d1424d8", false);
  }
  pen.fillStyle = colour;
  pen.fillText(text, 0, y + 0.5);
}
