// The rules. Each order becomes one batch, whose bounds the world checks as it commits, so two
// orders at once cannot spend the same ore. An order always gives the same batch under the same
// id, so one that is sent again does nothing.

import { createHash } from "node:crypto";

import {
  type Client,
  type EditInit,
  ErrorCode,
  FarfieldError,
  groundOffset,
  type GroundPoint,
  middleOf,
  type Surface,
  type WorldObject,
} from "@farfield/client";

import { Refusal } from "../refusal.js";
import {
  BASE_CREDITS,
  BASE_TILES,
  HOLD_ORE,
  holdOf,
  LAND_TILES,
  type Order,
  PRICES,
  REACH_TILES,
  type Receipt,
} from "../rules.js";

interface Landed extends GroundPoint {
  surface: Surface;
}

const WHY_NOT: Record<Order["verb"], string> = {
  found: `A base needs ${BASE_CREDITS} credits, and room.`,
  mine: "The deposit has run out, or your hold is full.",
  unload: "You do not have that ore.",
  sell: "The price has changed, you lack the ore, or they cannot pay.",
  buy: "The price has changed, or you lack the credits or the room.",
};

/** Nothing goes below `least`, or above `most`. */
function add(target: string, key: string, delta: number, least = 0, most?: number): EditInit {
  const max = most === undefined ? undefined : BigInt(most);
  const value = { key, delta: BigInt(delta), min: BigInt(least), max };
  return { target, operation: { case: "add", value } };
}

function checkReach(ship: Landed, point: GroundPoint): void {
  const { x, y } = groundOffset(ship, point, ship.surface.width);
  if (Math.hypot(x, y) > REACH_TILES) throw new Refusal(403, "That is out of reach.");
}

/** Ore goes from the base to the player, and credits the other way; or, if negative, back. */
function trade(player: string, base: WorldObject, ore: number, price: number): EditInit[] {
  const stock = PRICES.find((row) => row.price === price);
  if (!stock) throw new Refusal(400, "No base has that price.");
  const credits = ore * (ore > 0 ? price + 1 : price);
  return [
    // These bounds hold only if the stock was at that price.
    add(base.id, "ore", -ore, Math.max(stock.least - ore, 0), stock.most - ore),
    add(holdOf(player), "ore", ore, 0, HOLD_ORE),
    add(holdOf(player), "credits", -credits),
    add(holdOf(base.owner), "credits", credits),
  ];
}

export class Orders {
  constructor(
    private readonly address: string,
    private readonly world: Client,
  ) {}

  async carryOut(player: string, orderId: string, order: Order): Promise<Receipt> {
    const editId = createHash("sha256").update(`${player}:${orderId}`).digest("hex").slice(0, 24);
    const ship = await this.#shipOf(player);
    try {
      // A trade changes another's base, but a new base must keep to the world's rules on claims.
      const asPlayer = order.verb === "found";
      const edits = await (asPlayer
        ? this.#found(player, ship, order)
        : this.#moveOre(player, ship, order));
      // The player may have sent this order before.
      const options = { player, asPlayer, resent: true };
      const { firstSequence } = await this.world.edit(edits, editId, options);
      return { sequence: String(firstSequence) };
    } catch (error) {
      const code = error instanceof FarfieldError && error.code;
      if (code === ErrorCode.CONFLICT) throw new Refusal(409, WHY_NOT[order.verb]);
      if (code === ErrorCode.FORBIDDEN)
        throw new Refusal(403, "That would take in another player's land.");
      if (code === ErrorCode.NOT_FOUND) throw new Refusal(404, "There is no such thing.");
      throw error;
    }
  }

  /** The world knows where it is, and has held it to its token's speed. */
  async #shipOf(player: string): Promise<Landed> {
    const { place } = (await this.world.locate({ player })).entities[0] ?? {};
    if (place?.frame !== "surface" || !place.position)
      throw new Refusal(403, "Your ship has not landed.");
    const { x, y } = place.position;
    return { surface: await this.world.surface({ planet: place.id }), x: Number(x), y: Number(y) };
  }

  async #moveOre(
    player: string,
    ship: Landed,
    order: Exclude<Order, { verb: "found" }>,
  ): Promise<EditInit[]> {
    const kind = order.verb === "mine" ? "deposit" : "base";
    const [target] = await this.world.find({ id: order.target });
    const middle = target && middleOf(target);
    if (!middle || target.kind !== kind) throw new Refusal(400, `That is not a ${kind}.`);
    if (target.place?.surface !== ship.surface.id)
      throw new Refusal(403, "That is on another planet.");
    checkReach(ship, middle);

    const [hold, own, { ore }] = [holdOf(player), target.owner === player, order];
    switch (order.verb) {
      case "mine":
        return [add(target.id, "ore", -ore), add(hold, "ore", ore, 0, HOLD_ORE)];
      case "unload":
        if (!own) throw new Refusal(403, "That base is not yours.");
        return [add(hold, "ore", -ore), add(target.id, "ore", ore)];
      case "sell":
      case "buy":
        if (own) throw new Refusal(403, "You cannot trade with yourself.");
        return trade(player, target, order.verb === "buy" ? ore : -ore, order.price);
    }
  }

  async #found(player: string, ship: Landed, at: GroundPoint): Promise<EditInit[]> {
    checkReach(ship, { x: at.x + 0.5, y: at.y + 0.5 });
    const square = (side: number): GroundPoint & { width: number; height: number } => ({
      x: at.x - (side - 1) / 2,
      y: at.y - (side - 1) / 2,
      width: side,
      height: side,
    });
    const place = (kind: string, side: number, takesNoRoom: boolean): EditInit => {
      const site = { planet: ship.surface.planet, ...square(side), takesNoRoom };
      return { operation: { case: "create", value: { kind, owner: player, site } } };
    };
    await this.#checkDry(ship.surface.planet, square(BASE_TILES));
    const near = { planet: ship.surface.planet, x: at.x, y: at.y, maxDistanceTiles: 2.5 };
    if ((await this.world.nearest({ ...near, filter: { kinds: ["deposit"] } })).length > 0)
      throw new Refusal(403, "That is too near a deposit.");
    return [
      add(holdOf(player), "credits", -BASE_CREDITS),
      place("land", LAND_TILES, true),
      place("base", BASE_TILES, false),
    ];
  }

  async #checkDry(
    planet: string,
    area: Record<"x" | "y" | "width" | "height", number>,
  ): Promise<void> {
    const query = Object.entries(area).map(([key, value]) => `${key}=${value}`);
    const response = await fetch(`${this.address}/v1/surfaces/${planet}/tiles?${query.join("&")}`, {
      headers: { Authorization: `Bearer ${this.world.token}` },
    });
    if (response.status === 400) throw new Refusal(400, "That is too near the pole.");
    const tiles = (await response.json()) as { grounds: number[]; palettes: { grounds: string[] } };
    if (tiles.grounds.some((ground) => /^(water|lava)$/.test(tiles.palettes.grounds[ground] ?? "")))
      throw new Refusal(403, "A base needs dry land.");
  }
}
