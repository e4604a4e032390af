import { moved, offset, type Place, pointing, type Vec3 } from "@farfield/client";
import { MathUtils, Vector3 } from "three";

import { clamp } from "../ui/format.js";
import type { Orders } from "./helm.js";

const MAX_PITCH = 1.55;
const LEG_SECONDS = 1.8;
// Behind a ship that is chased, and a little above it and to its side.
const CHASE_LY: Vec3 = [-0.6, -0.1, 0.2];
const SETTLED_LY = 1e-4;

/** Where the camera is and which way it looks, steered by the player or along a course. */
export class Pilot {
  place: Place = [0n, 0n, 0n];
  /** From +x towards +y, and from the x-y plane. */
  yaw = 0;
  pitch = 0;
  lyPerSecond = 5;

  readonly #velocity = new Vector3();
  #course: { stop: Place; target: Place }[] = [];
  #leg: { from: Place; seconds: number } | undefined;
  // From the ship that is chased to the camera.
  #astern: Vector3 | undefined;

  get forward(): Vector3 {
    const level = Math.cos(this.pitch);
    return new Vector3(
      level * Math.cos(this.yaw),
      level * Math.sin(this.yaw),
      Math.sin(this.pitch),
    );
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
    this.#velocity.set(0, 0, 0);
    this.#astern = undefined;
  }

  /** In place of `advance`: falls in behind a ship. Returns whether the camera has moved. */
  chase(ship: Place, facing: Vec3, seconds: number): boolean {
    const astern = this.#astern ?? new Vector3(...offset(ship, this.place));
    const [before, share] = [this.place, 1 - 0.1 ** Math.min(seconds, 0.5)];
    const wanted = new Vector3(...pointing(facing, CHASE_LY));
    this.stop();
    if (astern.distanceTo(wanted) > SETTLED_LY) astern.lerp(wanted, share);
    this.#astern = astern;
    this.place = moved(ship, astern.toArray());
    const ahead = this.forward;
    this.face(ship, Math.min(3 * share, 1));
    return offset(before, this.place).some(Boolean) || ahead.distanceTo(this.forward) > 1e-5;
  }

  /** Returns whether the camera has moved or turned. Any thrust ends a course. */
  advance(seconds: number, orders: Orders): boolean {
    this.#astern = undefined;
    this.yaw += orders.yaw;
    this.pitch = clamp(this.pitch + orders.pitch, -MAX_PITCH, MAX_PITCH);
    if (orders.push !== 0 || orders.thrust.some(Boolean)) this.#course = [];
    const flew = this.#course.length > 0 ? this.#cruise(seconds) : this.#steer(seconds, orders);
    return flew || orders.yaw !== 0 || orders.pitch !== 0;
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

  #steer(seconds: number, { thrust: [f, r, u], boost, push }: Orders): boolean {
    const { forward } = this;
    const right = new Vector3(Math.sin(this.yaw), -Math.cos(this.yaw), 0);
    const up = right.clone().cross(forward);
    const wanted = forward
      .clone()
      .multiplyScalar(f)
      .addScaledVector(right, r)
      .addScaledVector(up, u);
    this.#velocity.addScaledVector(forward, push * this.lyPerSecond);
    const step = Math.min(seconds, 0.25);
    this.#velocity.lerp(
      wanted.setLength(this.lyPerSecond * (boost ? 10 : 1)),
      1 - Math.exp(-5 * step),
    );
    if (this.#velocity.length() < this.lyPerSecond / 200) return false;
    this.place = moved(this.place, this.#velocity.clone().multiplyScalar(step).toArray());
    return true;
  }
}
