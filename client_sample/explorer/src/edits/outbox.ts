import { BackOff, type Client, ErrorCode, FarfieldError } from "@farfield/client";

import type { Http } from "../link/http.js";
import { Latest, pause, Topic } from "../ui/lifetime.js";
import type { Notices } from "../ui/notices.js";
import { Shelf } from "../ui/shelf.js";
import { PutOff, sendBatch } from "./batch.js";
import { type Change, type FieldChange, Overtaken, type Plan } from "./change.js";
import { FieldPlanner } from "./field_planner.js";
import { planProperty } from "./property_planner.js";
import { inPlainWords } from "./refusals.js";
import { planSite } from "./site_planner.js";
import { planTiles } from "./tile_planner.js";

const MAX_PLANS = 3;
// The window that made an edit has most often sent it by then, and two need not race.
const HEAD_START_MS = 2000;
const RESTORED = "the world has been put back in time since, so this may now change something else";

export interface Entry {
  /** Its batch's edit_id, which makes it safe to send again, from any window. */
  id: string;
  worldId: string;
  /** In another history, the same id may name another object. */
  historyEpoch?: string;
  author: string;
  madeMs: number;
  change: Change;
  /** Once it has one it may have reached the server, so it is sent again exactly so. */
  plan?: Plan;
  refusal?: { why: string; overtaken: boolean };
  /** Written just before it is removed, so that other windows can tell that from a discard. */
  saved?: boolean;
}

function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return error instanceof FarfieldError && codes.includes(error.code);
}

/**
 * The one way by which the page edits the world. A change is in the browser's storage from when it
 * is made until it is on the server's disk, or the player discards it. Changes go one at a time and
 * in order, and only as the player who made them, to the world in which they were made.
 */
export class Outbox {
  /** The list, or an entry in it, has changed for any reason but being saved. */
  readonly changed = new Topic();
  /** An entry is on the server's disk, and has left the list. */
  readonly saved = new Topic<Entry>();
  /** Another window has settled an entry, and this one cannot tell what that did to the world. */
  readonly lost = new Topic<Entry>();

  readonly #shelf = new Shelf<Entry>("farfield.edit.", ({ id, change }) => Boolean(id && change));
  #entries = this.#shelf.all().sort((a, b) => a.madeMs - b.madeMs);
  readonly #unshelved = new Set<Entry>();
  readonly #fields: FieldPlanner;
  readonly #delivery = new Latest();
  readonly #reconnected = new Topic();
  // When this window heard of each entry that another made.
  readonly #heardMs = new WeakMap<Entry, number>();
  // A slower window may write one of these to the shelf again.
  readonly #settledIds = new Set<string>();
  #sending: Entry | undefined;
  #putOff: PutOff | undefined;

