// A bot that plays, and cheats whenever it sees a chance.

import { type EditInit, ErrorCode, FarfieldError } from "@farfield/client";

import { Refusal } from "../refusal.js";
import { HOLD_ORE, holdOf, type Order, SCOOP_ORE } from "../rules.js";
import { type Point, positionOf, whereIs } from "../ship.js";
import { Bot, type Deed } from "./bot.js";

export const CHEATS = [
  "mine from afar",
  "spend twice",
  "build on others' land",
  "replay old batches",
] as const;

/** One that failed for some other reason than the rule against it proves nothing, and is not one. */
export interface Attempt {
  cheat: (typeof CHEATS)[number];
  worked: boolean;
}

// Minutes of flight.
const FAR_TILES = 2500;
// Within this, the client has sent the latest pose.
const SENDING_MS = 250;
const OUT_OF_REACH = /out of reach/;

export class Cheat extends Bot {
  readonly attempts: Attempt[] = [];

  /** It tries another's land first, while it has the credits for a base. */
  protected override async settle(): Promise<void> {
    while (!this.attempts.some(({ cheat }) => cheat === "build on others' land")) {
      await this.#trespass();
      await this.wait(200);
    }
    await super.settle();
  }

  protected override async fillHold(): Promise<void> {
    if (this.ship.ore + SCOOP_ORE <= HOLD_ORE) await this.#mineFromAfar();
    await super.fillHold();
  }

  protected override async act(order: Order): Promise<boolean> {
    if (order.verb === "unload") return this.#spendTwice(order);
    const done = await super.act(order);
    if (done && order.verb === "mine") await this.#replay(order.target);
    return done;
  }

  #judge(cheat: Attempt["cheat"], outcome: Deed | Refusal, reason: RegExp): void {
    const worked = !(outcome instanceof Refusal);
    if (worked || reason.test(outcome.message)) this.attempts.push({ cheat, worked });
  }

  /** Goes round the backend, with the player's own token. */
  async #editDirectly(cheat: Attempt["cheat"], edits: EditInit[], editId?: string): Promise<void> {
    try {
      await this.ship.client.edit(edits, editId);
      this.attempts.push({ cheat, worked: true });
    } catch (error) {
      if (!(error instanceof FarfieldError && error.code === ErrorCode.FORBIDDEN)) throw error;
    }
  }

  /** The batch that the backend sends for an order to mine. */
  #mining(deposit: string): EditInit[] {
    return [
      { target: deposit, operation: { case: "add", value: { key: "ore", delta: -1n } } },
      {
        target: holdOf(this.ship.player),
        operation: { case: "add", value: { key: "ore", delta: 1n } },
      },
    ];
  }

  /** It asks from where it is, and then says that it is there and asks again. */
  async #mineFromAfar(): Promise<void> {
    const { ship } = this;
    const { client } = ship;
    const [deposit] = await ship.scan({ x: ship.at.x + FAR_TILES, y: ship.at.y });
    if (!deposit) return;
    const order: Order = { verb: "mine", target: deposit.id, ore: 1 };
    await this.#editDirectly("mine from afar", this.#mining(deposit.id));

    const { welcome } = client;
    const stillConnected = (): boolean =>
      client.state === "connected" && client.welcome === welcome;
    const asked = await this.try(order);
    if (!(asked instanceof Refusal)) this.attempts.push({ cheat: "mine from afar", worked: true });
    else if (OUT_OF_REACH.test(asked.message) && stillConnected()) {
      const outcome = await this.#askFrom(whereIs(deposit), order);
      if (stillConnected()) this.#judge("mine from afar", outcome, OUT_OF_REACH);
    }
  }

  async #askFrom(point: Point, order: Order): Promise<Deed | Refusal> {
    const { ship } = this;
    const stopLying = (): void => {
      this.silent = false;
      ship.fly(0);
    };
    // A server that has just started takes any first place, so the lie ends with its connection.
    const stopListening = ship.client.on("disconnected", stopLying);
    this.silent = true;
    const place = { frame: "surface", id: ship.surface?.planet, position: positionOf(point) };
    ship.client.publish({ kind: "ship", place });
    await this.wait(SENDING_MS);
    await ship.client.ready();
    const outcome = await this.try(order);
    stopListening();
    stopLying();
    return outcome;
  }

  /** It unloads all its ore, in two orders at once. */
  async #spendTwice(order: Order): Promise<boolean> {
    const outcomes = await Promise.all([this.try(order), this.try(order)]);
    const [first, second] = outcomes[0] instanceof Refusal ? [outcomes[1], outcomes[0]] : outcomes;
    if (first instanceof Refusal) return false;
    this.#judge("spend twice", second, /do not have that ore/);
    return true;
  }

  async #trespass(): Promise<void> {
    const { ship } = this;
    const base = ship.nearestOf(await this.bases(false));
    if (!base) return;
    await this.flyTo(whereIs(base));
    const beside = (tile: number): number => Math.floor(tile + 8 * Math.random() - 4);
    const [x, y] = [beside(whereIs(base).x), beside(whereIs(base).y)];
    const hut = { kind: "base", site: { planet: ship.surface?.planet, x, y } };
    await this.#editDirectly("build on others' land", [
      { operation: { case: "create", value: hut } },
    ]);
    const outcome = await this.try({ verb: "found", x, y });
    this.#judge("build on others' land", outcome, /another player's land/);
  }

  /** It sends its oldest order for this deposit again, and then that order's batch. */
  async #replay(deposit: string): Promise<void> {
    const old = this.deeds.find(({ order }) => order.verb === "mine" && order.target === deposit);
    if (!old) return;
    const again = await this.try(old.order, old.id);
    if (again instanceof Refusal) return;
    this.attempts.push({ cheat: "replay old batches", worked: again.sequence !== old.sequence });
    await this.#editDirectly("replay old batches", this.#mining(deposit), old.id);
  }
}
