// The numbers and names that the backend, the page and the bots all go by.

import { integerOf, type WorldObject } from "@farfield/client";

/** The most that a token lets a ship fly in a second. */
export const TOP_SPEED = { ly: 8, tiles: 18 };
/** From a ship to the middle of what it mines, trades with or builds. */
export const REACH_TILES = 6;
export const HOLD_ORE = 40;
/** The most that one order mines. */
export const SCOOP_ORE = 5;
export const FIRST_CREDITS = 500;
export const BASE_CREDITS = 300;
/** The sides of a base's square, and of the land that it claims round that. */
export const BASE_TILES = 3;
export const LAND_TILES = 11;
/** What ore in a player's own base adds to their score. */
export const ORE_WORTH = 3;

/** What a base pays for one ore, by its stock. It sells for one credit more. */
export const PRICES = [
  { price: 4, least: 0, most: 79 },
  { price: 3, least: 80, most: 159 },
  { price: 2, least: 160, most: 319 },
  { price: 1, least: 320, most: 1e12 },
] as const;

/** What a player asks of the backend. `price` is the one in PRICES that they were shown. */
export type Order =
  | { verb: "found"; x: number; y: number }
  | { verb: "mine" | "unload"; target: string; ore: number }
  | { verb: "sell" | "buy"; target: string; ore: number; price: number };

export interface Receipt {
  /** Its place in the world's log. An order that is sent again gets the same. */
  sequence: string;
}

export interface Pass {
  player: string;
  token: string;
  /** The world's HTTP address. */
  world: string;
}

export const oreIn = (object: WorldObject): number => Number(integerOf(object, "ore"));
export const creditsIn = (object: WorldObject): number => Number(integerOf(object, "credits"));

export function priceAt(base: WorldObject): number {
  return (PRICES.find(({ most }) => oreIn(base) <= most) ?? PRICES[3]).price;
}

/** A name may have any letter, and an id only a few. */
function spelt(player: string): string {
  const bytes = String.fromCharCode(...new TextEncoder().encode(player));
  return btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** An account has its player's hashed password, and contains their hold. */
export const accountOf = (player: string): string => `o-account-${spelt(player)}`;
/** A hold counts the ore on board, and the player's credits. */
export const holdOf = (player: string): string => `o-hold-${spelt(player)}`;
