import type { Bearing, SeenEntity } from "@farfield/client";

import { until } from "../ui/lifetime.js";
import { Avatar } from "./avatar.js";
import { Following, type Host } from "./following.js";
import { placeOf, type Stand } from "./stand.js";

const UNSEEN_KEY = "farfield.unseen";
const UPDATE_MS = 100;
// Others are drawn this far in the past, where their way is known.
const DELAY_MS = 250;
// The avatar stays this long after a screen is left, for the next to take it over.
const LINGER_MS = 4000;
const REFUSAL_MS = 1000;
const WATCH = { count: 64, rangeLy: 100, rangeM: 5e15 };

export interface Neighbour extends Bearing {
  entity: SeenEntity;
  distance: number;
}

/** A screen on which players meet. */
export interface Venue {
  screen: "flight" | "system" | "surface";
  /** The star or planet that it shows; empty for open space. */
  of: string;
  /** Nothing while it has nothing to show. */
  stand(): Stand | undefined;
  rangeTiles?(): number;
}

/** The player among others: being seen, seeing them, and following one. */
export class Company {
  readonly following: Following;
  readonly #avatar: Avatar;
  #venue: Venue | undefined;
  #leftMs = 0;
  #updatedMs = 0;
  #watchText = "";
  #refusal: { text: string; atMs: number; retried: boolean } | undefined;

  constructor(private readonly host: Host) {
    this.#avatar = new Avatar(host.client);
    this.following = new Following(host);
    host.client.on("error", ({ about, message }) => {
      if (about) this.#refusal = { text: message, atMs: performance.now(), retried: false };
    });
    addEventListener("pagehide", () => this.leave());
    // A tab that is out of sight has no frames.
    setInterval(() => this.#update(4 * UPDATE_MS), 2 * UPDATE_MS);
  }

  /** Whether the player wants to be. It holds for all their tabs. */
  get seen(): boolean {
    return localStorage.getItem(UNSEEN_KEY) === null;
  }

  set seen(wanted: boolean) {
    if (wanted) localStorage.removeItem(UNSEEN_KEY);
    else localStorage.setItem(UNSEEN_KEY, "1");
    this.#update(0);
  }

  /** Why the server has lately not let the player be where they are. */
  get refusal(): string {
    return this.#refusal?.text ?? "";
  }

  /** The moment at which to draw others. */
  get timeMs(): number {
    return this.host.client.nowMs - DELAY_MS;
  }

  attend(venue: Venue, signal: AbortSignal): void {
    this.#venue = venue;
    this.following.arrived(venue.screen, venue.of);
    until(signal, () => {
      this.#venue = undefined;
      this.#leftMs = performance.now();
    });
  }

  /** For a screen on which the player is nowhere. */
  leave(): void {
    this.#avatar.withdraw();
    if (this.#watchText) this.host.client.watch({ stop: true });
    this.#watchText = "";
  }

  /** Call it in each frame, once the camera has moved. */
  frame(): void {
    this.#update(UPDATE_MS);
  }

  /** Those in sight, from where the player stands, nearest first. */
  near(timeMs = this.timeMs): Neighbour[] {
    const { stand } = this;
    return [...this.host.client.entities()]
      .flatMap((entity) => {
        const bearing = stand && entity.from(stand.anchor, stand.position, timeMs);
        return bearing ? { ...bearing, entity, distance: Math.hypot(...bearing.offset) } : [];
      })
      .sort((a, b) => a.distance - b.distance);
  }

  get stand(): Stand | undefined {
    return this.#venue?.stand();
  }

  #update(afterMs: number): void {
    const { host } = this;
    const nowMs = performance.now();
    if (nowMs - this.#updatedMs < afterMs) return;
    this.#updatedMs = nowMs;
    const [venue, stand] = [this.#venue, this.stand];
    if (!venue || !stand) {
      if (nowMs - this.#leftMs > LINGER_MS) this.leave();
      return;
    }
    const [seen, again] = [this.seen && host.may("publish"), this.#retries(nowMs)];
    if (seen) this.#avatar.moveTo(stand, Math.round(host.client.nowMs), again);
    else this.#avatar.withdraw();
    if (host.may("watch")) this.#watch(venue, seen ? undefined : stand, again);
    this.following.keepUp(venue.screen, venue.of);
  }

  // What was refused is tried once more, and the refusal is forgotten unless it comes again.
  #retries(nowMs: number): boolean {
    const refusal = this.#refusal;
    if (!refusal || nowMs - refusal.atMs < REFUSAL_MS) return false;
    this.#refusal = refusal.retried ? undefined : { ...refusal, atMs: nowMs, retried: true };
    return !refusal.retried;
  }

  /** From whoever is followed, or else from `stand`, or else from the avatar. */
  #watch(venue: Venue, stand: Stand | undefined, again: boolean): void {
    const { client } = this.host;
    const wanted = this.following.last?.place ?? (stand && placeOf(stand));
    // A token with a speed looks only from its avatar.
    const place = client.welcome?.access?.speed ? undefined : wanted;
    const watch = { ...WATCH, place, rangeTiles: venue.rangeTiles?.() };
    const text = JSON.stringify(watch);
    if (text !== this.#watchText || again) client.watch(watch);
    this.#watchText = text;
  }
}
