// The mouse, fingers and keys, as moves of a glider.

import { MathUtils } from "three";

import { clamp } from "../ui/format.js";
import { ARROWS, ZOOM_KEYS } from "../ui/map.js";
import type { Glider, Pixel } from "./glider.js";
import { shortTurn } from "./viewpoint.js";

export const ZOOM_STEP = 0.5;
const DEGREES_PER_PIXEL = 0.25;
const WHEEL_PIXELS_PER_E_FOLD = 450;
const WHEEL_LINE_PIXELS = 33;
const KEY_PIXELS = 40;

/** What two fingers make together. */
function gripOf(a: Pixel, b: Pixel): Pixel & { span: number; angle: number } {
  return {
    x: (a.x + b.x) / 2,
    y: (a.y + b.y) / 2,
    span: Math.max(Math.hypot(b.x - a.x, b.y - a.y), 1),
    angle: MathUtils.radToDeg(Math.atan2(b.y - a.y, b.x - a.x)),
  };
}

function steerByPointers(canvas: HTMLElement, glider: Glider): void {
  const down = new Map<number, Pixel>();
  canvas.onpointerdown = ({ pointerId, offsetX, offsetY }) => {
    canvas.setPointerCapture(pointerId);
    down.set(pointerId, { x: offsetX, y: offsetY });
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => void down.delete(pointerId);
  canvas.onpointermove = ({ pointerId, offsetX, offsetY, buttons, shiftKey }) => {
    const [from, to] = [down.get(pointerId), { x: offsetX, y: offsetY }];
    if (!from || (from.x === to.x && from.y === to.y)) return;
    down.set(pointerId, to);
    const other = [...down.values()].find((pixel) => pixel !== to);
    if (other) {
      const [before, after] = [gripOf(from, other), gripOf(to, other)];
      glider.zoom(before.span / after.span, after);
      glider.turn(shortTurn(before.angle - after.angle), (before.y - after.y) * DEGREES_PER_PIXEL);
    } else if (shiftKey || buttons > 1) {
      glider.turn((to.x - from.x) * DEGREES_PER_PIXEL, (from.y - to.y) * DEGREES_PER_PIXEL);
    } else glider.drag(to.x - from.x, to.y - from.y);
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.ondblclick = ({ offsetX, offsetY }) =>
    glider.step(ZOOM_STEP ** 2, { x: offsetX, y: offsetY });
}

function takeWheel(event: WheelEvent, canvas: HTMLElement, glider: Glider): void {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE_PIXELS);
  const { x, y } = canvas.getBoundingClientRect();
  const factor = Math.exp(clamp(pixels / WHEEL_PIXELS_PER_E_FOLD, -1, 1));
  glider.zoom(factor, { x: event.clientX - x, y: event.clientY - y });
}

function takeKey(event: KeyboardEvent, glider: Glider): void {
  const [[right, down] = [0, 0], zoom = 0] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
  if (event.ctrlKey || event.metaKey || event.altKey || !(right || down || zoom)) return;
  event.preventDefault();
  const degrees = KEY_PIXELS * DEGREES_PER_PIXEL;
  if (zoom) glider.step(ZOOM_STEP ** zoom);
  else if (event.shiftKey) glider.turn(right * degrees, (-down * degrees) / 2);
  else glider.drag(-right * KEY_PIXELS, -down * KEY_PIXELS);
}

/** The wheel is heard on all of `scene`, so that a name under the pointer does not stop it. */
export function steer(scene: HTMLElement, canvas: HTMLElement, glider: Glider): void {
  steerByPointers(canvas, glider);
  scene.addEventListener("wheel", (event) => takeWheel(event, canvas, glider), { passive: false });
  canvas.onkeydown = (event) => takeKey(event, glider);
}
