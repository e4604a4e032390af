// How the things in space are described.

import {
  at,
  distance,
  type Place,
  type SiteKind,
  type WorldInfo,
  type WorldObject,
} from "@farfield/client";

import { starCss } from "../graphics/starlight.js";
import { amount, lightYears, placeText, times, words } from "./format.js";
import type { Fact } from "./facts.js";
import { siteKind, tableFacts } from "./tables.js";

// As on the server's map of features.
export const FEATURE_COLOURS: Record<string, string> = {
  emission_nebula: "#ff8fbd",
  dust_cloud: "#dca873",
  young_region: "#8cc0ff",
  open_cluster: "#96ffdc",
  globular_cluster: "#ffde6e",
  void: "#b29cf5",
  black_hole: "#ffffff",
};

function siteOf(world: WorldInfo, { kind, star, place }: WorldObject): SiteKind | undefined {
  return siteKind(world, kind, place ? "ground" : star ? "orbit" : "space");
}

export function colourOf(world: WorldInfo, object: WorldObject): string {
  const { kind, temperatureK } = object;
  return (
    siteOf(world, object)?.colour ??
    FEATURE_COLOURS[kind] ??
    (temperatureK > 0 ? starCss(temperatureK) : "#f0e4c8")
  );
}

const STAR_COLOURS: Record<string, string> = {
  O: "Blue",
  B: "Blue",
  A: "White",
  F: "Yellow-white",
  G: "Yellow",
  K: "Orange",
  M: "Red",
};
const STAR_SIZES: Record<string, string> = {
  I: "supergiant",
  II: "giant",
  III: "giant",
  IV: "subgiant",
};
const POPULATIONS: Record<string, string> = { I: "I, rich in metals", II: "II, old" };

/** What a player would call a star of a spectral type, such as "Red giant". */
export function starKind(spectralType: string): string {
  if (spectralType === "BH") return "Black hole";
  if (spectralType === "NS") return "Neutron star";
  if (spectralType.startsWith("D")) return "White dwarf";
  if (/^[LTY]/.test(spectralType)) return "Brown dwarf";
  const [, letter = "", size = ""] = /^(.)[\d.]*([IV]*)/.exec(spectralType) ?? [];
  const colour = STAR_COLOURS[letter];
  if (!colour) return "Star";
  return `${colour} ${STAR_SIZES[size] ?? ("GKM".includes(letter) ? "dwarf" : "star")}`;
}

/** "BH" and "NS" only repeat the kind. */
export function spectralFact(spectralType: string): Fact {
  return ["Spectral type", !["BH", "NS"].includes(spectralType) && spectralType];
}

export function kindOf(world: WorldInfo, object: WorldObject): string {
  const { kind, shape, spectralType } = object;
  if (kind === "star") return starKind(spectralType);
  const described = { barred: "barred spiral", painted: "" }[shape] ?? shape;
  return siteOf(world, object)?.title ?? words(`${described} ${kind}`.trim());
}

export function factsOf(world: WorldInfo, object: WorldObject, from: Place): Fact[] {
  const { temperatureK, luminositySolar, starCount, radiusLy, massSolar, dimming } = object;
  return [
    ["Distance", lightYears(distance(from, at(object)))],
    ...tableFacts(world, object.realm, object.traits),
    spectralFact(object.spectralType),
    ["Temperature", temperatureK > 0 && `${amount(temperatureK)} K`],
    ["Luminosity", luminositySolar > 0 && times(luminositySolar, "Sun")],
    ["System", ["", "Single star", "Binary", "Triple", "Quadruple"][starCount]],
    ["Population", POPULATIONS[object.population]],
    ["Radius", radiusLy > 0 && lightYears(radiusLy)],
    ["Mass", massSolar > 0 && times(massSolar, "Sun")],
    ["Dims light by", dimming > 0 && `${amount(dimming, 2)} magnitudes`],
    ["Position", placeText(at(object))],
  ];
}
