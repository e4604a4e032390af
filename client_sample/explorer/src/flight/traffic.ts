import { moved, SPACE } from "@farfield/client";
import { Vector3 } from "three";

import type { Company } from "../company/company.js";
import { type Shape, ship } from "../company/figures.js";
import { Markers } from "../company/markers.js";
import type { Stage } from "../graphics/stage.js";
import { clamp } from "../ui/format.js";
import { until } from "../ui/lifetime.js";
import type { Orders } from "./helm.js";
import type { Pilot } from "./pilot.js";

// A ship is drawn as if it were this long, but never too small to make out.
const SHIP_LY = 0.035;
const [MIN_PIXELS, MAX_PIXELS] = [11, 44];
// Any nearer, and it is where the camera is.
const INSIDE_LY = 1e-3;

function isIdle({ thrust, yaw, pitch, push }: Orders): boolean {
  return ![...thrust, yaw, pitch, push].some(Boolean);
}

/** Other players' ships in open space, and the player's own among them. */
export class Traffic {
  readonly #markers: Markers;

  constructor(
    private readonly company: Company,
    private readonly stage: Stage,
    private readonly pilot: Pilot,
  ) {
    this.#markers = new Markers(company.following);
    stage.labels.element.after(this.#markers.element);
  }

  attend(signal: AbortSignal): void {
    const { pilot } = this;
    this.company.attend(
      {
        screen: "flight",
        of: "",
        stand: () => ({
          anchor: SPACE,
          position: pilot.place,
          facing: [pilot.yaw, pilot.pitch, 0],
        }),
      },
      signal,
    );
    until(signal, () => this.#markers.draw([]));
  }

  /** Flies by the player's orders, or with none after whoever is followed. True if it moved. */
  steer(seconds: number, orders: Orders, timeMs: number): boolean {
    const { pilot, company } = this;
    if (!isIdle(orders)) company.following.stop();
    const leader = company.following.entity?.from(SPACE, pilot.place, timeMs);
    if (!leader) return pilot.advance(seconds, orders);
    return pilot.chase(moved(pilot.place, leader.offset), leader.facing, seconds);
  }

  /** Call it once the camera is in place. */
  draw(timeMs: number): void {
    const { stage, company } = this;
    const { position, quaternion } = stage.camera;
    const near = company.near(timeMs).filter(({ distance }) => distance > INSIDE_LY);
    this.#markers.draw(
      near.map(({ entity, offset, velocity, facing, distance }) => {
        const size = clamp((SHIP_LY * stage.focalPixels) / distance, MIN_PIXELS, MAX_PIXELS);
        const shapes = (): Shape[] => ship(facing, quaternion, size, velocity.some(Boolean));
        return { entity, ...stage.pixelOf(new Vector3(...offset).add(position)), size, shapes };
      }),
    );
    company.frame();
  }
}
