// Bots play, the server is killed on the way, and the books are audited.

import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "@farfield/client";

import { startBackend } from "../backend/server.js";
import { Tokens } from "../backend/tokens.js";
import { Desk } from "../desk.js";
import { Ship } from "../ship.js";
import type { World } from "../world.js";
import { audit, type Books } from "./books.js";
import { Bot, type Deed } from "./bot.js";
import { Cheat } from "./cheat.js";
import { coverageOf, type Finding, findingsOf, type Play } from "./verdict.js";

const REST_MS = 100;
// A short trial goes on until it has covered everything, but by no more than this.
const MOST_OVERTIME_MS = 120_000;

async function enlist(backend: string, number: number): Promise<Bot> {
  const ship = await Ship.launch(await Desk.signIn(backend, `Bot ${number}`, "password"));
  return number % 3 === 2 ? new Cheat(ship, REST_MS) : new Bot(ship, REST_MS);
}

async function until(condition: () => boolean, deadlineMs: number): Promise<void> {
  while (!condition() && performance.now() < deadlineMs) await sleep(100);
}

async function watchOver(bots: Bot[], world: World, seconds: number): Promise<() => Play> {
  const deeds = (): Deed[] => bots.flatMap((bot) => bot.deeds);
  const endMs = performance.now() + seconds * 1000;
  await sleep(seconds * 500);
  await until(() => deeds().some(({ order }) => order.verb === "mine"), endMs + MOST_OVERTIME_MS);
  console.log("Killing the server, and starting it again.");
  await world.stop("SIGKILL");
  await world.start();

  const beforeKill = deeds().length;
  const play = (): Play => ({
    deeds: deeds(),
    attempts: bots.flatMap((bot) => (bot instanceof Cheat ? bot.attempts : [])),
    afterKill: deeds().length - beforeKill,
  });
  await sleep(Math.max(endMs - performance.now(), 0));
  await until(() => coverageOf(play()).every(({ sound }) => sound), endMs + MOST_OVERTIME_MS);
  for (const bot of bots) bot.stop();
  return play;
}

async function booksOf(world: World, untouched: World, deeds: Deed[]): Promise<Books> {
  const asAdmin = ({ address, secret }: World): Client =>
    new Client({ server: address, token: () => new Tokens(secret).forBackend() });
  await untouched.start();
  const clients = [asAdmin(world), asAdmin(untouched)] as const;
  const books = await audit(...clients, deeds);
  for (const client of clients) client.close();
  await untouched.stop("SIGKILL");
  return books;
}

/** The second bot cheats, and every third after it. Both worlds are new, and not yet started. */
export async function runTrial(
  world: World,
  untouched: World,
  count: number,
  seconds: number,
): Promise<Finding[]> {
  await world.start();
  const backend = await startBackend(world.address, world.secret, 0);
  const bots = await Promise.all(
    Array.from({ length: count }, (_, i) => enlist(backend.address, i + 1)),
  );
  const cheats = bots.filter((bot) => bot instanceof Cheat).length;
  console.log(`${count} bots play for ${seconds} s or a little more, with cheating by ${cheats}.`);
  const [play] = await Promise.all([
    watchOver(bots, world, seconds),
    ...bots.map((bot) => bot.play()),
  ]);
  backend.close();
  const books = await booksOf(world, untouched, play().deeds);
  await world.stop("SIGKILL");
  return findingsOf(play(), books);
}
