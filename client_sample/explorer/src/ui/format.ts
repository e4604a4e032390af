// Numbers and protocol words, as people read them.

import { formatLy, type Place } from "@farfield/client";

const KM_PER_AU = 149_597_870.7;
const AU_PER_LY = 63_241.077;
const LARGE_NUMBERS = [
  "million",
  "billion",
  "trillion",
  "quadrillion",
  "quintillion",
  "sextillion",
];
const TIME_UNITS = [
  ["years", 365.25],
  ["days", 1],
  ["hours", 1 / 24],
  ["minutes", 1 / 1440],
  ["seconds", 1 / 86_400],
] as const;

/** Never with an exponent. */
export function amount(value: number, digits = 3): string {
  const rounded = Number(value.toPrecision(digits));
  const step = Math.min(Math.floor(Math.log10(Math.abs(rounded)) / 3), LARGE_NUMBERS.length + 1);
  const name = LARGE_NUMBERS[step - 2];
  const text = (name ? rounded / 1000 ** step : rounded).toLocaleString("en", {
    maximumSignificantDigits: digits,
  });
  return name ? `${text} ${name}` : text;
}

/** Such as "2.5 × Sun", or for a small share "1/4,000 of the Sun's". */
export function times(share: number, body: "Sun" | "Earth"): string {
  if (share >= 0.01) return `${amount(share)} × ${body}`;
  return `1/${amount(1 / share, 2)} of ${body === "Sun" ? "the Sun" : body}'s`;
}

export function kilometres(km: number): string {
  return km < 1 ? `${amount(km * 1000)} m` : `${amount(km)} km`;
}

export function astronomicalUnits(au: number): string {
  return au < 0.01 ? kilometres(au * KM_PER_AU) : `${amount(au)} AU`;
}

export function lightYears(ly: number): string {
  return ly > 0 && ly < 0.01 ? astronomicalUnits(ly * AU_PER_LY) : `${amount(ly)} ly`;
}

export function duration(days: number): string {
  const [unit, length] = TIME_UNITS.find(([, each]) => days >= 2 * each) ?? [
    "milliseconds",
    1 / 86_400_000,
  ];
  return `${amount(days / length)} ${unit}`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(text).replace(/\.?$/, ".");
}

/** "gas_giant" becomes "Gas giant". */
export function words(name: string): string {
  return capitalised(name.replaceAll("_", " "));
}

export function placeText(place: Place): string {
  return place.map((ticks) => formatLy(ticks, 1).replace("-", "−")).join(", ");
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
