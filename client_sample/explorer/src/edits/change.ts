// What a player asked for, as plain data that can be stored. It becomes the protocol's edits only
// when its turn comes, against the world as it is then.

import type { JsonObject } from "@bufbuild/protobuf";
import type { Site } from "@farfield/client";

interface Described {
  /** Such as "Rename Vega to Haven". */
  task: string;
  /** Such as "Saved: Vega is now Haven". */
  done: string;
  /** It takes back what `task` says. */
  undoes?: boolean;
}

/** A new name for anything, or a new faction for a district. */
export interface FieldChange extends Described {
  kind: "name" | "faction";
  target: string;
  to: string;
  /** What the player saw. It is refused if someone else has changed that since. */
  seen?: { value: string; revision?: string };
  /** `to` is what was generated. */
  toGenerated?: boolean;
}

/** A Property's value, in JSON form, which has an integer as text. */
export type Value = { flag: boolean } | { integer: string } | { number: number } | { text: string };

/** A new value for a property that a thing has. */
export interface PropertyChange extends Described {
  kind: "property";
  target: string;
  key: string;
  to: Value;
  /** What the player saw. It is refused if someone else has changed that since. */
  seen?: Value;
}

/** Tiles from (x, y) eastward. */
export type Run = [x: number, y: number, width: number];

/** What painting has made of a tile, in the JSON form of SetTiles. Empty is as it was generated. */
export interface Coat {
  ground?: string;
  cover?: string;
}

interface OnSurface extends Described {
  planet: string;
  surfaceRevision: number;
}

export interface Stroke extends OnSurface {
  kind: "stroke";
  runs: Run[];
  /** It goes over what a tile has. The eraser has none. */
  paint?: Coat;
}

export type TileStep = [x: number, y: number, from: Coat, to: Coat];

/** Puts back tiles, but only those that are still as the player left them. */
export interface Repaint extends OnSurface {
  kind: "repaint";
  steps: TileStep[];
}

/** A Site, less its planet, in JSON form. */
export interface Lot {
  x: number;
  y: number;
  width: number;
  height: number;
  facing: string;
  takesNoRoom: boolean;
}

/** Places an object on the ground if it has `create`, or else moves it, or with no `to` removes it. */
export interface SiteChange extends OnSurface {
  kind: "site";
  target: string;
  /** The fields of a Create but its site, in JSON form. */
  create?: JsonObject;
  to?: Lot;
  /** What the player saw. It is refused if someone else has changed that since. */
  seen?: { lot: Lot; owner: string };
}

export type Change = FieldChange | PropertyChange | Stroke | Repaint | SiteChange;

export interface Plan {
  /** In JSON form. There are none if the world is as the player wants it already. */
  edits: JsonObject[];
  inverse?: Change;
  /** The target differs from what was generated only by this page's changes of this kind. */
  onlyOurs?: boolean;
  /** What the player should know of the result. */
  remark?: string;
}

/** Someone else changed the same thing first. */
export class Overtaken extends Error {}

export function taskOf({ task, undoes }: Change): string {
  return undoes ? `Undo: ${task}` : task;
}

export function describedInverse({ task, done, undoes }: Described): Described {
  return { task, done, undoes: !undoes };
}

export function lotOf({ x = 0, y = 0, width, height, facing, takesNoRoom = false }: Site): Lot {
  return { x, y, width, height, facing, takesNoRoom };
}

function rowsOf(lot: Lot | undefined): Run[] {
  return lot ? Array.from({ length: lot.height }, (_, i) => [lot.x, lot.y + i, lot.width]) : [];
}

/** The tiles that it touches. */
export function runsOf(change: Stroke | Repaint | SiteChange): Run[] {
  if (change.kind === "site") return [change.seen?.lot, change.to].flatMap(rowsOf);
  return change.kind === "stroke" ? change.runs : change.steps.map(([x, y]) => [x, y, 1]);
}
