// The landmark catalogue as a TOML file, in every form that the server reads. What is a good
// catalogue is for the server alone to say: see judge.ts.

import { parse, stringify } from "smol-toml";

import { type Footprint, tidied } from "./footprint.js";

export const PREFERENCES = ["anywhere", "centre", "edge", "waterfront"];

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
