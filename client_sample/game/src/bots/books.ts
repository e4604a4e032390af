// The audit. It believes only the world, and an untouched copy of it.

import { type Client, type LogRecord, overlap, type WorldObject } from "@farfield/client";

import { BASE_CREDITS, creditsIn, FIRST_CREDITS, HOLD_ORE, oreIn } from "../rules.js";
import type { Deed } from "./bot.js";

export interface Books {
  /** What the deposits were generated with, less what they have now. */
  oreMined: number;
  /** In holds and bases. */
  oreHeld: number;
  /** What players started with, less what their bases cost. */
  creditsDue: number;
  creditsHeld: number;
  /** Holds, bases and deposits with less than nothing, and holds that are over full. */
  outOfBounds: number;
  /** Claims that overlap another player's. */
  disputed: number;
  /** Orders that were said to be done, and are not in the log. */
  lost: number;
}

function sum(objects: WorldObject[], of: (object: WorldObject) => number): number {
  return objects.reduce((total, object) => total + of(object), 0);
}

async function logOf(world: Client): Promise<LogRecord[]> {
  const { headSequence } = await world.ready();
  const log: LogRecord[] = [];
  if (headSequence === 0n) return log;
  return new Promise((resolve, reject) => {
    const take = (records: LogRecord[]): void => {
      if (log.push(...records) >= headSequence) resolve(log);
    };
    world.follow({ afterSequence: 0n }, take, reject);
  });
}

async function findAll(world: Client, ids: Iterable<string>): Promise<WorldObject[]> {
  const found = [];
  for (const id of ids) found.push(...(await world.find({ id })));
  return found;
}

/** A server that forgot an order would give its place in the log to a later one. */
function countLost(deeds: Deed[], log: LogRecord[]): number {
  const holders = new Map(deeds.map(({ sequence, id }) => [sequence, id]));
  return deeds.filter(
    ({ sequence, id, player }) =>
      holders.get(sequence) !== id || log[Number(sequence) - 1]?.author !== player,
  ).length;
}

/** Both clients are admins' that connected after the last order. */
export async function audit(world: Client, untouched: Client, deeds: Deed[]): Promise<Books> {
  const log = await logOf(world);
  const edited = await findAll(world, new Set(log.map(({ edit }) => edit?.target ?? "")));
  const ofKind = (kind: string): WorldObject[] => edited.filter((object) => object.kind === kind);
  const [deposits, holds, bases, lands] = [
    ofKind("deposit"),
    ofKind("hold"),
    ofKind("base"),
    ofKind("land"),
  ];
  const generated = await findAll(
    untouched,
    deposits.map(({ id }) => id),
  );
  const isDisputed = ({ site, owner, place }: WorldObject): boolean =>
    lands.some(
      (other) =>
        site &&
        place &&
        other.site?.planet === site.planet &&
        other.owner !== owner &&
        overlap(site, other.site, place.surfaceWidth),
    );
  return {
    oreMined: sum(generated, oreIn) - sum(deposits, oreIn),
    oreHeld: sum([...holds, ...bases], oreIn),
    creditsDue: holds.length * FIRST_CREDITS - bases.length * BASE_CREDITS,
    creditsHeld: sum(holds, creditsIn),
    outOfBounds:
      edited.filter((object) => oreIn(object) < 0 || creditsIn(object) < 0).length +
      holds.filter((hold) => oreIn(hold) > HOLD_ORE).length,
    disputed: lands.filter(isDisputed).length,
    lost: countLost(deeds, log),
  };
}
