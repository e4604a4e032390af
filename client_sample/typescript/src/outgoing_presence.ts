import { clone, create, toBinary } from "@bufbuild/protobuf";

import { entityKey } from "./entity_set.js";
import { asksToWait, type Passing } from "./error.js";
import {
  type Entity,
  EntitySchema,
  type Signal,
  SignalSchema,
  type Watch,
  WatchSchema,
} from "./gen/farfield/v1/presence_pb.js";
import type { Limits } from "./gen/farfield/v1/stream_pb.js";
import type { Refusal } from "./requests.js";

// The server takes 64 KiB, and parses up to 8 without a worker.
const PUBLISH_BYTES = 7000;
const MAX_WAITING_SIGNALS = 256;
const MAX_REMEMBERED = 1024;
const WATCH_INTERVAL_MS = 100;
const USUAL_HZ = 10;

type Body =
  | { case: "publish"; value: { entities?: Entity[]; withdrawn?: Entity[] } }
  | { case: "watch"; value: Watch }
  | { case: "signal"; value: Signal };

interface Own {
  entity: Entity;
  bytes: number;
}

function ownOf(entity: Entity): Own {
  return { entity, bytes: toBinary(EntitySchema, entity).length + 4 };
}

function inBatches(all: Iterable<Own>): Entity[][] {
  const batches: Entity[][] = [];
  let filled = PUBLISH_BYTES;
  for (const { entity, bytes } of all) {
    if ((filled += bytes) > PUBLISH_BYTES) {
      batches.push([]);
      filled = bytes;
    }
    batches.at(-1)?.push(entity);
  }
  return batches;
}

/**
 * The game's own entities, its Watch and its signals, and when to send each, or send it again.
 * Each is copied and encoded as it comes, so that one which cannot be sent throws in its caller.
 */
export class OutgoingPresence {
  readonly #periodMs: number;
  // All by `entityKey`, in the order in which they first came, since a Watch looks from the first.
  readonly #standing = new Map<string, Own>();
  #due = new Map<string, Own>();
  readonly #withdrawn = new Map<string, Own>();
  #nextPublishMs = -Infinity;
  #nextWithdrawalMs = 0;
  #watch: Watch | undefined;
  #watchDue = false;
  #nextWatchMs = 0;
  readonly #signals: Signal[] = [];
  // The latest that were sent, each with what it would take to send it again.
  #sent: { id: bigint; what: Passing; withdrawn: Entity[] }[] = [];

  constructor(publishesPerSecond: number) {
    this.#periodMs = 1000 / Math.min(Math.max(publishesPerSecond, 0.1), 1000);
  }

  get inUse(): boolean {
    return this.#watch !== undefined || this.#standing.size > 0;
  }

  get unsent(): boolean {
    return this.#due.size + this.#withdrawn.size > 0;
  }

  get watching(): boolean {
    return this.#watch?.stop === false;
  }

  get watchHz(): number {
    return this.#watch?.hz || USUAL_HZ;
  }

  /** One with no time is taken to be so at `timeMs`. */
  publish(entity: Entity, timeMs: number): void {
    const copy = clone(EntitySchema, entity);
    copy.timeMs ||= BigInt(Math.round(timeMs));
    const [key, own] = [entityKey(copy), ownOf(copy)];
    this.#standing.set(key, own);
    this.#due.set(key, own);
    this.#withdrawn.delete(key);
  }

  withdraw(id: string, player: string): void {
    const key = entityKey({ player, id });
    this.#standing.delete(key);
    this.#withdrawn.set(key, ownOf(create(EntitySchema, { player, id })));
  }

  watch(watch: Watch): void {
    toBinary(WatchSchema, watch);
    this.#watch = clone(WatchSchema, watch);
    this.#watchDue = true;
  }

  /** Returns false if too many wait. */
  signal(signal: Signal): boolean {
    if (this.#signals.length === MAX_WAITING_SIGNALS) return false;
    toBinary(SignalSchema, signal);
    this.#signals.push(clone(SignalSchema, signal));
    return true;
  }

  /** Signals that were waiting are of a moment that has passed. */
  connected(): void {
    this.#due = new Map(this.#standing);
    this.#watchDue = this.watching;
    this.#nextPublishMs = this.#nextWithdrawalMs = this.#nextWatchMs = -Infinity;
    this.#signals.length = 0;
    this.#sent = [];
  }

  takeDue(limits: Limits, nextId: () => bigint, nowMs: number): { id: bigint; body: Body }[] {
    // A signal goes after its entity's latest pose, and before its withdrawal.
    const bodies = [
      // Otherwise withdrawals go first, to make room.
      ...(this.#signals.length === 0 ? this.#takeWithdrawals(nowMs) : []),
      ...this.#takePoses(nowMs),
      ...this.#signals.splice(0).map((value): Body => ({ case: "signal", value })),
      ...this.#takeWithdrawals(nowMs),
      ...this.#takeWatch(limits, nowMs),
    ];
    return bodies.map((body) => {
      const id = nextId();
      const withdrawn = (body.case === "publish" && body.value.withdrawn) || [];
      if (this.#sent.push({ id, what: body.case, withdrawn }) > MAX_REMEMBERED) this.#sent.shift();
      return { id, body };
    });
  }

  /** Returns what it was, or nothing if it is none of these. */
  refused(id: bigint, { code, retryAfterMs }: Refusal, nowMs: number): Passing | undefined {
    const sent = this.#sent.find((each) => each.id === id);
    if (!sent || !asksToWait(code)) return sent?.what;
    const againMs = nowMs + Math.max(retryAfterMs, WATCH_INTERVAL_MS);
    if (sent.what === "watch") {
      this.#watchDue = true;
      this.#nextWatchMs = againMs;
    } else if (sent.what === "publish") {
      for (const named of sent.withdrawn) {
        if (!this.#standing.has(entityKey(named))) this.withdraw(named.id, named.player);
      }
      this.#due = new Map(this.#standing);
      this.#nextPublishMs = this.#nextWithdrawalMs = againMs;
    }
    return sent.what;
  }

  #takePoses(nowMs: number): Body[] {
    const onTime = nowMs >= this.#nextPublishMs;
    if (this.#due.size === 0 || !(onTime || this.#signals.length > 0)) return [];
    // In step with the period, unless it has fallen behind.
    const nextMs = this.#nextPublishMs + this.#periodMs;
    if (onTime) this.#nextPublishMs = nowMs < nextMs ? nextMs : nowMs + this.#periodMs;
    const batches = inBatches(this.#due.values());
    this.#due.clear();
    return batches.map((entities) => ({ case: "publish", value: { entities } }));
  }

  // These do not wait for the period, since a page that is closing has no later moment.
  #takeWithdrawals(nowMs: number): Body[] {
    if (nowMs < this.#nextWithdrawalMs) return [];
    const batches = inBatches(this.#withdrawn.values());
    for (const key of this.#withdrawn.keys()) this.#due.delete(key);
    this.#withdrawn.clear();
    return batches.map((withdrawn) => ({ case: "publish", value: { withdrawn } }));
  }

  #takeWatch({ watchedEntities }: Limits, nowMs: number): Body[] {
    const watch = this.#watch;
    if (!watch || !this.#watchDue || nowMs < this.#nextWatchMs) return [];
    this.#watchDue = false;
    this.#nextWatchMs = nowMs + WATCH_INTERVAL_MS;
    return [{ case: "watch", value: { ...watch, count: Math.min(watch.count, watchedEntities) } }];
  }
}
