// How the things in space are described.

import { at, distance, formatPlace, type Place, type WorldObject } from "@farfield/client";

import { starCss } from "../graphics/starlight.js";
import { h } from "./dom.js";
import { amount, lightYears, words } from "./format.js";
import type { Fact } from "./inspector.js";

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

export function colourOf({ kind, temperatureK }: WorldObject): string {
  return FEATURE_COLOURS[kind] ?? (temperatureK > 0 ? starCss(temperatureK) : "#f0e4c8");
}

export function kindOf({ kind, shape, spectralType, gone }: WorldObject): string {
  const text = kind === "star" ? `${spectralType} star` : words(shape ? `${shape} ${kind}` : kind);
  return gone ? `${text}, destroyed` : text;
}

export function factsOf(object: WorldObject, from: Place): Fact[] {
  const { temperatureK, luminositySolar, starCount, radiusLy, massSolar, dimming } = object;
  return [
    ["Distance", lightYears(distance(from, at(object)))],
    ["Temperature", temperatureK > 0 && `${amount(temperatureK)} K`],
    ["Luminosity", luminositySolar > 0 && `${amount(luminositySolar)} × Sun`],
    ["System", ["", "Single star", "Binary", "Triple", "Quadruple"][starCount]],
    ["Population", object.population],
    ["Radius", radiusLy > 0 && lightYears(radiusLy)],
    ["Mass", massSolar > 0 && `${amount(massSolar)} × Sun`],
    ["Dims light by", dimming > 0 && `${amount(dimming, 2)} magnitudes`],
    ["Position", h("code", {}, formatPlace(at(object), 1))],
  ];
}
