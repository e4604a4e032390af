// A game's own realms, traits and sites, as the world describes them.

import type { SiteKind, WorldInfo } from "@farfield/client";

import { h, swatch } from "./dom.js";
import type { Fact } from "./facts.js";

// For an answer that is ahead of the news of a revision.
const UNKNOWN_COLOUR = "#c8d0e0";

type SitePlace = "space" | "orbit" | "ground";

export function hasTables({ realms, traits, sites }: WorldInfo): boolean {
  return realms.length + traits.length + sites.length > 0;
}

export function siteKind(
  { sites }: WorldInfo,
  kind: string,
  place: SitePlace,
): SiteKind | undefined {
  return sites.find((site) => site.kind === kind && site.place === place);
}

export function siteColour(world: WorldInfo, kind: string, place: SitePlace): string {
  return siteKind(world, kind, place)?.colour ?? UNKNOWN_COLOUR;
}

/** A diamond, as on the server's maps. */
export function siteSwatch(colour: string): HTMLElement {
  const element = swatch(colour);
  element.classList.add("diamond");
  return element;
}

/** A realm's name, after its colour. */
export function realmTag({ realms }: WorldInfo, name: string): HTMLElement {
  const colour = realms.find((realm) => realm.name === name)?.colour ?? UNKNOWN_COLOUR;
  return h("span", { className: "realm" }, swatch(colour), name);
}

export function traitTags(traits: string[]): HTMLElement | false {
  const tags = traits.map((trait) => h("span", {}, trait));
  return tags.length > 0 && h("span", { className: "traits" }, ...tags);
}

export function tableFacts(world: WorldInfo, realm: string, traits: string[]): Fact[] {
  return [
    ["Realm", realm && realmTag(world, realm)],
    ["Traits", traitTags(traits)],
  ];
}
