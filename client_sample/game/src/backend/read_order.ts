// An order, from whatever a player sent.

import { Refusal } from "../refusal.js";
import { HOLD_ORE, type Order, SCOOP_ORE } from "../rules.js";

const MOST_TILES = 1e6;

type Fields = Record<string, unknown>;

function whole(fields: Fields, key: string, least: number, most: number): number {
  const value = fields[key];
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most)
    return value;
  throw new Refusal(400, `"${key}" must be a whole number from ${least} to ${most}.`);
}

export function readText(fields: Fields, key: string): string {
  const value = fields[key];
  if (typeof value === "string" && /^[\w.-]{1,128}$/.test(value)) return value;
  throw new Refusal(400, `"${key}" must be an id of 1 to 128 characters.`);
}

export function readOrder(fields: Fields): Order {
  const { verb } = fields;
  const cargo = (most: number): { target: string; ore: number } => ({
    target: readText(fields, "target"),
    ore: whole(fields, "ore", 1, most),
  });
  switch (verb) {
    case "found":
      return {
        verb,
        x: whole(fields, "x", -MOST_TILES, MOST_TILES),
        y: whole(fields, "y", 0, MOST_TILES),
      };
    case "mine":
      return { verb, ...cargo(SCOOP_ORE) };
    case "unload":
      return { verb, ...cargo(HOLD_ORE) };
    case "sell":
    case "buy":
      return { verb, ...cargo(HOLD_ORE), price: whole(fields, "price", 1, 100) };
    default:
      throw new Refusal(400, '"verb" must be found, mine, unload, sell or buy.');
  }
}
