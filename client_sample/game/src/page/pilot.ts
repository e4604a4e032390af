// What the player knows and is doing, apart from how it is drawn.

import { ErrorCode, type WorldObject } from "@farfield/client";

import { HOLD_ORE, type Order, oreIn, REACH_TILES, SCOOP_ORE } from "../rules.js";
import { type Point, pointOf, type Ship, whereIs } from "../ship.js";

const LANDING_LY = 1.3;
// Less than the reach, since the backend hears of a move a little late.
const NEAR_TILES = REACH_TILES - 2;
const SCOOP_MS = 300;
const NOTICE_MS = 3500;
const LIST_MS = 2000;
/** A star's planets are shown round it on a ring, whatever their true orbits. */
export const RING_LY = 1.25;

export interface Prospect {
  planet: WorldObject;
  at: Point;
}

export class Pilot {
  /** The planets that scans from space have found, by id. */
  readonly prospects = new Map<string, Prospect>();
  /** What the last scan on this planet found. */
  leads: WorldObject[] = [];
  /** Everyone's, on all planets. */
  bases: WorldObject[] = [];
  holds: WorldObject[] = [];
  /** The deposit that it is mining. */
  mining: WorldObject | undefined;
  /** When it last did each, on the clock of `performance.now`. */
  readonly lastMs = { scan: -Infinity, arrival: performance.now(), gain: -Infinity };
  /** What the last order brought, such as "+5 ore". */
  gain = "";
  #notice = { text: "", untilMs: 0 };
  #onGround: WorldObject[] | undefined;
  #busy = false;

  constructor(readonly ship: Ship) {
    const { client } = ship;
    for (const event of ["chunk", "dropped"] as const)
      client.on(event, () => (this.#onGround = undefined));
    client.on("error", ({ about, code, message }) => {
      if (about !== "publish") this.#tell(message);
      else if (code === ErrorCode.CONFLICT)
        this.#tell("You are flying this ship in another window.");
      else this.#tell("Your ship is still on its way from where you left it.");
    });
    void this.#keepListing();
  }

  get notice(): string {
    const { state } = this.ship.client;
    if (state !== "connected") return state === "closed" ? "You are signed out." : "Reconnecting…";
    return performance.now() < this.#notice.untilMs ? this.#notice.text : "";
  }

  get ownBases(): WorldObject[] {
    return this.bases.filter(({ owner }) => owner === this.ship.player);
  }

  /** The deposits, bases and claims in view. */
  get onGround(): WorldObject[] {
    const surface = this.ship.surface?.id;
    return (this.#onGround ??= this.ship.client.onGround()).filter(
      ({ place }) => place?.surface === surface,
    );
  }

  /** In space, the planet that it could land on. */
  get planetAtHand(): WorldObject | undefined {
    const away = ({ at }: Prospect): number => this.ship.distanceTo(at);
    const [nearest] = [...this.prospects.values()].sort((a, b) => away(a) - away(b));
    return nearest && away(nearest) < LANDING_LY ? nearest.planet : undefined;
  }

  /** On the ground, the base or the deposit that it could use. */
  get siteAtHand(): WorldObject | undefined {
    const usable = this.onGround.filter((object) => object.kind === "base" || oreIn(object) > 0);
    const nearest = this.ship.nearestOf(usable);
    return nearest && this.ship.distanceTo(whereIs(nearest)) < NEAR_TILES ? nearest : undefined;
  }

  scan(): void {
    this.#do(async () => {
      this.lastMs.scan = performance.now();
      const found = await this.ship.scan();
      if (found.length === 0) this.#tell("There is no ore in range. Fly on, and scan again.");
      if (this.ship.surface) this.leads = found.slice(0, 3);
      else for (const planet of found) this.#chart(planet);
    });
  }

  land(planet: WorldObject): void {
    this.#do(async () => {
      await this.ship.land(planet);
      this.leads = [];
      this.lastMs.arrival = performance.now();
    });
  }

  takeOff(): void {
    this.#do(async () => {
      this.ship.takeOff();
      this.lastMs.arrival = performance.now();
      for (const planet of await this.ship.scan()) this.#chart(planet);
    });
  }

  order(order: Order, gain: string): void {
    this.#do(async () => {
      await this.#send(order, gain);
      await this.#list();
    });
  }

  /** Until the hold is full, the deposit is empty or the ship flies off. */
  mine({ id }: WorldObject): void {
    this.#do(async () => {
      while (this.ship.ore < HOLD_ORE) {
        const deposit = this.siteAtHand;
        if (deposit?.id !== id) break;
        this.mining = deposit;
        const ore = Math.min(SCOOP_ORE, oreIn(deposit), HOLD_ORE - this.ship.ore);
        await this.#send({ verb: "mine", target: id, ore }, `+${ore} ore`);
        if (ore === oreIn(deposit)) this.leads = this.leads.filter((lead) => lead.id !== id);
        if (this.ship.ore < HOLD_ORE) await new Promise((resolve) => setTimeout(resolve, SCOOP_MS));
      }
    });
  }

  async #send(order: Order, gain: string): Promise<void> {
    await this.ship.order(order);
    this.gain = gain;
    this.lastMs.gain = performance.now();
  }

  /** One thing at a time. What fails is shown. */
  #do(task: () => Promise<void>): void {
    if (this.#busy) return;
    this.#busy = true;
    this.#tell("");
    task()
      .catch((error: unknown) => this.#tell((error as Error).message))
      .finally(() => {
        this.#busy = false;
        this.mining = undefined;
      });
  }

  #tell(text: string): void {
    this.#notice = { text, untilMs: performance.now() + NOTICE_MS };
  }

  #chart(planet: WorldObject): void {
    if (this.prospects.has(planet.id)) return;
    const siblings = [...this.prospects.values()].filter(
      (other) => other.planet.star === planet.star,
    );
    const angle = -0.8 + (Math.PI * siblings.length) / 2 + 0.8 * Math.floor(siblings.length / 4);
    const { x, y } = pointOf(planet);
    const at = { x: x + RING_LY * Math.cos(angle), y: y + RING_LY * Math.sin(angle) };
    this.prospects.set(planet.id, { planet, at });
  }

  async #list(): Promise<void> {
    const { objects } = await this.ship.client.objects({ kinds: ["base", "hold"] });
    this.bases = objects.filter(({ kind }) => kind === "base");
    this.holds = objects.filter(({ kind }) => kind === "hold");
  }

  async #keepListing(): Promise<void> {
    while (this.ship.client.state !== "closed") {
      await this.#list().catch((error: unknown) => this.#tell((error as Error).message));
      await new Promise((resolve) => setTimeout(resolve, LIST_MS));
    }
  }
}