  constructor(
    private readonly client: Client,
    private readonly http: Http,
    private readonly notices: Notices,
  ) {
    this.#fields = new FieldPlanner(client);
    client.on("connected", () => {
      this.#reconnected.tell();
      this.#wake();
    });
    client.on("renewed", () => this.#wake());
    // Any window may be closed at any time, so each takes on the entries of all.
    this.#shelf.onchange((id, removed, written) => {
      const entry = this.#entries.find((each) => each.id === id);
      if (entry && (removed || written?.saved)) this.#settleAsTold(entry, written);
      else if (written && !written.saved) this.#takeOn(id, entry);
    });
  }

  /** Oldest first. */
  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** Whether all that waits would still be here after a reload. */
  get durable(): boolean {
    return this.#unshelved.size === 0;
  }

  /** The changes that are on their way to this world. */
  get underWay(): Change[] {
    return this.#entries.filter((entry) => this.#mayGo(entry)).map(({ change }) => change);
  }

  /** The long wait that the server has asked for, and the entry that it was for. */
  get wait(): { entry: Entry; untilMs: number; why: string } | undefined {
    const [entry, putOff] = [this.#sending, this.#putOff];
    return entry && putOff && { entry, untilMs: putOff.untilMs, why: putOff.message };
  }

  /** What a field will be once the changes under way are saved, if any is to it. */
  awaited(kind: FieldChange["kind"], target: string): string | undefined {
    const isToIt = (change: Change): change is FieldChange =>
      change.kind === kind && change.target === target;
    return this.underWay.filter(isToIt).at(-1)?.to;
  }

  /** Why it cannot go as things are, even with a connection. */
  obstacle({ worldId, author }: Entry): "world" | "author" | "role" | undefined {
    const { world, access } = this.client.welcome ?? {};
    if (!world || !access) return undefined;
    if (worldId !== world.worldId) return "world";
    if (!access.requests.includes("edit")) return "role";
    return author === access.player ? undefined : "author";
  }

  add(change: Change): Entry {
    const { world, access } = this.client.welcome ?? {};
    const entry = {
      id: this.client.newEditId(),
      worldId: world?.worldId ?? "",
      historyEpoch: world?.historyEpoch,
      author: access?.player ?? "",
      madeMs: Math.max(Date.now(), (this.#entries.at(-1)?.madeMs ?? 0) + 1),
      change,
    };
    this.#entries.push(entry);
    this.#shelve(entry);
    this.#wake();
    return entry;
  }

  /** Sends it afresh as the present player, even over someone else's change if that refused it. */
  insist(entry: Entry): void {
    const change = { ...entry.change, ...(entry.refusal?.overtaken && { seen: undefined }) };
    if (entry.refusal?.overtaken) entry.historyEpoch = this.client.welcome?.world?.historyEpoch;
    this.#unshelve(entry);
    const author = this.client.welcome?.access?.player;
    const id = this.client.newEditId();
    Object.assign(entry, { id, author, change, plan: undefined, refusal: undefined });
    this.#shelve(entry);
    this.#wake();
  }

  discard(entry: Entry): void {
    if (entry === this.#sending) this.#delivery.stop();
    this.#remove(entry);
    this.changed.tell();
  }

  #remove(entry: Entry): void {
    this.#entries = this.#entries.filter((each) => each !== entry);
    this.#unshelved.delete(entry);
    this.#unshelve(entry);
  }

  #unshelve({ id }: Entry): void {
    this.#settledIds.add(id);
    this.#shelf.remove(id);
  }

  #takeOn(id: string, known: Entry | undefined): void {
    const stored = this.#shelf.get(id);
    if (!stored || this.#settledIds.has(id)) return;
    if (known) {
      Object.assign(known, { plan: stored.plan, refusal: stored.refusal });
    } else {
      this.#heardMs.set(stored, Date.now());
      this.#entries = [...this.#entries, stored].sort((a, b) => a.madeMs - b.madeMs);
    }
    this.#wake();
  }

  #settleAsTold(entry: Entry, saved: Entry | undefined): void {
    if (entry === this.#sending) this.#delivery.stop();
    this.#remove(entry);
    // A window that came second found nothing to change, so its plan has no inverse.
    if (saved?.plan?.inverse) entry.plan = saved.plan;
    if (!saved || !entry.plan?.inverse) this.lost.tell(entry);
    if (saved) this.#announce(entry);
    else this.changed.tell();
  }

  #shelve(entry: Entry): void {
    if (this.#shelf.put(entry.id, entry)) {
      this.#unshelved.delete(entry);
      return;
    }
    this.#unshelved.add(entry);
    if (this.client.state === "connected") return;
    this.notices.fail("The browser has no room to keep this edit. Leave the page open to send it.");
  }

  #mayGo(entry: Entry): boolean {
    return !entry.refusal && !this.obstacle(entry);
  }

  #wake(): void {
    this.#holdThoseOfOtherHistories();
    // The server may have come back with another world, or another history.
    if (this.#sending && !this.#mayGo(this.#sending)) this.#delivery.stop();
    this.changed.tell();
    if (!this.#sending && this.client.welcome) void this.#sendAll();
  }

  #holdThoseOfOtherHistories(): void {
    const world = this.client.welcome?.world;
    if (!world || this.client.state !== "connected") return;
    for (const entry of this.#entries) {
      const { worldId, historyEpoch = world.historyEpoch, refusal } = entry;
      const restored = worldId === world.worldId && historyEpoch !== world.historyEpoch;
      if (restored && refusal?.why !== RESTORED) this.#refuse(entry, new Overtaken(RESTORED));
    }
  }

  async #sendAll(): Promise<void> {
    while ((this.#sending = this.#entries.find((entry) => this.#mayGo(entry)))) {
      const [entry, signal] = [this.#sending, this.#delivery.next()];
      try {
        await this.#deliver(entry, signal);
      } catch (error) {
        const plain = await inPlainWords(this.client, error, signal);
        if (!signal.aborted) this.#refuse(entry, plain);
        continue;
      }
      this.#shelf.put(entry.id, { ...entry, saved: true });
      this.#remove(entry);
      this.#announce(entry);
    }
  }

  async #deliver(entry: Entry, signal: AbortSignal): Promise<void> {
    const backOff = new BackOff(500, 10_000);
    const headStartMs = (this.#heardMs.get(entry) ?? 0) + HEAD_START_MS - Date.now();
    if (headStartMs > 0) await pause(headStartMs, signal);
    for (let plans = 1; ;) {
      try {
        await this.#attempt(entry, signal);
        return;
      } catch (error) {
        const { CONFLICT, STORAGE, TIMEOUT, BUSY, COMPACTED } = ErrorCode;
        // It was stored so long ago that the server no longer has the answer.
        if (hasCode(error, COMPACTED)) return;
        // The world moved on between the plan and its arrival. A new plan tells whether that matters.
        if (hasCode(error, CONFLICT) && ++plans <= MAX_PLANS) entry.plan = undefined;
        else if (hasCode(error, STORAGE, TIMEOUT, BUSY)) await pause(backOff.nextMs(), signal);
        else if (error instanceof PutOff) await this.#sitOut(entry, error, signal);
        else throw error;
      }
    }
  }

  async #sitOut(entry: Entry, putOff: PutOff, signal: AbortSignal): Promise<void> {
    // Sent after the wait, this plan would go over what others did meanwhile.
    entry.plan = undefined;
    this.#shelve(entry);
    this.#putOff = putOff;
    this.changed.tell();
    try {
      // A server that has restarted may have other limits.
      await pause(putOff.untilMs - Date.now(), signal, this.#reconnected);
    } finally {
      this.#putOff = undefined;
      this.changed.tell();
    }
  }

  async #attempt(entry: Entry, signal: AbortSignal): Promise<void> {
    const { change, id: editId } = entry;
    const plan = entry.plan ?? (await this.#plan(change, signal));
    signal.throwIfAborted();
    entry.plan = plan;
    if (plan.edits.length === 0) return;
    this.#shelve(entry);
    const { firstSequence } = await sendBatch(this.client, editId, plan, signal);
    // Another window may have written its own meanwhile, but this is the one that was stored.
    entry.plan = plan;
    if (change.kind === "name" || change.kind === "faction")
      this.#fields.stored(change, plan, firstSequence);
  }

  #plan(change: Change, signal: AbortSignal): Promise<Plan> {
    if (change.kind === "site") return planSite(this.client, change, signal);
    if (change.kind === "property") return planProperty(this.client, change, signal);
    if ("planet" in change) return planTiles(this.http, change, signal);
    return this.#fields.plan(change, signal);
  }

  #announce(entry: Entry): void {
    const { change, plan } = entry;
    const done = change.undoes ? `Undone: ${change.task}` : change.done;
    if (!this.#heardMs.has(entry))
      this.notices.tell(plan?.remark ? `${done}. ${plan.remark}` : done);
    this.saved.tell(entry);
  }

  #refuse(entry: Entry, error: unknown): void {
    const why = error instanceof Error ? error.message : String(error);
    entry.refusal = { why, overtaken: error instanceof Overtaken };
    entry.plan = undefined;
    this.#shelve(entry);
    this.notices.fail(`Not saved: ${why}. It is kept in the list of edits at the top.`);
    this.changed.tell();
  }
}
