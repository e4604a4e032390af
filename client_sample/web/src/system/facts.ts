import type { Body } from "@farfield/client";

import { amount, duration, words } from "../ui/format.js";
import type { Fact } from "../ui/inspector.js";

const KM_PER_AU = 149_597_870.7;

export function orbitText({ semiMajorAxisAu: au = 0 }: Body): string {
  if (au === 0) return "";
  return au < 0.01 ? `${amount(au * KM_PER_AU)} km` : `${amount(au)} AU`;
}

export function bodyKind({ role, kind, spectralType, gone }: Body): string {
  if (gone) return "Destroyed";
  if (role === "star") return `${spectralType} ${kind.replaceAll("_", " ")}`;
  const solid = role === "moon" || (role === "planet" && !/giant|neptune/.test(kind));
  if (kind === "sub_neptune") return "Sub-Neptune";
  return words(solid ? `${kind} ${role}` : kind);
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
    .map(([name, richness]) => `${name} ${richness}`);
  const hasAir = body.atmosphere && body.atmosphere !== "none";
  return [
    [
      "Orbit",
      body.role === "belt"
        ? `${amount(body.beltInnerAu)} to ${amount(body.beltOuterAu)} AU`
        : orbitText(body),
    ],
    ["Period", Boolean(body.periodDays) && duration(body.periodDays ?? 0)],
    ["Eccentricity", Boolean(body.eccentricity) && body.eccentricity?.toFixed(3)],
    ["Mass", given(body.massSolar, " × Sun") || given(body.massEarth, " × Earth")],
    ["Radius", given(body.radiusSolar, " × Sun") || given(body.radiusEarth, " × Earth")],
    ["Luminosity", given(body.luminositySolar, " × Sun")],
    ["Gravity", given(body.gravityEarth, " g")],
    ["Temperature", given(body.temperatureK, " K")],
    [
      "Day",
      body.tidallyLocked
        ? "Tidally locked"
        : body.spinHours !== 0 && duration(Math.abs(body.spinHours) / 24),
    ],
    ["Tilt", given((body.tilt * 180) / Math.PI, "°")],
    [
      "Air",
      hasAir &&
        [words(body.atmosphere), given(body.pressureBar, " bar")].filter(Boolean).join(", "),
    ],
    ["Water", given(Math.round(100 * body.waterShare), "% of the surface")],
    ["Life", body.life !== "none" && words(body.life)],
    ["Habitability", given(Math.round(100 * body.habitability), "%")],
    ["Rings out to", given(body.ringsOuterKm, " km")],
    ["Rich in", rich.join(", ")],
  ];
}
