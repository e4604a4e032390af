import type { Stage } from "../graphics/stage.js";
import { h, icon, isTyping } from "../ui/dom.js";
import { Topic, until } from "../ui/lifetime.js";
import { ARROWS, isPress } from "../ui/map.js";

type Triple = [forward: number, right: number, up: number];
type Pixel = { x: number; y: number };

const THRUSTS: Record<string, { way: Triple; icon: string; label: string }> = {
  KeyQ: { way: [0, 0, -1], icon: "down", label: "Fly down" },
  KeyW: { way: [1, 0, 0], icon: "ahead", label: "Fly ahead" },
  KeyE: { way: [0, 0, 1], icon: "up", label: "Fly up" },
  KeyA: { way: [0, -1, 0], icon: "left", label: "Fly left" },
  KeyS: { way: [-1, 0, 0], icon: "back", label: "Fly back" },
  KeyD: { way: [0, 1, 0], icon: "right", label: "Fly right" },
};
const DRAG_PIXELS = 4;
const RADIANS_PER_SECOND = 0.8;
// A key that was down and up between two frames counts for this long.
const TAP_SECONDS = 0.03;
const PUSHES_PER_PINCH = 6;

/** What the player has asked of the ship since the last frame. */
export interface Orders {
  thrust: Triple;
  boost: boolean;
  /** In radians. */
  yaw: number;
  pitch: number;
  /** Notches of the wheel, forward. */
  push: number;
}

/** Turns keys, the mouse and fingers into orders for the ship. */
export class Helm {
  /** The keys' stand-ins, for a touch screen. */
  readonly pad = h(
    "div",
    { className: "pad", role: "group", ariaLabel: "Thrusters" },
    ...Object.entries(THRUSTS).map(([code, look]) => this.#padButton(code, look)),
  );
  /** A click, a tap, or Enter at the crosshair. */
  readonly picked = new Topic<Pixel>();
  readonly #held = new Set<string>();
  readonly #tapped = new Set<string>();
  readonly #pointers = new Map<number, Pixel & { movedPixels: number }>();
  #dragged = { yaw: 0, pitch: 0, push: 0 };

  constructor(private readonly stage: Stage) {
    const { canvas, element } = stage;
    element.onpointerdown = ({ target, pointerId, clientX: x, clientY: y }) => {
      if (target !== canvas && !(target as Element).closest(".label")) return;
      this.#pointers.set(pointerId, { x, y, movedPixels: 0 });
    };
    element.onpointermove = (event) => this.#drag(event);
    element.onpointerup = element.onpointercancel = ({ pointerId }) =>
      this.#pointers.delete(pointerId);
    element.onwheel = (event) => {
      event.preventDefault();
      this.#dragged.push -= Math.sign(event.deltaY);
    };
    canvas.onclick = ({ offsetX: x, offsetY: y }) => this.picked.tell({ x, y });
    canvas.onkeydown = (event) => {
      if (isPress(event)) this.picked.tell({ x: stage.width / 2, y: stage.height / 2 });
    };
  }

  /** Takes keys until `signal` is aborted. */
  listen(signal: AbortSignal): void {
    const press = (event: KeyboardEvent): void => {
      // A slider has a use for the arrows, but none for letters.
      const onSlider = (event.target as Element).matches("[type=range]") && event.code in THRUSTS;
      if ((isTyping(event) && !onSlider) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code in ARROWS && (event.target as Element).closest(".panel")) return;
      this.#press(event.code);
    };
    addEventListener("keydown", press, { signal });
    addEventListener("keyup", ({ code }) => this.#held.delete(code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    until(signal, () => {
      this.#held.clear();
      this.take(0);
    });
  }

  take(seconds: number): Orders {
    const orders: Orders = {
      ...this.#dragged,
      thrust: [0, 0, 0],
      boost: this.#held.has("ShiftLeft") || this.#held.has("ShiftRight"),
    };
    for (const code of new Set([...this.#held, ...this.#tapped])) {
      const [right = 0, down = 0] = ARROWS[code] ?? [];
      const turn = RADIANS_PER_SECOND * (this.#held.has(code) ? seconds : TAP_SECONDS);
      orders.yaw -= right * turn;
      orders.pitch -= down * turn;
      orders.thrust = orders.thrust.map((sum, i) => sum + (THRUSTS[code]?.way[i] ?? 0)) as Triple;
    }
    this.#tapped.clear();
    this.#dragged = { yaw: 0, pitch: 0, push: 0 };
    return orders;
  }

  #press(code: string): void {
    this.#held.add(code);
    this.#tapped.add(code);
  }

  #padButton(code: string, look: { icon: string; label: string }): HTMLElement {
    const named = { ariaLabel: look.label, title: look.label };
    const element = h("button", { type: "button", ...named }, icon(look.icon));
    element.onpointerdown = ({ pointerId }) => {
      element.setPointerCapture(pointerId);
      this.#press(code);
    };
    element.onlostpointercapture = () => this.#held.delete(code);
    element.onclick = ({ detail }) => {
      if (detail === 0) this.#tapped.add(code);
    };
    element.oncontextmenu = (event) => event.preventDefault();
    return element;
  }

  #drag({ pointerId, buttons, clientX: x, clientY: y }: PointerEvent): void {
    if (buttons === 0) this.#pointers.delete(pointerId);
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    const movedPixels = last.movedPixels + Math.hypot(x - last.x, y - last.y);
    this.#pointers.set(pointerId, { x, y, movedPixels });
    // Capturing takes the click away from the picture or the label, as a drag should.
    if (movedPixels > DRAG_PIXELS) this.stage.element.setPointerCapture(pointerId);
    const [, other] = [...this.#pointers].find(([id]) => id !== pointerId) ?? [];
    if (other) {
      const apart = (from: Pixel): number => Math.hypot(from.x - other.x, from.y - other.y) + 1;
      this.#dragged.push += PUSHES_PER_PINCH * Math.log2(apart({ x, y }) / apart(last));
    } else if (movedPixels > DRAG_PIXELS) {
      this.#dragged.yaw += (x - last.x) / this.stage.focalPixels;
      this.#dragged.pitch += (y - last.y) / this.stage.focalPixels;
    }
  }
}
