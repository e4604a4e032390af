import { latLonOf } from "@farfield/client";
import { MathUtils, Ray, Sphere, Vector3 } from "three";

import type { Stage } from "../graphics/stage.js";
import { Journey } from "./journey.js";
import { bearingsOf, bounded, shifted, tiltOf, upAt, type Viewpoint } from "./viewpoint.js";

const SETTLE_SECONDS = 0.25;
// Of the range: how far the camera stays above the ground under it.
const CLEARANCE = 0.1;
const STEP_HASTE = 3;

export interface Pixel {
  x: number;
  y: number;
}

/** Carries a stage's camera over a globe, by hand or on a journey. */
export class Glider {
  #view: Viewpoint = { latitude: 0, longitude: 0, range: 1, heading: 0, lean: 0 };
  #leastRange = 0;
  #journey: Journey | undefined;
  // Of what is looked at. It follows the ground softly, as finer patches change that.
  #height = 0;

  constructor(private readonly stage: Stage) {}

  get view(): Viewpoint {
    return this.#view;
  }

  /** Where it is, or will be when its journey ends. */
  get goal(): Viewpoint {
    return this.#journey?.to ?? this.#view;
  }

  get flying(): boolean {
    return this.#journey !== undefined;
  }

  start(view: Viewpoint, leastRange: number): void {
    this.#leastRange = leastRange;
    this.#height = 0;
    this.#jump(view);
  }

  flyTo(goal: Partial<Viewpoint>, haste?: number): void {
    const to = bounded({ ...this.goal, ...goal }, this.#leastRange);
    this.#journey = new Journey(this.#view, to, haste);
  }

  /** Comes `factor` times as far away, smoothly, and over a pixel if one is given. */
  step(factor: number, pixel?: Pixel): void {
    const there = pixel && this.#groundAt(pixel);
    const range = this.goal.range * factor;
    this.flyTo({ ...(there && latLonOf(there.toArray())), range }, STEP_HASTE);
  }

  /** Drags the ground by so many pixels. */
  drag(right: number, down: number): void {
    const view = this.#view;
    const radians = view.range / this.stage.focalPixels;
    const slant = Math.max(Math.cos(MathUtils.degToRad(tiltOf(view))), 0.35);
    this.#jump(shifted(view, -right * radians, (down * radians) / slant));
  }

  turn(heading: number, lean: number): void {
    const view = this.#view;
    this.#jump({ ...view, heading: view.heading + heading, lean: view.lean + lean });
  }

  /** Comes `factor` times as far away at once, towards what is at a pixel. */
  zoom(factor: number, pixel: Pixel): void {
    const view = this.#view;
    const { range } = bounded({ ...view, range: view.range * factor }, this.#leastRange);
    const there = factor < 1 ? this.#groundAt(pixel) : undefined;
    const place =
      there &&
      latLonOf(
        upAt(view)
          .lerp(there, 1 - range / view.range)
          .toArray(),
      );
    this.#jump({ ...view, ...place, range });
  }

  /** Call it for each frame. `heightAt` gives the ground's, over a unit vector. */
  advance(seconds: number, heightAt: (up: Vector3) => number): void {
    if (this.#journey) {
      const view = this.#journey.now();
      if (view === this.#journey.to) this.#journey = undefined;
      this.#view = bounded(view, this.#leastRange);
      this.stage.stale = true;
    }
    const gap = heightAt(upAt(this.#view)) - this.#height;
    if (Math.abs(gap) > 1e-3 * this.#view.range) {
      this.#height += gap * (1 - Math.exp(-seconds / SETTLE_SECONDS));
      this.stage.stale = true;
    }
    if (this.stage.stale) this.#placeCamera(heightAt);
  }

  #jump(view: Viewpoint): void {
    this.#journey = undefined;
    this.#view = bounded(view, this.#leastRange);
    this.stage.stale = true;
  }

  #placeCamera(heightAt: (up: Vector3) => number): void {
    const { camera } = this.stage;
    const { range } = this.#view;
    const { up, ahead } = bearingsOf(this.#view);
    const tilt = MathUtils.degToRad(tiltOf(this.#view));
    const target = up.clone().multiplyScalar(1 + this.#height);
    const eye = camera.position.copy(target);
    eye.addScaledVector(up, range * Math.cos(tilt)).addScaledVector(ahead, -range * Math.sin(tilt));
    eye.setLength(
      Math.max(eye.length(), 1 + heightAt(eye.clone().normalize()) + CLEARANCE * range),
    );
    camera.up.copy(ahead).multiplyScalar(Math.cos(tilt)).addScaledVector(up, Math.sin(tilt));
    camera.lookAt(target);
    camera.near = (CLEARANCE / 2) * range;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** As a unit vector. Nothing for the sky, or for ground so far off that it would be a leap. */
  #groundAt({ x, y }: Pixel): Vector3 | undefined {
    const { camera, width, height, focalPixels } = this.stage;
    const along = new Vector3(x - width / 2, height / 2 - y, -focalPixels);
    const ray = new Ray(camera.position, along.transformDirection(camera.matrixWorld));
    const hit = ray.intersectSphere(new Sphere(new Vector3(), 1 + this.#height), new Vector3());
    if (!hit || hit.distanceTo(camera.position) > 4 * this.#view.range) return undefined;
    return hit.normalize();
  }
}
