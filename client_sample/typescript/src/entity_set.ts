import type { Emitter } from "./events.js";
import { Frame } from "./frames.js";
import type { Entity, Nearby } from "./gen/farfield/v1/presence_pb.js";
import type { Clock } from "./gen/farfield/v1/system_pb.js";
import { Track } from "./track.js";

// Time for another node to tell of those who stand still, or for all to come back after a restart.
const SETTLE_MS = 2000;

export function entityKey({ player, id }: { player: string; id: string }): string {
  return `${player.length}:${player}${id}`;
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

/** The entities in sight. They outlast a connection, so a client that comes back sees no blink. */
export class EntitySet {
  /** By `entityKey`. */
  readonly tracks = new Map<string, Track>();
  readonly #slots = new Map<number, Track>();
  #lastFrame: Frame | undefined;
  // From `receive` until `tellEvents`.
  readonly #entered: Track[] = [];
  readonly #restated: Track[] = [];
  readonly #left: Track[] = [];
  #settlesMs = Infinity;

  constructor(private readonly events: Emitter) {}

  /** Throws for a message that is not sound, before any event. */
  receive({ entities, moved, steps, states, left }: Nearby, clock: Clock | undefined): void {
    for (const whole of entities) this.#slots.set(whole.slot, this.#take(whole, clock));
    const numbers = steps.values();
    moved.forEach((byte, i) => {
      for (let bit = 0; bit < 8; ++bit)
        if ((byte >> bit) & 1) this.#inSlot(8 * i + bit).move(numbers);
    });
    for (const { slot, state } of states) {
      this.#inSlot(slot).state = state;
      this.#restated.push(this.#inSlot(slot));
    }
    for (const slot of left) {
      this.#left.push(this.#inSlot(slot));
      this.#slots.delete(slot);
    }
  }

  tellEvents(nearby?: Nearby): void {
    for (const track of this.#entered.splice(0)) this.events.emit("entered", track);
    for (const track of this.#restated.splice(0)) this.events.emit("stateChanged", track);
    for (const signal of nearby?.signals ?? []) this.events.emit("signal", signal);
    if (nearby?.missedSignals) this.events.emit("missedSignals", undefined);
    // One that was withdrawn and published again may have a new slot already.
    if (this.#left.length > 0) this.#dropUnseated(this.#left.splice(0));
  }

  /** On a new connection. Those that it does not tell of soon have left. */
  start(nowMs: number): void {
    this.#slots.clear();
    this.#lastFrame = undefined;
    this.#settlesMs = nowMs + SETTLE_MS;
  }

  tick(nowMs: number): void {
    if (nowMs < this.#settlesMs) return;
    this.#settlesMs = Infinity;
    this.#dropUnseated([...this.tracks.values()]);
  }

  dropAll(): void {
    this.#slots.clear();
    // The game has yet to hear of these.
    for (const track of this.#entered.splice(0)) this.tracks.delete(entityKey(track));
    this.#restated.length = 0;
    this.#dropUnseated([...this.tracks.values()]);
  }

  #take(whole: Entity, clock: Clock | undefined): Track {
    if (whole.anchor) this.#lastFrame = new Frame(whole.anchor);
    if (!this.#lastFrame) throw new Error("an entity has no anchor");
    const known = this.tracks.get(entityKey(whole));
    if (known) {
      if (!sameBytes(known.state, whole.state)) this.#restated.push(known);
      known.restate(whole, this.#lastFrame);
      return known;
    }
    const track = new Track(whole, this.#lastFrame, clock);
    this.tracks.set(entityKey(whole), track);
    this.#entered.push(track);
    return track;
  }

  #inSlot(slot: number): Track {
    const track = this.#slots.get(slot);
    if (!track) throw new Error(`no entity is in slot ${slot}`);
    return track;
  }

  #dropUnseated(tracks: Track[]): void {
    const seated = new Set(this.#slots.values());
    for (const track of tracks) {
      if (!seated.has(track) && this.tracks.delete(entityKey(track)))
        this.events.emit("left", track);
    }
  }
}
