import { fromJson } from "@bufbuild/protobuf";
import { BackOff, type Client, EditSchema, ErrorCode, FarfieldError } from "@farfield/client";

import type { Http } from "../link/http.js";
import { Latest, pause, Topic } from "../ui/lifetime.js";
import type { Notices } from "../ui/notices.js";
import { Shelf } from "../ui/shelf.js";
import { type Change, type FieldChange, Overtaken, type Plan } from "./change.js";
import { FieldPlanner } from "./field_planner.js";
import { planTiles } from "./tile_planner.js";

const MAX_PLANS = 3;

export interface Entry {
  /** Its batch's edit_id, which makes it safe to send again, from any window. */
  id: string;
  worldId: string;
  author: string;
  madeMs: number;
  change: Change;
  /** Once it has one it may have reached the server, so it is sent again exactly so. */
  plan?: Plan;
  refusal?: { why: string; overtaken: boolean };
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

  readonly #shelf = new Shelf<Entry>("farfield.edit.", ({ id, change }) => Boolean(id && change));
  #entries = this.#shelf.all().sort((a, b) => a.madeMs - b.madeMs);
  readonly #unshelved = new Set<Entry>();
  readonly #fields: FieldPlanner;
  readonly #delivery = new Latest();
  #sending: Entry | undefined;

  constructor(
    private readonly client: Client,
    private readonly http: Http,
    private readonly notices: Notices,
  ) {
    this.#fields = new FieldPlanner(client);
    client.on("connected", () => this.#wake());
    client.on("renewed", () => this.#wake());
    // A window that opens takes over what it finds, so another may settle one of ours.
    this.#shelf.onchange((id, removed) => {
      const entry = this.#entries.find((each) => each.id === id);
      if (entry && removed) this.discard(entry);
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
    this.#shelf.remove(entry.id);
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
    this.#shelf.remove(entry.id);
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
    // The server may have come back with another world.
    if (this.#sending && this.obstacle(this.#sending)) this.#delivery.stop();
    this.changed.tell();
    if (!this.#sending && this.client.welcome) void this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    while ((this.#sending = this.#entries.find((entry) => this.#mayGo(entry)))) {
      const [entry, signal] = [this.#sending, this.#delivery.next()];
      try {
        await this.#deliver(entry, signal);
      } catch (error) {
        if (!signal.aborted) this.#refuse(entry, error);
        continue;
      }
      this.#announce(entry);
    }
  }

  async #deliver(entry: Entry, signal: AbortSignal): Promise<void> {
    const backOff = new BackOff(500, 10_000);
    for (let plans = 1; ;) {
      try {
        await this.#attempt(entry, signal);
        return;
      } catch (error) {
        const { CONFLICT, STORAGE, TIMEOUT, BUSY } = ErrorCode;
        // The world moved on between the plan and its arrival. A new plan tells whether that matters.
        if (hasCode(error, CONFLICT) && ++plans <= MAX_PLANS) entry.plan = undefined;
        else if (hasCode(error, STORAGE, TIMEOUT, BUSY)) await pause(backOff.nextMs(), signal);
        else throw error;
      }
    }
  }

  async #attempt(entry: Entry, signal: AbortSignal): Promise<void> {
    const { change, id: editId } = entry;
    const onSurface = change.kind === "stroke" || change.kind === "repaint";
    const plan =
      entry.plan ??
      (await (onSurface
        ? planTiles(this.http, change, signal)
        : this.#fields.plan(change, signal)));
    signal.throwIfAborted();
    entry.plan = plan;
    if (plan.edits.length === 0) return;
    this.#shelve(entry);
    const edits = plan.edits.map((edit) => fromJson(EditSchema, edit));
    const [reply] = await this.client.request(
      { case: "edit", value: { editId, edits } },
      { signal },
    );
    if (!onSurface && reply?.case === "editAck") {
      this.#fields.stored(change, plan, reply.value.firstSequence);
    }
  }

  #announce(entry: Entry): void {
    const { change, plan } = entry;
    this.#remove(entry);
    const done = change.undoes ? `Undone: ${change.task}` : change.done;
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
