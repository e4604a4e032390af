// Numbers and protocol words, as people read them.

import { formatLy, type Place } from "@farfield/client";

export function amount(value: number, digits = 3): string {
  const size = Math.abs(value);
  const notation = size >= 1e15 || (size > 0 && size < 1e-4) ? "scientific" : "compact";
  return value.toLocaleString("en", {
    maximumSignificantDigits: digits,
    ...((size >= 1e6 || notation === "scientific") && { notation, compactDisplay: "long" }),
  });
}

export function lightYears(ly: number): string {
  return `${amount(ly)} ly`;
}

export function duration(days: number): string {
  if (days < 2) return `${amount(days * 24)} hours`;
  return days < 730 ? `${amount(days)} days` : `${amount(days / 365.25)} years`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** "gas_giant" becomes "Gas giant". */
export function words(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function placeText(place: Place): string {
  return place.map((ticks) => formatLy(ticks, 1).replace("-", "−")).join(", ");
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
