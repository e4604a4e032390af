import type { Body, Surface, WorldInfo } from "@farfield/client";

import { amount, astronomicalUnits, duration, kilometres, times, words } from "../ui/format.js";
import type { Fact } from "../ui/facts.js";
import { spectralFact, starKind } from "../ui/objects.js";
import { siteKind } from "../ui/tables.js";

const [SUN_RADIUS_KM, EARTH_RADIUS_KM] = [695_700, 6371];
const EARTH_TONNES = 5.972e21;
const [JUPITERS_PER_SUN, MOONS_PER_EARTH] = [1047.6, 81.3];

export function orbitText({ semiMajorAxisAu: au = 0 }: Body): string {
  return au === 0 ? "" : astronomicalUnits(au);
}

export function bodyKind(world: WorldInfo, { role, kind, spectralType, gone }: Body): string {
  if (gone) return "Destroyed";
  if (role === "star") return starKind(spectralType);
  if (role === "site") return siteKind(world, kind, "orbit")?.title ?? words(kind);
  const solid = role === "moon" || (role === "planet" && !/giant|neptune/.test(kind));
  if (kind === "sub_neptune") return "Sub-Neptune";
  return words(solid ? `${kind} ${role}` : kind);
}

function massText({ massSolar = 0, massEarth }: Body): string | false {
  if (massSolar >= 0.075) return times(massSolar, "Sun");
  if (massSolar > 0) return `${amount(massSolar * JUPITERS_PER_SUN)} × Jupiter`;
  if (massEarth >= 0.05) return times(massEarth, "Earth");
  const moons = massEarth * MOONS_PER_EARTH;
  if (moons >= 0.01) return `${amount(moons)} × Moon`;
  return massEarth > 0 && `${amount(massEarth * EARTH_TONNES, 2)} tonnes`;
}

function radiusText({ radiusSolar = 0, radiusEarth }: Body): string | false {
  if (radiusSolar >= 0.1) return times(radiusSolar, "Sun");
  if (radiusEarth >= 0.3) return times(radiusEarth, "Earth");
  const km = radiusSolar * SUN_RADIUS_KM || radiusEarth * EARTH_RADIUS_KM;
  return km > 0 && kilometres(km);
}

function gravityText(g: number): string | false {
  return g > 0 && (g < 0.01 ? times(g, "Earth") : `${amount(g)} g`);
}

function airText({ atmosphere, pressureBar: bar }: Body): string | false {
  if (!atmosphere || atmosphere === "none") return false;
  if (bar === 0) return words(atmosphere);
  const thin = bar < 1e-4 ? "a trace" : `${amount(bar * 1000)} millibars`;
  return `${words(atmosphere)}, ${bar < 0.1 ? thin : `${amount(bar)} bar`}`;
}

export function surfaceFacts({ planetKind, wonder }: Surface): Fact[] {
  return [
    ["Landscape", words(planetKind)],
    ["Wonder", wonder && words(wonder.kind)],
  ];
}

export function bodyFacts(body: Body): Fact[] {
  const given = (value: number | undefined, unit: string): string | false =>
    Boolean(value) && `${amount(value ?? 0)}${unit}`;
  const {
    metals = 0,
    rareMetals = 0,
    radioactives = 0,
    volatiles = 0,
    fusionFuel = 0,
    organics = 0,
  } = body.resources ?? {};
  const rich = Object.entries({
    metals,
    "rare metals": rareMetals,
    radioactives,
    volatiles,
    "fusion fuel": fusionFuel,
    organics,
  })
    .filter(([, richness]) => richness >= 50)
    .map(([name, richness]) => `${name} (${richness})`);
  return [
    spectralFact(body.spectralType),
    [
      "Orbit",
      body.role === "belt"
        ? `${amount(body.beltInnerAu)} to ${amount(body.beltOuterAu)} AU`
        : orbitText(body),
    ],
    ["Period", Boolean(body.periodDays) && duration(body.periodDays ?? 0)],
    ["Eccentricity", Boolean(body.eccentricity) && body.eccentricity?.toFixed(3)],
    ["Mass", massText(body)],
    [body.kind === "black_hole" ? "Horizon radius" : "Radius", radiusText(body)],
    ["Luminosity", Boolean(body.luminositySolar) && times(body.luminositySolar ?? 0, "Sun")],
    ["Gravity", gravityText(body.gravityEarth)],
    ["Temperature", given(body.temperatureK, " K")],
    [
      "Day",
      body.tidallyLocked
        ? "Tidally locked"
        : body.spinHours !== 0 && duration(Math.abs(body.spinHours) / 24),
    ],
    ["Tilt", given(Math.round((body.tilt * 1800) / Math.PI) / 10, "°")],
    ["Air", airText(body)],
    ["Water", given(Math.round(100 * body.waterShare), "% of the surface")],
    ["Life", body.life !== "none" && words(body.life)],
    ["Habitability", given(Math.round(100 * body.habitability), "%")],
    ["Rings out to", given(body.ringsOuterKm, " km")],
    ["Rich in", rich.join(", ")],
  ];
}
