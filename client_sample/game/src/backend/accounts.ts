// Signing in. An account is an object in the world, so the backend stores nothing.

import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";

import {
  type Client,
  ErrorCode,
  FarfieldError,
  properties,
  propertyOf,
  Visibility,
} from "@farfield/client";

import { Refusal } from "../refusal.js";
import { accountOf, FIRST_CREDITS, holdOf } from "../rules.js";

const NAME = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N} _'-]{0,14}[\p{L}\p{M}\p{N}])?$/u;
// An object must be somewhere, and no ship flies here.
const VAULT = { x: "1e9", y: "0", z: "0" };

const hashed = (password: string, salt: Uint8Array): Promise<Buffer> =>
  promisify<string, Uint8Array, number, Buffer>(scrypt)(password, salt, 32);

function unless(code: ErrorCode): (error: unknown) => [] {
  return (error) => {
    if (error instanceof FarfieldError && error.code === code) return [];
    throw error;
  };
}

async function open(world: Client, player: string, password: string): Promise<void> {
  const salt = randomBytes(16);
  const secrets = properties({ salt, hash: await hashed(password, salt) }, Visibility.BACKEND);
  const account = { kind: "account", position: VAULT, properties: secrets };
  const hold = {
    kind: "hold",
    owner: player,
    inside: accountOf(player),
    properties: properties({ credits: BigInt(FIRST_CREDITS) }),
  };
  await world
    .edit([
      { target: accountOf(player), operation: { case: "create", value: account } },
      { target: holdOf(player), operation: { case: "create", value: hold } },
    ])
    // Someone has just taken the name, and it is their password that counts.
    .catch(unless(ErrorCode.CONFLICT));
}

/** Gives the player's name. The first to use a name opens its account. */
export async function signIn(world: Client, name: unknown, password: unknown): Promise<string> {
  const player = typeof name === "string" ? name.trim().normalize() : "";
  if (!NAME.test(player)) throw new Refusal(400, "A name is 1 to 16 letters, digits and spaces.");
  if (typeof password !== "string" || password.length < 4)
    throw new Refusal(400, "A password has at least 4 characters.");

  const key = { id: accountOf(player) };
  let [account] = await world.find(key).catch(unless(ErrorCode.NOT_FOUND));
  if (!account) {
    await open(world, player, password);
    [account] = await world.find(key);
  }
  const [salt, hash] = ["salt", "hash"].map((secret) => account && propertyOf(account, secret));
  const known = salt instanceof Uint8Array && hash instanceof Uint8Array;
  if (known && timingSafeEqual(hash, await hashed(password, salt))) return player;
  throw new Refusal(401, "That name is taken, and has another password.");
}
