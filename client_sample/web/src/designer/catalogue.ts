// The landmark catalogue as a TOML file, in every form that the server reads.

import { parse, stringify } from "smol-toml";

import { faultOf, type Footprint, LONGEST_SIDE, tidied } from "./footprint.js";

export const PREFERENCES = ["anywhere", "centre", "edge", "waterfront"];
export const [MOST_COUNT, MOST_FOOTPRINTS, MOST_TYPES] = [100, 32, 128];

export interface LandmarkType {
  name: string;
  min: number;
  max: number;
  prefer: string;
  /** The rectangle of a type that has no footprints. */
  length: number;
  width: number;
  rotate: boolean;
  footprints: Footprint[];
}

export interface Catalogue {
  /** Whether these are added to the built-in types, or replace them. */
  extend: boolean;
  types: LandmarkType[];
}

export function newType(name: string): LandmarkType {
  return {
    name,
    min: 0,
    max: 1,
    prefer: "anywhere",
    length: 6,
    width: 5,
    rotate: true,
    footprints: [],
  };
}

function rowsOf(value: unknown): Footprint {
  const rows: unknown = typeof value === "string" ? value.split("\n") : value;
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
    throw new Error("a footprint must be text, or a list of rows");
  }
  let lines = rows.map((row) => row.trimEnd());
  // An editor may indent the drawing with tabs.
  while (lines.some(Boolean) && lines.every((row) => !row || row.startsWith("\t"))) {
    lines = lines.map((row) => row.slice(1));
  }
  return tidied(lines);
}

function readType(entry: Record<string, unknown>): LandmarkType {
  const { footprint, footprints = [], ...settings } = entry;
  if (typeof settings.name !== "string") throw new Error("a [[landmark]] needs a name");
  const type = newType(settings.name);
  for (const [key, value] of Object.entries(settings)) {
    const usual: unknown = Object.hasOwn(type, key) ? type[key as keyof LandmarkType] : undefined;
    if (usual === undefined) throw new Error(`"${type.name}" has the unknown key "${key}"`);
    if (typeof value !== typeof usual)
      throw new Error(`${key} of "${type.name}" must be a ${typeof usual}`);
  }
  Object.assign(type, { max: Math.max(Number(settings.min ?? 0), 1) }, settings);
  type.prefer = type.prefer.toLowerCase().replace("center", "centre");
  const drawings: unknown[] = Array.isArray(footprints) ? footprints : [footprints];
  if (
    drawings.length > 1 &&
    drawings.every((row) => typeof row === "string" && !row.includes("\n"))
  ) {
    throw new Error(
      `footprints of "${type.name}" could be one or several: put each one's rows in brackets`,
    );
  }
  type.footprints = [...(footprint === undefined ? [] : [footprint]), ...drawings].map(rowsOf);
  return type;
}

/** Throws if it is not a catalogue. One with faults is read, so that they can be mended here. */
export function readCatalogue(text: string): Catalogue {
  const { extend = false, landmark, ...rest } = parse(text);
  const [unknown] = Object.keys(rest);
  if (unknown) throw new Error(`"${unknown}" is not a key of a catalogue, which has [[landmark]]s`);
  if (typeof extend !== "boolean") throw new Error("extend must be true or false");
  const entries = landmark ?? (extend ? [] : undefined);
  if (!Array.isArray(entries)) throw new Error("there is no [[landmark]]");
  return { extend, types: entries.map((entry) => readType(entry as Record<string, unknown>)) };
}

export function writeCatalogue({ extend, types }: Catalogue): string {
  const entries = types.map(({ footprints, ...settings }) => {
    const drawings = footprints.map((rows) => `'''\n${tidied(rows).join("\n")}\n'''`);
    const list = drawings.length > 0 ? `footprints = [${drawings.join(", ")}]\n` : "";
    return `\n[[landmark]]\n${stringify(settings).trimEnd()}\n${list}`;
  });
  return `extend = ${String(extend)}\n${entries.join("") || "landmark = []\n"}`;
}

/** Why the server would refuse it, a sentence for each reason. */
export function faultsOf({ types }: Catalogue): string[] {
  const within = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  const faults = types.flatMap((type, index) => {
    const { name, min, max, length, width, footprints } = type;
    return [
      (!/^[^\s\p{Cc}](\P{Cc}*[^\s\p{Cc}])?$/u.test(name) || new Blob([name]).size > 64) &&
        "needs a name of 1 to 64 bytes, with no space at either end",
      types.findIndex((other) => other.name.toLowerCase() === name.toLowerCase()) < index &&
        "is repeated",
      !(within(min, 0, MOST_COUNT) && within(max, 0, MOST_COUNT)) &&
        `needs whole counts from 0 to ${MOST_COUNT}`,
      min > max && "has a minimum above its maximum",
      !PREFERENCES.includes(type.prefer) && `must prefer one of ${PREFERENCES.join(", ")}`,
      !(within(length, 1, LONGEST_SIDE) && within(width, 1, LONGEST_SIDE)) &&
        `needs a length and width from 1 to ${LONGEST_SIDE}`,
      footprints.length > MOST_FOOTPRINTS && `has more than ${MOST_FOOTPRINTS} footprints`,
      ...footprints.map(faultOf).map((fault, i) => fault && `footprint ${i + 1} ${fault}`),
    ].flatMap((fault) => (fault ? `"${name}" ${fault}.` : []));
  });
  return types.length > MOST_TYPES
    ? [`There are more than ${MOST_TYPES} types.`, ...faults]
    : faults;
}
