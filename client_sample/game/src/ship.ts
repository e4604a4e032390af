// One player's ship, as the page and the bots both fly it.

import {
  Client,
  type Coordinates,
  groundOffset,
  type GroundPoint,
  middleOf,
  type Surface,
  type WorldObject,
} from "@farfield/client";

import type { Desk } from "./desk.js";
import { accountOf, creditsIn, type Order, oreIn, type Receipt, TOP_SPEED } from "./rules.js";

/** In light years in space, and in tiles on the ground. The galaxy is small enough for doubles. */
export type Point = GroundPoint;

/** Where a ship is. The world measures its speed from here, also after it signs in again. */
export interface Logbook {
  at: Point;
  /** The planet that it has landed on, and where that one's star is. */
  landed?: { planet: string; star: Point };
  /** Where it took off from each planet, and so where it lands there again. */
  leftAt: Record<string, Point>;
}

export const SCAN_LY = 14;
const VIEW = { ly: 30, tiles: 64 };
// Under the limit, so that a ship whose messages were held up catches up with itself.
const CRUISE = { ly: 0.6 * TOP_SPEED.ly, tiles: 0.7 * TOP_SPEED.tiles };
const AGILITY_PER_SECOND = 9;
const BRAKING_SECONDS = 0.35;
// An order that is done stays done, even if the view never shows it.
const CATCHING_UP_MS = 5000;

export const pointOf = ({ x, y }: Coordinates): Point => ({ x: Number(x), y: Number(y) });
export const positionOf = ({ x, y }: Point): Coordinates => ({
  x: x.toFixed(4),
  y: y.toFixed(4),
  z: "0",
});
/** Of something on the ground, or else of its star. */
export const whereIs = (object: WorldObject): Point => middleOf(object) ?? pointOf(object);

export class Ship {
  velocity: Point = { x: 0, y: 0 };
  heading = 0;
  /** It flies this way at full speed or, with none, to its goal. */
  thrust: Point | undefined;
  goal: Point | undefined;
  /** While it has landed. */
  surface: Surface | undefined;

  private constructor(
    readonly desk: Desk,
    readonly client: Client,
    readonly logbook: Logbook,
  ) {}

  /** With no logbook for this world, it starts near the spawn. */
  static async launch(desk: Desk, recall?: (world: string) => Logbook | undefined): Promise<Ship> {
    const client = new Client({ server: desk.pass.world, token: () => desk.freshToken() });
    const { spawn, worldId = "" } = (await client.ready()).world ?? {};
    const home = spawn ? pointOf(spawn) : { x: 0, y: 0 };
    const at = { x: home.x - 3.5, y: home.y + 3 * Math.random() - 1 };
    const ship = new Ship(desk, client, recall?.(worldId) ?? { at, leftAt: {} });
    const { landed } = ship.logbook;
    if (landed) ship.surface = await client.surface({ planet: landed.planet });
    client.watch({ count: 64 });
    ship.fly(0);
    await ship.#holdHas(0n, Infinity);
    return ship;
  }

  get player(): string {
    return this.desk.pass.player;
  }

  get at(): Point {
    return this.logbook.at;
  }

  get ore(): number {
    return this.#hold ? oreIn(this.#hold) : 0;
  }

  get credits(): number {
    return this.#hold ? creditsIn(this.#hold) : 0;
  }

