import type { Client, Settlement, SettlementPart } from "@farfield/client";

import { words } from "../ui/format.js";
import type { Gazetteer, Named } from "../ui/gazetteer.js";
import { Latest } from "../ui/lifetime.js";
import { partsOf } from "./city_overlay.js";

const MAX_DETAILED = 12;

/** The id of a part starts with its settlement's, and that with its planet's. */
export function isWithin(id: string, whole: string): boolean {
  return `${id}.`.startsWith(`${whole}.`);
}

export function partOf(city: Settlement, id: string): SettlementPart | undefined {
  return [...partsOf(city), ...city.factions].find((part) => part.id === id);
}

function named(id: string, name: string, note: string, short?: string): Named {
  return { id, name, short, note, screen: "surface", params: { pick: id } };
}

function namesIn(city: Settlement): Named[] {
  return [...partsOf(city), ...city.factions].map((part) => {
    const kind = words(part.type || "faction");
    // From afar, a landmark's label is only its type.
    const short = city.landmarks.includes(part) ? kind : undefined;
    return named(part.id, part.name, `${kind}, ${city.name}`, short);
  });
}

/** One planet's settlements: all of them in brief, and those in sight with their parts. */
export class Settlements {
  all: Settlement[] = [];
  detailed: Settlement[] = [];
  // The details are out of date, and stay so if a fetch is cut short.
  #stale = false;
  readonly #fetching = new Latest();

  constructor(
    private readonly client: Client,
    private readonly gazetteer: Gazetteer,
    private readonly planet: string,
  ) {}

  async fetchAll(signal: AbortSignal): Promise<void> {
    const all = await this.client.settlements({ planet: this.planet, brief: true }, { signal });
    this.all = all;
    this.gazetteer.learn(this.planet, () =>
      all.filter(({ gone }) => !gone).map(({ id, name, kind }) => named(id, name, words(kind))),
    );
  }

  /** Forgets the details of any other. With `changed`, those that are held are fetched again. */
  async fetchDetails(wanted: Settlement[], changed: boolean): Promise<void> {
    const signal = this.#fetching.next();
    this.#stale ||= changed;
    const known = this.#stale ? [] : this.detailed;
    const fetched = wanted
      .slice(0, MAX_DETAILED)
      .map(
        async ({ id }) =>
          known.find((old) => old.id === id) ?? (await this.client.settlements({ id }, { signal })),
      );
    const detailed = (await Promise.all(fetched)).flat();
    signal.throwIfAborted();
    [this.detailed, this.#stale] = [detailed, false];
    for (const city of detailed) this.gazetteer.learn(city.id, () => namesIn(city));
    this.all = this.all.map((old) => {
      const now = detailed.find(({ id }) => id === old.id);
      return now ? { ...old, name: now.name, gone: now.gone } : old;
    });
  }

  stop(): void {
    this.#fetching.stop();
  }
}
