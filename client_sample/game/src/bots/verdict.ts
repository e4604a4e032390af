// What a trial has shown, line by line.

import type { Books } from "./books.js";
import type { Deed } from "./bot.js";
import { type Attempt, CHEATS } from "./cheat.js";

export interface Finding {
  sound: boolean;
  text: string;
}

export interface Play {
  deeds: Deed[];
  attempts: Attempt[];
  /** How many of the deeds were done once the server was back. */
  afterKill: number;
}

/** What must have happened, or the books would balance for want of any play. */
export function coverageOf({ deeds, attempts, afterKill }: Play): Finding[] {
  const orders = [...new Map(deeds.map(({ id, order }) => [id, order])).values()];
  const counts = ["found", "mine", "unload", "sell", "buy"].map(
    (name) => [name, orders.filter(({ verb }) => verb === name).length] as const,
  );
  const untried = CHEATS.filter((name) => !attempts.some(({ cheat }) => cheat === name));
  return [
    {
      sound: counts.every(([, count]) => count > 0),
      text: `Orders done: ${counts.map(([name, count]) => `${count} ${name}`).join(", ")}`,
    },
    { sound: afterKill > 0, text: `Orders answered after the kill: ${afterKill}` },
    ...untried.map((name) => ({ sound: false, text: `Never got to ${name}` })),
  ];
}

export function findingsOf(play: Play, books: Books): Finding[] {
  const cheats = CHEATS.map((name) => {
    const tries = play.attempts.filter(({ cheat }) => cheat === name);
    const worked = tries.filter((attempt) => attempt.worked).length;
    return {
      sound: worked === 0,
      text: `Tries to ${name}: ${tries.length}, of which ${worked} worked`,
    };
  });
  const { oreMined, oreHeld, creditsDue, creditsHeld, outOfBounds, disputed, lost } = books;
  return [
    ...coverageOf(play),
    ...cheats,
    {
      sound: oreMined === oreHeld,
      text: `Ore: ${oreMined} left the ground, and players hold ${oreHeld}`,
    },
    {
      sound: creditsDue === creditsHeld,
      text: `Credits: ${creditsDue} are unspent, and players hold ${creditsHeld}`,
    },
    { sound: outOfBounds === 0, text: `Counters out of bounds: ${outOfBounds}` },
    { sound: disputed === 0, text: `Claims that overlap another's: ${disputed}` },
    { sound: lost === 0, text: `Orders that were done and then lost: ${lost}` },
  ];
}