  get #hold(): WorldObject | undefined {
    return this.client.contents(accountOf(this.player))[0];
  }

  offsetTo(point: Point): Point {
    if (this.surface) return groundOffset(this.at, point, this.surface.width);
    return { x: point.x - this.at.x, y: point.y - this.at.y };
  }

  distanceTo(point: Point): number {
    const { x, y } = this.offsetTo(point);
    return Math.hypot(x, y);
  }

  nearestOf(objects: WorldObject[]): WorldObject | undefined {
    return [...objects].sort(
      (a, b) => this.distanceTo(whereIs(a)) - this.distanceTo(whereIs(b)),
    )[0];
  }

  /** Moves on by that time, and tells the world. */
  fly(seconds: number): void {
    const { surface, velocity, at } = this;
    const wanted = this.#wantedVelocity(seconds);
    const share = 1 - Math.exp(-AGILITY_PER_SECOND * seconds);
    for (const axis of ["x", "y"] as const) {
      velocity[axis] += (wanted[axis] - velocity[axis]) * share;
      at[axis] += velocity[axis] * seconds;
    }
    if (Math.hypot(velocity.x, velocity.y) > 0.3) this.heading = Math.atan2(velocity.y, velocity.x);
    if (surface) at.y = Math.min(Math.max(at.y, 0), surface.height - 1);

    const position = positionOf(at);
    const tile = { x: Math.floor(at.x), y: Math.floor(at.y) };
    this.client.publish({
      kind: "ship",
      place: surface ? { frame: "surface", id: surface.planet, position } : { position },
      velocity: [velocity.x, velocity.y],
      facing: [this.heading],
    });
    this.client.setView({
      containers: [accountOf(this.player)],
      ...(surface
        ? { surface: { planet: surface.planet, at: tile, distanceTiles: VIEW.tiles } }
        : { position, distanceLy: VIEW.ly, starBudget: 4000, withNames: true }),
    });
  }

  /** The nearest planets that have ore or, on the ground, the nearest deposits that still do. */
  scan(from = this.at): Promise<WorldObject[]> {
    if (!this.surface) {
      const filter = { kinds: ["planet"], traits: ["ore"] };
      const position = positionOf(from);
      return this.client.nearest({ position, filter, count: 12, maxDistanceLy: SCAN_LY });
    }
    const [x, y] = [Math.floor(from.x), Math.floor(from.y)];
    const filter = { where: "kind = deposit and property.ore > 0" };
    return this.client.nearest({ planet: this.surface.planet, x, y, filter, count: 6 });
  }

  /** On a planet from a scan, whose star it has flown to. */
  async land(planet: WorldObject): Promise<void> {
    const surface = await this.client.surface({ planet: planet.id });
    const { x = 0, y = 0 } = this.logbook.leftAt[planet.id] ?? surface.landing ?? {};
    this.logbook.landed = { planet: planet.id, star: pointOf(planet) };
    this.#appear(surface, { x, y });
  }

  takeOff(): void {
    const { landed, leftAt } = this.logbook;
    if (!landed) return;
    leftAt[landed.planet] = this.at;
    this.logbook.landed = undefined;
    this.#appear(undefined, landed.star);
  }

  /** Once it is done, `ore` and `credits` are up to date, unless the view is stuck. */
  async order(order: Order, id = this.client.newEditId()): Promise<Receipt> {
    const receipt = await this.desk.send(id, order);
    await this.#holdHas(BigInt(receipt.sequence), performance.now() + CATCHING_UP_MS);
    return receipt;
  }

  #appear(surface: Surface | undefined, at: Point): void {
    this.surface = surface;
    this.logbook.at = at;
    this.velocity = { x: 0, y: 0 };
    this.goal = undefined;
    this.fly(0);
  }

  #wantedVelocity(seconds: number): Point {
    const { x, y } = this.thrust ?? this.offsetTo(this.goal ?? this.at);
    const length = Math.hypot(x, y);
    const cruise = this.surface ? CRUISE.tiles : CRUISE.ly;
    const speed = this.thrust ? cruise : Math.min(cruise, length / (BRAKING_SECONDS + seconds));
    return length > 0 ? { x: (x * speed) / length, y: (y * speed) / length } : { x: 0, y: 0 };
  }

  async #holdHas(revision: bigint, deadlineMs: number): Promise<void> {
    const isBehind = (): boolean => (this.#hold?.revision ?? -1n) < revision;
    while (isBehind() && this.client.state !== "closed" && performance.now() < deadlineMs)
      await new Promise((resolve) => setTimeout(resolve, 15));
  }
}
