import { type Client, moved, offset, type Vec3 } from "@farfield/client";

import { frameOf, placeOf, sameFrame, type Stand } from "./stand.js";

export const TAB_PREFIX = "tab-";
// A little under the token's speed, so that rounding never makes a move too fast.
const SPEED_SHARE = 0.95;
const AT_REST: Vec3 = [0, 0, 0];

const length = (vector: Vec3): number => Math.hypot(...vector);
const scaled = ([x, y, z]: Vec3, by: number): Vec3 => [x * by, y * by, z * by];

/** The entity by which others see this tab. */
export class Avatar {
  // A copied tab shares its session storage, so the id is made anew for each load.
  readonly #tab = TAB_PREFIX + Math.random().toString(36).slice(2, 8);
  #last: { id: string; stand: Stand; timeMs: number; pace: Vec3; text: string } | undefined;

  constructor(private readonly client: Client) {}

  /** Publishes it there, if that is news or `again` is set. With a speed, it only heads there. */
  moveTo(goal: Stand, timeMs: number, again: boolean): void {
    // The server lets a token with a speed publish only the entity that has no id.
    const id = this.client.welcome?.access?.speed ? "" : this.#tab;
    if (this.#last?.id !== id) this.withdraw();
    const last = this.#last && sameFrame(this.#last.stand.anchor, goal.anchor) && this.#last;
    if (last && timeMs <= last.timeMs) return;
    const [stand, pace] = last
      ? this.#stepTo(goal, last.stand, timeMs - last.timeMs)
      : [goal, AT_REST];
    // The slower of the last two paces, so that a leap is not taken for a flight.
    const velocity = last ? scaled(pace, Math.min(length(last.pace) / length(pace), 1) || 0) : pace;
    const text = String([stand.position, stand.facing, velocity]);
    this.#last = { id, stand, timeMs, pace, text };
    if (last && last.text === text && !again) return;
    const kind = stand.anchor.frame === "surface" ? "walker" : "ship";
    const { facing } = stand;
    this.client.publish({
      id,
      kind,
      place: placeOf(stand),
      velocity,
      facing,
      timeMs: BigInt(timeMs),
    });
  }

  withdraw(): void {
    if (this.#last) this.client.withdraw(this.#last.id);
    this.#last = undefined;
  }

  #stepTo(goal: Stand, from: Stand, ms: number): [stand: Stand, pace: Vec3] {
    const { ly, metres, tiles } = this.client.welcome?.access?.speed ?? {};
    const frame = frameOf(goal.anchor);
    const most =
      SPEED_SHARE * ((frame === "space" ? ly : frame === "surface" ? tiles : metres) ?? Infinity);
    const way = offset(from.position, goal.position);
    if (goal.anchor.width) way[0] -= goal.anchor.width * Math.round(way[0] / goal.anchor.width);
    const pace = scaled(way, 1000 / ms);
    if (length(pace) <= most) return [goal, pace];
    const share = most / length(pace);
    return [{ ...goal, position: moved(from.position, scaled(way, share)) }, scaled(pace, share)];
  }
}
