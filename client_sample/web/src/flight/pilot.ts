import { moved, offset, type Place } from "@farfield/client";
import { MathUtils, Vector3 } from "three";

import { until } from "../app.js";
import type { Stage } from "../graphics/stage.js";
import { isTyping } from "../ui/dom.js";
import { clamp } from "../ui/format.js";

// Forward, right and up.
const KEYS: Record<string, [number, number, number]> = {
  KeyW: [1, 0, 0],
  ArrowUp: [1, 0, 0],
  KeyS: [-1, 0, 0],
  ArrowDown: [-1, 0, 0],
  KeyD: [0, 1, 0],
  ArrowRight: [0, 1, 0],
  KeyA: [0, -1, 0],
  ArrowLeft: [0, -1, 0],
  KeyE: [0, 0, 1],
  KeyQ: [0, 0, -1],
};
const MAX_PITCH = 1.55;
const DRAG_PIXELS = 4;
const LEG_SECONDS = 1.8;

/** Where the camera is and which way it looks, steered by the player or along a course. */
export class Pilot {
  place: Place = [0n, 0n, 0n];
  /** From +x towards +y, and from the x-y plane. */
  yaw = 0;
  pitch = 0;
  lyPerSecond = 5;
  onclick: (x: number, y: number) => void = () => undefined;

  readonly #held = new Set<string>();
  readonly #velocity = new Vector3();
  #course: { stop: Place; target: Place }[] = [];
  #leg: { from: Place; seconds: number } | undefined;
  #turned = false;

  constructor(stage: Stage) {
    const { canvas, element } = stage;
    let dragged = 0;
    canvas.onpointerdown = ({ pointerId }) => {
      canvas.setPointerCapture(pointerId);
      dragged = 0;
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      dragged += Math.abs(movementX) + Math.abs(movementY);
      this.yaw += movementX / stage.focalPixels;
      this.pitch = clamp(this.pitch + movementY / stage.focalPixels, -MAX_PITCH, MAX_PITCH);
      this.#turned = true;
    };
    canvas.onclick = ({ offsetX, offsetY }) => {
      if (dragged < DRAG_PIXELS) this.onclick(offsetX, offsetY);
    };
    element.onwheel = (event) => {
      event.preventDefault();
      this.stop();
      this.#velocity.addScaledVector(this.forward, -Math.sign(event.deltaY) * this.lyPerSecond);
    };
  }

  get forward(): Vector3 {
    const level = Math.cos(this.pitch);
    return new Vector3(
      level * Math.cos(this.yaw),
      level * Math.sin(this.yaw),
      Math.sin(this.pitch),
    );
  }

  /** Takes keys until `signal` is aborted. */
  listen(signal: AbortSignal): void {
    const press = (event: KeyboardEvent): void => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#held.add(event.code);
      if (event.code in KEYS) this.stop();
    };
    addEventListener("keydown", press, { signal });
    addEventListener("keyup", ({ code }) => this.#held.delete(code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    until(signal, () => {
      this.#held.clear();
      this.#velocity.set(0, 0, 0);
      this.stop();
    });
  }

  /** Turns `share` of the way towards a place. */
  face(target: Place, share = 1): void {
    const [x, y, z] = offset(this.place, target);
    if (x === 0 && y === 0 && z === 0) return;
    const turn = MathUtils.euclideanModulo(Math.atan2(y, x) - this.yaw + Math.PI, 2 * Math.PI);
    this.yaw += (turn - Math.PI) * share;
    const pitch = clamp(Math.atan2(z, Math.hypot(x, y)), -MAX_PITCH, MAX_PITCH);
    this.pitch += (pitch - this.pitch) * share;
  }

  /** Flies by each place in turn, and stops `shortLy` from the last. */
  follow(places: Place[], shortLy: number): void {
    let from = this.place;
    this.#course = places.map((place) => {
      const back = new Vector3(...offset(place, from)).setLength(shortLy);
      from = place;
      return { stop: moved(place, back.toArray()), target: place };
    });
    this.#leg = undefined;
  }

  stop(): void {
    this.#course = [];
  }

  /** Returns whether the camera has moved or turned. */
  advance(seconds: number): boolean {
    const turned = this.#turned;
    this.#turned = false;
    return (this.#course.length > 0 ? this.#cruise(seconds) : this.#steer(seconds)) || turned;
  }

  #cruise(seconds: number): boolean {
    if (!this.#course[0]) return false;
    const { stop: to, target } = this.#course[0];
    const leg = (this.#leg ??= { from: this.place, seconds: 0 });
    leg.seconds += seconds;
    const done = MathUtils.smootherstep(leg.seconds, 0, LEG_SECONDS);
    const left = new Vector3(...offset(to, leg.from)).multiplyScalar(1 - done);
    this.place = moved(to, left.toArray());
    this.face(target, done < 1 ? 1 - 0.02 ** seconds : 1);
    if (done >= 1) {
      this.#course.shift();
      this.#leg = undefined;
    }
    return true;
  }

  #steer(seconds: number): boolean {
    const { forward } = this;
    const right = new Vector3(Math.sin(this.yaw), -Math.cos(this.yaw), 0);
    const up = right.clone().cross(forward);
    const wanted = new Vector3();
    for (const code of this.#held) {
      const [f, r, u] = KEYS[code] ?? [0, 0, 0];
      wanted.addScaledVector(forward, f).addScaledVector(right, r).addScaledVector(up, u);
    }
    const boost = this.#held.has("ShiftLeft") || this.#held.has("ShiftRight") ? 10 : 1;
    const step = Math.min(seconds, 0.25);
    this.#velocity.lerp(wanted.setLength(this.lyPerSecond * boost), 1 - Math.exp(-5 * step));
    if (this.#velocity.length() < this.lyPerSecond / 200) return false;
    this.place = moved(this.place, this.#velocity.clone().multiplyScalar(step).toArray());
    return true;
  }
}
