// What the player can do here and now, and a hint of what to do next.

import type { WorldObject } from "@farfield/client";

import { BASE_CREDITS, creditsIn, HOLD_ORE, oreIn, priceAt } from "../rules.js";
import type { Pilot } from "./pilot.js";

const LOT_ORE = 10;

export interface Action {
  key: string;
  label: string;
  run(): void;
}

function trading(pilot: Pilot, base: WorldObject): Action[] {
  const { ship } = pilot;
  const [target, price] = [base.id, priceAt(base)];
  const purse = pilot.holds.find(({ owner }) => owner === base.owner);
  const sold = Math.min(LOT_ORE, ship.ore, Math.floor((purse ? creditsIn(purse) : 0) / price));
  const affordable = Math.floor(ship.credits / (price + 1));
  const bought = Math.min(LOT_ORE, oreIn(base), HOLD_ORE - ship.ore, affordable);
  const sell = {
    key: "E",
    label: `Sell ${sold} ore for ${sold * price}`,
    run: () => pilot.order({ verb: "sell", target, ore: sold, price }, `+${sold * price} credits`),
  };
  const buy = {
    key: "R",
    label: `Buy ${bought} ore for ${bought * (price + 1)}`,
    run: () => pilot.order({ verb: "buy", target, ore: bought, price }, `+${bought} ore`),
  };
  return [...(sold > 0 ? [sell] : []), ...(bought > 0 ? [buy] : [])];
}

function using(pilot: Pilot, site: WorldObject): Action[] {
  const { ore, player } = pilot.ship;
  if (site.kind === "deposit")
    return ore < HOLD_ORE ? [{ key: "E", label: "Mine", run: () => pilot.mine(site) }] : [];
  if (site.owner !== player) return trading(pilot, site);
  const run = (): void =>
    pilot.order({ verb: "unload", target: site.id, ore }, `${ore} ore stored`);
  return ore > 0 ? [{ key: "E", label: `Unload ${ore} ore`, run }] : [];
}

export function actionsFor(pilot: Pilot): Action[] {
  const { ship } = pilot;
  const scan = { key: "Space", label: "Scan for ore", run: () => pilot.scan() };
  if (!ship.surface) {
    const planet = pilot.planetAtHand;
    if (!planet) return [scan];
    return [{ key: "E", label: `Land on ${planet.name}`, run: () => pilot.land(planet) }, scan];
  }
  const site = pilot.siteAtHand;
  const found = {
    key: "B",
    label: `Found a base for ${BASE_CREDITS}`,
    run: () =>
      pilot.order(
        { verb: "found", x: Math.floor(ship.at.x), y: Math.floor(ship.at.y) },
        "A new base",
      ),
  };
  return [
    ...(site ? using(pilot, site) : []),
    ...(ship.credits >= BASE_CREDITS ? [found] : []),
    scan,
    { key: "T", label: "Take off", run: () => pilot.takeOff() },
  ];
}

export function hintFor(pilot: Pilot): string {
  const { ship, ownBases } = pilot;
  if (!ship.surface) {
    if (pilot.prospects.size === 0) return "Press Space to scan for planets that have ore.";
    if (pilot.planetAtHand) return "Press E to land.";
    return "Click a planet to fly there, or steer with the arrow keys.";
  }
  const site = pilot.siteAtHand;
  if (site?.kind === "base" && site.owner !== ship.player)
    return `${site.owner} pays ${priceAt(site)} for ore, and asks ${priceAt(site) + 1}. A fuller base pays less.`;
  if (ownBases.length === 0)
    return "Find dry ground where your square is clear of others, and press B to found a base.";
  if (ship.ore === HOLD_ORE) return "Your hold is full. Unload at your base, or sell at another's.";
  if (pilot.mining) return "Mining…";
  if (site?.kind === "deposit") return "Press E to mine.";
  return "Fly to the amber crystals, and mine them. A scan points to the nearest.";
}
