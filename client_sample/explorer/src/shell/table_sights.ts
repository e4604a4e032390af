// A game's own kinds of site, traits and realms, as things to search for.

import { coordinates, type FilterSchema, type Init, type WorldObject } from "@farfield/client";

import type { Explorer } from "../explorer.js";
import { capitalised } from "../ui/format.js";
import type { Destination } from "./destination.js";

export interface TableSight extends Destination {
  /** What may be typed for it. */
  names: string[];
}

/** Asking again leads on from the one where the player is. */
export async function nextNearest(
  app: Explorer,
  filter: Init<typeof FilterSchema>,
  what: string,
): Promise<WorldObject> {
  const found = await app.client.nearest({ position: coordinates(app.place), count: 2, filter });
  const object = found.find(({ id }) => id !== app.lastPlace.star) ?? found[0];
  if (!object) throw new Error(`There is no ${what} within reach.`);
  return object;
}

export function tableSights(app: Explorer): TableSight[] {
  const { sites, traits, realms } = app.world;
  // A kind may have tables for space, orbit and the ground, and one search finds them all.
  const kinds = new Map(sites.map(({ kind, title }) => [kind, title]));
  return [
    ...[...kinds].map(([kind, title]) => ({
      key: `site ${kind}`,
      title,
      names: [title, kind],
      note: "the nearest",
      go: async () => app.visit(await nextNearest(app, { kinds: [kind] }, title)),
    })),
    ...traits.map(({ name }) => ({
      key: `trait ${name}`,
      title: capitalised(name),
      names: [name],
      note: "the nearest with it",
      async go() {
        const star = await nextNearest(app, { traits: [name] }, `system with ${name}`);
        app.go("system", { star: star.id, body: star.matches[0] });
      },
    })),
    ...realms.map((realm) => ({
      key: `realm ${realm.name}`,
      title: realm.name,
      names: [realm.name],
      note: "a realm",
      go: () => app.visitRealm(realm),
    })),
  ];
}
