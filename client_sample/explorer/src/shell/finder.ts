// What the words in the search box may mean.

import { at, coordinates, FarfieldError, formatPlace, type WorldObject } from "@farfield/client";

import { type Explorer, refusalOr } from "../explorer.js";
import { lightYears, placeText, words } from "../ui/format.js";
import type { Named } from "../ui/gazetteer.js";
import { FEATURE_COLOURS, kindOf } from "../ui/objects.js";
import { hasTables } from "../ui/tables.js";
import type { Destination, Prompt } from "./destination.js";
import { nextNearest, type TableSight, tableSights } from "./table_sights.js";

// Words of Filter.has. The first few are offered before anything is typed.
const IN_SYSTEMS = [
  ...["habitable_planet", "ringed_giant", "ocean_planet", "lava_planet", "black_hole"],
  ...["habitable_moon", "earthlike", "life", "desert_planet", "ice_planet", "gas_giant"],
  ...["hot_jupiter", "asteroid_belt", "rare_metals", "brown_dwarf", "white_dwarf", "neutron_star"],
];
const OFFERED = 5;
const MAX_SUGGESTED = 8;
const MAX_MATCHES = 20;
const FILTER = /^where\s+(.+)/is;
const WRITE_FILTER: Prompt = {
  title: "Where…",
  note: "write a filter",
  starts: "where ",
};
const SIGHTS = [...new Set([...IN_SYSTEMS, ...Object.keys(FEATURE_COLOURS)])];
const OTHER_WORDS: Record<string, string> = { emission_nebula: "nebula", earthlike: "earth like" };
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Without what does not tell two names apart: case, accents, hyphens and extra spaces. */
function plain(text: string): string {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'");
  return bare
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();
}

/** The numbers in text that is nothing else, as the page or a document may have written them. */
function numbersIn(text: string): string[] {
  const bare = text.replace(/[−–]/g, "-").replace(/^[([]|[)\]]$|\s*ly$/gi, "");
  const parts = bare.trim().split(/\s*[,;]\s*|\s+/);
  return parts.every((part) => NUMBER.test(part)) ? parts : [];
}

export class Finder {
  constructor(private readonly app: Explorer) {}

