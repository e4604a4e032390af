// A bot that plays by the rules: it lands, founds a base, mines, carries and trades.

import { setTimeout as sleep } from "node:timers/promises";

import type { WorldObject } from "@farfield/client";

import { Refusal } from "../refusal.js";
import { HOLD_ORE, type Order, oreIn, priceAt, type Receipt, SCOOP_ORE } from "../rules.js";
import { type Point, pointOf, type Ship, whereIs } from "../ship.js";

const TICK_MS = 100;
const CLOSE = { ly: 0.5, tiles: 3 };
const TRIPS_BETWEEN_TOURS = 3;
// It leaves the landing place free for newcomers.
const SETTLING_TILES = 18;

/** An order that the backend said was done. */
export interface Deed extends Receipt {
  player: string;
  id: string;
  order: Order;
}

export class Bot {
  readonly deeds: Deed[] = [];
  /** While this is set, it does not tell the world where it is. */
  silent = false;
  readonly #stopping = new AbortController();
  #refusals = 0;

  /** `restMs` is its pause after each order. */
  constructor(
    readonly ship: Ship,
    private readonly restMs: number,
  ) {}

  /** Until `stop`. An order that is under way is first answered. */
  async play(): Promise<void> {
    let lastMs = performance.now();
    const ticker = setInterval(() => {
      const nowMs = performance.now();
      if (!this.silent) this.ship.fly(Math.min(nowMs - lastMs, 500) / 1000);
      lastMs = nowMs;
    }, TICK_MS);
    try {
      const home = this.ship.client.welcome?.world?.spawn?.planet ?? "";
      const [planet] = await this.ship.client.find({ id: home });
      if (!planet) throw new Error("the world has no planet to start on");
      await this.#visit(planet);
      for (let trip = 1; ; ++trip) {
        await this.settle();
        await (trip % TRIPS_BETWEEN_TOURS === 0 ? this.#tour(planet) : this.fillHold());
        await this.#deliver(trip);
      }
    } catch (error) {
      if (!this.#stopping.signal.aborted) throw error;
    } finally {
      clearInterval(ticker);
      this.ship.client.close();
    }
  }

  stop(): void {
    this.#stopping.abort();
  }

  async wait(ms: number): Promise<void> {
    await sleep(ms, undefined, { signal: this.#stopping.signal });
  }

  async flyTo(point: Point): Promise<void> {
    const { ship } = this;
    ship.goal = point;
    const close = ship.surface ? CLOSE.tiles : CLOSE.ly;
    while (ship.distanceTo(point) > close) await this.wait(TICK_MS);
  }

  /** A refusal is part of the game: another was first, or the server is starting again. */
  async try(order: Order, id = this.ship.client.newEditId()): Promise<Deed | Refusal> {
    try {
      const deed = { ...(await this.ship.order(order, id)), player: this.ship.player, id, order };
      this.deeds.push(deed);
      return deed;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  /** Those on this planet: its own, or the others'. */
  async bases(own: boolean): Promise<WorldObject[]> {
    const { client, surface, player } = this.ship;
    const { objects } = await client.objects({ kinds: ["base"], planet: surface?.planet });
    return objects.filter(({ owner }) => (owner === player) === own);
  }

  /** Founds a base if it has none, farther out each time that a place is refused. */
  protected async settle(): Promise<void> {
    const start = { ...this.ship.at };
    while ((await this.bases(true)).length === 0) {
      const [angle, tiles] = [Math.random() * 2 * Math.PI, SETTLING_TILES + 4 * this.#refusals++];
      const x = Math.round(start.x + tiles * Math.cos(angle));
      const y = Math.round(start.y + tiles * Math.sin(angle));
      await this.flyTo({ x, y });
      await this.act({ verb: "found", x, y });
    }
  }

  protected async fillHold(): Promise<void> {
    const { ship } = this;
    while (ship.ore < HOLD_ORE) {
      const deposit = (await ship.scan())[Math.floor(Math.random() * 2)];
      if (!deposit) return;
      await this.flyTo(whereIs(deposit));
      for (let left = oreIn(deposit); left > 0 && ship.ore < HOLD_ORE;) {
        const ore = Math.min(SCOOP_ORE, left, HOLD_ORE - ship.ore);
        left = (await this.act({ verb: "mine", target: deposit.id, ore })) ? left - ore : 0;
      }
    }
  }

  /** Gives whether it was done. */
  protected async act(order: Order): Promise<boolean> {
    const outcome = await this.try(order);
    await this.wait(this.restMs);
    return !(outcome instanceof Refusal);
  }

  /** On every other trip it trades with a neighbour. What is left goes home. */
  async #deliver(trip: number): Promise<void> {
    const { ship } = this;
    const market = trip % 2 === 1 && ship.nearestOf(await this.bases(false));
    if (market) {
      await this.flyTo(whereIs(market));
      const terms = { target: market.id, price: priceAt(market) };
      await this.act({ verb: "sell", ore: 10, ...terms });
      await this.act({ verb: "buy", ore: 4, ...terms });
    }
    const home = ship.nearestOf(await this.bases(true));
    if (!home || ship.ore === 0) return;
    await this.flyTo(whereIs(home));
    await this.act({ verb: "unload", target: home.id, ore: ship.ore });
  }

  async #visit(planet: WorldObject): Promise<void> {
    this.ship.takeOff();
    await this.flyTo(pointOf(planet));
    await this.ship.land(planet);
  }

  /** Fetches a load from another planet. */
  async #tour(home: WorldObject): Promise<void> {
    this.ship.takeOff();
    const planets = await this.ship.scan();
    await this.#visit(planets[Math.floor(Math.random() * planets.length)] ?? home);
    await this.fillHold();
    await this.#visit(home);
  }
}
