import { equals } from "@bufbuild/protobuf";

import { BackOff } from "./back_off.js";
import { asksToWait } from "./error.js";
import { type Limits, type View, ViewSchema } from "./gen/farfield/v1/stream_pb.js";
import type { ErrorCode } from "./gen/farfield/v1/world_pb.js";

const INTERVAL_MS = 50;
// A view that is replaced gets no answer unless it is refused, and a refusal comes soon.
const MAX_REMEMBERED = 256;

function withinLimits(view: View, limits: Limits): View {
  const { surface } = view;
  return {
    ...view,
    distanceLy: Math.min(view.distanceLy, limits.viewLy),
    starBudget: Math.min(view.starBudget, limits.starBudget),
    scanLy: Math.min(view.scanLy, limits.scanLy),
    surface: surface && {
      ...surface,
      distanceTiles: Math.min(surface.distanceTiles, limits.viewTiles),
    },
  };
}

/** The game's view: when it is sent, and whether the client holds all of it. */
export class Views {
  /** The client holds every chunk of the view that was last set. */
  complete = false;

  #latest: View | undefined;
  #latestRefused = false;
  // Those that the server has not refused, oldest first. The last is the one that stands there.
  #sent: { id: bigint; view: View }[] = [];
  #due = false;
  #notBeforeMs = 0;
  #lastRefusalMs = -Infinity;
  readonly #backOff = new BackOff(2 * INTERVAL_MS);

  /** The view whose chunks the client should hold. After a refusal, that is an earlier one. */
  get standing(): View | undefined {
    return this.#latestRefused ? this.#sent.at(-1)?.view : this.#latest;
  }

  /** The server has yet to be sent the view that stands. */
  get unsent(): boolean {
    return this.#due && this.standing !== undefined;
  }

  set(view: View): void {
    if (this.#latest && !this.#latestRefused && equals(ViewSchema, this.#latest, view)) return;
    this.#latest = view;
    this.#latestRefused = false;
    this.#due = true;
    this.complete = false;
  }

  disconnected(): void {
    this.#due = true;
    this.complete = false;
  }

  /** The view to send now under `id`, if there is one. */
  takeDue(id: bigint, limits: Limits, nowMs: number): View | undefined {
    const view = this.standing;
    if (!view || !this.#due || nowMs < this.#notBeforeMs) return undefined;
    // A ship that never stops completes no view, so a quiet spell ends the back-off too.
    if (nowMs - this.#lastRefusalMs > 5000) this.#backOff.reset();
    this.#due = false;
    this.#notBeforeMs = nowMs + INTERVAL_MS;
    this.#sent = [...this.#sent.slice(1 - MAX_REMEMBERED), { id, view }];
    return withinLimits(view, limits);
  }

  /** Returns whether it is the latest view that is now complete. */
  completed(id: bigint): boolean {
    const index = this.#sent.findIndex((sent) => sent.id === id);
    if (index < 0) return false;
    this.#sent.splice(0, index);
    this.#backOff.reset();
    this.complete = !this.#due && !this.#latestRefused && this.#sent.length === 1;
    return this.complete;
  }

  /** Ignores an id that is not a view's. */
  refused(id: bigint, refusal: { code: ErrorCode; retryAfterMs: number }, nowMs: number): void {
    const index = this.#sent.findIndex((sent) => sent.id === id);
    if (index < 0) return;
    this.#sent.splice(index, 1);
    // Newer views wait as well, or a game that sets one every frame would never slow down.
    const waitMs = Math.max(this.#backOff.nextMs(), refusal.retryAfterMs);
    this.#notBeforeMs = Math.max(this.#notBeforeMs, nowMs + waitMs);
    this.#lastRefusalMs = nowMs;
    if (index < this.#sent.length || this.#due) return;
    this.complete = false;
    if (asksToWait(refusal.code)) this.#due = true;
    else this.#latestRefused = true;
  }
}