  /** What can be offered at once for the start of a name. */
  suggest(text: string): (Destination | Prompt)[] {
    const typed = plain(text);
    if (typed)
      return this.#known((name) => ` ${name}`.includes(` ${typed}`)).slice(0, MAX_SUGGESTED);
    const world = this.app.client.welcome?.world;
    return [
      ...(world && hasTables(world) ? [WRITE_FILTER, ...this.#tableSights()] : []),
      ...SIGHTS.slice(0, OFFERED).map((s) => this.#sight(s)),
      this.#spawn(),
    ];
  }

  /** For "where" and a filter, the nearest matches; for other text, nothing. Throws if none match. */
  async match(text: string, signal: AbortSignal): Promise<Destination[] | undefined> {
    const where = FILTER.exec(text)?.[1];
    if (!where) return undefined;
    const { app } = this;
    const query = { position: coordinates(app.place), count: MAX_MATCHES, filter: { where } };
    let whyNone = "nothing within reach matches that filter";
    const onNotice = (notice: string): void => void (whyNone = notice);
    const found = await refusalOr(app.client.nearest(query, { signal, onNotice }));
    if (found instanceof FarfieldError) {
      // A player may have given something a name that starts so.
      const named = await this.#askServer(text, signal);
      if (named.length > 0) return undefined;
      throw found;
    }
    if (found.length === 0) throw new Error(whyNone);
    return found.map((object) => ({
      ...this.#object(object),
      note: `${kindOf(app.world, object)}, ${lightYears(object.distanceLy ?? 0)}`,
    }));
  }

  /** Everything that a whole name, id or position means. Throws if there is nothing. */
  async find(text: string, signal: AbortSignal): Promise<Destination[]> {
    const position = this.#position(numbersIn(text));
    if (position) return [position];
    const typed = plain(text);
    const sight = typed.replace(/^(the |an? )?(nearest )?/, "").replace(/s$/, "");
    const known = this.#known((name, isSight) => name === typed || (isSight && name === sight));
    // The names that the page knows need no connection.
    if (known.length > 0 && this.app.client.state !== "connected") return known;
    const asked = await this.#askServer(text, signal);
    const all = [...new Map([...known, ...asked].map((found) => [found.key, found])).values()];
    if (all.length > 0) return all;
    const settlements = await this.#settlements(text, signal);
    if (settlements.length > 0) return settlements;
    throw new Error(`Nothing is called "${text}". Give a whole name, an id, a sight or x, y, z.`);
  }

  #known(matches: (name: string, isSight: boolean) => boolean): Destination[] {
    const any = (isSight: boolean, ...names: (string | undefined)[]): boolean =>
      names.some((name) => name && matches(plain(name), isSight));
    return [
      ...this.#tableSights().filter(({ names }) => any(true, ...names)),
      ...SIGHTS.filter((s) => any(true, s, OTHER_WORDS[s])).map((s) => this.#sight(s)),
      ...(any(false, "the spawn", "spawn") ? [this.#spawn()] : []),
      ...(any(false, "you are here") ? [this.#ship()] : []),
      ...this.app.gazetteer
        .all()
        .filter(({ name, short }) => any(false, name, short))
        .map((named) => this.#named(named)),
    ];
  }

  #tableSights(): TableSight[] {
    return this.app.client.welcome ? tableSights(this.app) : [];
  }

  #position(numbers: string[]): Destination | undefined {
    const { app } = this;
    const [x = "", y = "", z] = numbers;
    const to = (screen: string, params: Record<string, string | undefined>): Destination => ({
      key: screen,
      title: numbers.join(", "),
      note: "",
      go: () => app.go(screen, params),
    });
    if (numbers.length === 2 && location.hash.startsWith("#surface")) {
      return to("surface", { planet: app.lastPlace.planet, x, y, zoom: "10" });
    }
    if (numbers.length !== 3 && numbers.length !== app.world.dimensions) return undefined;
    return to("flight", { at: formatPlace(at({ x, y, z: z ?? "0" })) });
  }

  // Only the server knows every form of id, so a single word is tried as both.
  async #askServer(text: string, signal: AbortSignal): Promise<Destination[]> {
    const keys = /\s/.test(text) ? [{ name: text }] : [{ id: text }, { name: text }];
    const answers = await Promise.all(
      keys.map((key) => refusalOr(this.app.client.find(key, { signal }))),
    );
    const found = answers.flatMap((answer) => (answer instanceof FarfieldError ? [] : answer));
    return found.map((object) => this.#object(object));
  }

  // A generated settlement's name does not say which planet it is on.
  async #settlements(name: string, signal: AbortSignal): Promise<Destination[]> {
    const { app } = this;
    for (const planet of new Set([app.lastPlace.planet, app.world.spawn?.planet])) {
      if (!planet) continue;
      const query = { planet, id: name, brief: true };
      const found = await refusalOr(app.client.settlements(query, { signal }));
      if (found instanceof FarfieldError || found.length === 0) continue;
      return found.map(({ id, name, kind }) =>
        this.#named({ id, name, note: words(kind), screen: "surface", params: { pick: id } }),
      );
    }
    return [];
  }

  #named({ id, name, note, screen, params }: Named): Destination {
    return { key: id, title: name, note, go: () => this.app.go(screen, params) };
  }

  #object(object: WorldObject): Destination {
    const inSpace = object.x && !object.place && !object.inside;
    const note = inSpace ? placeText(at(object)) : kindOf(this.app.world, object);
    return { key: object.id, title: object.name, note, go: () => this.app.visit(object) };
  }

  #spawn(): Destination {
    const go = (): void => {
      const { spawn } = this.app.world;
      const place = formatPlace(at(spawn ?? "0,0,0"));
      this.app.go("flight", spawn?.star ? { to: spawn.star } : { at: place });
    };
    return { key: "spawn", title: "The spawn", note: "where players start", go };
  }

  #ship(): Destination {
    return {
      key: "ship",
      title: "You are here",
      note: "the ship",
      go: () => this.app.go("flight"),
    };
  }

  #sight(sight: string): Destination {
    return { key: sight, title: words(sight), note: "the nearest", go: () => this.#visit(sight) };
  }

  async #visit(sight: string): Promise<void> {
    const { app } = this;
    const inSystem = IN_SYSTEMS.includes(sight);
    const filter = inSystem ? { has: [sight] } : { kinds: [sight] };
    const object = await nextNearest(app, filter, plain(sight));
    if (inSystem) app.go("system", { star: object.id, body: object.matches[0] });
    else app.visit(object);
  }
}
